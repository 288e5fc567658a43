//! Weight on the meshes that leave prints.

use bevy::prelude::*;
use gouge::Load;

/// The weight on a [`LeavesPrints`](super::LeavesPrints) entity. Its prints are then no deeper than
/// the soil lets it sink. One that is out of range is logged, and leaves no prints.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// # fn spawn(mut commands: Commands) {
/// // A fox of 6 kg, on two paws at a time.
/// commands.spawn((LeavesPrints, PrintLoad::new(Load::new(60.0, 0.005, 0.045))));
/// # }
/// ```
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct PrintLoad(Load);

impl PrintLoad {
    /// A load that all of the entity's meshes share.
    pub fn new(load: Load) -> PrintLoad {
        PrintLoad(load)
    }
}
