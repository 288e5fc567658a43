//! Sharing one budget among many grounds.

use gouge::SoftGround;
use gouge::internal::{SIDE, land_of};

use super::constants::TOP_LEVEL;
use super::options::GroundOptions;
use super::store::slot_bytes;

/// What a ground needs in all, for each byte of its prints: its other layers and its captures take the rest.
const OVERHEAD: f64 = 1.4;
/// Shares are cut back in steps of this much, so that one more ground seldom changes the others'.
const STEP: f64 = 1.0 / 16.0;

/// The bytes with which every page of a ground could be resident.
fn need(ground: &SoftGround) -> f64 {
    let land = land_of(ground);
    // A print's rim can lie on a page beyond the level's far edge.
    let pages = |level: u32| {
        land.texels.map(|side| f64::from(side.div_ceil((SIDE as u32) << level) + 1)).into_iter().product::<f64>()
    };
    (0..=TOP_LEVEL).map(pages).sum::<f64>() * slot_bytes(&land.soils) as f64 * OVERHEAD
}

impl GroundOptions {
    /// Options for each of several grounds, in order, that together keep to this [`budget`](Self::budget). A small ground
    /// gets no more than it could use. If they could use more than there is, each is cut back alike, to no less than 0.8 MB.
    ///
    /// With these options the capture target grows only as it is needed. So open a frame's windows before
    /// [`begin_captures`](crate::GroundRenderer::begin_captures): one that comes later is refused if it needs more room.
    pub fn shared_among<'a>(self, grounds: impl IntoIterator<Item = &'a SoftGround>) -> Vec<GroundOptions> {
        let budget = self.budget as f64;
        let needs = Vec::from_iter(grounds.into_iter().map(|ground| need(ground).min(budget)));
        let scale = (budget / needs.iter().sum::<f64>()).min(1.0);
        let scale = if scale >= STEP { (scale / STEP).floor() * STEP } else { scale };
        needs.iter().map(|need| GroundOptions { budget: (need * scale) as u64, is_shared: true, ..self }).collect()
    }
}
