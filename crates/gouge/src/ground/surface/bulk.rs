//! Reading rectangles of heights, normals and depths into the caller's buffers.

use std::ops::Range;

use super::patch::{Patch, corners};
use crate::error::{Error, require};
use crate::ground::{Place, SoftGround};
use crate::rect::Rect;

/// Samples are read in square groups that span at most this many texels, each from one patch of the surface.
const GROUP_TEXELS: usize = 64;
/// A patch has the texels that normals need on each side as well.
const GROUP_AREA: usize = (GROUP_TEXELS + 4) * (GROUP_TEXELS + 4);
/// Samples that are farther apart than this share too little to be worth grouping.
const WIDEST_GROUPED: usize = 8;

/// Every `spacing`th texel of a rectangle, along both axes.
#[derive(Clone, Copy)]
struct Samples {
    first: [i32; 2],
    spacing: usize,
    count: [usize; 2],
}

impl Samples {
    fn texel(&self, axis: usize, sample: usize) -> i32 {
        self.first[axis] + (sample * self.spacing) as i32
    }

    /// The samples along an axis, in runs of up to `length`.
    fn groups(&self, axis: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
        let count = self.count[axis];
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    }
}

impl SoftGround {
    /// Every texel of the level. The last column and row may stick out of it.
    pub fn bounds(&self) -> Rect {
        self.land.bounds()
    }

    /// The middle of a texel, or the nearest place in the level if that is outside. It is where
    /// [`read_heights`](Self::read_heights) and its like sample the texel.
    pub fn texel_middle(&self, texel: impl Into<[i32; 2]>) -> Place {
        self.land.middle(texel.into())
    }

    /// Fills `heights`, row by row, with the [`height`](Self::height) at the [middle](Self::texel_middle) of every
    /// `spacing`th texel of a rectangle, starting with its first. The values are those of the single query, bit for bit,
    /// unless the ground has been turned. What a [mask](crate::SoftGroundBuilder::mask) leaves out is at its bare height.
    ///
    /// A side of n texels has `n.div_ceil(spacing)` samples. It fails, and writes nothing, if the rectangle is not
    /// within [`bounds`](Self::bounds), the spacing is not a power of two, or the buffer is of another length.
    ///
    /// ```
    /// use gouge::{Rect, Shape, SoftGround};
    ///
    /// let mut ground = SoftGround::new([100.0, 100.0])?;
    /// ground.press(&Shape::sphere(0.5), [10.0, 0.6, 10.0])?;
    /// let mut heights = vec![0.0; 65 * 65];
    /// ground.read_heights(Rect::new([400, 400], [257, 257]), 4, &mut heights)?;
    /// assert_eq!(Some(heights[25 * 65 + 26]), ground.height(ground.texel_middle([504, 500])));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn read_heights(&self, texels: Rect, spacing: u32, heights: &mut [f32]) -> Result<(), Error> {
        let (land, samples) = (&*self.land, self.samples(texels, spacing, "heights.len()", heights.len())?);
        let in_world = |height: f64| (land.origin[1] + height) as f32;
        if samples.spacing > WIDEST_GROUPED {
            self.read_singly(samples, heights, |at| in_world(self.surface(at)));
        } else {
            self.read_grouped(samples, 0, heights, |patch, at| in_world(patch.height(land, at)));
        }
        Ok(())
    }

    /// The same as [`read_heights`](Self::read_heights), for the [`normal`](Self::normal).
    pub fn read_normals(&self, texels: Rect, spacing: u32, normals: &mut [[f32; 3]]) -> Result<(), Error> {
        let samples = self.samples(texels, spacing, "normals.len()", normals.len())?;
        if samples.spacing > WIDEST_GROUPED {
            self.read_singly(samples, normals, |at| self.normal_at(at));
        } else {
            self.read_grouped(samples, 1, normals, |patch, at| patch.normal(&self.land, at));
        }
        Ok(())
    }

    /// The same as [`read_heights`](Self::read_heights), for the [`depth`](Self::depth).
    pub fn read_depths(&self, texels: Rect, spacing: u32, depths: &mut [f32]) -> Result<(), Error> {
        let samples = self.samples(texels, spacing, "depths.len()", depths.len())?;
        for (z, row) in depths.chunks_mut(samples.count[0].max(1)).enumerate() {
            for (x, depth) in row.iter_mut().enumerate() {
                *depth = self.depth_in_metres([samples.texel(0, x), samples.texel(1, z)]);
            }
        }
        Ok(())
    }

    /// Checks a call's arguments. `buffer` names the one that is `length` long.
    fn samples(&self, texels: Rect, spacing: u32, buffer: &'static str, length: usize) -> Result<Samples, Error> {
        self.land.require_within(texels)?;
        require(spacing.is_power_of_two(), "spacing", spacing, "a power of two")?;
        let [columns, rows] = texels.size().map(|side| side.div_ceil(spacing));
        let due = u64::from(columns) * u64::from(rows);
        require(length as u64 == due, buffer, length, format_args!("{due}, for {columns}x{rows} samples"))?;
        Ok(Samples { first: texels.min, spacing: spacing as usize, count: [columns as usize, rows as usize] })
    }

    /// A sample's place along one axis, in texels. It goes by way of the world, to round as a single query does.
    fn sampled_at(&self, samples: Samples, axis: usize, sample: usize) -> f64 {
        self.land.middle_in_texels(axis, samples.texel(axis, sample))
    }

    fn read_singly<T>(&self, samples: Samples, values: &mut [T], value: impl Fn([f64; 2]) -> T) {
        for (z, row) in values.chunks_mut(samples.count[0].max(1)).enumerate() {
            let z = self.sampled_at(samples, 1, z);
            for (x, slot) in row.iter_mut().enumerate() {
                *slot = value([self.sampled_at(samples, 0, x), z]);
            }
        }
    }

    /// `value` is given a patch that has `margin` texels more than its place's corners.
    fn read_grouped<T>(
        &self,
        samples: Samples,
        margin: u16,
        values: &mut [T],
        value: impl Fn(&Patch<GROUP_AREA>, [f64; 2]) -> T,
    ) {
        let length = GROUP_TEXELS / samples.spacing;
        for columns in samples.groups(0, length) {
            let mut along_x = [0.0; GROUP_TEXELS];
            for (place, column) in along_x.iter_mut().zip(columns.clone()) {
                *place = self.sampled_at(samples, 0, column);
            }
            for rows in samples.groups(1, length) {
                let first = corners([along_x[0], self.sampled_at(samples, 1, rows.start)]);
                let last = corners([along_x[columns.len() - 1], self.sampled_at(samples, 1, rows.end - 1)]);
                let patch = self.patch(first.union(last).grown(margin));
                for row in rows {
                    let z = self.sampled_at(samples, 1, row);
                    for (slot, &x) in values[row * samples.count[0]..][columns.clone()].iter_mut().zip(&along_x) {
                        *slot = value(&patch, [x, z]);
                    }
                }
            }
        }
    }
}
