//! Contacts that ride on avian's bodies.

use avian3d::prelude::*;
use bevy::prelude::*;
use gouge::internal::is_overhead;
use gouge::{Contact, Felt, Motion, Pose};

use super::GroundColliders;
use crate::Ground;

/// The fall of the surface, in metres, that wakes a body which sleeps on it.
const WAKING_FALL: f32 = 0.005;

/// Has the soil of the [`Ground`] beneath this entity bear, drag and grip it, as a [`Contact`]. Put it on a dynamic
/// `RigidBody`, or on any descendant of one, such as a wheel. The entity's scale is ignored.
///
/// A `Collider` on the same entity passes through [`GroundColliders`], and still meets everything else.
///
/// ```
/// # use avian3d::prelude::*;
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn drop_a_ball(mut commands: Commands) {
///     let sinks = Sinks::new(Contact::new(Shape::sphere(0.25), 50.0));
///     commands.spawn((RigidBody::Dynamic, Collider::sphere(0.25), ColliderDensity(760.0), sinks));
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[type_path = "bevy_gouge::ground"]
#[require(Transform)]
pub struct Sinks {
    contact: Contact,
    drive: Option<[f32; 2]>,
    belt: f32,
    felt: Option<Felt>,
    /// The ground that it was last on, and the height of the surface there when its body fell asleep. With an infinite
    /// one, it wakes at once.
    ground: Option<Entity>,
    bed: Option<f32>,
    /// Whether the last step was refused, so that a lasting fault is logged once.
    refused: bool,
}

impl Sinks {
    /// With no drive.
    pub fn new(contact: Contact) -> Sinks {
        Sinks { contact, drive: None, belt: 0.0, felt: None, ground: None, bed: None, refused: false }
    }

    /// From now on, turns a wheel that is not a body of its own, as [`Motion::driven`] does. With 0 for both it rolls freely.
    pub fn drive(&mut self, torque: f32, brake: f32) {
        if self.drive.replace([torque, brake]) != self.drive {
            self.bed = self.bed.map(|_| f32::INFINITY);
        }
    }

    /// From now on, runs a track's belt at this many metres a second, which carries it along its own z.
    pub fn run_belt(&mut self, speed: f32) {
        self.belt = speed;
    }

    /// What it felt in the last physics step.
    pub fn felt(&self) -> Option<&Felt> {
        self.felt.as_ref()
    }

    /// Its contact, to change the mass that it carries or to teleport it.
    pub fn contact_mut(&mut self) -> &mut Contact {
        &mut self.contact
    }

    fn is_powered(&self) -> bool {
        self.belt != 0.0 || self.drive.is_some_and(|[torque, brake]| torque.abs() > brake)
    }
}

pub(super) fn pass_through_colliders(added: On<Add, Sinks>, mut commands: Commands) {
    commands.entity(added.entity).queue_silenced(|mut entity: EntityWorldMut| {
        let mut layers = entity.get::<CollisionLayers>().copied().unwrap_or_default();
        layers.filters.remove(GroundColliders::LAYER);
        entity.insert(layers);
    });
}

pub(super) fn push_back(
    mut sinkers: Query<(Entity, &mut Sinks)>,
    family: Query<(&Transform, Option<&ChildOf>, Has<RigidBody>)>,
    mut bodies: Query<(Forces, Has<Sleeping>), Without<RigidBodyDisabled>>,
    mut grounds: Query<(Entity, &mut Ground)>,
    (time, physics): (Res<Time>, Res<Time<Physics>>),
    mut commands: Commands,
) {
    let seconds = time.delta_secs() * physics.relative_speed();
    if physics.is_paused() || seconds <= 0.0 {
        return;
    }
    for (entity, mut sinks) in &mut sinkers {
        let Some((body, local)) = place_on_body(entity, &family) else { continue };
        let Ok((mut forces, sleeps)) = bodies.get_mut(body) else { continue };
        let (position, rotation) =
            (forces.position().0 + forces.rotation().0 * local.translation, forces.rotation().0 * local.rotation);
        let Some(mut ground) = beneath(&grounds, position, sinks.ground).and_then(|found| grounds.get_mut(found).ok())
        else {
            (sinks.ground, sinks.felt) = (None, None);
            continue;
        };
        if sleeps {
            let height = ground.1.height(position.xz()).unwrap_or(0.0);
            if sinks.is_powered() || *sinks.bed.get_or_insert(height) - height > WAKING_FALL {
                commands.queue_silenced(WakeBody(body));
            }
            continue;
        }
        if sinks.ground.replace(ground.0) != Some(ground.0) {
            sinks.contact.teleport();
        }
        let motion = Motion::new(Pose::new(position).rotated(rotation)).velocity(forces.velocity_at_point(position));
        let motion = motion.spin(forces.angular_velocity()).belt(rotation * Vec3::Z * sinks.belt);
        let motion = sinks.drive.map_or(motion, |[torque, brake]| motion.driven(torque, brake));
        let felt = sinks.contact.step(&mut ground.1, motion, seconds);
        match &felt {
            Ok(felt) => {
                let mut forces = forces.non_waking();
                forces.apply_force_at_point(felt.force().into(), position);
                forces.apply_torque(felt.torque().into());
            }
            Err(error) if !sinks.refused => error!("{entity} cannot sink in the ground: {error}"),
            Err(_) => {}
        }
        (sinks.refused, sinks.felt, sinks.bed) = (felt.is_err(), felt.ok(), None);
    }
}

/// The nearest body among an entity and its ancestors, and where the entity is on it.
fn place_on_body(
    mut entity: Entity,
    family: &Query<(&Transform, Option<&ChildOf>, Has<RigidBody>)>,
) -> Option<(Entity, Transform)> {
    let mut local = Transform::IDENTITY;
    loop {
        let (transform, parent, is_body) = family.get(entity).ok()?;
        if is_body {
            return Some((entity, Transform::from_scale(transform.scale) * local));
        }
        (entity, local) = (parent?.parent(), *transform * local);
    }
}

/// The highest ground that a point is in or over. It stays with the `last` one, however far it has fallen into that.
fn beneath(grounds: &Query<(Entity, &mut Ground)>, point: Vec3, last: Option<Entity>) -> Option<Entity> {
    let underfoot =
        grounds.iter().filter(|(entity, ground)| Some(*entity) == last || !is_overhead(ground, point.into()));
    let heights = underfoot.filter_map(|(entity, ground)| Some((ground.untouched_height(point.xz())?, entity)));
    heights.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity)
}
