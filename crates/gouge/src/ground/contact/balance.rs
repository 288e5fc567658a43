//! The spring between a body and its shape, and the place where it and the soil agree.
//!
//! Packed soil is far too stiff for a game's step: its force, applied as it is, would throw the body into the air. So
//! the shape always hangs on a spring that the step can follow, and lies wherever the soil bears that spring's force.
//! The body feels the spring. The rut depends only on the force, and so not on the step. A rigid mount's spring is
//! wound up by the weight that it carries, so that at rest the shape is just where the body is.

use super::patch::Patch;
use super::setup::Mount;
use crate::vector::{Vector3, along, cross, dot, scale, sub};

const GRAVITY: f64 = 9.81;
/// The stiffest spring and the strongest damper, for a unit of mass and a step of 1. They settle in a few steps, and
/// stay stable if the body is half as heavy as was said.
pub(super) const STIFFEST: f64 = 0.25;
pub(super) const MOST_DAMPING: f64 = 0.45;
/// A spring is no stiffer than for a step of this many seconds. Stiffer, it would leave the soil to ring undamped.
const SHORTEST_STEP: f64 = 1.0 / 60.0;
/// What finds itself deep in the ground is pushed out at no more than this many metres a second.
const FASTEST_EXIT: f64 = 3.0;
/// The search ends with a move of less than this many metres, and no move is longer than the other.
const CLOSE_ENOUGH: f64 = 2e-5;
const LONGEST_MOVE: f64 = 0.1;
const MOST_MOVES: u32 = 48;
const MOST_RETREATS: u32 = 10;

/// A spring that lifts, and tilts along x and z. Its force is linear in how far it gives, but for its stop and its limit.
#[derive(Clone, Copy)]
pub(super) struct Spring {
    /// The force and moments with no give, and how they grow.
    slack: Vector3,
    rates: [Vector3; 3],
    /// The lift at which it meets its stop, and the stop's stiffness.
    stop: [f64; 2],
    most: f64,
}

/// What a spring is made for.
pub(super) struct Hanging {
    /// The mass that it carries, and the least that it may have to move.
    pub kilograms: f64,
    pub lightest: f64,
    pub seconds: f64,
    /// The give at the last step, if there was one, and how fast the body is leaving the ground.
    pub last: Option<Vector3>,
    pub leaving: f64,
    /// How much faster than its velocity says the body has risen since.
    pub lag: f64,
    /// The mean squares of x and z over the shape's footprint, and of their product.
    pub spread: [f64; 3],
}

impl Spring {
    pub fn new(mount: Mount, hanging: &Hanging) -> Spring {
        let &Hanging { kilograms, lightest, seconds, last, leaving, lag, spread: [xx, zz, xz] } = hanging;
        let step = seconds.max(SHORTEST_STEP);
        let (stiffest, most_damping) = (STIFFEST * lightest / (step * step), MOST_DAMPING * lightest / step);
        let (wound, stiffness, damping, travel) = match mount {
            Mount::Sprung { stiffness, damping, travel } => {
                (0.0, stiffest.min(stiffness.into()), most_damping.min(damping.into()), travel.into())
            }
            Mount::Loaded { newtons } => (newtons.into(), 0.0, 0.0, f64::INFINITY),
            Mount::Rigid | Mount::Blade => (kilograms * GRAVITY, stiffest, most_damping, f64::INFINITY),
        };
        // The damper feels the change of give over a step. With no last step, it feels the body's own fall.
        let dragging = if last.is_some() { damping / seconds } else { 0.0 };
        let shape = [[1.0, 0.0, 0.0], [0.0, xx, xz], [0.0, xz, zz]];
        let mut slack = shape.map(|row| -dragging * dot(row, last.unwrap_or_default()));
        slack[0] += wound + damping * if last.is_some() { lag } else { -leaving };
        let most = match mount {
            Mount::Loaded { .. } => f64::INFINITY,
            _ => kilograms * (GRAVITY + (FASTEST_EXIT - leaving).max(0.0) / seconds),
        };
        Spring { slack, rates: shape.map(|row| scale(row, stiffness + dragging)), stop: [travel, stiffest], most }
    }

    /// The lift at which it has no force, which is where the shape hangs in the air. A loaded shape never does.
    pub fn hanging_lift(&self) -> f64 {
        if self.rates[0][0] == 0.0 {
            return f64::NEG_INFINITY;
        }
        let ([travel, stop], lift) = (self.stop, -self.slack[0] / self.rates[0][0]);
        if lift <= travel { lift } else { (stop * travel - self.slack[0]) / (self.rates[0][0] + stop) }
    }

    /// Its force and moments, and how they grow.
    pub fn at(&self, give: Vector3) -> (Vector3, [Vector3; 3]) {
        let (mut force, mut rates) = ([0, 1, 2].map(|i| self.slack[i] + dot(self.rates[i], give)), self.rates);
        if give[0] > self.stop[0] {
            force[0] += self.stop[1] * (give[0] - self.stop[0]);
            rates[0][0] += self.stop[1];
        }
        if force[0] > self.most {
            (force[0], rates[0][0]) = (self.most, 0.0);
        }
        (force, rates)
    }

    /// The give at which the soil bears it, for a patch that was gathered at `start`. `size` turns a tilt into metres.
    ///
    /// Soil and spring both push back harder the farther they go, so their energy has one hollow. This is Newton's
    /// method, which steps back wherever it has gone well up the other side.
    #[inline(always)]
    pub fn balance<const TILTS: bool>(&self, patch: &Patch, start: Vector3, size: f64) -> Vector3 {
        let mut give = start;
        // The move that is being tried: its way, the slope of the energy at its start, and how often it has been cut short.
        let mut trying: Option<(Vector3, f64, u32)> = None;
        for _ in 0..MOST_MOVES {
            let tried = trying.map_or(give, |(way, ..)| along(give, way, 1.0));
            let ((soil, soil_rates), (spring, spring_rates)) = (patch.lift::<TILTS>(sub(tried, start)), self.at(tried));
            let excess = sub(soil, spring);
            if let Some((way, downhill, retreats)) = trying {
                let uphill = -dot(excess, way);
                if uphill > 0.3 * downhill && retreats < MOST_RETREATS {
                    let share = (downhill / (downhill + uphill)).clamp(0.25, 0.9);
                    trying = Some((scale(way, share), downhill * share, retreats + 1));
                    continue;
                }
            }
            give = tried;
            let mut stiffness = [0, 1, 2].map(|i| along(soil_rates[i], spring_rates[i], 1.0));
            // With nothing to push on, it goes as far as it may.
            stiffness[0][0] = stiffness[0][0].max(excess[0].abs() / LONGEST_MOVE).max(f64::MIN_POSITIVE);
            let way = if TILTS { solve(stiffness, excess) } else { [excess[0] / stiffness[0][0], 0.0, 0.0] };
            if way[0].abs() + size * (way[1].abs() + way[2].abs()) < CLOSE_ENOUGH / if TILTS { 10.0 } else { 1.0 } {
                return along(give, way, 1.0);
            }
            trying = Some((way, dot(excess, way), 0));
        }
        give
    }
}

/// Cramer's rule, for a matrix that is symmetric and positive definite.
fn solve([a, b, c]: [Vector3; 3], right: Vector3) -> Vector3 {
    let determinant = dot(a, cross(b, c));
    let answer = [cross(b, c), cross(c, a), cross(a, b)].map(|row| dot(row, right) / determinant);
    if answer.iter().all(|v| v.is_finite()) { answer } else { [0.0; 3] }
}
