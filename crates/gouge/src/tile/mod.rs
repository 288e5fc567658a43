//! The sparse copy-on-write grid under both kinds of terrain, and its change tracking.

mod coord;
mod grid;
mod link;
mod packet;
mod plane;
mod regions;

pub use coord::SIDE;
pub(crate) use coord::{AREA, Coord, locate, rect_of, touching};
pub(crate) use grid::Grid;
pub(crate) use packet::Reading;
pub use packet::{Packet, Span};
pub use plane::Plane;
pub(crate) use plane::{EMPTY, ones, run};
pub use regions::RegionHashes;
