//! Captures that a host's own renderer takes.

use std::sync::Arc;

use super::capture::{Captured, Stamp, captured};
use crate::error::{Error, require};
use crate::ground::SoftGround;
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::Land;
use crate::rect::Rect;

/// A capture that your own renderer is taking. It remembers the moment, so that what is cleared or snowed over
/// while the pixels are on their way back stays so. It borrows nothing and can go to another thread.
///
/// ```
/// use gouge::{Rect, SoftGround};
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// let capture = ground.begin_capture(Rect::new([500, 500], [2, 1]))?;
/// // Frames later, the depth buffer has come back: a sole 20 cm up over one texel, and nothing over the other.
/// ground.merge([capture.with_undersides(&[0.2, f32::INFINITY])?]);
/// assert_eq!(ground.depth(ground.texel_middle([500, 500])), Some(0.1));
/// assert_eq!(ground.depth(ground.texel_middle([501, 500])), Some(0.0));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct PendingCapture {
    land: Arc<Land>,
    stamp: Stamp,
    texels: Rect,
    /// The moved soil of each of those, unless the ground had none.
    rises: Vec<i16>,
}

impl SoftGround {
    /// Starts a capture of these texels by your own renderer. Call it in the frame that draws them.
    /// It fails unless they are within [`bounds`](Self::bounds).
    pub fn begin_capture(&self, texels: Rect) -> Result<PendingCapture, Error> {
        self.land.require_within(texels)?;
        let rises = if self.has_moved_soil() { self.read_rises(texels) } else { Vec::new() };
        Ok(PendingCapture { land: self.land.clone(), stamp: self.stamp(), texels, rises })
    }
}

impl PendingCapture {
    /// The prints, from a view from below: the world y of the lowest surface over each texel's middle, row by row,
    /// and infinity where there is none. What is farther under the bare ground than its `reach` leaves no print.
    ///
    /// It fails unless there is a number for each texel.
    pub fn with_undersides(&self, heights: &[f32]) -> Result<Captured, Error> {
        let land = &*self.land;
        self.finish("heights", heights, |at, layer, y| {
            let over_bare = y - land.origin[1] - land.bare.at(at);
            if over_bare < -land.reach { 0.0 } else { layer - over_bare }
        })
    }

    /// The prints, from how many metres each texel is pressed, row by row. Each is held between 0 and the layer's depth.
    ///
    /// It fails unless there is a number for each texel.
    pub fn with_depths(&self, depths: &[f32]) -> Result<Captured, Error> {
        self.finish("depths", depths, |_, _, depth| depth)
    }

    /// `depth` makes metres of the value at a place, where the layer is so deep.
    fn finish(
        &self,
        name: &'static str,
        values: &[f32],
        depth: impl Fn([f64; 2], f64, f64) -> f64,
    ) -> Result<Captured, Error> {
        let (Rect { min, max }, [columns, rows]) = (self.texels, self.texels.size());
        let fits = values.len() as u64 == u64::from(columns) * u64::from(rows);
        require(
            fits,
            name,
            format_args!("{} long", values.len()),
            format_args!("one for each of {columns}x{rows} texels"),
        )?;
        if let Some(index) = values.iter().position(|value| value.is_nan()) {
            return Err(Error::invalid(name, format_args!("NaN at {index}"), "numbers"));
        }
        let middles = (min[1]..max[1]).flat_map(|z| (min[0]..max[0]).map(move |x| [x, z].map(|v| f64::from(v) + 0.5)));
        let stored = |(index, (at, &value)): (usize, ([f64; 2], &f32))| {
            let layer = self.land.layer.at(at) + self.rises.get(index).map_or(0.0, |&rise| f64::from(rise) * RISE_UNIT);
            let metres = depth(at, layer, value.into()).min(layer).max(0.0);
            (metres / DEPTH_UNIT + 0.5) as u16
        };
        Ok(captured(self.stamp, self.texels, middles.zip(values).enumerate().map(stored).collect()))
    }
}

impl std::fmt::Debug for PendingCapture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PendingCapture").field("texels", &self.texels).finish_non_exhaustive()
    }
}
