//! Errors, told as Godot tells its own: a code for the script, and a message in the debugger.

use godot::global::Error as Code;
use godot::prelude::*;

pub struct Failure {
    code: Code,
    message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: Code, message: impl Into<String>) -> Failure {
        Failure { code, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Failure {
        Failure::new(Code::ERR_INVALID_PARAMETER, message)
    }

    /// For the yellow triangle in the editor's scene tree.
    pub fn warnings(self) -> PackedStringArray {
        LastError(self.message).warnings()
    }

    /// Names the file or the property that is at fault.
    pub fn of(self, what: impl std::fmt::Display) -> Failure {
        Failure { message: format!("{what}: {}", self.message), ..self }
    }
}

impl From<gouge::Error> for Failure {
    fn from(error: gouge::Error) -> Failure {
        let code = match error.cause() {
            gouge::Error::Invalid { .. } => Code::ERR_INVALID_PARAMETER,
            gouge::Error::TooLarge { .. } => Code::ERR_PARAMETER_RANGE_ERROR,
            gouge::Error::Malformed { .. } => Code::ERR_FILE_CORRUPT,
            gouge::Error::Unsupported(_) => Code::ERR_FILE_UNRECOGNIZED,
            _ => Code::ERR_INVALID_DATA,
        };
        Failure::new(code, error.to_string())
    }
}

/// A node's latest message.
#[derive(Default)]
pub struct LastError(String);

impl LastError {
    pub fn code(&mut self, result: Result<()>) -> Code {
        let Err(Failure { code, message }) = result else { return Code::OK };
        godot_error!("Gouge: {message}");
        self.0 = message;
        code
    }

    /// For a call whose answer is not a code. On failure, that is zero or empty.
    pub fn or_default<T: Default>(&mut self, result: Result<T>) -> T {
        result.map_err(|failure| self.code(Err(failure))).unwrap_or_default()
    }

    /// For what is tried again in each step of physics, and would flood the debugger.
    pub fn once(&mut self, result: Result<()>) {
        match result {
            Ok(()) => self.clear(),
            Err(failure) if failure.message == self.0 => {}
            Err(failure) => _ = self.code(Err(failure)),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn message(&self) -> GString {
        GString::from(&self.0)
    }

    /// For the yellow triangle in the editor's scene tree.
    pub fn warnings(&self) -> PackedStringArray {
        (!self.0.is_empty()).then(|| self.message()).into_iter().collect()
    }
}

/// GDScript has only signed 64-bit integers.
pub fn byte(name: &str, value: i64) -> Result<u8> {
    u8::try_from(value).map_err(|_| Failure::invalid(format!("{name} is {value}, but must be from 0 to 255")))
}

pub fn length(name: &str, value: f32) -> Result<u32> {
    match value.is_finite() && value >= 0.0 {
        true => Ok(value.round() as u32),
        false => Err(Failure::invalid(format!("{name} is {value}, but must be finite and at least 0"))),
    }
}
