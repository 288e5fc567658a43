//! A collider for each region of a terrain's outline, rebuilt where it changes.

use avian2d::prelude::*;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge::{Outlines, Region};

use crate::Terrain;

/// Gives a [`Terrain`] avian2d colliders, as children of its entity. They follow each edit in the
/// same frame, only where it changed the land, and sleeping bodies there wake.
///
/// The entity is a static body unless you give it another. Its `Friction` and `Restitution` apply
/// as on any body, and its `CollisionLayers` are copied to each collider as it is made.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RigidBody::Static, Traced)]
pub struct TerrainColliders {
    tolerance: f32,
}

impl Default for TerrainColliders {
    fn default() -> TerrainColliders {
        TerrainColliders { tolerance: 1.0 }
    }
}

impl TerrainColliders {
    /// Colliders that stay within this many terrain pixels of the land's edge. The default is 1.
    pub fn with_tolerance(pixels: f32) -> TerrainColliders {
        TerrainColliders { tolerance: pixels }
    }
}

/// A terrain's outlines, and the child that holds each region's collider.
#[derive(Component, Default)]
pub(super) struct Traced {
    pub outlines: Option<Outlines>,
    children: HashMap<gouge::Rect, Entity>,
}

type Land<'a> = (Entity, Ref<'a, TerrainColliders>, &'a Terrain, &'a GlobalTransform, Option<&'a CollisionLayers>);

pub(super) fn follow(
    mut terrains: Query<(Land, &mut Traced)>,
    near: SpatialQuery,
    owners: Query<&ColliderOf>,
    sleeping: Query<(), With<Sleeping>>,
    mut commands: Commands,
) {
    for ((entity, settings, terrain, transform, layers), traced) in &mut terrains {
        let Traced { outlines, children } = traced.into_inner();
        if settings.is_changed() {
            children.drain().for_each(|(_, child)| commands.entity(child).try_despawn());
            *outlines = Outlines::new(settings.tolerance).inspect_err(|cause| error!("{entity}: {cause}")).ok();
        }
        let Some(outlines) = outlines else { continue };
        for rect in outlines.update(terrain).to_vec() {
            // The entity is kept and given a new shape, so that what rests on it keeps its contacts.
            match (outlines.region(rect).and_then(|region| collider(region, terrain)), children.get(&rect)) {
                (Some(collider), Some(&child)) => _ = commands.entity(child).try_insert(collider),
                (Some(collider), None) => {
                    let child = (
                        collider,
                        ChildOf(entity),
                        Transform::IDENTITY,
                        *transform,
                        layers.copied().unwrap_or_default(),
                    );
                    children.insert(rect, commands.spawn(child).id());
                }
                (None, _) => children.remove(&rect).into_iter().for_each(|child| commands.entity(child).try_despawn()),
            }
            near.aabb_intersections_with_aabb_callback(in_world(rect.grown(2), terrain, transform), |collider| {
                if let Some(body) = owners.get(collider).ok().map(|of| of.body).filter(|&body| sleeping.contains(body))
                {
                    // It may have been despawned by the time that this runs.
                    commands.queue_silenced(WakeBody(body));
                }
                true
            });
        }
    }
}

fn collider(region: &Region, terrain: &Terrain) -> Option<Collider> {
    let part = |corners: &[[f32; 2]]| {
        // Turning y over makes them clockwise, and parry wants the opposite.
        let mut corners = Vec::from_iter(corners.iter().rev().map(|&corner| terrain.to_local(corner.into())));
        // About its own middle, since contacts lose precision far from a shape's origin.
        let middle = (corners.iter().sum::<Vec2>() / corners.len() as f32).round();
        corners.iter_mut().for_each(|corner| *corner -= middle);
        Some((middle, Rotation::IDENTITY, Collider::convex_polyline(corners)?))
    };
    let parts = Vec::from_iter(region.pieces().filter_map(part));
    (!parts.is_empty()).then(|| Collider::compound(parts))
}

fn in_world(rect: gouge::Rect, terrain: &Terrain, transform: &GlobalTransform) -> ColliderAabb {
    let ([left, top], [right, bottom]) = (rect.min(), rect.max());
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]]
        .map(|corner| transform.transform_point(terrain.to_local(IVec2::from(corner).as_vec2()).extend(0.0)).xy());
    ColliderAabb::from_min_max(
        corners.into_iter().fold(Vec2::MAX, Vec2::min),
        corners.into_iter().fold(Vec2::MIN, Vec2::max),
    )
}
