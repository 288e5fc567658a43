//! What never changes about a ground: where it lies, its bare heights, its soft layer, its soils, its outline and its roofs.

mod basins;
mod builder;
mod field;
mod heightmap;
mod identity;
mod land;
mod outline;
mod placement;
mod reach;
mod roofs;
mod soil;
mod soil_mix;

pub use basins::DRY;
pub use builder::{MAX_DEPTH, SoftGroundBuilder};
pub use field::Field;
pub use heightmap::Heightmap;
pub use land::Land;
pub use placement::Placement;
pub(crate) use reach::rim_radius;
#[cfg(feature = "save")]
pub(crate) use roofs::MAX_ROOFS;
pub use roofs::Roof;
pub use soil::{Finish, Soil, SoilParts};
pub use soil_mix::{MAX_SOILS, SoilMix};
