//! Turning solids into the depths of texels.
//!
//! A [`Solid`] says between which heights it holds a vertical line. The depth of a texel is how far the
//! lower of those is under the top of the layer. Everything else here makes that cheap, from the outside in:
//!
//! | File | Does |
//! | --- | --- |
//! | `coverage` | Bounds the texels that the solid can mark |
//! | `tiles` | Cuts those into columns, eight texels wide, and opens only the tiles that they deepen |
//! | `tile_rows` | Does the same for chosen rows of one tile |
//! | `column` | Cuts a column where it enters another row of a heightmap's cells |
//! | `cell_rows` | Runs down those rows, in which the ground is linear, so that a `stepper` follows it by adding |
//! | `lanes` | Works out the eight texels of a row at once |
//! | `capping` | Holds a loaded shape's column to the depth that the soil bears |
//!
//! All are in the small coordinates of a `frame`.

mod capping;
mod cell_rows;
mod column;
mod coverage;
mod frame;
mod lanes;
mod solid;
mod stepper;
mod tile_rows;
mod tiles;

pub use cell_rows::CellRows;
pub use frame::{Bounds, Frame, FramePoint, LEAST_LEAN, Linear};
pub use lanes::{LANES, Lanes, greater};
pub use solid::Solid;
pub use tile_rows::TileRows;
pub use tiles::rasterise;
