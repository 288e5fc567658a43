//! An image stamp at one pose.

use super::band::Band;
use super::body::Body;
use super::frame::{Bounds, Frame, LEAST_LEAN, Linear};
use super::lanes::{LANES, Lanes};
use crate::image::{Image, luma};
use crate::vector::{Vector3, along, scale};

/// The most columns and rows of a sole that are looked at to weigh it.
const SURVEYED: u32 = 64;

/// What of a sole bears weight.
#[derive(Clone, Copy)]
pub(super) struct Tread {
    /// The rectangle around the pixels that press, in metres, and their share of it.
    pub(super) sides: [f64; 2],
    pub(super) cover: f64,
    /// Their least and greatest luma.
    pub(super) shades: [u8; 2],
}

impl Tread {
    pub(super) fn new(image: &Image, size: [f32; 2]) -> Tread {
        let (pixels, counts) = (image.size(), image.size().map(|side| side.min(SURVEYED)));
        // Each cell is sampled at another place within it, so that a regular pattern is not missed.
        let pick = |axis: usize, cell: u32, other: u32| {
            let [from, to] = [cell, cell + 1].map(|cell| cell * pixels[axis] / counts[axis]);
            from + (other * 37 + cell * 11) % SURVEYED * (to - from) / SURVEYED
        };
        let (mut min, mut end, mut shades, mut pressing) = (counts, [0; 2], [u8::MAX, 0], 0_u32);
        for cell @ [i, j] in (0..counts[1]).flat_map(|j| (0..counts[0]).map(move |i| [i, j])) {
            if let Some(shade) = shade(image, [pick(0, i, j), pick(1, j, i)]) {
                (min, end) = ([0, 1].map(|k| min[k].min(cell[k])), [0, 1].map(|k| end[k].max(cell[k] + 1)));
                (shades, pressing) = ([shades[0].min(shade), shades[1].max(shade)], pressing + 1);
            }
        }
        let cells = [0, 1].map(|k| f64::from(end[k].saturating_sub(min[k])));
        let sides = [0, 1].map(|k| f64::from(size[k]) * cells[k] / f64::from(counts[k]));
        Tread { sides, cover: f64::from(pressing) / (cells[0] * cells[1]).max(1.0), shades }
    }
}

/// A pixel's luma, if it presses.
#[inline(always)]
fn shade(image: &Image, pixel: [u32; 2]) -> Option<u8> {
    image.pixel(pixel).filter(|pixel| pixel[3] >= 128).map(luma)
}

pub(super) struct Sole<'a> {
    image: &'a Image,
    bounds: Bounds,
    /// The pixel, and the height, at which a vertical line meets the plane halfway up the relief.
    column: Linear,
    row: Linear,
    height: Linear,
    /// How much higher black is than white.
    rise: f32,
    /// How far the sole moves up and down in this step.
    drop: f32,
}

impl<'a> Sole<'a> {
    pub(super) fn new(
        frame: &Frame,
        image: &'a Image,
        size: [f32; 2],
        relief: f32,
        [right, up, back]: [Vector3; 3],
        drop: f64,
    ) -> Sole<'a> {
        let (size, pixels, relief) = (size.map(f64::from), image.size().map(f64::from), f64::from(relief));
        let middle = scale(up, relief / 2.0);
        let spot = frame.locate(middle);
        let slope = scale(up, -1.0 / up[1].abs().max(LEAST_LEAN).copysign(up[1]));
        let [column, row] = [(right, 0), (back, 1)].map(|(axis, i)| {
            spot.linear(scale(along(axis, slope, axis[1]), pixels[i] / size[i].max(1e-9)), pixels[i] / 2.0)
        });
        let mut extent = [0, 1, 2].map(|i| (right[i].abs() * size[0] + back[i].abs() * size[1]) / 2.0);
        extent[1] += middle[1].abs() + drop.abs();
        let (height, rise) = (spot.linear(slope, middle[1]), (relief * up[1]) as f32);
        Sole { image, bounds: spot.bounds(extent), column, row, height, rise, drop: drop.abs() as f32 }
    }

    #[inline(always)]
    fn shade(&self, x: f32, z: f32) -> Option<u8> {
        let (column, row) = (self.column.at(x, z), self.row.at(x, z));
        shade(self.image, [column as u32, row as u32]).filter(|_| column >= 0.0 && row >= 0.0)
    }
}

impl Body for Sole<'_> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, band: Band<L>) {
        band.press_placed(
            #[inline(always)]
            |x, z| {
                let (x, [z, ..]) = (x.values(), z.values());
                let [mut low, mut high] = [[f32::MAX; LANES], [f32::MIN; LANES]];
                for i in 0..LANES {
                    if let Some(shade) = self.shade(x[i], z) {
                        let height = self.height.at(x[i], z) + self.rise * (0.5 - f32::from(shade) / 255.0);
                        (low[i], high[i]) = (height - self.drop, height + self.drop);
                    }
                }
                [L::new(low), L::new(high)]
            },
        );
    }

    fn groove(&self, x: f32, z: f32, [dark, light]: [u8; 2]) -> (f32, f32) {
        let (Some(shade), true) = (self.shade(x, z), dark < light) else { return (0.0, 0.0) };
        let (lowest, span) = (if self.rise < 0.0 { dark } else { light }, f32::from(light - dark));
        (f32::from(shade.clamp(dark, light).abs_diff(lowest)) / span, self.rise.abs() * span / 255.0)
    }
}
