//! Keeps bodies from catching on the cuts between a terrain's convex parts.
//!
//! A box that slides over flat land meets the upright side of the next part, and avian would stop
//! it there. Such contacts are disarmed after the narrow phase. A collision hook could drop them,
//! but an app has only one, and that is the game's.

use avian2d::prelude::*;
use bevy::prelude::*;
use gouge::Outlines;
use gouge::internal::SIDE;

use super::colliders::Traced;
use crate::Terrain;

/// How far around a contact the outline is felt, in terrain pixels.
const FEELER: f32 = 0.2;
/// A body that is deeper than this in the land keeps every contact, or it would sink through.
const BURIED: f32 = 1.5;
/// A gap that no step closes.
const DISARMED: f32 = -1e6;

pub(super) fn smooth(
    mut contacts: ResMut<ContactGraph>,
    traced: Res<Traced>,
    terrains: Query<(Entity, &Terrain, &Position, &Rotation, &GlobalTransform)>,
    parents: Query<&ChildOf>,
) {
    for pair in contacts.iter_active_touching_mut() {
        for (collider, body, outwards) in [(pair.collider1, pair.body1, 1.0), (pair.collider2, pair.body2, -1.0)] {
            let land = body.filter(|&body| parents.get(collider).is_ok_and(|child| child.parent() == body));
            let Some((entity, terrain, position, rotation, transform)) = land.and_then(|body| terrains.get(body).ok())
            else {
                continue;
            };
            let Some(outlines) = traced.get(&entity).and_then(|tracing| tracing.outlines.as_ref()) else { continue };
            let scale = transform.scale().xy();
            let in_pixels = |world: Vec2| terrain.to_pixels(rotation.inverse() * (world - position.0) / scale);
            for manifold in &mut pair.manifolds {
                let normal = manifold.normal * outwards;
                // A normal goes by the inverse of what points go by.
                let direction = (rotation.inverse() * normal * scale * Vec2::new(1.0, -1.0)).normalize_or_zero();
                for contact in &mut manifold.points {
                    // A contact's point lies halfway between the two shapes.
                    let on_land = in_pixels(contact.point + normal * (contact.penetration / 2.0));
                    let shallow = (DISARMED / 2.0..BURIED * scale.x.abs()).contains(&contact.penetration);
                    if shallow && is_seam(|point| is_inside(outlines, terrain.bounds(), point), on_land, direction) {
                        contact.penetration = DISARMED;
                    }
                }
            }
        }
    }
}

/// A true face or corner has air on both sides in front of it. At the foot of a wall one side is
/// land, and then there is land on both sides behind. Anything else faces into the land.
fn is_seam(is_land: impl Fn(Vec2) -> bool, point: Vec2, normal: Vec2) -> bool {
    let sides = |ahead: f32| [-1.0, 1.0].map(|side| is_land(point + (normal * ahead + normal.perp() * side) * FEELER));
    match sides(1.0) {
        [false, false] => false,
        [true, true] => true,
        _ => sides(-1.0) != [true, true],
    }
}

fn is_inside(outlines: &Outlines, level: gouge::Rect, point: Vec2) -> bool {
    let holds = |corners: &[[f32; 2]]| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut turns = edges.map(|(&a, &b)| (Vec2::from(b) - Vec2::from(a)).perp_dot(point - Vec2::from(a)));
        turns.clone().all(|turn| turn >= 0.0) || turns.all(|turn| turn <= 0.0)
    };
    let tile = gouge::Rect::new(
        (point / SIDE as f32).floor().as_ivec2().saturating_mul(IVec2::splat(SIDE as i32)),
        [SIDE as u32; 2],
    );
    outlines.region(tile.intersection(level)).is_some_and(|region| region.pieces().any(holds))
}
