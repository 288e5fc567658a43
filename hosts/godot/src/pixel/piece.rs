//! Land that has been cut loose.

use godot::classes::image::Format;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::rigid_body_2d::{CcdMode, CenterOfMassMode};
use godot::classes::{ConvexPolygonShape2D, IRigidBody2D, ImageTexture, RigidBody2D, Sprite2D};
use godot::prelude::*;
use gouge::{Piece, PixelTerrain, Region};

use super::colliders::outlines;
use super::node::GougeTerrain2D;
use crate::pictures::{image, rgba};

/// So that a piece of 32 pixels square weighs about as much as a body that is given no mass.
const KILOGRAMS_A_PIXEL: f32 = 0.001;
/// A piece that falls this many pixels past the level is freed.
const LOST_BEYOND: f32 = 2000.0;
/// A piece that has moved less than a pixel for so long is at rest, even if it trembles too much for Godot to let it sleep.
const RESTING_SECONDS: f64 = 1.5;

/// Land that an edit has cut loose from a [GougeTerrain2D], which makes these itself.
///
/// It is a rigid body until it comes to rest, and then becomes land again.
#[derive(GodotClass)]
#[class(no_init, base = RigidBody2D)]
pub struct GougePiece2D {
    /// How many solid pixels it has.
    #[var(no_set)]
    area: i64,
    /// Whether it becomes land again when it comes to rest.
    #[var]
    settles: bool,
    terrain: PixelTerrain,
    level: InstanceId,
    /// Where it has stayed, and for how many seconds.
    stay: (Transform2D, f64),
    /// A rigid body cannot be scaled, so its picture and shapes are.
    pixel_size: Vector2,
    base: Base<RigidBody2D>,
}

impl GougePiece2D {
    pub fn cut_from(level: &Gd<Node2D>, piece: Piece, layer: u32) -> Gd<GougePiece2D> {
        let (to_world, pixel_size) = (level.get_global_transform(), level.get_global_scale());
        let mut body = Gd::from_init_fn(|base| GougePiece2D {
            area: piece.area() as i64,
            settles: true,
            terrain: piece.terrain().clone(),
            level: level.instance_id(),
            stay: (Transform2D::IDENTITY, 0.0),
            pixel_size,
            base,
        });
        body.set_as_top_level(true);
        body.set_position(to_world * Vector2i::from_array(piece.origin()).to_vector2());
        body.set_rotation(to_world.rotation());
        body.set_collision_layer(layer);
        body.set_collision_mask(layer);
        body.set_continuous_collision_detection_mode(CcdMode::CAST_RAY);
        if let Ok(mass) = piece.mass(KILOGRAMS_A_PIXEL) {
            body.set_mass(mass.total());
            body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
            body.set_center_of_mass(Vector2::from_array(mass.centre()) * pixel_size);
            body.set_inertia(mass.inertia() * (pixel_size.x * pixel_size.y).abs());
        }

        let mut outlines = outlines();
        outlines.update(piece.terrain());
        let itself = body.clone();
        let shapes = body.create_shape_owner(&itself);
        for convex in outlines.regions().flat_map(Region::pieces) {
            let mut shape = ConvexPolygonShape2D::new_gd();
            shape.set_points(&convex.iter().map(|&corner| Vector2::from_array(corner) * pixel_size).collect());
            body.shape_owner_add_shape(shapes, &shape);
        }

        let bounds = piece.terrain().bounds();
        let picture = image(bounds.size(), Format::RGBA8, &rgba(piece.terrain(), bounds));
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(ImageTexture::create_from_image(&picture).as_ref());
        sprite.set_centered(false);
        sprite.set_scale(pixel_size);
        sprite.set_texture_filter(level.get_texture_filter());
        sprite.set_material(level.get_material().as_ref());
        body.add_child(&sprite);
        body
    }

    fn is_at_rest(&mut self, place: Transform2D) -> bool {
        let corners = [Vector2::ZERO, Vector2::from_array(self.terrain.size().map(|side| side as f32))];
        let (last, seconds) = self.stay;
        let has_moved =
            corners.iter().any(|&corner| (place * corner).distance_to(last * corner) > self.pixel_size.x.abs());
        self.stay =
            if has_moved { (place, 0.0) } else { (last, seconds + self.base().get_physics_process_delta_time()) };
        // One that a script holds still is not at rest.
        !self.base().is_freeze_enabled() && (self.base().is_sleeping() || self.stay.1 > RESTING_SECONDS)
    }

    fn settle_or_vanish(&mut self) {
        let Ok(mut level) = Gd::<GougeTerrain2D>::try_from_instance_id(self.level) else { return };
        if self.base().is_queued_for_deletion() {
            return;
        }
        let place = self.base().get_global_transform().scaled_local(self.pixel_size);
        let bounds = Rect2::new(Vector2::ZERO, level.bind_mut().get_size().to_vector2());
        if self.settles && self.is_at_rest(place) {
            self.base_mut().queue_free();
            let terrain = self.terrain.clone();
            // A script may look at this piece when the level signals the edit.
            let _lent = self.base_mut();
            level.bind_mut().take_back(&terrain, place);
        } else if !bounds.grow(LOST_BEYOND).contains_point(level.to_local(place.origin)) {
            self.base_mut().queue_free();
        }
    }
}

#[godot_api]
impl IRigidBody2D for GougePiece2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS => self.settle_or_vanish(),
            _ => {}
        }
    }
}
