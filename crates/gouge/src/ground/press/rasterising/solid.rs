//! What the rasteriser asks of a shape.

use super::cell_rows::CellRows;
use super::frame::Bounds;
use super::lanes::Lanes;

/// Something that holds one stretch of each vertical line, in a frame.
pub trait Solid {
    /// A box that holds it.
    fn bounds(&self) -> Bounds;

    /// Gives strips `|a x + b z + c| <= half` that hold all of the solid that is between two heights.
    fn strips(&self, _heights: [f32; 2], _strip: impl FnMut([f32; 3], f32)) {}

    /// Presses it into some rows of a column. This must be inlined, as [`Kernel`](super::lanes::Kernel) says.
    fn sink<L: Lanes>(&self, rows: CellRows<L>);

    /// How far up a tread a texel is, from 0 to 1, and the tread's height. `shades` bounds its luma.
    fn groove(&self, _x: f32, _z: f32, _shades: [u8; 2]) -> (f32, f32) {
        (0.0, 0.0)
    }
}
