//! Pixel terrain: the destructible land of Liero and Worms.

mod builder;
mod bulk;
mod camera;
mod changes;
mod edit;
mod hash;
mod island;
pub(crate) mod life;
pub(crate) mod living;
mod material;
mod outline;
mod query;
mod queue;
mod snapshot;
pub(crate) mod store;
mod terrain;
pub(crate) mod tile;

pub use builder::PixelTerrainBuilder;
pub use bulk::Pixels;
pub use camera::{Camera, Position};
pub use changes::PixelChanges;
pub use edit::{Debris, Edit, Report};
#[cfg(feature = "serde")]
pub(crate) use edit::{Operation, Options};
pub use island::{Anchors, Island, Mass, Piece};
pub use living::{Phase, Reacted, Reaction, Stepped, Stepping, Substance, Threads};
pub use material::{Layer, Material};
pub use outline::{Outlines, Region};
pub use query::{Collider, Edges, Filter, Flight, Hit, Immersion, Moved, Mover, Projectile, Query};
pub use queue::{BrushSource, EditQueue, Outcome};
pub use terrain::{Counts, PixelTerrain};
pub(crate) use tile::Pixel;

use crate::brush::{Brush, Cover, Ink};

pub(crate) mod internal {
    pub use super::changes::{PixelParts, pixel_parts};
    pub use super::edit::debris_tiles;
    pub use super::living::look::LivingParts;
    pub use super::tile::{Plane, Tile as PixelTile};

    /// A tile as the terrain and its readers share it.
    pub type SharedPixelTile = triomphe::Arc<PixelTile>;
}
