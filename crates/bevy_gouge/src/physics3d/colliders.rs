//! Heightfields that follow the drawn surface, only where bodies are.

use avian3d::parry::shape::{HeightField, HeightFieldCellStatus, HeightFieldFlags, SharedShape};
use avian3d::parry::utils::Array2;
use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use gouge::internal::land_of;
use gouge::{Cursor, Place, Point, SoftGround};

use crate::Ground;

/// The cells along a side of one heightfield.
const CELLS: i32 = 16;
/// A body has ground under it this far round, in metres, and as far as it goes in this many seconds.
const MARGIN: f32 = 0.5;
const LOOK_AHEAD: f32 = 0.1;
/// A heightfield is made again when a sample has moved this many metres, so that snowfall does not keep waking bodies.
const TOLERANCE: f32 = 0.005;
/// A collider that would need more heightfields than this along a side has been flung, and gets none.
const MOST_ACROSS: i32 = 64;

/// Gives a [`Ground`] static colliders, near each body that moves. They follow its prints, pits and heaps within one
/// physics step. Bodies stand on them and leave no prints; for that, see [`Sinks`](crate::Sinks).
///
/// They have the `Friction` and `Restitution` that the ground's entity has when they are made.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_gouge::ground"]
pub struct GroundColliders {
    spacing: f32,
}

impl Default for GroundColliders {
    fn default() -> GroundColliders {
        GroundColliders::with_spacing(0.16)
    }
}

impl GroundColliders {
    /// The one collision layer that they are in.
    pub const LAYER: u32 = 1 << 31;

    /// With samples about this many metres apart, 0.16 by default. It is rounded to a power of two of texels.
    pub fn with_spacing(metres: f32) -> GroundColliders {
        GroundColliders { spacing: metres }
    }

    fn texels_apart(self, ground: &SoftGround) -> i32 {
        1 << ((self.spacing / ground.texel()).log2().round() as u32).min(10)
    }
}

/// The grounds that are followed. Kept apart from their entities, it treats one that is disabled or despawned alike.
#[derive(Resource, Default)]
pub(super) struct Followed(EntityHashMap<Following>);

#[derive(Default)]
struct Following {
    cursor: Cursor,
    /// Where the ground lay.
    placement: (Point, f32),
    /// The texels from one sample to the next.
    apart: i32,
    /// Each heightfield's entity and heights, by its column and row.
    fields: HashMap<IVec2, (Entity, Vec<f32>)>,
}

type Grounds<'a> = (Entity, &'a Ground, &'a GroundColliders, Option<&'a Friction>, Option<&'a Restitution>);
type Colliders<'a> = (&'a ColliderOf, &'a ColliderAabb, &'a CollisionLayers);

pub(super) fn follow(
    mut commands: Commands,
    mut followed: ResMut<Followed>,
    grounds: Query<Grounds>,
    colliders: Query<Colliders, Without<ColliderDisabled>>,
    bodies: Query<(&RigidBody, &LinearVelocity, Has<Sleeping>)>,
) {
    for (_, gone) in followed.0.extract_if(|&entity, _| !grounds.contains(entity)) {
        gone.fields.into_values().for_each(|(field, _)| commands.entity(field).try_despawn());
    }
    for (entity, ground, settings, friction, restitution) in &grounds {
        let Following { cursor, placement, apart, fields } = followed.0.entry(entity).or_default();
        let changes = ground.changes(cursor);
        let starts_over = std::mem::replace(apart, settings.texels_apart(ground)) != *apart || changes.is_whole();
        let has_moved = std::mem::replace(placement, ground.placement()) != *placement;
        let (mut wanted, mut sleepers) = (HashSet::new(), Vec::new());
        for (of, bounds, _) in colliders.iter().filter(|(.., layers)| layers.filters.has_all(GroundColliders::LAYER)) {
            let Ok((RigidBody::Dynamic | RigidBody::Kinematic, velocity, sleeps)) = bodies.get(of.body) else {
                continue;
            };
            let reach = MARGIN + LOOK_AHEAD * velocity.xz().abs();
            for place in places_under(ground, *apart, [bounds.min.xz() - reach, bounds.max.xz() + reach]) {
                wanted.insert(place);
                sleepers.extend(sleeps.then_some((place, of.body)));
            }
        }
        // A game that clears a level may despawn every body, and then these are made again.
        fields.retain(|_, (field, _)| bodies.contains(*field));
        for (_, (field, _)) in fields.extract_if(|place, _| starts_over || !wanted.contains(place)) {
            commands.entity(field).try_despawn();
        }

        // In order, so that every run of a game spawns the same entities.
        let mut wanted = Vec::from_iter(wanted);
        wanted.sort_unstable_by_key(|place| place.to_array());
        for place in wanted {
            let texels = gouge::Rect::new(place * CELLS * *apart, [(CELLS * *apart + 1) as u32; 2])
                .intersection(ground.bounds());
            let old = fields.get(&place);
            if old.is_some() && !changes.touches(texels) {
                continue;
            }
            let Some((heights, parts)) = heightfield(ground, texels, *apart) else { continue };
            let field = match old {
                Some((_, old))
                    if !has_moved && old.iter().zip(&heights).all(|(old, new)| (old - new).abs() < TOLERANCE) =>
                {
                    continue;
                }
                Some(&(field, _)) => commands.entity(field).try_insert(parts).id(),
                None => {
                    let layers = CollisionLayers::new(GroundColliders::LAYER, LayerMask::ALL);
                    let mut field = commands.spawn((RigidBody::Static, layers, parts));
                    friction.into_iter().for_each(|&friction| _ = field.insert(friction));
                    restitution.into_iter().for_each(|&restitution| _ = field.insert(restitution));
                    field.id()
                }
            };
            fields.insert(place, (field, heights));
            sleepers
                .iter()
                .filter(|(under, _)| *under == place)
                .for_each(|&(_, body)| commands.queue_silenced(WakeBody(body)));
        }
    }
}

