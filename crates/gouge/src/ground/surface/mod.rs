//! The surface as it is drawn, with its rims, slumped walls and blur, and what a game asks of it.

mod bulk;
mod cache;
mod clearance;
mod heights;
mod patch;
mod ray;
mod relief;
mod stack;

pub(crate) use cache::BlockCache;
pub use heights::MAX_BLUR_TEXELS;
pub use ray::GroundHit;
pub use stack::{Stack, is_overhead};
