//! Deformable terrain for Bevy: destructible pixel land, and snow that keeps prints.
//!
//! Add [`GougePlugin`] after `DefaultPlugins`, or after `MinimalPlugins` on a server with no GPU.

mod ground;
#[cfg(feature = "avian2d")]
mod physics;
mod pixel;

use bevy::prelude::*;
pub use gouge;
pub use ground::{
    AwaitCaptures, CapturesMerged, DetailFocus, Ground, GroundQuery, Heights, Kick, LeavesPrints, Presses, PrintLoad,
};
#[cfg(feature = "3d")]
pub use ground::{GroundLook, GroundMaterial, GroundMaterialPlugin, GroundOptions, Prints};
#[cfg(feature = "avian2d")]
pub use physics::{FallingPieces, PieceOf, TerrainColliders};
#[cfg(feature = "2d")]
pub use pixel::TerrainLook;
pub use pixel::{
    BrushRef, Deform, Deformed, EditRequest, Level, LevelSettings, Picture, Spot, Terrain, TerrainHit, TerrainQuery,
    TerrainSource,
};

/// What most games need.
pub mod prelude {
    pub use crate::ground::prelude::*;
    pub use crate::pixel::prelude::*;
    #[cfg(feature = "avian2d")]
    pub use crate::{FallingPieces, PieceOf, TerrainColliders};
    pub use crate::{GougePlugin, GougeSystems};
}

/// Adds both kinds of terrain. Whatever draws is left out of an app with no renderer.
#[derive(Default)]
pub struct GougePlugin;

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

impl Plugin for GougePlugin {
    fn build(&self, app: &mut App) {
        let sets = (GougeSystems::Load, GougeSystems::Deform, GougeSystems::Follow);
        app.configure_sets(PostUpdate, sets.chain().after(TransformSystems::Propagate));
        app.add_plugins((pixel::plugin, ground::plugin));
        #[cfg(feature = "avian2d")]
        app.add_plugins(physics::plugin);
    }
}
