//! Reading, writing and copying whole rectangles of pixels.
//!
//! A caller's buffers hold a value for each pixel, row by row, and a tile holds bits and channels. `rows` turns the
//! one into the other, `part` finds a tile's rows in a buffer, and `difference` decides whether a write changes a tile.

mod copy;
mod difference;
mod living;
mod part;
mod pixels;
mod read;
mod rows;
mod value;
mod write;

pub use pixels::Pixels;
