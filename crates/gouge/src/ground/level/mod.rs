//! What never changes about a ground: where it lies, its bare heights, its soft layer and its soils.

mod builder;
mod field;
mod heightmap;
mod identity;
mod land;
mod reach;
mod soil;
mod soil_mix;

pub use builder::{MAX_DEPTH, SoftGroundBuilder};
pub use field::Field;
pub use heightmap::Heightmap;
pub use land::Land;
pub(crate) use reach::rim_radius;
pub use soil::{Finish, Soil, SoilParts};
pub use soil_mix::{MAX_SOILS, SoilMix};
