//! A copy of the drawn surface over a few texels, in which queries interpolate with no lock held.

use super::relief::{BLOCK, Source};
use crate::ground::SoftGround;
use crate::ground::layers::clumps::ClumpTile;
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::level::Land;
use crate::ground::tuning::{CLUMPS_TRODDEN, RISES_TO_A_CLUMP};
use crate::rect::Rect;
use crate::tile::{self, Grid, SIDE};

/// How far each of up to `AREA` texels is sunk, in metres. It is negative on a rim or a heap.
pub(super) struct Patch<const AREA: usize> {
    pub texels: Rect,
    sunk: [f32; AREA],
}

/// Enough for a height, and for a normal.
pub(super) type HeightPatch = Patch<4>;
pub(super) type NormalPatch = Patch<16>;

/// The four texels whose middles surround a place.
#[inline]
pub(super) fn corners(at: [f64; 2]) -> Rect {
    // No place is before the level's corner, so a cast rounds down but for the first half texel.
    let min = at.map(|v| if v < 0.5 { -1 } else { (v - 0.5) as i32 });
    Rect { min, max: min.map(|v| v + 2) }
}

/// Visits the first texel of each block that a rectangle touches.
#[inline]
fn for_each_block(texels: Rect, mut visit: impl FnMut([i32; 2])) {
    const BITS: u32 = BLOCK.ilog2();
    let blocks = |axis: usize| texels.min[axis] >> BITS..((texels.max[axis] - 1) >> BITS) + 1;
    for z in blocks(1) {
        for x in blocks(0) {
            visit([x << BITS, z << BITS]);
        }
    }
}

impl SoftGround {
    #[inline]
    pub(super) fn source(&self) -> Source<'_> {
        Source { land: &self.land, prints: &self.layers.prints.tiles, fallen: self.fallen(), blur: self.blur_radius() }
    }

    #[inline]
    pub(super) fn patch<const AREA: usize>(&self, texels: Rect) -> Patch<AREA> {
        let (source, mut patch) = (self.source(), Patch { texels, sunk: [0.0; AREA] });
        for_each_block(texels, |corner| {
            let part = Rect::new(corner, [BLOCK as u32; 2]).intersection(texels);
            self.blocks.with(&source, corner, |block| {
                for z in part.min[1]..part.max[1] {
                    let (row, start) = (&block.sunk[z as usize % BLOCK], patch.index([part.min[0], z]));
                    for (index, x) in (start..).zip(part.min[0]..part.max[0]) {
                        patch.sunk[index] = row[x as usize % BLOCK];
                    }
                }
            });
        });
        let fallen = source.fallen;
        if self.highest_clump() > 0.0 {
            let mut clumps = [0.0; AREA];
            let relief = |tile: &ClumpTile, index: usize| i16::from(tile.height(index, fallen)) * RISES_TO_A_CLUMP;
            self.raise(&self.layers.clumps.tiles, relief, texels, &mut clumps);
            // A print treads them flat.
            let kept = |sunk: f32| (1.0 - sunk / CLUMPS_TRODDEN).clamp(0.0, 1.0);
            patch.sunk.iter_mut().zip(clumps).for_each(|(sunk, clump)| *sunk += clump * kept(*sunk));
        }
        if self.has_moved_soil() {
            self.raise(&self.layers.moved.tiles, |tile, index| tile.relief(index, fallen), texels, &mut patch.sunk);
        }
        patch
    }

    /// Raises some texels by a layer's `relief`, which is in the unit of rises, smoothed as the renderer's quadratic spline
    /// does at their middles.
    fn raise<T>(&self, tiles: &Grid<T>, relief: impl Fn(&T, usize) -> i16, texels: Rect, sunk: &mut [f32]) {
        const WEIGHTS: [i32; 3] = [1, 6, 1];
        for coord in tile::touching(texels.grown(1).intersection(self.land.bounds())) {
            let Some(tile) = tiles.get(coord) else { continue };
            let own = tile::rect_of(coord);
            let Rect { min, max } = own.grown(1).intersection(texels);
            for (z, x) in (min[1]..max[1]).flat_map(|z| (min[0]..max[0]).map(move |x| (z, x))) {
                // Each tile adds the taps that lie in it.
                let mut sum = 0;
                for tap_z in (z - 1).max(own.min[1])..(z + 2).min(own.max[1]) {
                    for tap_x in (x - 1).max(own.min[0])..(x + 2).min(own.max[0]) {
                        let relief = relief(tile, tap_z as usize % SIDE * SIDE + tap_x as usize % SIDE);
                        sum +=
                            WEIGHTS[(tap_z + 1 - z) as usize] * WEIGHTS[(tap_x + 1 - x) as usize] * i32::from(relief);
                    }
                }
                let index = (z - texels.min[1]) * texels.size()[0] as i32 + x - texels.min[0];
                sunk[index as usize] -= sum as f32 * (RISE_UNIT / 64.0) as f32;
            }
        }
    }

    /// The highest rim in the blocks that a rectangle touches, in metres.
    pub(super) fn crest_of_blocks(&self, texels: Rect) -> f64 {
        let (source, mut crest) = (self.source(), 0.0_f32);
        for_each_block(texels, |corner| {
            crest = crest.max(self.blocks.with(&source, corner, |block| block.crest).unwrap_or(0.0));
        });
        crest.into()
    }
}

impl<const AREA: usize> Patch<AREA> {
    #[inline]
    fn index(&self, [x, z]: [i32; 2]) -> usize {
        let Rect { min, max } = self.texels;
        ((z - min[1]) * (max[0] - min[0]) + x - min[0]) as usize
    }

    /// Whether it has all of these texels.
    #[inline]
    pub fn covers(&self, texels: Rect) -> bool {
        self.texels.intersection(texels) == texels
    }

    /// The drawn height at a place whose [`corners`] it covers.
    #[inline]
    pub fn height(&self, land: &Land, at: [f64; 2]) -> f64 {
        self.height_from(land, corners(at).min, at)
    }

    /// The drawn normal at a place, in the world's axes, if it covers a texel more than the corners.
    pub fn normal(&self, land: &Land, at: [f64; 2]) -> [f32; 3] {
        let middle = corners(at).min;
        land.placement.turn_narrow(land.normal_of(at, [1.0; 2], |at| {
            // A place one texel off can round to just beyond that.
            let first = corners(at).min;
            self.height_from(land, [0, 1].map(|axis| first[axis].max(middle[axis] - 1).min(middle[axis] + 1)), at)
        }))
    }

    /// As in the renderer's mesh, the middles of the four texels from `first` are joined by two triangles, which
    /// meet along the diagonal on which x and z rise together.
    #[inline]
    fn height_from(&self, land: &Land, first @ [x, z]: [i32; 2], at: [f64; 2]) -> f64 {
        let [u, v] = [0, 1].map(|axis| at[axis] - 0.5 - f64::from(first[axis]));
        // Both triangles have the first and the last corner. The side of the diagonal picks the third.
        let (beside, most, least) = if u > v { ([x + 1, z], u, v) } else { ([x, z + 1], v, u) };
        let [near, side, far] = [first, beside, [x + 1, z + 1]].map(|texel| f64::from(self.sunk[self.index(texel)]));
        let sunk = near + (side - near) * most + (far - side) * least;
        let layer = land.layer.at(at);
        let left = match &land.outline {
            Some(_) if land.is_masked(at) => 0.0,
            Some(outline) => (layer - sunk).min(outline.ceiling(at, layer)),
            None => layer - sunk,
        };
        land.bare.at(at) + left.max(0.0)
    }
}
