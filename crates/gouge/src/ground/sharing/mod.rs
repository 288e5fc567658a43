//! Passing a ground's state on: to renderers, to snapshots and to peers.

mod changes;
mod cover;
pub(super) mod epochs;
mod hash;
#[cfg(feature = "save")]
mod peer;
mod snapshot;

pub use changes::{GroundChanges, GroundParts, ground_parts};
