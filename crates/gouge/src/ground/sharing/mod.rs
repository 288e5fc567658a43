//! Passing a ground's state on: to renderers, to snapshots and to peers.

mod changes;
mod cover;
pub(super) mod epochs;
mod hash;
#[cfg(feature = "save")]
mod peer;
pub(super) mod setbacks;
#[cfg(feature = "save")]
pub(super) mod shelf;
#[cfg(feature = "save")]
mod shelving;
mod snapshot;

pub use changes::{GroundChanges, GroundParts, ground_parts};
