//! The calls that change the ground.

use godot::classes::Shape3D;
use godot::global::Error as Code;
use godot::prelude::*;
use gouge::Press;

use super::node::GougeGround3D;
use super::solid::{Solid, swept_bounds};
use super::{pose, unscaled};
use crate::failure::{Failure, Result};

#[godot_api(secondary)]
impl GougeGround3D {
    /// Presses a sphere, a box, a capsule or a cylinder into the ground. A cylinder is a wheel, with its axle along x.
    /// With a [param load] in newtons, it goes no deeper than the soil bears that.
    #[func]
    fn press(&mut self, shape: Gd<Shape3D>, at: Transform3D, #[opt(default = 0.0)] load: f32) -> Code {
        self.sweep(shape, at, at, load)
    }

    /// Presses a shape all the way from one place to another, as [method press] does at one.
    #[func]
    fn sweep(
        &mut self,
        shape: Gd<Shape3D>,
        from: Transform3D,
        to: Transform3D,
        #[opt(default = 0.0)] load: f32,
    ) -> Code {
        let pressed = self
            .swept(&shape, from, to)
            .and_then(|press| Ok(self.land.ground.apply(&if load == 0.0 { press } else { press.load(load) })?));
        self.error.code(pressed)
    }

    /// Takes away the soil over a shape, up to [param capacity] cubic metres, and gives how much that was.
    #[func]
    fn dig(&mut self, shape: Gd<Shape3D>, at: Transform3D, capacity: f64) -> f64 {
        let dug = self.swept(&shape, at, at).and_then(|press| Ok(self.land.ground.dig(&press, capacity)?));
        self.error.or_default(dug)
    }

    /// Pours [param volume] cubic metres of soil into a cone.
    #[func]
    fn dump(&mut self, at: Vector3, volume: f64) -> Code {
        let place = self.place(at);
        let dumped = self.ground().dump(place, volume);
        // A cone's radius is under twice the cube root of its volume, at any soil's slope.
        self.note_press(
            Aabb::new(Vector3::new(place[0], 0.0, place[1]), Vector3::ZERO).grow(2.0 * volume.abs().cbrt() as f32),
        );
        self.error.code(dumped.map_err(Failure::from))
    }

    /// Removes every print, and levels moved soil.
    #[func]
    fn clear(&mut self) {
        self.ground().clear();
        self.hurry(self.land.ground.bounds());
    }
}

impl GougeGround3D {
    fn swept(&mut self, shape: &Gd<Shape3D>, from: Transform3D, to: Transform3D) -> Result<Press> {
        self.ground();
        let (solid, to_level) = (Solid::new(Some(shape))?, self.placement().affine_inverse());
        let (from, to) = (to_level * from, to_level * to);
        self.note_press(swept_bounds(solid.size, from.origin, unscaled(to)));
        let press = Press::new(&solid.shape, pose(to));
        Ok(if from == to { press } else { press.swept_from(pose(from)) })
    }
}
