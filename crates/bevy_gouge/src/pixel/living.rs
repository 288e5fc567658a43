//! Stepping living land.

use bevy::prelude::*;
use bevy::tasks::ComputeTaskPool;
use gouge::{Brush, Stepped, Stepping, Threads};

use super::Terrain;

/// Brings a [`Terrain`]'s substances to life: it takes a step in each `FixedUpdate`, on Bevy's threads.
///
/// With avian2d, dynamic bodies float in its liquids, and its powders pile up on them.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn setup(mut commands: Commands) {
///     commands.spawn((Terrain::new(bevy_gouge::gouge::samples::workshop()), Living::default()));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_gouge"]
#[require(InTheWay)]
#[must_use]
pub struct Living {
    budget: Option<usize>,
}

impl Living {
    /// Caps the work of a step, as [`Stepping::budget`] does.
    pub fn budget(self, squares: usize) -> Living {
        Living { budget: Some(squares) }
    }
}

/// The bodies that powder stops at in the next step, in the terrain's pixels.
#[derive(Component, Default)]
pub(crate) struct InTheWay(pub Vec<Brush>);

/// What one step did to one [`Terrain`]. None is written for a step in which nothing happened.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Flowed {
    /// The terrain.
    pub entity: Entity,
    /// What moved, reacted, landed and left, in that terrain's pixels.
    pub stepped: Stepped,
}

struct Pool(&'static ComputeTaskPool);

impl Threads for Pool {
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0.scope(|scope| (0..count).for_each(|index| scope.spawn(async move { job(index) })));
    }
}

pub(crate) fn step(mut terrains: Query<(Entity, &mut Terrain, &Living, &InTheWay)>, mut flowed: MessageWriter<Flowed>) {
    let pool = ComputeTaskPool::try_get().map(Pool);
    for (entity, mut terrain, living, in_the_way) in &mut terrains {
        let stepping = in_the_way.0.iter().fold(Stepping::new(), |stepping, body| stepping.porous_body(body, [0, 0]));
        let stepping = pool.iter().fold(stepping, |stepping, pool| stepping.threads(pool));
        // Land at rest does not count as changed.
        if terrain.awake() > 0 {
            terrain.set_changed();
        }
        let stepped =
            terrain.bypass_change_detection().step_with(&living.budget.into_iter().fold(stepping, Stepping::budget));
        if stepped != Stepped::default() {
            terrain.set_changed();
            flowed.write(Flowed { entity, stepped });
        }
    }
}
