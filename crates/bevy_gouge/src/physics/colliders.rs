//! A collider for each region of a terrain's outline, rebuilt where it changes.

use avian2d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gouge::{Outlines, Region};

use crate::Terrain;

/// Gives a [`Terrain`] avian2d colliders, as children of its entity. They follow each edit in the
/// same frame, only where it changed the land, and sleeping bodies there wake.
///
/// The entity is a static body unless you give it another. Its `Friction` and `Restitution` apply
/// as on any body, and its `CollisionLayers` are copied to each collider. The colliders go when this
/// component or the terrain is removed, and while the entity is `Disabled` or has `ColliderDisabled`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RigidBody::Static)]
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
#[derive(Default)]
pub(super) struct Tracing {
    pub outlines: Option<Outlines>,
    children: HashMap<gouge::Rect, Entity>,
    /// What the colliders were made for.
    mirrored: bool,
    layers: CollisionLayers,
}

/// The terrains that have colliders. Kept apart from their entities, it treats one that is disabled or has
/// lost a component alike, and each starts afresh if it comes back.
#[derive(Resource, Default, Deref)]
pub(super) struct Traced(EntityHashMap<Tracing>);

/// Changes colliders, and wakes the bodies near them.
#[derive(SystemParam)]
pub(super) struct Rebuilder<'w, 's> {
    near: SpatialQuery<'w, 's>,
    owners: Query<'w, 's, &'static ColliderOf>,
    boxes: Query<'w, 's, &'static ColliderAabb>,
    sleeping: Query<'w, 's, (), With<Sleeping>>,
    commands: Commands<'w, 's>,
}

impl Rebuilder<'_, '_> {
    fn wake(&mut self, within: ColliderAabb) {
        self.near.aabb_intersections_with_aabb_callback(within, |collider| {
            if let Some(body) =
                self.owners.get(collider).ok().map(|of| of.body).filter(|&body| self.sleeping.contains(body))
            {
                // It may have been despawned by the time that this runs.
                self.commands.queue_silenced(WakeBody(body));
            }
            true
        });
    }

    fn wake_near(&mut self, child: Entity) {
        if let Ok(&within) = self.boxes.get(child) {
            self.wake(within);
        }
    }

    fn clear(&mut self, tracing: &mut Tracing) {
        for (_, child) in tracing.children.drain() {
            self.wake_near(child);
            self.commands.entity(child).try_despawn();
        }
    }
}

type Colliding<'a> = (Entity, Ref<'a, TerrainColliders>, &'a Terrain, &'a GlobalTransform, Option<&'a CollisionLayers>);

pub(super) fn follow(
    mut traced: ResMut<Traced>,
    terrains: Query<(Colliding, Option<Ref<Children>>), Without<ColliderDisabled>>,
    colliders: Query<(), (With<Collider>, Allow<Disabled>)>,
    mut rebuilder: Rebuilder,
) {
    for (_, mut gone) in traced.0.extract_if(|&entity, _| !terrains.contains(entity)) {
        rebuilder.clear(&mut gone);
    }
    for ((entity, settings, terrain, transform, layers), family) in &terrains {
        let is_new = !traced.contains_key(&entity);
        let tracing = traced.0.entry(entity).or_default();
        // Avian takes a mirrored transform for a rotation and a negative x scale, and then drops the sign.
        let (mirrored, layers) = (transform.scale().x < 0.0, layers.copied().unwrap_or_default());
        let lost_a_child = family.is_none_or(|family| family.is_changed())
            && tracing.children.values().any(|&child| !colliders.contains(child));
        if is_new || settings.is_changed() || mirrored != tracing.mirrored || lost_a_child {
            rebuilder.clear(tracing);
            tracing.outlines = Outlines::new(settings.tolerance).inspect_err(|cause| error!("{entity}: {cause}")).ok();
            // A collider is static, so a grain in free fall would stop a crate dead.
            tracing.outlines =
                tracing.outlines.take().map(|outlines| outlines.filter(gouge::Filter::ALL.without_falling()));
            tracing.mirrored = mirrored;
        }
        if std::mem::replace(&mut tracing.layers, layers) != layers {
            for &child in tracing.children.values() {
                rebuilder.wake_near(child);
                rebuilder.commands.entity(child).try_insert(layers);
            }
        }

        let Tracing { outlines: Some(outlines), children, .. } = tracing else { continue };
        for rect in outlines.update(terrain).to_vec() {
            let commands = &mut rebuilder.commands;
            // The entity is kept and given a new shape, so that what rests on it keeps its contacts.
            match (outlines.region(rect).and_then(|region| collider(region, terrain, mirrored)), children.get(&rect)) {
                (Some(collider), Some(&child)) => _ = commands.entity(child).try_insert(collider),
                (Some(collider), None) => {
                    let child = (collider, ChildOf(entity), Transform::IDENTITY, *transform, layers);
                    children.insert(rect, commands.spawn(child).id());
                }
                (None, _) => children.remove(&rect).into_iter().for_each(|child| commands.entity(child).try_despawn()),
            }
            rebuilder.wake(in_world(rect.grown(2), terrain, transform));
        }
    }
}

fn collider(region: &Region, terrain: &Terrain, mirrored: bool) -> Option<Collider> {
    let part = |corners: &[[f32; 2]]| {
        // Turning y over makes them clockwise, and parry wants the opposite.
        let mut corners = Vec::from_iter(corners.iter().rev().map(|&corner| terrain.to_local(corner.into())));
        if mirrored {
            corners.iter_mut().for_each(|corner| corner.x = -corner.x);
            corners.reverse();
        }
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
