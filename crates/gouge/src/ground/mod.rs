//! Soft ground: snow, sand and mud that keep the prints of whatever touches them.
//!
//! | Folder | Holds |
//! | --- | --- |
//! | `level` | What never changes: heights, the soft layer's depth and the soils |
//! | `layers` | What does: the sparse grids of prints, of stains and of moved soil |
//! | `press` | Pressing shapes in, and the weight that the soil bears |
//! | `moving` | Digging, dumping and pushing soil, and letting it slide |
//! | `contact` | The forces on a wheel or a foot, and the rut that it leaves |
//! | `marking` | The other ways that marks come and go: captures, stains and clears |
//! | `surface` | The surface as it is drawn, and queries of it |
//! | `weather` | Snowfall, wind, rain and floods |
//! | `sharing` | Hashes, snapshots, packets for renderers, and merging with peers |

mod contact;
pub(crate) mod layers;
pub(crate) mod level;
mod marking;
mod moving;
mod point;
mod press;
mod sharing;
mod soft_ground;
mod surface;
pub mod tuning;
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
pub use surface::GroundHit;
pub use weather::Weather;

pub(crate) mod internal {
    pub use super::layers::moved::{MovedTile, RISE_UNIT};
    pub use super::layers::prints::{DEPTH_UNIT, PrintTile};
    pub use super::layers::stains::StainTile;
    pub use super::level::{Field, Finish, Land, MAX_DEPTH, MAX_SOILS, SoilMix, SoilParts};
    pub use super::marking::{Stamp, captured};
    pub use super::press::scaled_shape;
    pub use super::sharing::{GroundParts, ground_parts};
    pub use super::surface::{MAX_BLUR_TEXELS, deck_ray_cast, is_overhead};
    pub use super::tuning;

    /// A tile as the ground and its readers share it.
    pub type SharedPrintTile = triomphe::Arc<PrintTile>;
    /// The same for moved soil.
    pub type SharedMovedTile = triomphe::Arc<MovedTile>;
    /// The same for stains.
    pub type SharedStainTile = triomphe::Arc<StainTile>;
}
