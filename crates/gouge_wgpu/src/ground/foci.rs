//! The places that detail gathers around.

use glam::{DVec2, DVec3};
use gouge::Point;
use gouge::internal::Land;

pub(super) use super::constants::MAX_FOCI;

/// A focus this near the snow counts as standing on it, so that a jump does not alter the mesh.
const STANDING: f64 = 1.5;

/// Each focus in texels: its place in x and y, and in z its height over the ground. Measuring to
/// that height, rather than to the ground's own at every point, keeps distance a smooth function of
/// place alone, which is what the levels of detail need to meet without cracks.
#[derive(Clone, Default)]
pub(super) struct Foci(pub Vec<DVec3>);

/// From a focus to the nearest point of a square.
pub(super) fn squared_distance(focus: DVec3, min: DVec2, side: f64) -> f64 {
    focus.distance_squared(focus.truncate().max(min).min(min + side).extend(0.0))
}

impl Foci {
    pub fn set(&mut self, land: &Land, points: impl Iterator<Item = Point>) {
        self.0.clear();
        self.0.extend(points.take(MAX_FOCI).map(|point| {
            let at = land.to_texels(point.place());
            let height = point.to_array()[1] - land.origin[1] - land.bare.at(at) - land.layer.at(at);
            DVec2::from(at).extend((height - STANDING).max(0.0) / land.texel)
        }));
    }

    /// From the nearest focus to the nearest point of a square.
    pub fn distance(&self, min: DVec2, side: f64) -> f64 {
        self.0.iter().map(|&focus| squared_distance(focus, min, side)).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Whether each focus is within `margin` of where it is in `other`.
    pub fn is_near(&self, other: &Foci, margin: f64) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a.distance(*b) <= margin)
    }
}
