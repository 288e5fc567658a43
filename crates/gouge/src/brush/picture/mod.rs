//! Rasterising a turned and scaled picture.
//!
//! Each pixel of the brush takes the picture's pixel that lies under its middle. A row of them is a straight line
//! across the picture, so it is first cut to the part that is on the picture, and then stepped along by sums alone.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod line;

pub(super) use line::FRACTION;
use line::Line;

use super::cover::{Cover, Rule};
use super::slab::Slab;
use super::stencil::Stencil;
use crate::image::Image;

/// Covers the picture's pixels in `stencil`, which lies within its bounds. The matrix takes an offset from the brush's
/// origin to one from the picture's middle.
pub(super) fn rasterise(image: &Image, cover: Cover, [cos, sin]: [i64; 2], stencil: &mut Stencil) {
    let ([left, top], [width, height]) = (stencil.offset, stencil.size());
    let (across, down, size) = ([cos, sin], [-sin, cos], image.size().map(i64::from));
    // The place under the stencil's top left pixel. With half a pixel added, rounding down finds the nearest.
    let middle = size.map(|side| ((side / 2) << FRACTION) + (1 << (FRACTION - 1)));
    let origin = [0, 1].map(|axis| middle[axis] + left * across[axis] + top * down[axis]);
    let [mut within_width, mut within_height] =
        [0, 1].map(|axis| Slab::new(origin[axis], [across[axis], down[axis]], 0..=(size[axis] << FRACTION) - 1));

    for y in 0..height {
        let on_picture = within_height.next_row(within_width.next_row(0..width as i64));
        let mut x = on_picture.start;
        while x < on_picture.end {
            let start = [0, 1].map(|axis| origin[axis] + x * across[axis] + y as i64 * down[axis]);
            let line = Line { start, step: across, count: (on_picture.end - x).min(64) as u32 };
            stencil.set_bits([x as usize, y], covered(line, image, cover));
            x += 64;
        }
    }
}

#[inline(always)]
fn covered(line: Line, image: &Image, cover: Cover) -> u64 {
    if !matches!(cover.rule, Rule::Unsaid | Rule::Alpha) {
        return line.bits(image, |pixel| cover.covers(pixel));
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(bits) = avx2::try_opaque_bits(line, image, cover.threshold) {
        return bits;
    }
    line.bits(image, |pixel| pixel[3] >= cover.threshold)
}
