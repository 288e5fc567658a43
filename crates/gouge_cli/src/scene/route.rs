//! An actor's `path`: where it is at a time, and what it covers between two frames.

use anyhow::{Result, ensure};
use glam::{DVec3, Quat};

/// The largest time in seconds, and the largest coordinate in metres.
const LIMIT: f64 = 1e6;

/// Keys in order of time, at least one. A position's y is its height above the bare ground.
pub struct Route(Vec<(f64, DVec3)>);

impl Route {
    pub fn new(keys: &[[f64; 4]]) -> Result<Route> {
        ensure!(!keys.is_empty(), "`path` needs at least one key, as [time, x, y, z]");
        for key in keys {
            ensure!(
                key.iter().all(|v| v.abs() <= LIMIT),
                "`path` has {key:?}, but each must be within {LIMIT} of zero"
            );
        }
        ensure!(keys.is_sorted_by(|a, b| a[0] <= b[0]), "the keys of `path` must be in order of time");
        Ok(Route(keys.iter().map(|&[time, x, y, z]| (time, DVec3::new(x, y, z))).collect()))
    }

    /// The last key's time.
    pub fn end(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }

    /// The metres that it covers, teleports apart.
    pub fn length(&self) -> f64 {
        self.0.windows(2).filter(|pair| pair[0].0 < pair[1].0).map(|pair| pair[0].1.distance(pair[1].1)).sum()
    }

    /// How many keys are at or before a time.
    fn passed(&self, time: f64) -> usize {
        self.0.partition_point(|key| key.0 <= time)
    }

    /// At the instant of a teleport, the actor has already arrived.
    pub fn at(&self, time: f64) -> DVec3 {
        let next = self.passed(time);
        let (start, from) = self.0[next.saturating_sub(1)];
        match self.0.get(next) {
            Some(&(end, to)) if next > 0 => from.lerp(to, (time - start) / (end - start)),
            _ => from,
        }
    }

    /// The straight moves from one time to a later one: one, and one more for each teleport.
    pub fn legs(&self, start: f64, end: f64) -> Vec<[DVec3; 2]> {
        let (mut legs, mut from) = (Vec::new(), self.at(start));
        for instant in self.0[self.passed(start)..self.passed(end)].chunk_by(|a, b| a.0 == b.0) {
            if let [(_, departure), .., (_, arrival)] = *instant {
                legs.push([from, departure]);
                from = arrival;
            }
        }
        legs.push([from, self.at(end)]);
        legs
    }

    /// Turns z along the latest move over the ground or, before there is one, along the first.
    pub fn facing(&self, time: f64) -> Quat {
        let heading = |pair: &[(f64, DVec3)]| {
            let travel = pair[1].1 - pair[0].1;
            (pair[0].0 < pair[1].0 && (travel.x, travel.z) != (0.0, 0.0)).then(|| travel.x.atan2(travel.z))
        };
        let begun = self.0.windows(2).take(self.passed(time));
        let angle = begun.rev().find_map(heading).or_else(|| self.0.windows(2).find_map(heading));
        Quat::from_rotation_y(angle.unwrap_or(0.0) as f32)
    }
}
