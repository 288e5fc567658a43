//! The calls that ask about the land. They see an edit at once, where the physics sees it at its next step.

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

use super::colour;
use super::node::GougeTerrain2D;
use crate::failure::Failure;
use crate::pictures::{image, rgba};

#[godot_api(secondary)]
impl GougeTerrain2D {
    /// The level's size, in its pixels.
    #[func]
    pub(super) fn get_size(&mut self) -> Vector2i {
        Vector2i::from_array(self.terrain().size().map(|side| side as i32))
    }

    /// A copy of the land's colours, without the background, as for a map. It reads the whole level.
    #[func]
    fn get_image(&mut self) -> Option<Gd<Image>> {
        let bounds = self.terrain().bounds();
        let [width, height] = bounds.size().map(i64::from);
        // Godot's own limit.
        let fits = width * height <= 16384 * 16384;
        let copy = fits.then(|| image(bounds.size(), Format::RGBA8, &rgba(&self.land.terrain, bounds)));
        let refusal = || Failure::invalid(format!("a level of {width}x{height} is too large for an Image"));
        self.error.or_default(copy.ok_or_else(refusal).map(Some))
    }

    /// Whether there is land or powder at a point. Liquid and gas are not solid.
    #[func]
    fn is_solid(&mut self, at: Vector2) -> bool {
        self.pixel(at).is_ok_and(|at| self.terrain().is_solid(at.pixel()))
    }

    /// The material at a point, such as [constant WATER], or -1 where there is nothing.
    #[func]
    fn get_material_at(&mut self, at: Vector2) -> i64 {
        let found = self.pixel(at).ok().and_then(|at| self.terrain().material(at.pixel()));
        found.map_or(-1, |material| material.id().into())
    }

    /// The land's colour at a point, without the background.
    #[func]
    fn get_color_at(&mut self, at: Vector2) -> Color {
        colour(self.pixel(at).map_or([0; 4], |at| self.terrain().colour(at.pixel())))
    }

    /// The first solid pixel on a line, as its `position`, `normal` and `material`. It is empty if there is none.
    #[func]
    fn cast_ray(&mut self, from: Vector2, to: Vector2) -> VarDictionary {
        let (to_world, to_level) = (self.placement(), self.placement().affine_inverse());
        let (from, way) = (to_level * from, to_level.basis_xform(to - from));
        let Some(hit) = self.terrain().ray_cast(from.to_array(), way.to_array(), way.length()) else {
            return VarDictionary::new();
        };
        vdict! {
            "position" => to_world * Vector2::from_array(hit.point()),
            "normal" => to_world.basis_xform(Vector2::from_array(hit.normal())).normalized_or_zero(),
            "material" => i64::from(hit.material().id()),
        }
    }
}
