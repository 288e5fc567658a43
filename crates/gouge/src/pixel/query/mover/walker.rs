//! The moves that a mover's step is made of: walking, climbing, falling and sliding.
//!
//! A ceiling is a floor turned over, so each move takes the way that the land lies: [`DOWN`] or [`UP`].

use super::super::Query;
use super::super::plane::{Vector, ceil, floor};
use super::axis::free_way;
use super::grid::{GRID, on_grid};
use super::settings::Mover;
use crate::vector::add;

pub(super) const DOWN: f64 = 1.0;
pub(super) const UP: f64 = -1.0;

/// The runs over which a slope is measured, in pixels. Heights are whole pixels, so a short run cannot tell a
/// slope from the limit if they are close, and a longer one is tried.
const RUNS: [f64; 5] = [4.0, 8.0, 16.0, 32.0, 64.0];
/// The steepest gradient that a slide tells from a wall.
const SHEER: f64 = 64.0;

/// What the box touches, below it or above it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Air,
    Firm,
    /// `downhill` is the sign of x in which the land falls away.
    Steep {
        downhill: f64,
        gradient: f64,
    },
}

/// A mover part way through a step. It never overlaps land.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub mover: &'a Mover,
    pub query: Query<'a>,
    pub at: Vector,
}

impl Walker<'_> {
    fn is_blocked(&self, offset: Vector) -> bool {
        self.query.blocker(&self.mover.body, add(self.at, offset)).is_some()
    }

    fn offset_by(&self, offset: Vector) -> Self {
        Walker { at: add(self.at, offset), ..*self }
    }

    /// Moves along one axis as far as it can, and returns what is left of the way.
    fn shift(&mut self, axis: usize, way: f64) -> f64 {
        let gone = free_way(self.query, self.at, self.mover.half_size(), axis, way);
        self.at[axis] += gone;
        way - gone
    }

    fn can_shift(mut self, axis: usize, way: f64) -> bool {
        self.shift(axis, way) == 0.0
    }

    pub fn footing(&self, towards: f64) -> Footing {
        if self.can_shift(1, towards / GRID) {
            return Footing::Air;
        }
        let steep = |downhill: f64| {
            let gradient = self.gradient_over(self.mover.gradient, towards, downhill)?;
            // With no room to slide it is wedged, which holds it as well as a floor does.
            self.can_shift(0, downhill).then_some(Footing::Steep { downhill, gradient })
        };
        [-1.0, 1.0].into_iter().find_map(steep).unwrap_or(Footing::Firm)
    }

    /// The gradient of the land that the box touches, if it is surely over `limit`.
    ///
    /// It must be so both uphill and downhill. That leaves the foot of a wall, the brink of a cliff and a single
    /// step level.
    pub fn gradient_over(&self, limit: f64, towards: f64, downhill: f64) -> Option<f64> {
        let falls = |run: f64, height: f64| {
            let beside = [downhill * run, 0.0];
            // The sweep sees a thin floor that the box would be clear of at the end.
            let passes = || self.is_blocked(beside) || self.offset_by(beside).can_shift(1, towards * height);
            !self.is_blocked([downhill * run, towards * height]) && passes()
        };
        let rises = |run: f64, height: f64| {
            let is_stopped = |lift: f64| {
                let raised = [0.0, -towards * lift];
                self.is_blocked(raised) || !self.offset_by(raised).can_shift(0, -downhill * run)
            };
            // A low ceiling stops the raised box too, but not one that stays on the floor.
            height < 1.0 || (is_stopped(height - 1.0) && is_stopped(0.0))
        };
        for run in RUNS {
            // A slope at the limit rises over this run by one of these two heights.
            let (lower, higher) = (f64::from(floor(limit * run).max(0)), f64::from(ceil(limit * run)));
            let changes_by = |height: f64| falls(run, height) && rises(run, height);
            if !changes_by(lower) {
                return None;
            }
            if changes_by(higher + 1.0) {
                let mut below = self.offset_by([downhill * run, towards * (higher + 1.0)]);
                below.shift(1, towards * SHEER * run);
                return Some((below.at[1] - self.at[1]).abs() / run);
            }
        }
        None
    }

    /// Moves sideways, over the steps of a floor, and in the air under those of a ceiling. Returns whether it
    /// went the whole way.
    pub fn walk(&mut self, way: f64, on_ground: bool) -> bool {
        let leads_uphill =
            |towards| matches!(self.footing(towards), Footing::Steep { downhill, .. } if downhill != way.signum());
        if !on_ground && (leads_uphill(DOWN) || leads_uphill(UP)) {
            return false;
        }
        let one_stair = ceil(self.mover.gradient);
        let highest_step = floor(self.mover.step_up.into()).max(one_stair);
        let mut left = self.shift(0, way);
        while left != 0.0 {
            let stride = left.clamp(-1.0, 1.0);
            if !(self.climb(stride, DOWN, highest_step) || (!on_ground && self.climb(stride, UP, one_stair))) {
                return false;
            }
            left = self.shift(0, left - stride);
        }
        true
    }

    /// Takes one stride at the lowest height that clears the land, if there is firm footing there.
    ///
    /// The step is measured from the floor, not from the box. So in the air the box passes what it would
    /// pass on foot, and a jump does not reach a higher ledge for it.
    fn climb(&mut self, stride: f64, towards: f64, highest: i32) -> bool {
        let mut on_floor = *self;
        if on_floor.shift(1, towards * f64::from(highest)) == 0.0 {
            return false;
        }
        let mut raised = *self;
        for height in 1..=highest {
            let lift = on_floor.at[1] - towards * f64::from(height) - raised.at[1];
            if lift * towards >= 0.0 {
                continue;
            }
            if raised.shift(1, lift) != 0.0 {
                break;
            }
            let mut ahead = raised;
            if ahead.shift(0, stride) == 0.0 {
                let is_firm = !matches!(ahead.footing(towards), Footing::Steep { .. });
                *self = if is_firm { ahead } else { *self };
                return is_firm;
            }
        }
        false
    }

    /// Follows the ground down a drop. Returns whether there was firm ground in reach.
    pub fn snap(&mut self) -> bool {
        let mut lowered = *self;
        lowered.shift(1, on_grid(self.mover.deepest_drop()));
        let is_firm = lowered.footing(DOWN) == Footing::Firm;
        *self = if is_firm { lowered } else { *self };
        is_firm
    }

    /// Moves down or up by `distance`, sliding along steep land. Returns whether firm land stopped it.
    pub fn slide(&mut self, towards: f64, distance: f64) -> bool {
        let mut left = self.shift(1, towards * distance).abs();
        loop {
            let (downhill, gradient) = match self.footing(towards) {
                Footing::Steep { downhill, gradient } if left > 0.0 => (downhill, gradient),
                footing => return footing == Footing::Firm,
            };
            // The box slips until its uphill side leaves the pixel that it stands on.
            let uphill_side = self.at[0] * downhill - self.mover.half_size()[0];
            let to_brink = f64::from(floor(uphill_side)) + 1.0 - uphill_side;
            // Each pixel sideways costs 1 / gradient of the fall. What is then left for falling is sin² of the
            // slope, as for a block that slides without friction. The least cost makes the loop end.
            let slip = on_grid(left * gradient).clamp(1.0 / GRID, to_brink);
            self.shift(0, downhill * slip);
            left = (left - on_grid(slip / gradient).max(1.0 / GRID)).max(0.0);
            left = self.shift(1, towards * left).abs();
        }
    }
}
