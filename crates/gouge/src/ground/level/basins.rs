//! The hollows of the untouched top, in which rain gathers.
//!
//! Water is taken to soak away wherever it is deeper than a cap, and to run off the level's edge. So a sample's brim is
//! the least, over all ways to such a place, of the highest point on the way. That is a morphological reconstruction by
//! erosion, done here with two scans and a queue (Vincent, 1993).

use std::collections::VecDeque;

/// The brim where there is no water.
pub const DRY: f32 = f32::MIN;

/// The brims at the samples of a map that spans the level, in metres above the origin.
pub struct Basins {
    /// Columns and rows.
    pub size: [u32; 2],
    /// Samples to a texel, along x and z.
    pub step: [f64; 2],
    /// Row by row. It is empty if the level has no hollow.
    pub brims: Vec<f32>,
}

impl Basins {
    /// From the heights of the samples. `is_drain` says where water leaves at once, and `cap` is the deepest that it gets.
    pub(super) fn new(
        size: [u32; 2],
        step: [f64; 2],
        heights: &[f32],
        is_drain: impl Fn([usize; 2]) -> bool,
        cap: f32,
    ) -> Basins {
        let [width, height] = size.map(|side| side as usize);
        let is_inner =
            |index: usize| (1..width - 1).contains(&(index % width)) && (1..height - 1).contains(&(index / width));
        let holds = |index: usize| is_inner(index) && !is_drain([index % width, index / width]);
        let mut brims =
            Vec::from_iter((0..heights.len()).map(|index| heights[index] + if holds(index) { cap } else { 0.0 }));

        // The neighbours that a scan has passed, as steps back from a sample. Diagonals count, since the top is bilinear.
        let passed = [1, width - 1, width, width + 1];
        let inner = || (1..height - 1).flat_map(|z| z * width + 1..(z + 1) * width - 1);
        for index in inner() {
            let lowest = passed.iter().fold(brims[index], |lowest, step| lowest.min(brims[index - step]));
            brims[index] = lowest.max(heights[index]);
        }
        let mut queue = VecDeque::new();
        for index in inner().rev() {
            let lowest = passed.iter().fold(brims[index], |lowest, step| lowest.min(brims[index + step]));
            brims[index] = lowest.max(heights[index]);
            if passed.iter().any(|step| brims[index + step] > brims[index].max(heights[index + step])) {
                queue.push_back(index);
            }
        }
        // Only an inner sample is ever above its own height, so only those are queued.
        while let Some(index) = queue.pop_front() {
            for next in passed.into_iter().flat_map(|step| [index - step, index + step]) {
                let drained = brims[index].max(heights[next]);
                if drained < brims[next] {
                    brims[next] = drained;
                    queue.push_back(next);
                }
            }
        }

        brims.iter_mut().zip(heights).filter(|(brim, height)| **brim <= **height).for_each(|(brim, _)| *brim = DRY);
        if brims.iter().all(|&brim| brim == DRY) {
            brims = Vec::new();
        }
        Basins { size, step, brims }
    }

    /// The highest brim at a corner of the map's cell round a place. It is the twin of `gouge_basin_brim`.
    pub(crate) fn brim_at(&self, at: [f64; 2]) -> f32 {
        if self.brims.is_empty() {
            return DRY;
        }
        let [x, z] = [0, 1].map(|axis| ((at[axis] * self.step[axis]) as usize).min(self.size[axis] as usize - 2));
        let row = |z: usize| &self.brims[z * self.size[0] as usize + x..][..2];
        row(z).iter().chain(row(z + 1)).fold(DRY, |highest, &brim| highest.max(brim))
    }
}
