//! Records of edits and presses, and replaying them.

mod hosts;
mod land;
mod logs;
mod refusals;
mod script;
mod weather;
mod wire;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The value after a trip through JSON, and after one through postcard.
fn sent<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let (text, bytes) = (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}
