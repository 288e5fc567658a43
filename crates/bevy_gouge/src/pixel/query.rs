//! Asking about the land in world space.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::prelude::*;
use gouge::{Collider, Hit, Position};

use super::Terrain;

/// Collision queries against every [`Terrain`], in world units with y up. Hidden terrain counts.
///
/// For filters, other shapes and [`gouge::Mover`], take the terrain from [`get`](Self::get).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn stand(land: TerrainQuery, mut things: Query<&mut Transform, With<Name>>) {
///     for mut thing in &mut things {
///         if let Some(hit) = land.ray_cast(thing.translation.xy(), Vec2::NEG_Y, 500.0) {
///             thing.translation.y = hit.point.y;
///         }
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct TerrainQuery<'w, 's> {
    terrains: Query<'w, 's, (Entity, &'static Terrain, &'static GlobalTransform)>,
}

/// Where a ray or a circle first met the land, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainHit {
    /// The terrain.
    pub entity: Entity,
    /// How far the ray or the circle went.
    pub distance: f32,
    /// The point of contact.
    pub point: Vec2,
    /// The unit normal of the exact contact, as [`Hit::normal`] describes it.
    pub normal: Vec2,
    /// The same hit in the terrain's pixels, with its material and layer.
    pub local: Hit,
}

/// A terrain, and the mapping from the world to its pixels.
struct Placed<'a> {
    entity: Entity,
    terrain: &'a Terrain,
    inward: Affine2,
}

impl Placed<'_> {
    fn pixels(&self, world: Vec2) -> Vec2 {
        self.inward.transform_point2(world)
    }

    fn circle(&self, radius: f32) -> Collider {
        Collider::circle(radius * self.inward.matrix2.determinant().abs().sqrt())
    }

    fn hit(&self, start: Vec2, local: Hit) -> TerrainHit {
        let outward = self.inward.inverse();
        TerrainHit {
            entity: self.entity,
            distance: outward.transform_vector2(Vec2::from(local.position()) - self.pixels(start)).length(),
            point: outward.transform_point2(local.point().into()),
            normal: (self.inward.matrix2.transpose() * Vec2::from(local.normal())).normalize_or_zero(),
            local,
        }
    }
}

impl TerrainQuery<'_, '_> {
    fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.terrains.iter().filter_map(|(entity, terrain, transform)| {
            Some(Placed { entity, terrain, inward: terrain.pixels_from_world(transform)? })
        })
    }

    fn nearest(&self, start: Vec2, cast: impl Fn(&Placed) -> Option<Hit>) -> Option<TerrainHit> {
        let hits = self.placed().filter_map(|land| Some(land.hit(start, cast(&land)?)));
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// One terrain, and the mapping from the world to its pixels.
    pub fn get(&self, entity: Entity) -> Option<(&Terrain, Affine2)> {
        let (_, terrain, transform) = self.terrains.get(entity).ok()?;
        Some((terrain, terrain.pixels_from_world(transform)?))
    }

    /// A terrain that is solid at a point.
    pub fn terrain_at(&self, point: Vec2) -> Option<Entity> {
        let solid = |land: &Placed| land.terrain.is_solid(Position::point(land.pixels(point)).pixel());
        self.placed().find(solid).map(|land| land.entity)
    }

    /// Whether any terrain is solid at a point.
    pub fn is_solid(&self, point: Vec2) -> bool {
        self.terrain_at(point).is_some()
    }

    /// The first land within `max_distance`. `direction` need not be of unit length.
    pub fn ray_cast(&self, origin: Vec2, direction: Vec2, max_distance: f32) -> Option<TerrainHit> {
        let direction = direction.try_normalize()?;
        self.nearest(origin, |land| {
            let step = land.inward.transform_vector2(direction);
            land.terrain.ray_cast(land.pixels(origin), step, max_distance * step.length())
        })
    }

    /// Whether no land lies on the line from `a` to `b`.
    pub fn line_of_sight(&self, a: Vec2, b: Vec2) -> bool {
        self.placed().all(|land| land.terrain.line_of_sight(land.pixels(a), land.pixels(b)))
    }

    /// Whether any land lies under a circle. On a stretched terrain the circle stretches too.
    pub fn overlaps_circle(&self, centre: Vec2, radius: f32) -> bool {
        self.placed().any(|land| land.terrain.query().overlaps(land.circle(radius), land.pixels(centre)))
    }

    /// The first contact of such a circle as it moves from `from` to `to`.
    pub fn sweep_circle(&self, from: Vec2, to: Vec2, radius: f32) -> Option<TerrainHit> {
        self.nearest(from, |land| land.terrain.query().sweep(land.circle(radius), land.pixels(from), land.pixels(to)))
    }
}
