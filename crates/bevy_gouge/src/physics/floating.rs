//! Dynamic bodies in living land: liquid lifts and slows them, and powder stops at them.

use avian2d::prelude::*;
use bevy::math::Affine2;
use bevy::prelude::*;
use gouge::{Brush, Phase};

use crate::Terrain;
use crate::pixel::living::{InTheWay, Living};

/// The density, in kg/m³, that avian's default of 1 stands for.
const WATER: f32 = 1000.0;
/// A collider is tried at this many points along each side of its box.
const SAMPLES: u8 = 12;
/// The share of its speed that a body as dense as the liquid round it loses in a second.
const DRAG: f32 = 3.0;
/// The corners of the outline that powder stops at.
const CORNERS: u8 = 16;

/// One collider of a dynamic body, where it is now.
struct Placed<'a> {
    collider: &'a Collider,
    position: Position,
    rotation: Rotation,
    bounds: &'a ColliderAabb,
}

type Colliders<'a> = (&'a Collider, &'a ColliderOf, &'a Position, &'a Rotation, &'a ColliderAabb);

pub(super) fn float(
    mut terrains: Query<(Entity, &Terrain, &GlobalTransform, &mut InTheWay), With<Living>>,
    colliders: Query<Colliders, (Without<Sensor>, Without<ColliderDisabled>)>,
    mut bodies: Query<(&RigidBody, &ComputedMass, Forces)>,
    gravity: Res<Gravity>,
    time: Res<Time>,
) {
    for (entity, terrain, transform, mut in_the_way) in &mut terrains {
        in_the_way.0.clear();
        let Some(to_pixels) = terrain.pixels_from_world(transform) else { continue };
        for (collider, of, &position, &rotation, bounds) in colliders.iter().filter(|(_, of, ..)| of.body != entity) {
            let Ok((RigidBody::Dynamic, mass, mut forces)) = bodies.get_mut(of.body) else { continue };
            let placed = Placed { collider, position, rotation, bounds };
            in_the_way.0.extend(placed.outline(to_pixels));

            // Each wet point displaces its share of the box (Archimedes), and drags against its own motion.
            let wet = Vec::from_iter(placed.displaced(terrain, to_pixels));
            let displaced: f32 = wet.iter().map(|(_, mass)| mass).sum();
            // A step of drag must not take more than the speed that there is, however light the body.
            let drag = DRAG.min(0.5 * mass.value() / (displaced * time.delta_secs()).max(f32::MIN_POSITIVE));
            for (point, mass) in wet {
                let velocity = forces.velocity_at_point(point);
                forces.apply_force_at_point(-mass * (gravity.0 + drag * velocity), point);
            }
        }
    }
}

impl Placed<'_> {
    /// The points of it that are in liquid, each with the mass of the liquid that it stands for.
    fn displaced(&self, terrain: &Terrain, to_pixels: Affine2) -> impl Iterator<Item = (Vec2, f32)> {
        // The points turn with the body, so that one at rest feels the same lift in every step.
        let own = self.collider.aabb(Vec2::ZERO, Rotation::IDENTITY);
        let cell = own.size() / f32::from(SAMPLES);
        let places = (0..SAMPLES).flat_map(|row| (0..SAMPLES).map(move |column| vec2(column.into(), row.into())));
        places.filter_map(move |place| {
            let point = self.position.0 + self.rotation * (own.min + (place + 0.5) * cell);
            let substance =
                terrain.substance(terrain.material(to_pixels.transform_point2(point).floor().as_ivec2())?)?;
            let is_wet =
                substance.phase() == Phase::Liquid && self.collider.contains_point(self.position, self.rotation, point);
            is_wet.then(|| (point, cell.element_product() * substance.density() / WATER))
        })
    }

    /// A polygon round it in the terrain's pixels, from the points of it that are nearest to a wide ring.
    fn outline(&self, to_pixels: Affine2) -> Option<Brush> {
        let reach = 8.0 * self.bounds.size().length();
        let middle = to_pixels.transform_point2(self.bounds.center());
        let corner = |index: u8| {
            let way =
                self.rotation * Vec2::from_angle((f32::from(index) + 0.5) * std::f32::consts::TAU / f32::from(CORNERS));
            let (point, _) =
                self.collider.project_point(self.position, self.rotation, self.bounds.center() + way * reach, true);
            // A pixel to spare, since the land's colliders may stray that far from its pixels.
            let pixel = to_pixels.transform_point2(point);
            pixel + (pixel - middle).normalize_or_zero()
        };
        reach.is_finite().then(|| Brush::polygon((0..CORNERS).map(corner)).ok())?
    }
}
