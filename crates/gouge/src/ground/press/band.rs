//! The inner loop of a press.

use super::frame::Linear;
use super::lanes::{LANES, Lanes};
use super::slope::Slope;

/// Rows of a column that lie in one row of cells of each heightmap.
pub(super) struct Band<'a, L> {
    /// The first row's place in the frame.
    pub(super) x: L,
    pub(super) z: L,
    pub(super) bare: Slope<L>,
    pub(super) layer: Slope<L>,
    /// What lies wholly below this height over the bare ground leaves no print.
    pub(super) buried: L,
    pub(super) rows: usize,
    pub(super) depths: &'a mut [[u16; LANES]],
    pub(super) stride: usize,
}

impl<L: Lanes> Band<'_, L> {
    #[inline(always)]
    pub(super) fn slope(&self, linear: Linear) -> Slope<L> {
        Slope { value: linear.over(self.x, self.z), change: L::all(linear.0[1]) }
    }

    /// A plane's height over the bare ground.
    #[inline(always)]
    pub(super) fn height(&self, plane: Linear) -> Slope<L> {
        let Slope { value, change } = self.slope(plane);
        Slope { value: value - self.bare.value, change: change - self.bare.change }
    }

    /// Whether a height is everywhere at least `margin` above the top of the layer.
    #[inline(always)]
    pub(super) fn clears(&self, height: Slope<L>, margin: f32) -> bool {
        let first = height.value - self.layer.value - L::all(margin);
        first.lesser(first + (height.change - self.layer.change) * L::all(self.rows as i32 as f32)).never_negative()
    }

    /// Presses in a body, given its lowest and highest points over the bare ground for each row in turn.
    /// Where it misses a texel they cross, or one is NaN.
    #[inline(always)]
    pub(super) fn press(mut self, mut heights: impl FnMut() -> [L; 2]) {
        let zero = L::all(0.0);
        for row in 0..self.rows {
            let [low, high] = heights();
            let depth = (self.layer.step() - zero.greater(low)).greater(zero);
            depth.where_ordered(self.buried.greater(low), high).deepen(&mut self.depths[row * self.stride]);
        }
    }

    /// The same, given those points in the frame for any x and z.
    #[inline(always)]
    pub(super) fn press_placed(self, heights: impl Fn(L, L) -> [L; 2]) {
        let (x, mut z, mut bare) = (self.x, Slope { value: self.z, change: L::all(1.0) }, self.bare);
        self.press(
            #[inline(always)]
            || {
                let ([low, high], bare) = (heights(x, z.step()), bare.step());
                [low - bare, high - bare]
            },
        );
    }
}
