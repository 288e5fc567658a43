//! Pixel terrain: the destructible land of Liero and Worms.

mod assets;
mod deform;
mod deformed;
#[cfg(feature = "2d")]
mod draw;
mod edits;
mod level_loader;
pub(crate) mod living;
#[cfg(feature = "2d")]
mod look;
#[cfg(feature = "2d")]
mod material;
mod query;
mod request;
mod source;
mod terrain;

pub use assets::{Level, Picture};
use bevy::prelude::*;
pub use deform::{Deform, Spot};
pub use deformed::Deformed;
pub use level_loader::LevelSettings;
pub use living::{Flowed, Living};
#[cfg(feature = "2d")]
pub use look::TerrainLook;
#[cfg(feature = "2d")]
pub use material::{TerrainMaterial, TerrainMaterialPlugin};
pub use query::{TerrainHit, TerrainQuery};
pub use request::{BrushRef, EditRequest};
pub use source::TerrainSource;
pub use terrain::Terrain;

use crate::GougeSystems;

pub mod prelude {
    pub use gouge::{Brush, PixelTerrain, Save};

    pub use super::{Deform, Deformed, Flowed, Living, Spot, Terrain, TerrainQuery, TerrainSource};
    #[cfg(feature = "2d")]
    pub use super::{TerrainLook, TerrainMaterial, TerrainMaterialPlugin};
}

pub fn plugin(app: &mut App) {
    app.register_type::<Terrain>()
        .register_type::<TerrainSource>()
        .register_type::<Living>()
        .add_message::<Deformed>()
        .add_message::<Flowed>()
        .add_systems(FixedUpdate, living::step)
        .add_observer(source::forget)
        .init_resource::<edits::Edits>()
        .add_systems(PostUpdate, (source::load.in_set(GougeSystems::Load), edits::apply.in_set(GougeSystems::Deform)))
        .add_plugins((assets::plugin, level_loader::plugin, Finish));
    #[cfg(feature = "2d")]
    app.register_type::<TerrainLook>();
}

/// What depends on which other plugins the app ends up with.
struct Finish;

impl Plugin for Finish {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        // `MinimalPlugins` lacks it. Adding it any sooner would make the game's own a duplicate.
        if !app.is_plugin_added::<TransformPlugin>() {
            TransformPlugin.build(app);
        }
        #[cfg(feature = "2d")]
        draw::finish(app);
    }
}
