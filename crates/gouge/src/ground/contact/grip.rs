//! Shear, by Janosi and Hanamoto's law (1961): soil that has been dragged a distance j holds 1 - e^(-j / K) of its strength.
//!
//! No texel remembers its j. The patch remembers the share of its strength that is taken up, which follows that law
//! as it slides, as in Dahl's friction (1968). Rolling brings fresh soil in and lets strained soil out, at the rate
//! that gives the law's exact sum under a steady slip (Canudas-de-Wit and others, 2003). At rest the share stays, so
//! what is parked on a slope does not creep.

use super::balance::{MOST_DAMPING, STIFFEST};
use crate::vector::{Vector3, along, length, scale, sub};

/// Shear is damped as if it lagged by up to this many seconds, which stops a parked body from swaying.
const LAG: f64 = 0.08;
/// Halvings in the search for a driven wheel's spin, before it is interpolated.
const HALVINGS: u32 = 8;

pub(super) struct Grip {
    /// The most that the patch can hold, in newtons.
    strength: f64,
    /// The share that is taken up as the step begins.
    taken: Vector3,
    /// How much of K a metre a second of sliding comes to in this step.
    sliding: f64,
    /// The same for the strain that rolling lets out.
    renewal: f64,
    /// The lag, in steps.
    lag: f64,
}

/// What a grip is made of.
pub(super) struct Shear {
    pub strength: f64,
    /// K, and the length of the patch, in metres.
    pub modulus: f64,
    pub length: f64,
    /// The least mass that the force may have to move.
    pub kilograms: f64,
    pub seconds: f64,
}

impl Grip {
    /// `slip` is the speed at which the surface slides, over that at which it passes through the patch.
    pub fn new(shear: &Shear, taken: Vector3, slip: f64) -> Grip {
        let &Shear { strength, modulus, length, kilograms, seconds } = shear;
        // Shear that is too stiff for the step is slowed down. That changes no steady force.
        let stiffness = (strength / modulus).max(f64::MIN_POSITIVE);
        let pace = (STIFFEST * kilograms / (seconds * seconds) / stiffness).min(1.0);
        let lag = LAG.min(MOST_DAMPING * kilograms / seconds / (stiffness * pace)) / seconds;
        // The law's mean over a patch whose far end has been dragged this many times K.
        let dragged = (slip * length / modulus).clamp(1e-3, 1e3);
        let mean = 1.0 + libm::expm1(-dragged) / dragged;
        let (sliding, renewal) = (pace * seconds / modulus, pace * seconds * dragged * (1.0 / mean - 1.0) / length);
        Grip { strength, taken, sliding, renewal, lag }
    }

    /// The share that is taken up after a step at these velocities, and the force on the shape.
    #[inline]
    pub fn after(&self, sliding: Vector3, passing: f64) -> (Vector3, Vector3) {
        let relaxed = 1.0 + self.sliding * length(sliding) + self.renewal * passing;
        let taken = scale(along(self.taken, sliding, self.sliding), 1.0 / relaxed);
        let held = along(taken, sub(taken, self.taken), self.lag);
        (taken, scale(held, -self.strength / length(held).max(1.0)))
    }
}

/// A wheel on its axle.
pub(super) struct Axle {
    pub inertia: f64,
    pub torque: f64,
    pub brake: f64,
    pub spin: f64,
}

impl Axle {
    /// The spin at the end of a step, where the ground's torque against it is what `drag` gives, and at most `most`.
    ///
    /// A wheel is too light to be turned by the last step's drag, so this finds the spin that agrees with its own.
    pub fn turn(&self, seconds: f64, most: f64, drag: impl Fn(f64) -> f64) -> f64 {
        const FASTEST: f64 = 3000.0;
        let unspent = |spin: f64| self.torque - drag(spin) - self.inertia * (spin - self.spin) / seconds;
        let at_rest = unspent(0.0);
        if at_rest.abs() <= self.brake {
            return 0.0;
        }
        let brake = self.brake.copysign(at_rest);
        // Each end of the search is a spin, and the torque that is left over at it.
        let tried = |spin: f64| (spin, unspent(spin) - brake);
        let [mut low, mut high] =
            [-most, most].map(|drag| tried(self.spin + (self.torque - brake + drag) * seconds / self.inertia));
        for _ in 0..if most > 0.0 { HALVINGS } else { 0 } {
            let middle = tried(low.0.midpoint(high.0));
            *if middle.1 > 0.0 { &mut low } else { &mut high } = middle;
        }
        let share = (low.1 / (low.1 - high.1).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (low.0 + (high.0 - low.0) * share).clamp(-FASTEST, FASTEST)
    }
}
