//! An image stamp at one pose.

use super::piece::{Frame, LEAST_LEAN, Linear};
use super::pose::{Vector, along, scale};
use super::raster::{Body, Bounds, LANES, Lanes};
use crate::image::{Image, luma};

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
        [right, up, back]: [Vector; 3],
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
}

impl Body for Sole<'_> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn heights(&self, x: Lanes, z: f32) -> [Lanes; 2] {
        let [mut low, mut high] = [[f32::MAX; LANES], [f32::MIN; LANES]];
        for i in 0..LANES {
            let (column, row) = (self.column.at(x[i], z), self.row.at(x[i], z));
            let pixel = self.image.pixel([column as u32, row as u32]);
            if let Some(pixel) = pixel.filter(|pixel| pixel[3] >= 128 && column >= 0.0 && row >= 0.0) {
                let height = self.height.at(x[i], z) + self.rise * (0.5 - f32::from(luma(pixel)) / 255.0);
                (low[i], high[i]) = (height - self.drop, height + self.drop);
            }
        }
        [low, high]
    }
}
