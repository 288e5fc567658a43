//! Land that is cut loose falls as a rigid body.

use avian2d::prelude::*;
use bevy::prelude::*;
use gouge::Anchors;

use super::{FallingPieces, PieceOf, TerrainColliders};
use crate::{Deformed, Terrain};

/// The share by which a piece's area may change as it settles.
const AREA_SLACK: f32 = 0.05;

type Source<'a> = (&'a mut Terrain, &'a GlobalTransform, &'a FallingPieces, &'a TerrainColliders, Option<&'a PieceOf>);
type Surface<'a> = (Option<&'a Friction>, Option<&'a Restitution>, Option<&'a CollisionLayers>);

pub(super) fn detach(
    mut edits: MessageReader<Deformed>,
    mut terrains: Query<(Source, Surface)>,
    motions: Query<(&LinearVelocity, &AngularVelocity, &ComputedCenterOfMass)>,
    #[cfg(feature = "2d")] appearances: super::appearance::Appearances,
    mut commands: Commands,
) {
    for edit in edits.read().filter(|edit| edit.report.removed() > 0) {
        let (Some(bounds), Ok((source, surface))) = (edit.report.bounds(), terrains.get_mut(edit.entity)) else {
            continue;
        };
        let ((mut terrain, transform, &falling, &colliders, parent), (friction, restitution, layers)) =
            (source, surface);
        for island in terrain.islands(bounds, falling.anchors) {
            let Some(piece) = terrain.detach(&island).filter(|piece| piece.area() >= falling.min_area) else {
                continue;
            };
            let corner = IVec2::from(piece.origin()).as_vec2();
            let middle = terrain.to_local(corner + UVec2::from(piece.terrain().size()).as_vec2() / 2.0);
            let placed = transform.mul_transform(Transform::from_translation(middle.extend(0.0)));
            let mass = transform
                .transform_point(terrain.to_local(corner + Vec2::from(piece.centre_of_mass())).extend(0.0))
                .xy();
            let home = parent.copied().unwrap_or(PieceOf(edit.entity));
            let mut body = commands.spawn((
                Terrain::new(piece.into_terrain()),
                (placed.compute_transform(), placed, RigidBody::Dynamic, colliders),
                (falling.anchors(Anchors::largest()), home),
            ));
            #[cfg(feature = "2d")]
            appearances.pass_on(&mut body, edit.entity);
            if let Ok((linear, angular, centre)) = motions.get(edit.entity) {
                let pivot = transform.translation() + transform.rotation() * centre.0.extend(0.0);
                body.insert((LinearVelocity(linear.0 + (mass - pivot.xy()).perp() * angular.0), *angular));
            }
            friction.into_iter().for_each(|&friction| _ = body.insert(friction));
            restitution.into_iter().for_each(|&restitution| _ = body.insert(restitution));
            layers.into_iter().for_each(|&layers| _ = body.insert(layers));
        }
        let left = parent.map(|_| terrain.counts());
        if left.is_some_and(|left| left.destructible + left.indestructible < falling.min_area.max(1)) {
            commands.entity(edit.entity).try_despawn();
        }
    }
}

pub(super) fn settle(
    resting: Query<(Entity, &PieceOf, &FallingPieces), Added<Sleeping>>,
    mut terrains: Query<(&mut Terrain, &GlobalTransform)>,
    mut commands: Commands,
) {
    for (entity, &PieceOf(home), _) in resting.iter().filter(|(.., falling)| falling.settle) {
        let Ok([(piece, from), (mut land, to)]) = terrains.get_many_mut([entity, home]) else { continue };
        let onto = to.affine().inverse() * from.affine();
        // A stamp cannot mirror or scale, which it would need to if the terrain has been since the piece fell.
        if (onto.x_axis.xy().perp_dot(onto.y_axis.xy()) - 1.0).abs() > AREA_SLACK {
            continue;
        }
        let place = |pixel: Vec2| land.to_pixels(onto.transform_point3(piece.to_local(pixel).extend(0.0)).xy());
        let (size, level) =
            (UVec2::from(piece.size()).as_vec2(), Rect::from_corners(Vec2::ZERO, UVec2::from(land.size()).as_vec2()));
        let [corner, right, rest @ ..] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| place(corner * size));
        if [corner, right].into_iter().chain(rest).all(|point| level.inflate(1.0).contains(point)) {
            match land.stamp(&piece, corner, (right - corner).to_angle()) {
                Ok(_) => commands.entity(entity).try_despawn(),
                Err(cause) => error!("{entity} could not settle: {cause}"),
            }
        }
    }
}
