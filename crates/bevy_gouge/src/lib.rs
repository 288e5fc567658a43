//! Deformable terrain for Bevy: destructible pixel land, and snow that keeps prints.
//!
//! Add [`GougePlugin`] after `DefaultPlugins`, or after `MinimalPlugins` on a server with no GPU. Its
//! systems run in `PostUpdate`, in the sets of [`GougeSystems`]. The core is re-exported as [`gouge`].
//!
//! # Pixel terrain
//!
//! A [`Terrain`] lies like a sprite, and any system can deform it.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_gouge::prelude::*;
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(TerrainSource::level(assets.load("castle.png")));
//! }
//!
//! fn shoot(mut deform: Deform) {
//!     deform.carve(Brush::explosion(64), vec2(100.0, -40.0)).debris();
//! }
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Load a level, and reload it when its files change | [`TerrainSource`], [`LevelSettings`] |
//! | Carve, fill or paint, in the world or under the cursor | [`Deform`], [`Spot`] |
//! | Hear what an edit did | [`Deformed`] |
//! | Let sand fall and water flow | [`Living`], [`Flowed`] |
//! | Cast rays and test overlaps | [`TerrainQuery`] |
//! | Change the background or the debris' gravity | `TerrainLook` |
//! | Read the land in your own shader, for lights and shadows | `TerrainMaterial`, `TerrainMaterialPlugin` |
//! | Collide with avian2d's bodies, and let loose land fall | `TerrainColliders`, `FallingPieces` |
//!
//! # Soft ground
//!
//! A [`Ground`] keeps the prints of the entities that you mark.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_gouge::prelude::*;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn(Ground::new(bevy_gouge::gouge::samples::hills()));
//!     commands.spawn((Presses::new(Shape::wheel(0.4, 0.25)).load(4000.0), DetailFocus));
//! }
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Lay snow on a heightmap | [`GroundSource`], [`Heights`] |
//! | Print any mesh, skinned, morphed or neither | [`LeavesPrints`], [`PrintLoad`] |
//! | Press a shape, with or without a GPU | [`Presses`] |
//! | Stand things on the ground | [`GroundQuery`] |
//! | Stand avian3d's bodies on it, or drive through it | `GroundColliders`, `Sinks` |
//! | Let it snow, rain or flood | [`gouge::SoftGround::set_weather`]. The plugin advances it |
//! | Lay snow on a bridge or a ferry | [`FollowsTransform`], [`GroundQuery::beneath`] |
//! | Use your own textures | [`gouge::SoftGround::set_soil_textures`] |
//! | Follow a trail | [`PrintMaker`], [`gouge::SoftGround::freshest_trace`] |
//! | Throw powder | [`Kick`] |
//! | Shade it yourself | `GroundMaterial`, `GroundMaterialPlugin`, `Prints` |
//! | Save with every print | [`AwaitCaptures`] |
//!
//! Both components dereference to the core's types, so saves, deltas and rollback are [`gouge`]'s calls.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `2d` | on | Drawing pixel terrain and its debris |
//! | `3d` | on | Drawing soft ground, and capturing prints |
//! | `avian2d` | off | Colliders and falling pieces |
//! | `avian3d` | off | Colliders for soft ground, and bodies that sink and grip in it |
//! | `all-formats`, or one of them | off | The core's file formats beyond its default ones |
//!
//! # When it seems not to work
//!
//! | Symptom | Cause |
//! | --- | --- |
//! | Nothing is drawn | [`GougePlugin`] was added before `DefaultPlugins`, or a source's error is in the log |
//! | Edits stop applying | One is waiting for its brush to load. See [`Deform::waiting`] |
//! | The ground ignores its `Transform` | It lies at its [`origin`](gouge::SoftGroundBuilder::origin), unless it [`FollowsTransform`] |
//! | A fast, skinned wheel leaves a dotted trail | Only rigid meshes are swept. Use [`Presses`] |
//! | A scaled entity presses the same size of print | Use [`Presses::scaled`] |
//! | Under a bridge, queries answer for the deck | A place has no height. Use [`GroundQuery::beneath`] |
//! | A server has no prints | [`LeavesPrints`] needs a GPU. Use [`Presses`] |

mod file;
mod ground;
#[cfg(feature = "avian2d")]
mod physics;
#[cfg(feature = "avian3d")]
mod physics3d;
mod pixel;
mod processed;
mod sets;

use bevy::prelude::*;
pub use gouge;
pub use ground::{
    AwaitCaptures, CapturesMerged, DetailFocus, FollowsTransform, Ground, GroundQuery, GroundSource, Heights, Kick,
    LeavesPrints, Presses, PrintLoad, PrintMaker,
};
#[cfg(feature = "3d")]
pub use ground::{GroundLook, GroundMaterial, GroundMaterialPlugin, GroundOptions, Prints, SharedGroundOptions};
#[cfg(feature = "avian2d")]
pub use physics::{FallingPieces, PieceOf, TerrainColliders};
#[cfg(feature = "avian3d")]
pub use physics3d::{GroundColliders, Sinks};
pub use pixel::{
    BrushRef, Deform, Deformed, EditRequest, Flowed, Level, LevelSettings, Living, Picture, Spot, Terrain, TerrainHit,
    TerrainQuery, TerrainSource,
};
#[cfg(feature = "2d")]
pub use pixel::{TerrainLook, TerrainMaterial, TerrainMaterialPlugin};
pub use sets::GougeSystems;

/// What most games need.
pub mod prelude {
    pub use crate::ground::prelude::*;
    pub use crate::pixel::prelude::*;
    #[cfg(feature = "avian2d")]
    pub use crate::{FallingPieces, PieceOf, TerrainColliders};
    pub use crate::{GougePlugin, GougeSystems};
    #[cfg(feature = "avian3d")]
    pub use crate::{GroundColliders, Sinks};
    #[cfg(feature = "avian3d")]
    pub use gouge::Contact;
}

/// Adds both kinds of terrain. Whatever draws is left out of an app with no renderer.
#[derive(Clone, Copy, Debug, Default)]
pub struct GougePlugin;

impl Plugin for GougePlugin {
    fn build(&self, app: &mut App) {
        let sets = (GougeSystems::Load, GougeSystems::Deform, GougeSystems::Follow);
        app.configure_sets(PostUpdate, sets.chain().after(TransformSystems::Propagate));
        app.add_plugins((pixel::plugin, ground::plugin));
        #[cfg(feature = "avian2d")]
        app.add_plugins(physics::plugin);
        #[cfg(feature = "avian3d")]
        app.add_plugins(physics3d::plugin);
    }
}
