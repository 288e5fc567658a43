//! The pixels of a stamp that press.

use crate::image::{Image, luma};

/// A pixel presses if its alpha is at least this.
const PRESSING_ALPHA: u8 = 128;
/// The most columns and rows of a stamp that are looked at to weigh it.
const SURVEYED: u32 = 64;

/// What of a stamp bears weight.
#[derive(Clone, Copy)]
pub struct Tread {
    /// The rectangle around the pixels that press, in metres.
    pub sides: [f64; 2],
    /// Their share of that rectangle.
    pub cover: f64,
    /// Their least and greatest luma.
    pub shades: [u8; 2],
}

impl Tread {
    /// Lays a grid of cells over the image and reads one pixel of each, so a large image costs no more
    /// than a small one.
    pub fn new(image: &Image, size: [f32; 2]) -> Tread {
        let pixels = image.size();
        let counts = pixels.map(|side| side.min(SURVEYED));
        // Each cell is sampled at another place within it, so that a regular pattern is not missed.
        // The factors are odd, and so share no period with the grid.
        let pick = |axis: usize, cell: u32, other: u32| {
            let [from, to] = [cell, cell + 1].map(|cell| cell * pixels[axis] / counts[axis]);
            from + (other * 37 + cell * 11) % SURVEYED * (to - from) / SURVEYED
        };

        let (mut first, mut end) = (counts, [0; 2]);
        let (mut darkest, mut lightest) = (u8::MAX, 0);
        let mut pressing = 0_u32;
        for row in 0..counts[1] {
            for column in 0..counts[0] {
                let Some(shade) = shade(image, [pick(0, column, row), pick(1, row, column)]) else { continue };
                first = [first[0].min(column), first[1].min(row)];
                end = [end[0].max(column + 1), end[1].max(row + 1)];
                darkest = darkest.min(shade);
                lightest = lightest.max(shade);
                pressing += 1;
            }
        }

        let cells = [0, 1].map(|axis| f64::from(end[axis].saturating_sub(first[axis])));
        Tread {
            sides: [0, 1].map(|axis| f64::from(size[axis]) * cells[axis] / f64::from(counts[axis])),
            cover: f64::from(pressing) / (cells[0] * cells[1]).max(1.0),
            shades: [darkest, lightest],
        }
    }
}

/// A pixel's luma, if it presses.
#[inline(always)]
pub fn shade(image: &Image, pixel: [u32; 2]) -> Option<u8> {
    image.pixel(pixel).filter(|pixel| pixel[3] >= PRESSING_ALPHA).map(luma)
}
