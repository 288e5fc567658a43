//! Reading a patch of the ground.

use gouge::{Rect, SoftGround};

use super::patches::Patch;

/// The values of a patch and its border, row by row, as far as the level has them.
pub struct Samples {
    pub values: Vec<f32>,
    pub size: [i32; 2],
    texels: Rect,
    spacing: u32,
    /// Where the patch's first sample lies among the values.
    offset: [i32; 2],
}

impl Samples {
    /// Zeros, until they are read.
    pub fn new(ground: &SoftGround, patch: Patch, border: u32) -> Samples {
        let (texels, spacing) = (patch.texels(border, ground.bounds()), patch.spacing);
        let size = texels.size().map(|side| side.div_ceil(spacing) as i32);
        let offset = [0, 1].map(|axis| (patch.corner[axis] - texels.min()[axis]) / spacing as i32);
        Samples { values: vec![0.0; (size[0] * size[1]) as usize], size, texels, spacing, offset }
    }

    pub fn read_depths(&mut self, ground: &SoftGround, parts: &[Rect]) {
        self.read(parts, |texels, spacing, depths| ground.read_depths(texels, spacing, depths));
    }

    /// Rims and slumped walls are worked out for every texel round a sample, however few are read. So a patch whose
    /// spacing is over `widest_exact` does without them, and has the bare prints.
    pub fn read_heights(&mut self, ground: &SoftGround, parts: &[Rect], widest_exact: u32) {
        self.read(parts, |texels, spacing, heights| {
            if spacing <= widest_exact {
                return ground.read_heights(texels, spacing, heights);
            }
            ground.read_depths(texels, spacing, heights)?;
            let along = |axis: usize| (texels.min()[axis]..texels.max()[axis]).step_by(spacing as usize);
            let places = along(1).flat_map(|z| along(0).map(move |x| ground.texel_middle([x, z])));
            for (value, place) in heights.iter_mut().zip(places) {
                let top = ground.untouched_height(place).or_else(|| ground.bare_height(place)).unwrap_or(0.0);
                *value = top + ground.moved(place).unwrap_or(0.0) - *value;
            }
            Ok(())
        });
    }

    /// Replaces the samples that lie in some rectangles of texels.
    fn read(&mut self, parts: &[Rect], read: impl Fn(Rect, u32, &mut [f32]) -> Result<(), gouge::Error>) {
        let (corner, spacing) = (self.texels.min(), self.spacing as i32);
        for part in parts.iter().map(|part| part.intersection(self.texels)).filter(|part| !part.is_empty()) {
            // The part is grown to start on a sample.
            let first = [0, 1].map(|axis| (part.min()[axis] - corner[axis]) / spacing);
            let texels = part.union(Rect::new([0, 1].map(|axis| corner[axis] + first[axis] * spacing), [1, 1]));
            let [columns, rows] = texels.size().map(|side| side.div_ceil(self.spacing) as usize);
            let mut fresh = vec![0.0; columns * rows];
            read(texels, self.spacing, &mut fresh).expect("the texels are within the level");
            for (row, values) in (first[1]..).zip(fresh.chunks(columns)) {
                self.values[(row * self.size[0] + first[0]) as usize..][..columns].copy_from_slice(values);
            }
        }
    }

    /// `N` values of a row, from a column on. Those beyond the level are the nearest within it.
    pub fn run<const N: usize>(&self, column: i32, row: i32) -> [f32; N] {
        let row = (row + self.offset[1]).clamp(0, self.size[1] - 1);
        let values = &self.values[(row * self.size[0]) as usize..][..self.size[0] as usize];
        std::array::from_fn(|step| values[(column + self.offset[0] + step as i32).clamp(0, self.size[0] - 1) as usize])
    }

    pub fn range(&self) -> [f32; 2] {
        self.values.iter().fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)])
    }
}
