//! What one step of a contact gives back.

use super::imprint::Imprint;
use crate::ground::Pose;
use crate::ground::level::Placement;

/// What the ground did to a [`Contact`](crate::Contact) in one step. Vectors are in the world's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Felt {
    pub(super) force: [f32; 3],
    pub(super) torque: [f32; 3],
    pub(super) sinkage: f32,
    pub(super) slip: f32,
    pub(super) thrust: f32,
    pub(super) resistance: f32,
    pub(super) spin: f32,
    pub(super) pose: Pose,
    /// What it does to the ground, if it touches it.
    pub(crate) imprint: Option<Imprint>,
}

impl Felt {
    /// Takes it from a placed ground as it was built to the world.
    pub(super) fn in_world(mut self, placement: &Placement) -> Felt {
        [self.force, self.torque] = [self.force, self.torque].map(|vector| placement.turn_narrow(vector));
        self.pose = placement.pose_in_world(self.pose);
        if let Some(Imprint { press, .. }) = &mut self.imprint {
            [press.from, press.to] = [press.from, press.to].map(|pose| placement.pose_in_world(pose));
        }
        self
    }

    /// The force on the shape, in newtons. Apply it at the position that you gave, for the whole step.
    pub fn force(&self) -> [f32; 3] {
        self.force
    }

    /// The torque about that position, in newton metres.
    pub fn torque(&self) -> [f32; 3] {
        self.torque
    }

    /// How many metres its lowest part is below the top of the layer, as that would be with no prints.
    pub fn sinkage(&self) -> f32 {
        self.sinkage
    }

    /// 0 where it rolls freely, 1 where it spins in place, and -1 where it slides without turning.
    pub fn slip(&self) -> f32 {
        self.slip
    }

    /// The part of the force that is grip, along the way that it goes. It is negative under braking.
    pub fn thrust(&self) -> f32 {
        self.thrust
    }

    /// The part that is soil in the way, against the way that it goes. That includes a slope that it climbs.
    pub fn resistance(&self) -> f32 {
        self.resistance
    }

    /// How fast it turns about its own x, in radians a second. For a [driven](crate::Motion::driven) wheel, that is
    /// at the end of the step.
    pub fn spin(&self) -> f32 {
        self.spin
    }

    /// Where the shape lies in the soil. Draw a sprung or loaded wheel here.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether the ground pushes on it.
    pub fn is_touching(&self) -> bool {
        self.force != [0.0; 3]
    }
}
