//! The roofs that keep flakes and drops off.

use bytemuck::Zeroable;
use glam::{DVec3, Vec3Swizzles};
use gouge::internal::{self, Land};

use super::passes::{MAX_ROOFS, Roof};

/// Those nearest the eye, measured from `home`, and how many there are.
pub(super) fn near(land: &Land, eye: DVec3, home: DVec3) -> ([Roof; MAX_ROOFS], u32) {
    let middle = |roof: &internal::Roof| {
        DVec3::from(land.to_world((DVec3::from(roof.middle) - DVec3::from(land.built_at)).into()))
    };
    let gap = |roof: &internal::Roof| {
        middle(roof).xz().distance(eye.xz()) - f64::from(roof.size[0].hypot(roof.size[1])) / 2.0
    };
    let mut nearest = Vec::from_iter(&land.roofs.list);
    if nearest.len() > MAX_ROOFS {
        nearest.select_nth_unstable_by(MAX_ROOFS, |a, b| gap(a).total_cmp(&gap(b)));
        nearest.truncate(MAX_ROOFS);
    }
    let mut roofs = [Roof::zeroed(); MAX_ROOFS];
    for (slot, roof) in roofs.iter_mut().zip(&nearest) {
        let ((sine, cosine), [x, z]) =
            ((roof.radians + land.placement.radians as f32).sin_cos(), roof.size.map(|side| 2.0 / side));
        let middle = (middle(roof) - home).as_vec3().extend(0.0).into();
        *slot = Roof { middle, across: [cosine * x, -sine * x], along: [sine * z, cosine * z] };
    }
    (roofs, nearest.len() as u32)
}
