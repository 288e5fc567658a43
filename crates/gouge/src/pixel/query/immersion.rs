//! How deep a shape is in liquid or gas.

use std::collections::BTreeMap;

use super::plane::place;
use super::{Collider, Query, span_in_word};
use crate::order::Order;
use crate::pixel::Material;
use crate::pixel::tile::ones;

/// The part of a shape that lies in one liquid or gas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Immersion {
    /// What it is in.
    pub material: Material,
    /// How many of the pixels under the shape are of that material. With its density, this gives the buoyancy.
    pub pixels: u64,
    /// Their share of all the pixels under the shape, from 0 to 1.
    pub share: f32,
    /// Their middle, where buoyancy acts.
    pub centre: [f32; 2],
    /// How far that material's top is above the lowest of them, in pixels. It may be far above the shape.
    pub depth: f32,
}

/// One material's pixels, as they are counted.
#[derive(Default)]
struct Tally {
    pixels: u64,
    sum: [i64; 2],
    /// One of the highest, and the row of the lowest.
    top: [i32; 2],
    bottom: i32,
}

impl Query<'_> {
    /// The liquids and gases under a collider, the one that it is most in first. The list is empty in air, and only
    /// otherwise allocates. The filter's materials count, whether or not it sees fluids.
    ///
    /// ```
    /// use gouge::{Brush, Collider, Material, PixelTerrain};
    ///
    /// let mut terrain = PixelTerrain::blank([100, 100])?;
    /// terrain.add_presets();
    /// terrain.pour(&Brush::rectangle([100, 50]), [50, 75], Material::WATER);
    /// let wading = terrain.query().immersion(Collider::rectangle([10.0, 20.0]), [50.0, 45.0])[0];
    /// assert_eq!((wading.material, wading.share, wading.depth), (Material::WATER, 0.25, 5.0));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn immersion(&self, collider: Collider, at: impl Into<[f32; 2]>) -> Vec<Immersion> {
        let Some(at) = place(at).filter(|_| self.terrain.living.is_some()) else { return Vec::new() };
        let (mut tallies, mut area) = (BTreeMap::<Material, Tally>::new(), 0);
        for y in collider.rows(at) {
            let [from, to] = collider.columns(at, y);
            area += i64::from(to - from);
            for column in from >> 6..(to + 63) >> 6 {
                let Some((tile, _, row)) = self.terrain.pixel([column * 64, y]) else { continue };
                for x in ones(tile.life().fluid[row] & span_in_word(column, from, to)) {
                    let (material, x) = (tile.materials.get(x, row), column * 64 + x as i32);
                    let tally = tallies.entry(material).or_insert_with(|| Tally { top: [x, y], ..Tally::default() });
                    tally.pixels += 1;
                    tally.sum = [tally.sum[0] + i64::from(x), tally.sum[1] + i64::from(y)];
                    tally.bottom = y;
                }
            }
        }
        let immersion = |(material, Tally { pixels, sum, top: [x, top], bottom }): (Material, Tally)| {
            let above = (0..top).rev().take_while(|&y| self.terrain.material([x, y]) == Some(material)).count();
            let centre = sum.map(|sum| (sum as f64 / pixels as f64 + 0.5) as f32);
            Immersion {
                material,
                pixels,
                share: pixels as f32 / area as f32,
                centre,
                depth: (bottom + 1 - top) as f32 + above as f32,
            }
        };
        let mut found: Vec<_> =
            tallies.into_iter().filter(|(material, _)| self.filter.sees(*material)).map(immersion).collect();
        found.order_stably_by(|immersion| std::cmp::Reverse(immersion.pixels));
        found
    }
}
