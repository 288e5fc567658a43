//! The surface as it is drawn, with its rims, slumped walls and blur, and what a game asks of it.

mod bulk;
mod cache;
mod clearance;
mod deck;
mod heights;
mod patch;
mod ray;
mod relief;
mod water;

pub(crate) use cache::BlockCache;
pub use deck::{deck_ray_cast, is_overhead};
pub use heights::MAX_BLUR_TEXELS;
pub use ray::GroundHit;
