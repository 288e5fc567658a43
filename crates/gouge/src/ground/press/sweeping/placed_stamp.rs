//! An image stamp at one pose.
//!
//! A vertical line meets the stamp's plane at a pixel and a height that are both linear in x and z. The
//! pixel says whether the stamp is there at all, and its luma how far from the plane.

use crate::ground::press::rasterising::{Bounds, CellRows, Frame, LANES, LEAST_LEAN, Lanes, Linear, Solid};
use crate::ground::press::shapes::shade;
use crate::image::Image;
use crate::vector::{Vector3, along, scale};

/// A side is taken to be at least this long, in metres, so that its pixels to a metre are finite.
const LEAST_SIDE: f64 = 1e-9;

pub struct PlacedStamp<'a> {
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

impl<'a> PlacedStamp<'a> {
    pub fn new(
        frame: &Frame,
        image: &'a Image,
        size: [f32; 2],
        relief: f32,
        [right, up, back]: [Vector3; 3],
        drop: f64,
    ) -> PlacedStamp<'a> {
        let size = size.map(f64::from);
        let pixels = image.size().map(f64::from);
        let relief = f64::from(relief);
        let middle = scale(up, relief / 2.0);
        let centre = frame.locate(middle);
        // How much the plane climbs for a metre along x and z.
        let slope = scale(up, -1.0 / up[1].abs().max(LEAST_LEAN).copysign(up[1]));
        let [column, row] = [(right, 0), (back, 1)].map(|(axis, i)| {
            // A level move also climbs the plane, and the climb counts along a tilted axis.
            let gradient = along(axis, slope, axis[1]);
            let pixels_a_metre = pixels[i] / size[i].max(LEAST_SIDE);
            centre.linear(scale(gradient, pixels_a_metre), pixels[i] / 2.0)
        });
        let mut extent = [0, 1, 2].map(|i| (right[i].abs() * size[0] + back[i].abs() * size[1]) / 2.0);
        extent[1] += middle[1].abs() + drop.abs();
        let (height, rise) = (centre.linear(slope, middle[1]), (relief * up[1]) as f32);
        PlacedStamp { image, bounds: centre.bounds(extent), column, row, height, rise, drop: drop.abs() as f32 }
    }

    /// The luma of the pixel over a place, if it presses.
    #[inline(always)]
    fn shade(&self, x: f32, z: f32) -> Option<u8> {
        let (column, row) = (self.column.at(x, z), self.row.at(x, z));
        // The casts turn what is negative into 0, so that is ruled out apart.
        shade(self.image, [column as u32, row as u32]).filter(|_| column >= 0.0 && row >= 0.0)
    }
}

impl Solid for PlacedStamp<'_> {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, rows: CellRows<L>) {
        rows.press_placed(
            #[inline(always)]
            |x, z| {
                let (x, [z, ..]) = (x.values(), z.values());
                // Each lane reads a pixel of its own. They start crossed, which is a miss.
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
        // Upside down, it is the darkest pixels that lie lowest.
        let (lowest, span) = (if self.rise < 0.0 { dark } else { light }, f32::from(light - dark));
        (f32::from(shade.clamp(dark, light).abs_diff(lowest)) / span, self.rise.abs() * span / 255.0)
    }
}
