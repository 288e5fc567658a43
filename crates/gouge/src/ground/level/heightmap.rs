//! Grids of samples that are stretched over a level.

use std::sync::Arc;

use crate::error::{Error, require};
use crate::image::check_size;

/// Samples in rows, x across and z down. Over a level, the corner samples lie on its corners and
/// the rest are joined bilinearly. Clones share the samples.
///
/// ```
/// let ramp = gouge::Heightmap::from_samples([2, 2], [0.0, 500.0, 0.0, 500.0])?.rescaled(0.0, 40.0)?;
/// assert_eq!(ramp.range(), [0.0, 40.0]);
/// assert_eq!(ramp.scaled(0.5, -5.0)?.samples(), [-5.0, 15.0, -5.0, 15.0]);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Heightmap {
    size: [u32; 2],
    samples: Arc<Vec<f32>>,
    range: [f32; 2],
}

impl Heightmap {
    /// Wraps raw samples, which must be finite. A side is 1 to 32768 samples.
    pub fn from_samples(size: impl Into<[u32; 2]>, samples: impl Into<Vec<f32>>) -> Result<Heightmap, Error> {
        let (size, samples) = (check_size(size.into())?, samples.into());
        let due = u64::from(size[0]) * u64::from(size[1]);
        require(samples.len() as u64 == due, "samples.len()", samples.len(), due)?;
        if let Some(bad) = samples.iter().find(|sample| !sample.is_finite()) {
            return Err(Error::invalid("sample", bad, "finite"));
        }
        let range = samples.iter().fold([f32::MAX, f32::MIN], |[low, high], &v| [low.min(v), high.max(v)]);
        Ok(Heightmap { size, samples: Arc::new(samples), range })
    }

    /// Calls `sample` for each column and row.
    pub fn from_fn(size: impl Into<[u32; 2]>, mut sample: impl FnMut([u32; 2]) -> f32) -> Result<Heightmap, Error> {
        let size = check_size(size.into())?;
        Heightmap::from_samples(
            size,
            Vec::from_iter((0..size[0] * size[1]).map(|i| sample([i % size[0], i / size[0]]))),
        )
    }

    pub(crate) fn constant(value: f32) -> Heightmap {
        Heightmap { size: [1, 1], samples: Arc::new(vec![value]), range: [value; 2] }
    }

    /// A copy whose lowest sample is `low` and whose highest is `high`. A level one is all `low`.
    pub fn rescaled(&self, low: f32, high: f32) -> Result<Heightmap, Error> {
        require(low.is_finite() && high.is_finite(), "heights", [low, high], "finite")?;
        let ([from, to], low) = (self.range.map(f64::from), f64::from(low));
        let scale = if to > from { (f64::from(high) - low) / (to - from) } else { 0.0 };
        let rescale = |&sample: &f32| (low + (f64::from(sample) - from) * scale) as f32;
        Heightmap::from_samples(self.size, Vec::from_iter(self.samples.iter().map(rescale)))
    }

    /// A copy with each sample times `factor`, plus `offset`. Unlike [`rescaled`](Self::rescaled) it does not
    /// depend on the samples, so neighbouring maps still meet. It fails if a result is not finite.
    pub fn scaled(&self, factor: f32, offset: f32) -> Result<Heightmap, Error> {
        Heightmap::from_samples(self.size, Vec::from_iter(self.samples.iter().map(|sample| sample * factor + offset)))
    }

    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The samples, row by row.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// The lowest and the highest sample.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Heightmap({}x{}, {} to {})", self.size[0], self.size[1], self.range[0], self.range[1])
    }
}
