//! The calls that ask about the ground. They are exact at any distance from the focus, which the collision is not.

use godot::prelude::*;

use super::node::GougeGround3D;
use super::vector;

#[godot_api(secondary)]
impl GougeGround3D {
    /// The global y of the surface, prints and all, under or over a point. It is `NAN` outside the level.
    #[func]
    pub(super) fn get_height(&mut self, at: Vector3) -> f32 {
        let place = self.place(at);
        self.ground().height(place).unwrap_or(f32::NAN) + self.placement().origin.y
    }

    /// The surface's normal. It is up outside the level.
    #[func]
    fn get_normal(&mut self, at: Vector3) -> Vector3 {
        let place = self.place(at);
        self.placement().basis * self.ground().normal(place).map_or(Vector3::UP, Vector3::from_array)
    }

    /// How deep the print is there, in metres.
    #[func]
    fn get_print_depth(&mut self, at: Vector3) -> f32 {
        let place = self.place(at);
        self.ground().depth(place).unwrap_or(0.0)
    }

    /// Where a line first meets the surface, as its `position` and `normal`. It is empty if it does not.
    #[func]
    fn cast_ray(&mut self, from: Vector3, to: Vector3) -> VarDictionary {
        let (to_world, to_level) = (self.placement(), self.placement().affine_inverse());
        let (from, way) = (to_level * from, to_level.basis * (to - from));
        let Some(hit) = self.ground().ray_cast(from.to_array(), way.to_array(), way.length()) else {
            return VarDictionary::new();
        };
        vdict! {
            "position" => to_world * vector(hit.point()),
            "normal" => to_world.basis * Vector3::from_array(hit.normal()),
        }
    }
}

impl GougeGround3D {
    pub(super) fn place(&self, at: Vector3) -> [f32; 2] {
        let local = self.placement().affine_inverse() * at;
        [local.x, local.z]
    }
}
