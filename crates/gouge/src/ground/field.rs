//! Reading a heightmap between its samples, and bounding it over a region.

use super::Heightmap;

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
        let last = self.map.size()[axis] - 1;
        let place = (texels * self.step[axis]).clamp(0.0, last.into());
        let first = place as u32;
        (first as usize, (first + 1).min(last) as usize, place - f64::from(first))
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
