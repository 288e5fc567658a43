//! Who leaves an entity's prints.

use bevy::prelude::*;
use gouge::Maker;

/// Says who makes the prints of a [`LeavesPrints`](super::LeavesPrints) or a [`Presses`](super::Presses) entity, for
/// [tracking](gouge::SoftGround::start_tracking) and for clumps. Its heading is the way that the entity moves.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// # fn spawn(mut commands: Commands) {
/// commands.spawn((LeavesPrints, PrintMaker::new(Maker::new(1).throws_clumps())));
/// # }
/// ```
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[type_path = "bevy_gouge::ground"]
pub struct PrintMaker(Maker);

impl PrintMaker {
    /// A maker, or just its number.
    pub fn new(maker: impl Into<Maker>) -> PrintMaker {
        PrintMaker(maker.into())
    }
}
