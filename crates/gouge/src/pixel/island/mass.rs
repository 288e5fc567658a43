//! Mass, centre of mass and inertia, for a physics engine.
//!
//! Each pixel is a unit square of even density. The sums over pixels are whole numbers, taken a run at a time in
//! closed form, so their order cannot matter and every machine agrees.

use std::collections::BTreeMap;

use crate::error::{Error, require};
use crate::pixel::tile::{Channel, ones};
use crate::pixel::{Material, PixelTerrain};
use crate::tile::{self, SIDE};

/// What a rigid body needs to know of some land. Lengths are pixels, and a density is the mass of one pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mass {
    total: f32,
    centre: [f32; 2],
    inertia: f32,
}

impl Mass {
    /// The mass of all the pixels.
    pub fn total(&self) -> f32 {
        self.total
    }

    /// The centre of mass, where the centre of pixel `[0, 0]` is `[0.5, 0.5]`. With no mass it is `[0.0, 0.0]`.
    pub fn centre(&self) -> [f32; 2] {
        self.centre
    }

    /// The moment of inertia about the centre of mass, in mass times pixels squared.
    pub fn inertia(&self) -> f32 {
        self.inertia
    }

    /// Of some sets of pixels, each with its density.
    pub(super) fn of(parts: impl IntoIterator<Item = (Moments, f32)>) -> Result<Mass, Error> {
        let (mut total, mut first, mut second) = (0.0, [0.0; 2], 0.0);
        for (moments, density) in parts {
            require(density.is_finite() && density >= 0.0, "density", density, "finite, and not negative")?;
            let density = f64::from(density);
            total += density * moments.area as f64;
            first = [0, 1].map(|axis| first[axis] + density * moments.first[axis] as f64 / 2.0);
            second += density * moments.second as f64 / 4.0;
        }
        if total == 0.0 {
            return Ok(Mass::default());
        }
        let [x, y] = first.map(|sum| sum / total);
        // The parallel axis theorem moves the axis from the origin to the centre. A unit square about its own centre
        // adds a sixth of its mass.
        let inertia = second - total * (x * x + y * y) + total / 6.0;
        Ok(Mass { total: total as f32, centre: [x as f32, y as f32], inertia: inertia as f32 })
    }
}

/// Sums over the centres of some pixels, in half pixels so that they are whole. Those of the largest level fit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub area: u64,
    /// Of x, and of y.
    first: [u64; 2],
    /// Of x² + y².
    second: u64,
}

impl Moments {
    /// Adds `length` pixels of a row, from `[left, y]` on. Neither is negative.
    #[inline]
    pub fn add_run(&mut self, [left, y]: [i32; 2], length: u32) {
        let length = u64::from(length);
        let middle = [2 * left as u64 + length, 2 * y as u64 + 1];
        self.area += length;
        self.first = [0, 1].map(|axis| self.first[axis] + length * middle[axis]);
        // The squares of n points that are 2 apart, measured from their middle, add up to (n³ - n) / 3.
        self.second += length * (middle[0].pow(2) + middle[1].pow(2)) + (length.pow(3) - length) / 3;
    }

    /// The mean of the pixels' centres. There must be at least one.
    pub fn centre(&self) -> [f32; 2] {
        self.first.map(|sum| (sum as f64 / (2 * self.area) as f64) as f32)
    }
}

impl PixelTerrain {
    /// The [`Mass`] of all its land, where `density` gives the mass of one pixel of a material. It is for a
    /// [`Piece`](super::Piece) of mixed materials, or one that was carved again, and reads every tile.
    ///
    /// It fails if a density is negative or not finite.
    pub fn mass_by_material(&self, mut density: impl FnMut(Material) -> f32) -> Result<Mass, Error> {
        let mut parts = BTreeMap::<Material, Moments>::new();
        self.tiles.for_each(|coord, tile| {
            let ([left, top], solid) = (tile::rect_of(coord).min, tile.solid());
            for (y, &row) in solid.iter().enumerate() {
                // A run of one material ends where the next begins.
                let borders = match &tile.materials {
                    Channel::Uniform(_) => 0,
                    Channel::Varied(ids) => {
                        let is_border = |&x: &usize| ids[y * SIDE + x] != ids[y * SIDE + x - 1];
                        ones(row & row << 1).filter(is_border).fold(0, |bits, x| bits | 1 << x)
                    }
                };
                let (firsts, lasts) = (row & !(row << 1) | borders, row & !(row >> 1) | borders >> 1);
                for (first, last) in ones(firsts).zip(ones(lasts)) {
                    let moments = parts.entry(tile.materials.get(first, y)).or_default();
                    moments.add_run([left + first as i32, top + y as i32], (last + 1 - first) as u32);
                }
            }
        });
        Mass::of(parts.into_iter().map(|(material, moments)| (moments, density(material))))
    }
}
