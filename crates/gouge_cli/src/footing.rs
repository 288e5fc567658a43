//! Where things stand on soft ground.

use glam::{DVec2, Quat, Vec3};
use gouge::{Load, Place, SoftGround};

/// Outside the level, its edge counts.
pub fn nearest(ground: &SoftGround, place: DVec2) -> Place {
    Place::precise(place.clamp(DVec2::ZERO, DVec2::from(ground.size().map(f64::from)) * (1.0 - 1e-12)))
}

/// The height at which a load rests, or with none the top as it is with no prints. A little of the layer stays under
/// the heaviest, unless it is thin, so that a print does not show the bare ground.
pub fn floor(ground: &SoftGround, place: DVec2, load: Option<Load>) -> f64 {
    let place = nearest(ground, place);
    let sink = load.and_then(|load| ground.sinkage(place, load).ok()?).unwrap_or(0.0);
    let heights = ground.bare_height(place).zip(ground.untouched_height(place));
    let heights = heights.map(|(bare, top)| (bare, top + ground.moved(place).unwrap_or(0.0)));
    heights.map_or(0.0, |(bare, top)| (top - sink).max(bare + (top - bare - 0.06).clamp(0.0, 0.03)).into())
}

/// Turns y to the untouched ground's normal.
pub fn upright(ground: &SoftGround, place: DVec2) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, ground.untouched_normal(nearest(ground, place)).map_or(Vec3::Y, Vec3::from))
}
