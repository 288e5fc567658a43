//! Reading a heightmap between its samples, and bounding it over a region.

use std::sync::Arc;

use super::Heightmap;
use crate::rect::Rect;

/// A heightmap stretched over the level.
#[derive(Clone)]
pub struct Field {
    /// The samples.
    pub map: Heightmap,
    /// Samples to a texel, along x and z.
    pub step: [f64; 2],
    /// What is added to every sample: for the soft layer, the snow that has piled up.
    pub raised: f64,
    /// A pyramid of bounds, over squares of 4, 8, 16... cells.
    pyramid: Arc<[Bounds]>,
}

/// The cells along a side of the pyramid's finest squares.
const FINEST: usize = 4;

/// The lowest and highest sample of each square of one size.
struct Bounds {
    /// Squares across and down.
    size: [usize; 2],
    squares: Vec<[f32; 2]>,
}

impl Bounds {
    fn from_fn(size: [usize; 2], square: impl Fn(usize, usize) -> [f32; 2]) -> Bounds {
        Bounds { size, squares: (0..size[0] * size[1]).map(|index| square(index % size[0], index / size[0])).collect() }
    }

    fn finest(map: &Heightmap) -> Bounds {
        let [width, height] = map.size().map(|side| side as usize);
        // A square's cells end on the next square's first sample.
        let samples_of = |square: usize, count: usize| FINEST * square..count.min(FINEST * (square + 1) + 1);
        Bounds::from_fn([width, height].map(|side| side.div_ceil(FINEST)), |x, z| {
            let samples = samples_of(z, height).flat_map(|row| &map.samples()[row * width..][samples_of(x, width)]);
            span(samples.map(|&sample| [sample; 2]))
        })
    }

    fn coarser(&self) -> Bounds {
        let [across, down] = self.size;
        let child = |x: usize, z: usize| self.squares[z.min(down - 1) * across + x.min(across - 1)];
        Bounds::from_fn(self.size.map(|side| side.div_ceil(2)), |x, z| {
            span((0..4).map(|corner| child(2 * x + corner % 2, 2 * z + corner / 2)))
        })
    }
}

impl Field {
    pub(super) fn new(map: Heightmap, texels: [f64; 2]) -> Field {
        let coarser = |bounds: &Bounds| (bounds.size != [1, 1]).then(|| bounds.coarser());
        let pyramid = std::iter::successors(Some(Bounds::finest(&map)), coarser).collect();
        Field { step: [0, 1].map(|axis| f64::from(map.size()[axis] - 1) / texels[axis]), map, raised: 0.0, pyramid }
    }

    /// The sample at or before a place along one axis, the next one, and how far between them it lies.
    #[inline]
    fn cell(&self, axis: usize, texels: f64) -> (usize, usize, f64) {
        let last = self.map.size()[axis] - 1;
        let place = (texels * self.step[axis]).clamp(0.0, last.into());
        let first = place as u32;
        (first as usize, (first + 1).min(last) as usize, place - f64::from(first))
    }

    /// The value at a place. Past the level's edge it is the edge's.
    #[inline]
    pub fn at(&self, at: [f64; 2]) -> f64 {
        self.at_as_built(at) + self.raised
    }

    /// The same before it was raised.
    #[inline]
    pub(crate) fn at_as_built(&self, [x, z]: [f64; 2]) -> f64 {
        let [low, high] = self.map.range();
        if low == high {
            return low.into();
        }
        let ((left, right, u), (top, bottom, v)) = (self.cell(0, x), self.cell(1, z));
        let sample = |x: usize, z: usize| f64::from(self.map.samples()[z * self.map.size()[0] as usize + x]);
        let row = |z: usize| sample(left, z) + (sample(right, z) - sample(left, z)) * u;
        row(top) + (row(bottom) - row(top)) * v
    }

    /// The values at the middles of some texels, row by row, less `base`.
    pub(crate) fn read(&self, texels: Rect, base: f64) -> Vec<f32> {
        let ([width, height], [low, high]) = (texels.size().map(|side| side as usize), self.map.range());
        if low == high {
            return vec![(f64::from(low) + self.raised - base) as f32; width * height];
        }
        // The two rows of samples round a row of texels are read once, for all the rows between them.
        let columns = Vec::from_iter((texels.min[0]..texels.max[0]).map(|x| self.cell(0, f64::from(x) + 0.5)));
        let line = |row: usize| {
            let samples = &self.map.samples()[row * self.map.size()[0] as usize..];
            let between = |&(left, right, u): &(usize, usize, f64)| {
                (f64::from(samples[left]) + f64::from(samples[right] - samples[left]) * u + self.raised - base) as f32
            };
            Vec::from_iter(columns.iter().map(between))
        };
        let (mut values, mut lines, mut read) = (Vec::with_capacity(width * height), [vec![], vec![]], None);
        for (top, bottom, v) in (texels.min[1]..texels.max[1]).map(|z| self.cell(1, f64::from(z) + 0.5)) {
            if read.replace(top) != Some(top) {
                lines = [line(top), line(bottom)];
            }
            values.extend(lines[0].iter().zip(&lines[1]).map(|(upper, lower)| upper + (lower - upper) * v as f32));
        }
        values
    }

    /// The greatest value anywhere.
    pub(crate) fn highest(&self) -> f64 {
        f64::from(self.map.range()[1]) + self.raised
    }

    /// Bounds on the values between two corners, in constant time.
    pub fn range(&self, min: [f64; 2], max: [f64; 2]) -> [f32; 2] {
        let [first, last] = [min, max].map(|corner| [0, 1].map(|axis| self.cell(axis, corner[axis]).0 / FINEST));
        // The finest level at which the corners are at most two squares apart, so that at most nine are read.
        let apart = last[0].abs_diff(first[0]).max(last[1].abs_diff(first[1]));
        let level = ((usize::BITS - (apart / 2).leading_zeros()) as usize).min(self.pyramid.len() - 1);
        let Bounds { size: [across, _], squares } = &self.pyramid[level];
        let [columns, rows] = [0, 1].map(|axis| first[axis] >> level..=last[axis] >> level);
        span(rows.flat_map(|z| columns.clone().map(move |x| squares[z * across + x]))).map(|v| v + self.raised as f32)
    }
}

/// The range that holds all of these.
fn span(ranges: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    ranges.fold([f32::MAX, f32::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
}
