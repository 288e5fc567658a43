//! What never changes about a ground: where it lies, its bare heights and its soft layer.
//!
//! Inside the crate, places are in texels from the level's corner, so texel (i, j) is centred on
//! (i + 0.5, j + 0.5), and heights are in metres above the origin.

use std::sync::OnceLock;

use xxhash_rust::xxh3::Xxh3;

use super::soils::Soils;
use super::{Heightmap, Place};
use crate::rect::Rect;

/// A heightmap stretched over the level.
pub struct Field {
    /// The samples.
    pub map: Heightmap,
    /// Samples to a texel, along x and z.
    pub step: [f64; 2],
    /// The lowest and highest sample of each square of 4, 8, 16... cells, with the squares in a row.
    ranges: Vec<(Vec<[f32; 2]>, usize)>,
}

impl Field {
    pub(super) fn new(map: Heightmap, texels: [f64; 2]) -> Field {
        let [width, height] = map.size().map(|side| side as usize);
        let mut size = [width, height].map(|side| side.div_ceil(4));
        let squares = |[across, down]: [usize; 2]| (0..down).flat_map(move |y| (0..across).map(move |x| [x, y]));
        let finest = squares(size).map(|[x, y]| {
            let rows = (4 * y..height.min(4 * y + 5)).map(|row| &map.samples()[row * width..][..width]);
            span(rows.flat_map(|row| &row[4 * x..width.min(4 * x + 5)]).map(|&sample| [sample; 2]))
        });
        let mut ranges = vec![(Vec::from_iter(finest), size[0])];
        while size != [1, 1] {
            let ([across, down], (finer, _)) = (size, &ranges[ranges.len() - 1]);
            size = size.map(|side| side.div_ceil(2));
            let child = |x: usize, y: usize| finer[y.min(down - 1) * across + x.min(across - 1)];
            let coarser = squares(size).map(|[x, y]| span(squares([2, 2]).map(|[i, j]| child(2 * x + i, 2 * y + j))));
            ranges.push((coarser.collect(), size[0]));
        }
        Field { step: [0, 1].map(|axis| f64::from(map.size()[axis] - 1) / texels[axis]), map, ranges }
    }

    /// The sample at or before a place along one axis, the next one, and how far between them it lies.
    #[inline]
    fn cell(&self, axis: usize, texels: f64) -> (usize, usize, f64) {
        let last = self.map.size()[axis] as usize - 1;
        let place = (texels * self.step[axis]).clamp(0.0, last as f64);
        (place as usize, (place as usize + 1).min(last), place - (place as usize) as f64)
    }

    /// The value at a place. Past the level's edge it is the edge's.
    #[inline]
    pub fn at(&self, [x, z]: [f64; 2]) -> f64 {
        let [low, high] = self.map.range();
        if low == high {
            return low.into();
        }
        let ((left, right, u), (top, bottom, v)) = (self.cell(0, x), self.cell(1, z));
        let sample = |x: usize, z: usize| f64::from(self.map.samples()[z * self.map.size()[0] as usize + x]);
        let row = |z: usize| sample(left, z) + (sample(right, z) - sample(left, z)) * u;
        row(top) + (row(bottom) - row(top)) * v
    }

    /// Bounds on the values between two corners, in constant time.
    pub fn range(&self, min: [f64; 2], max: [f64; 2]) -> [f32; 2] {
        let [first, last] = [min, max].map(|corner| [0, 1].map(|axis| self.cell(axis, corner[axis]).0 / 4));
        let apart = last[0].abs_diff(first[0]).max(last[1].abs_diff(first[1]));
        let level = ((usize::BITS - (apart / 2).leading_zeros()) as usize).min(self.ranges.len() - 1);
        let ((squares, across), [columns, rows]) =
            (&self.ranges[level], [0, 1].map(|i| first[i] >> level..=last[i] >> level));
        span(rows.flat_map(|y| columns.clone().map(move |x| squares[y * across + x])))
    }
}

fn span(ranges: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    ranges.fold([f32::MAX, f32::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
}

/// The fixed part of a ground, shared by its clones and its renderers.
pub struct Land {
    /// The world position of the level's corner, at height 0.
    pub origin: [f64; 3],
    /// Metres along x and z.
    pub size: [f64; 2],
    /// A texel's side in metres.
    pub texel: f64,
    /// Texels along x and z. The last may stick out of the level.
    pub texels: [u32; 2],
    /// The bare ground's height.
    pub bare: Field,
    /// The soft layer's depth.
    pub layer: Field,
    /// What is farther than this below the bare ground leaves no print.
    pub reach: f64,
    /// What the layer is made of.
    pub soils: Soils,
    pub(super) hash: OnceLock<u64>,
}

impl Land {
    pub(crate) fn default_blur(&self) -> f32 {
        3.0 * self.texel as f32
    }

    /// The origin, size, texel and reach as the builder takes them, in little-endian bytes.
    pub(crate) fn settings(&self) -> Vec<u8> {
        let lengths = [self.size[0], self.size[1], self.texel, self.reach].map(|metres| (metres as f32).to_le_bytes());
        [self.origin.map(f64::to_le_bytes).as_flattened(), lengths.as_flattened()].concat()
    }

    /// A hash of the settings, both heightmaps and any soils, the same on every platform.
    pub(crate) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let mut hasher = Xxh3::new();
            hasher.update(&self.settings());
            for map in [&self.bare.map, &self.layer.map] {
                hasher.update(map.size().map(u32::to_le_bytes).as_flattened());
                for samples in map.samples().chunks(4096) {
                    hasher.update(Vec::from_iter(samples.iter().map(|sample| sample.to_le_bytes())).as_flattened());
                }
            }
            if !self.soils.is_plain() {
                self.soils.encode(|bytes| hasher.update(bytes));
            }
            hasher.digest()
        })
    }

    /// A place of the world, in texels.
    #[inline]
    pub fn to_texels(&self, Place([x, z]): Place) -> [f64; 2] {
        [(x - self.origin[0]) / self.texel, (z - self.origin[2]) / self.texel]
    }

    /// The same, or `None` outside the level.
    pub fn inside(&self, place: Place) -> Option<[f64; 2]> {
        let at = self.to_texels(place);
        (0..2).all(|axis| (0.0..=self.size[axis] / self.texel).contains(&at[axis])).then_some(at)
    }

    /// Every texel.
    pub fn bounds(&self) -> Rect {
        Rect::new([0, 0], self.texels)
    }

    /// The texels of the level whose middles lie between two corners, which are in texels.
    pub fn covered(&self, min: [f64; 2], max: [f64; 2]) -> Rect {
        let (min, max) = (min.map(|v| (v - 0.5).ceil() as i64), max.map(|v| (v + 0.5).floor() as i64));
        Rect::clamped(min, max).intersection(self.bounds())
    }

    /// Bounds on the surface between two corners, however it is pressed or piled up.
    pub fn height_range(&self, min: [f64; 2], max: [f64; 2]) -> [f64; 2] {
        let [low, high] = self.bare.range(min, max).map(f64::from);
        [low, high + f64::from(self.layer.range(min, max)[1]) + self.soils.highest_rim(self.texel)]
    }
}
