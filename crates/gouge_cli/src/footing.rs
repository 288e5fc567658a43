//! Where things stand on soft ground.

use glam::{DVec2, DVec3, Quat, Vec3};
use gouge::{Load, Place, Point, SoftGround, Stack};

/// How high a walker can step up onto a deck, in metres.
const STEP_UP: f64 = 0.4;

/// A level's ground, and the decks that lie over it.
#[derive(Clone, Copy)]
pub struct Grounds<'a>(pub &'a SoftGround, pub &'a [SoftGround]);

impl<'a> Grounds<'a> {
    /// The one that feet at this position are on.
    pub fn under(self, feet: DVec3) -> &'a SoftGround {
        let all = [self.0].into_iter().chain(self.1).enumerate();
        Stack::new(all).beneath(Point::precise(feet + DVec3::Y * STEP_UP)).map_or(self.0, |(_, ground)| ground)
    }
}

/// Outside the level, its edge counts.
pub fn nearest(ground: &SoftGround, place: DVec2) -> Place {
    if ground.bare_height(Place::precise(place)).is_some() {
        return Place::precise(place);
    }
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
