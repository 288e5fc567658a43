//! Soft ground: snow, sand and mud that keep the prints of whatever touches them.
//!
//! | Folder | Holds |
//! | --- | --- |
//! | `level` | What never changes: heights, the soft layer's depth, the soils, the outline and roofs |
//! | `layers` | What does: the sparse grids of prints, stains, moved soil, clumps and makers' marks |
//! | `press` | Pressing shapes in, and the weight that the soil bears |
//! | `moving` | Digging, dumping and pushing soil, and letting it slide |
//! | `contact` | The forces on a wheel or a foot, and the rut that it leaves |
//! | `marking` | The other ways that marks come and go: captures, stains and clears |
//! | `surface` | The surface as it is drawn, and queries of it |
//! | `tracking` | Who made a print, and following their trail |
//! | `water` | Where puddles lie |
//! | `weather` | Snowfall, wind, rain and floods |
//! | `sharing` | Hashes, snapshots, packets for renderers, and merging with peers |

mod contact;
mod dressing;
pub(crate) mod layers;
pub(crate) mod level;
mod marking;
mod moving;
mod placing;
mod point;
mod press;
mod sharing;
mod soft_ground;
mod surface;
mod textures;
mod tracking;
pub mod tuning;
mod water;
pub(crate) mod weather;

pub use contact::{Contact, Felt, Motion};
#[cfg(feature = "serde")]
pub(crate) use contact::{Imprint, Scour, Track};
pub(crate) use layers::LAYER_COUNT;
pub use level::{Heightmap, SoftGroundBuilder, Soil};
pub use marking::{Captured, PendingCapture};
pub use point::{Place, Point};
#[cfg(feature = "serde")]
pub(crate) use press::{Kind, Limit};
pub use press::{Load, Pose, Press, Presser, Shape};
pub use sharing::GroundChanges;
pub use soft_ground::SoftGround;
pub use surface::{GroundHit, Stack};
pub use textures::GroundTexture;
pub use tracking::{Maker, Trace};
pub use weather::Weather;

pub(crate) mod internal {
    pub use super::layers::LayerChanges;
    pub use super::layers::clumps::{ClumpTile, HIGHEST_CLUMP};
    pub use super::layers::moved::{MovedTile, RISE_UNIT};
    pub use super::layers::prints::{DEPTH_UNIT, PrintTile};
    pub use super::layers::stains::StainTile;
    pub use super::level::{DRY, Field, Finish, Land, MAX_DEPTH, MAX_SOILS, Placement, Roof, SoilMix, SoilParts};
    pub use super::marking::{Stamp, captured};
    pub use super::press::scaled_shape;
    pub use super::sharing::{GroundParts, ground_parts};
    pub use super::surface::{MAX_BLUR_TEXELS, is_overhead};
    pub use super::textures::{TextureParts, Textures};
    pub use super::tuning;
    pub use super::water::{BRIM_CELL, BrimTile};

    /// The fixed part of a ground, and where that now lies.
    pub fn land_of(ground: &super::SoftGround) -> &Land {
        &ground.land
    }

    /// Fails if a maker's heading or lifetime is out of range, naming it.
    pub fn check_maker(maker: &super::Maker) -> Result<(), crate::Error> {
        maker.check()
    }

    /// A maker with this heading, unless it has one.
    pub fn or_heading(maker: super::Maker, direction: impl Into<[f32; 2]>) -> super::Maker {
        maker.or_heading(direction)
    }

    /// A tile as the ground and its readers share it.
    pub type SharedPrintTile = triomphe::Arc<PrintTile>;
    /// The same for moved soil.
    pub type SharedMovedTile = triomphe::Arc<MovedTile>;
    /// The same for clumps.
    pub type SharedClumpTile = triomphe::Arc<ClumpTile>;
    /// The same for the brims of puddles.
    pub type SharedBrimTile = triomphe::Arc<BrimTile>;
    /// The same for stains.
    pub type SharedStainTile = triomphe::Arc<StainTile>;
}
