//! A row of a brush, as a line across its picture.

use crate::image::{Image, Rgba};

/// Fraction bits of a place in the picture.
pub(in crate::brush) const FRACTION: u32 = 24;

/// Up to 64 evenly spaced places, all within a picture.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub start: [i64; 2],
    pub step: [i64; 2],
    pub count: u32,
}

impl Line {
    /// A bit for each place whose pixel `covers` picks.
    #[inline(always)]
    pub fn bits(self, image: &Image, covers: impl Fn(Rgba) -> bool) -> u64 {
        let (pixels, width) = (image.pixels(), i64::from(image.size()[0]));
        // From the last place to the first, so that each bit is shifted in at the bottom.
        let [mut x, mut y] = [0, 1].map(|axis| self.start[axis] + i64::from(self.count) * self.step[axis]);
        (0..self.count).fold(0, |bits, _| {
            (x, y) = (x - self.step[0], y - self.step[1]);
            bits << 1 | u64::from(covers(pixels[((y >> FRACTION) * width + (x >> FRACTION)) as usize]))
        })
    }
}
