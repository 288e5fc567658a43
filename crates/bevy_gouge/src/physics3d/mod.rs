//! Soft ground in avian3d: colliders that follow it, and bodies that sink and grip in it.

mod colliders;
mod sinking;

use avian3d::prelude::*;
use bevy::prelude::*;
pub use colliders::GroundColliders;
pub use sinking::Sinks;

pub fn plugin(app: &mut App) {
    app.register_type::<GroundColliders>().register_type::<Sinks>().init_resource::<colliders::Followed>();
    app.add_observer(sinking::pass_through_colliders);
    // Avian takes in new colliders as it prepares, and by then it has also taken in what the game has moved.
    let systems = (
        colliders::follow.in_set(PhysicsSystems::First),
        sinking::push_back.after(PhysicsSystems::Prepare).before(PhysicsSystems::StepSimulation),
    );
    app.add_systems(FixedPostUpdate, systems.run_if(resource_exists::<ContactGraph>));
}