/// The heightfields that lie between two corners, which are in the world's x and z.
fn places_under(ground: &SoftGround, apart: i32, corners: [Vec2; 2]) -> impl Iterator<Item = IVec2> + use<> {
    let [from, to] = corners;
    let four = [from, to, from.with_x(to.x), to.with_x(from.x)];
    let four = four.map(|corner| {
        Vec2::from(land_of(ground).to_texels(Place::from(corner)).map(|v| v as f32)) / (CELLS * apart) as f32
    });
    let [first, last] = [Vec2::min, Vec2::max].map(|pick| four.into_iter().fold(four[0], pick).floor().as_ivec2());
    let (first, last) = (first.max(IVec2::ZERO), last.min((IVec2::from(ground.bounds().max()) - 1) / (CELLS * apart)));
    let is_sound =
        corners.iter().all(|corner| corner.is_finite()) && last.saturating_sub(first).max_element() < MOST_ACROSS;
    let rows = (first.y..=last.y).filter(move |_| is_sound);
    rows.flat_map(move |z| (first.x..=last.x).map(move |x| ivec2(x, z)))
}

/// The heights of some texels, and their collider in its place. There is none for a sliver at the level's edge.
fn heightfield(ground: &SoftGround, texels: gouge::Rect, apart: i32) -> Option<(Vec<f32>, (Collider, Transform))> {
    let [columns, rows] = texels.size().map(|side| side.div_ceil(apart as u32) as usize);
    let mut heights = vec![0.0; columns * rows];
    ground.read_heights(texels, apart as u32, &mut heights).ok().filter(|()| columns > 1 && rows > 1)?;
    let size = vec2((columns - 1) as f32, (rows - 1) as f32) * apart as f32 * ground.texel();
    let ([x, z], turn) = (ground.texel_middle(texels.min()).to_array(), Quat::from_rotation_y(ground.placement().1));
    let middle = vec3(x as f32, 0.0, z as f32) + turn * vec3(size.x, 0.0, size.y) / 2.0;
    let samples = Array2::from_fn(rows, columns, |z, x| heights[z * columns + x]);
    let mut field = HeightField::with_flags(samples, vec3(size.x, 1.0, size.y), HeightFieldFlags::FIX_INTERNAL_EDGES);
    if land_of(ground).outline.is_some() {
        for (z, x) in (0..rows - 1).flat_map(|z| (0..columns - 1).map(move |x| (z, x))) {
            let texel = IVec2::from(texels.min()) + ivec2(x as i32, z as i32) * apart + apart / 2;
            if ground.bare_height(ground.texel_middle(texel)).is_none() {
                field.set_cell_status(z, x, HeightFieldCellStatus::CELL_REMOVED);
            }
        }
    }
    Some((heights, (SharedShape::new(field).into(), Transform::from_translation(middle).with_rotation(turn))))
}
