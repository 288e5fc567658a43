//! The one error type of the core.

use std::path::{Path, PathBuf};

/// Why Gouge refused an input. A call that fails has changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),

    /// Something is wrong with a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Error>,
    },

    /// The data breaks the rules of its format, or is cut short.
    #[error("not a valid {format}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// What the data was read as.
        format: &'static str,
        /// The rule that it breaks.
        reason: String,
    },

    /// The data is of a kind that this build does not read.
    #[error("{0}")]
    Unsupported(String),

    /// A value is out of range.
    #[error("`{name}` is {value}, but must be {expected}")]
    #[non_exhaustive]
    Invalid {
        /// The argument or setting.
        name: &'static str,
        /// What it was given.
        value: String,
        /// What it accepts.
        expected: String,
    },

    /// A layer's size differs from the level's.
    #[error("the {layer} layer is {}x{}, but the level is {}x{}", found[0], found[1], expected[0], expected[1])]
    #[non_exhaustive]
    SizeMismatch {
        /// The layer's name.
        layer: &'static str,
        /// The level's size.
        expected: [u32; 2],
        /// The layer's size.
        found: [u32; 2],
    },

    /// A save or a delta belongs to another level.
    #[error(
        "it was made for {} as loaded ({needed_hash:016x}), but this is {} ({found_hash:016x}): {reason}",
        level_called(needed),
        level_called(found)
    )]
    #[non_exhaustive]
    WrongLevel {
        /// The name of the level that it was made for.
        needed: String,
        /// That level's hash.
        needed_hash: u64,
        /// The name of the level that it was given.
        found: String,
        /// That level's hash.
        found_hash: u64,
        /// How the two differ, as far as can be told.
        reason: String,
    },

    /// A terrain that follows a peer's packets was changed by something else, so the next delta does not fit it.
    #[error(
        "the terrain has been edited since the last delta (its hash is {found:016x}, not {expected:016x}): restore it, \
         or follow a new feed"
    )]
    #[non_exhaustive]
    Diverged {
        /// Its hash after the last delta.
        expected: u64,
        /// Its hash now.
        found: u64,
    },

    /// The input is larger than Gouge reads.
    #[error("too large: {found} {what}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What is counted, such as "inflated bytes".
        what: &'static str,
        /// How many there are.
        found: u64,
        /// The most that is accepted.
        limit: u64,
    },

    /// A file can be read in more than one way, and nothing in it says which.
    #[error("{cause}: set `{option}` to {choices}")]
    #[non_exhaustive]
    Ambiguous {
        /// What is unclear.
        cause: String,
        /// The option that settles it, named as in the API, in scenes and as a flag.
        option: &'static str,
        /// What the option can be.
        choices: String,
    },

    /// A brush image has no transparent pixel, so nothing says which part of it is the shape.
    #[error(
        "the brush has no transparent pixel, so its shape is ambiguous: choose it {}by `light` or by `dark`",
        if *magenta { "by `key` (its magenta digs), " } else { "" }
    )]
    #[non_exhaustive]
    AmbiguousBrush {
        /// Whether it has pure magenta, and so may be meant for [`Cover::KEY`](crate::Cover::KEY).
        magenta: bool,
    },

    /// A record names an image that is not in the catalogue.
    #[error("no image with the hash {hash:016x} is in the catalogue")]
    #[non_exhaustive]
    UnknownImage {
        /// The image's [`hash`](crate::Image::hash).
        hash: u64,
    },
}

impl Error {
    /// The error itself, or the one under the file names that wrap it.
    pub fn cause(&self) -> &Error {
        match self {
            Error::File { cause, .. } => cause.cause(),
            other => other,
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error::File { path: path.to_owned(), cause: Box::new(self) }
    }

    pub(crate) fn malformed(format: &'static str, reason: impl ToString) -> Error {
        Error::Malformed { format, reason: reason.to_string() }
    }

    pub(crate) fn ambiguous(cause: impl ToString, option: &'static str, choices: impl ToString) -> Error {
        Error::Ambiguous { cause: cause.to_string(), option, choices: choices.to_string() }
    }

    /// For a format that this build leaves out.
    #[cfg_attr(feature = "all-formats", allow(dead_code))]
    pub(crate) fn left_out(format: &str, feature: &str) -> Error {
        Error::Unsupported(format!("reading {format} needs the `{feature}` feature of gouge"))
    }

    pub(crate) fn invalid(name: &'static str, value: impl std::fmt::Debug, expected: impl ToString) -> Error {
        Error::Invalid { name, value: format!("{value:?}"), expected: expected.to_string() }
    }
}

/// A level, as a message speaks of it.
pub(crate) fn level_called(name: &str) -> String {
    if name.is_empty() { "an unnamed level".into() } else { format!("the level {name:?}") }
}

/// Passes when `holds`, and otherwise names the value and what was expected of it.
pub fn require(
    holds: bool,
    name: &'static str,
    value: impl std::fmt::Debug,
    expected: impl ToString,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(name, value, expected)) }
}

/// Passes when a count of `what` is within its limit.
pub fn within(what: &'static str, found: u64, limit: u64) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, found, limit }) }
}
