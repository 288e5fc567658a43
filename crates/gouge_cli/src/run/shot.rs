//! Where a ground scene's actors and camera stand in the world.

use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles};
use gouge::{Place, SoftGround};

use super::actor::Actor;
use crate::footing::nearest;
use crate::scene::Viewpoint;
use crate::stage::Shot;

/// From the target to the eye, for a subject a metre across.
const BACK: DVec3 = DVec3::new(2.0, 1.7, 2.6);

/// Turns a height above the bare ground into one in the world. Outside the level, its edge counts.
pub fn in_world(ground: &SoftGround, position: DVec3) -> DVec3 {
    let bare = ground.bare_height(nearest(ground, position.xz()));
    position + DVec3::Y * f64::from(bare.unwrap_or(0.0))
}

/// Looks at a place on the ground.
pub fn over(ground: &SoftGround, place: DVec2) -> Shot {
    behind(ground, in_world(ground, DVec3::new(place.x, 0.0, place.y)), 1.0)
}

/// The scene's camera at a time.
pub fn following(ground: &SoftGround, view: &Viewpoint, subject: Option<&Actor>, time: f64) -> Shot {
    let shot = match (view.target, subject) {
        (Some(target), _) => behind(ground, target, 1.0),
        (None, Some(actor)) => {
            let placing =
                Mat4::from_scale_rotation_translation(Vec3::splat(actor.role.scale), actor.rotation(time), Vec3::ZERO);
            let [low, high] = actor.extent(time, placing);
            let target = in_world(ground, actor.role.route.at(time)) + low.midpoint(high).as_dvec3();
            behind(ground, target, (high - low).max_element().max(1.0).into())
        }
        (None, None) => over(ground, DVec2::from(ground.size().map(f64::from)) / 2.0),
    };
    Shot { eye: view.eye.unwrap_or(shot.eye), target: shot.target }
}

fn behind(ground: &SoftGround, target: DVec3, metres_across: f64) -> Shot {
    let mut eye = target + BACK * metres_across;
    if let Some(snow) = ground.untouched_height(Place::precise(eye.xz())) {
        eye.y = eye.y.max(f64::from(snow) + 1.0);
    }
    Shot { eye, target }
}
