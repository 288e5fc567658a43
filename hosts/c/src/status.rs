//! Status codes, their messages, and the guard that keeps a panic from reaching C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gouge::Error;

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum gougeStatus {
    Ok = 0,
    NullPointer = 1,
    ShortBuffer = 2,
    /// A value is out of range.
    Invalid = 3,
    /// A file could not be read.
    Io = 4,
    /// The data breaks the rules of its format, or is cut short.
    Malformed = 5,
    Unsupported = 6,
    TooLarge = 7,
    /// A file can be read in more than one way.
    Ambiguous = 8,
    /// A save or a delta belongs to another level.
    WrongLevel = 9,
    /// A bug in Gouge. The call may have been left half done: destroy the handles that it was to change.
    Panic = 10,
}

pub(crate) struct Failure(pub gougeStatus, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Failure {
        let status = match error.cause() {
            Error::Io(_) => gougeStatus::Io,
            Error::Malformed { .. } => gougeStatus::Malformed,
            Error::Unsupported(_) => gougeStatus::Unsupported,
            Error::TooLarge { .. } => gougeStatus::TooLarge,
            Error::Ambiguous { .. } | Error::AmbiguousBrush { .. } => gougeStatus::Ambiguous,
            Error::WrongLevel { .. } | Error::Diverged { .. } => gougeStatus::WrongLevel,
            _ => gougeStatus::Invalid,
        };
        // The reader's option is named as the header has it.
        Failure(status, error.to_string().replace("`black_is_air` to true or false", "`black` to air or land"))
    }
}

#[cold]
pub(crate) fn invalid(name: &str, value: impl std::fmt::Debug, expected: impl std::fmt::Display) -> Failure {
    Failure(gougeStatus::Invalid, format!("`{name}` is {value:?}, but must be {expected}"))
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function, and makes a status of how it ended.
#[inline(always)]
pub(crate) fn call(body: impl FnOnce() -> Result) -> gougeStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => gougeStatus::Ok,
        Ok(Err(failure)) => remember(failure),
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            remember(Failure(gougeStatus::Panic, format!("a bug in Gouge: {}", words.unwrap_or("it panicked"))))
        }
    }
}

#[cold]
fn remember(Failure(status, message): Failure) -> gougeStatus {
    // A thread that is ending may have lost its message already.
    _ = MESSAGE.try_with(|last| last.replace(c_string(&message)));
    status
}

/// Why this thread's last failed call failed, in UTF-8. It holds until the next one fails, and is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gougeGetMessage() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn gougeGetVersion() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(call(|| panic!("row {}", 64)), gougeStatus::Panic);
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(gougeGetMessage()) }, c"a bug in Gouge: row 64");
    }
}
