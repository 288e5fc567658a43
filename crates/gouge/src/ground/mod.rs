//! Soft ground: snow that keeps the prints of whatever touches it.

mod advance;
mod builder;
mod capture;
mod changes;
mod climate;
mod deck;
mod epochs;
mod field;
mod freeing;
mod hash;
mod hash_cache;
mod heightmap;
mod identity;
mod land;
#[cfg(feature = "save")]
mod peer;
mod point;
mod press;
mod ray;
mod snapshot;
mod soft_ground;
mod soil;
mod soils;
pub(crate) mod stain;
mod staining;
mod surface;
pub(crate) mod tile;
mod water;
mod weather;

pub use builder::SoftGroundBuilder;
pub use capture::Captured;
pub use changes::GroundChanges;
#[cfg(feature = "save")]
pub(crate) use climate::{Climate, Conditions};
pub use heightmap::Heightmap;
pub use point::{Place, Point};
#[cfg(feature = "serde")]
pub(crate) use press::{Kind, Limit};
pub use press::{Load, Pose, Press, Presser, Shape};
pub use ray::GroundHit;
pub use soft_ground::SoftGround;
pub use soil::Soil;
pub use weather::Weather;

pub(crate) mod internal {
    pub use super::capture::{Stamp, captured};
    pub use super::changes::{GroundParts, StainChanges, ground_parts};
    pub use super::deck::{deck_ray_cast, is_overhead};
    pub use super::land::{Field, Land};
    pub use super::press::scaled_shape;
    pub use super::soil::{Finish, SoilParts};
    pub use super::soils::{MAX_SOILS, Soils};
    pub use super::stain::tile::StainTile;
    pub use super::surface::MAX_BLUR_TEXELS;
    pub use super::tile::{DEPTH_UNIT, Tile as GroundTile};

    /// A tile as the ground and its readers share it.
    pub type SharedGroundTile = triomphe::Arc<GroundTile>;
    /// The same for stains.
    pub type SharedStainTile = triomphe::Arc<StainTile>;
}
