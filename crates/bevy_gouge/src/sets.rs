//! When in a frame Gouge's systems run.

use bevy::prelude::*;

/// Gouge's systems. They run in this order in `PostUpdate`, after transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GougeSystems {
    /// Terrain is made from assets that have loaded or changed.
    Load,
    /// Waiting edits, presses and captured prints are applied.
    Deform,
    /// Colliders and renderers are told what changed.
    Follow,
}
