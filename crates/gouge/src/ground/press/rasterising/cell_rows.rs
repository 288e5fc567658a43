//! The inner loop of a press: down rows under which the ground is linear.

use super::frame::Linear;
use super::lanes::{LANES, Lanes};
use super::stepper::Stepper;

/// Rows of a column that lie in one row of cells of each heightmap.
pub struct CellRows<'a, L> {
    /// The first row's place in the frame.
    pub x: L,
    pub z: L,
    /// The bare ground's height in the frame.
    pub bare: Stepper<L>,
    /// The soft layer's depth.
    pub layer: Stepper<L>,
    /// What lies wholly below this height over the bare ground leaves no print.
    pub buried: L,
    pub count: usize,
    /// A bit for each row that must be drawn. The others may be.
    pub wanted: u64,
    /// The depths to deepen, in which each row is `stride` after the last.
    pub depths: &'a mut [[u16; LANES]],
    pub stride: usize,
}

impl<L: Lanes> CellRows<'_, L> {
    /// A linear function of the frame, from the first row on.
    #[inline(always)]
    pub fn stepper(&self, linear: Linear) -> Stepper<L> {
        Stepper { value: linear.over(self.x, self.z), change: L::all(linear.0[1]) }
    }

    /// A plane's height over the bare ground.
    #[inline(always)]
    pub fn height(&self, plane: Linear) -> Stepper<L> {
        let Stepper { value, change } = self.stepper(plane);
        Stepper { value: value - self.bare.value, change: change - self.bare.change }
    }

    /// Whether a height is everywhere at least `margin` above the top of the layer.
    #[inline(always)]
    pub fn clears(&self, height: Stepper<L>, margin: f32) -> bool {
        // Both are linear, so the gap is least at one end.
        let first = height.value - self.layer.value - L::all(margin);
        let last = first + (height.change - self.layer.change) * L::all(self.count as i32 as f32);
        first.lesser(last).never_negative()
    }

    /// Presses in a solid, given its lowest and highest points over the bare ground for each row in turn.
    /// Where it misses a texel they cross, or one is NaN.
    #[inline(always)]
    pub fn press(mut self, mut heights: impl FnMut() -> [L; 2]) {
        for row in 0..self.count {
            let layer = self.layer.step();
            self.press_row(row, layer, heights());
        }
    }

    /// The same, given those points in the frame for any x and z. It passes over rows that are not wanted.
    #[inline(always)]
    pub fn press_placed(mut self, heights: impl Fn(L, L) -> [L; 2]) {
        let mut z = Stepper { value: self.z, change: L::all(1.0) };
        for row in 0..self.count.min((u64::BITS - self.wanted.leading_zeros()) as usize) {
            let (z, bare, layer) = (z.step(), self.bare.step(), self.layer.step());
            if self.wanted >> row & 1 == 1 {
                let [low, high] = heights(self.x, z);
                self.press_row(row, layer, [low - bare, high - bare]);
            }
        }
    }

    #[inline(always)]
    fn press_row(&mut self, row: usize, layer: L, [low, high]: [L; 2]) {
        let zero = L::all(0.0);
        // The bare ground does not give, so a print is at most as deep as the layer.
        let depth = (layer - zero.greater(low)).greater(zero);
        // One comparison drops the lanes that miss, that are NaN, and in which the solid is buried.
        depth.where_ordered(self.buried.greater(low), high).deepen(&mut self.depths[row * self.stride]);
    }
}
