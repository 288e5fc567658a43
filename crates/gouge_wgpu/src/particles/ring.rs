//! Which of the particles' places are in use.
//!
//! Places are handed out in order, round a ring. The CPU never learns which particles have died, but it
//! knows the latest that each frame's can, so only the places from the oldest such frame on are stepped and drawn.

use std::collections::VecDeque;

/// Seconds that cover the rounding of ages to the shader's clock.
const CLOCK_SLACK: f64 = 0.004;

/// The particles born in one frame.
struct Cohort {
    /// How many places had been handed out before it.
    first: u64,
    last_death: f64,
}

#[derive(Default)]
pub(super) struct Ring {
    /// The time by which particles age.
    pub seconds: f64,
    /// How many places have been handed out, counting every time round.
    placed: u64,
    cohorts: VecDeque<Cohort>,
}

impl Ring {
    /// Moves the clock on, and gives places to `newborn` particles that live for `longest` at most.
    pub fn advance(&mut self, seconds: f32, newborn: u32, longest: f32) {
        // A cohort is let go only after a step has seen it past its time, and counted its deaths.
        while self.cohorts.pop_front_if(|cohort| cohort.last_death < self.seconds).is_some() {}
        self.seconds += f64::from(seconds);
        if newborn > 0 {
            let last_death = self.seconds + f64::from(longest) + CLOCK_SLACK;
            self.cohorts.push_back(Cohort { first: self.placed, last_death });
        }
        self.placed += u64::from(newborn);
    }

    /// Forgets the cohorts that have been wholly replaced, and returns the first place in use and how many are.
    pub fn trim(&mut self, capacity: u32) -> (u32, u32) {
        let oldest = self.placed.saturating_sub(capacity.into());
        while self.cohorts.get(1).is_some_and(|next| next.first <= oldest) {
            self.cohorts.pop_front();
        }
        let first = self.cohorts.front().map_or(self.placed, |cohort| oldest.max(cohort.first));
        ((first % u64::from(capacity)) as u32, (self.placed - first) as u32)
    }
}
