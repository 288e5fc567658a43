//! The core's errors, as the package's exception.

use gouge::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./error.js")]
extern "C" {
    pub type GougeError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str) -> GougeError;
}

pub type Result<T> = std::result::Result<T, GougeError>;

impl From<Error> for GougeError {
    fn from(error: Error) -> GougeError {
        let kind = match error.cause() {
            Error::Malformed { .. } | Error::Io(_) => "malformed",
            Error::Unsupported(_) => "unsupported",
            Error::TooLarge { .. } => "tooLarge",
            Error::Ambiguous { .. } | Error::AmbiguousBrush { .. } => "ambiguous",
            Error::WrongLevel { .. } | Error::Diverged { .. } => "wrongLevel",
            _ => "invalid",
        };
        // The reader's options are named as JavaScript has them.
        GougeError::new(kind, &error.to_string().replace("`black_is_air`", "`blackIsAir`"))
    }
}
