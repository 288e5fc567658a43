//! An actor's `path`: where it is at a time, and what it covers between two frames.

use anyhow::{Result, bail, ensure};
use glam::{DVec2, DVec3, Quat, Vec3Swizzles};

/// The largest time in seconds, and the largest coordinate in metres.
const LIMIT: f64 = 1e6;
const MAX_KEYS: usize = 100_000;

pub struct Route {
    /// In order of time, and at least one. A position's y is its height above the bare ground.
    keys: Vec<(f64, DVec3)>,
    /// When each move over the ground begins, and its angle about y.
    headings: Vec<(f64, f32)>,
}

impl Route {
    pub fn new(keys: &[[f64; 4]]) -> Result<Route> {
        ensure!(!keys.is_empty(), "`path` needs at least one key, as [time, x, y, z]");
        ensure!(keys.len() <= MAX_KEYS, "`path` has {} keys, but the limit is {MAX_KEYS}", keys.len());
        for key in keys {
            ensure!(
                key.iter().all(|v| v.abs() <= LIMIT),
                "`path` has {key:?}, but each must be within {LIMIT} of zero"
            );
        }
        if let Some([before, after]) = keys.array_windows().find(|[before, after]| before[0] > after[0]) {
            bail!("`path` has {after:?} after {before:?}, but its keys must be in order of time");
        }
        let keys: Vec<_> = keys.iter().map(|&[time, x, y, z]| (time, DVec3::new(x, y, z))).collect();
        let heading = |&[(start, from), (end, to)]: &[(f64, DVec3); 2]| {
            let travel = (to - from).xz();
            (start < end && travel != DVec2::ZERO).then(|| (start, travel.x.atan2(travel.y) as f32))
        };
        Ok(Route { headings: keys.array_windows().filter_map(heading).collect(), keys })
    }

    /// The last key's time.
    pub fn end(&self) -> f64 {
        self.keys[self.keys.len() - 1].0
    }

    /// The metres that it covers, teleports apart.
    pub fn length(&self) -> f64 {
        self.keys.windows(2).filter(|pair| pair[0].0 < pair[1].0).map(|pair| pair[0].1.distance(pair[1].1)).sum()
    }

    /// A bound on the square metres of a level that a trail of some width covers, up to a time.
    pub fn area(&self, end: f64, width: f64, level: DVec2) -> f64 {
        let keys = Vec::from_iter(self.keys[..self.passed(end)].iter().copied().chain([(end, self.at(end))]));
        let leg = |&[(start, from), (end, to)]: &[(f64, DVec3); 2]| {
            from.xz().distance(to.xz()).min(if start < end { level.length() + width } else { width })
        };
        let trail = width * (width + keys.array_windows().map(leg).sum::<f64>());
        let places = || keys.iter().map(|key| key.1.xz());
        let low = (places().fold(DVec2::MAX, DVec2::min) - width / 2.0).max(DVec2::ZERO);
        let high = (places().fold(DVec2::MIN, DVec2::max) + width / 2.0).min(level);
        trail.min((high - low).max(DVec2::ZERO).element_product())
    }

    /// How many keys are at or before a time.
    fn passed(&self, time: f64) -> usize {
        self.keys.partition_point(|key| key.0 <= time)
    }

    /// At the instant of a teleport, the actor has already arrived.
    pub fn at(&self, time: f64) -> DVec3 {
        let next = self.passed(time);
        let (start, from) = self.keys[next.saturating_sub(1)];
        match self.keys.get(next) {
            Some(&(end, to)) if next > 0 => from.lerp(to, (time - start) / (end - start)),
            _ => from,
        }
    }

    /// Its metres a second just after a time.
    pub fn velocity(&self, time: f64) -> DVec3 {
        let next = self.passed(time);
        match (self.keys[next.saturating_sub(1)], self.keys.get(next)) {
            ((start, from), Some(&(end, to))) if next > 0 => (to - from) / (end - start),
            _ => DVec3::ZERO,
        }
    }

    /// The straight moves from one time to a later one: one, and one more for each teleport.
    pub fn legs(&self, start: f64, end: f64) -> Vec<[DVec3; 2]> {
        let (mut legs, mut from) = (Vec::new(), self.at(start));
        for instant in self.keys[self.passed(start)..self.passed(end)].chunk_by(|a, b| a.0 == b.0) {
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
        let latest = self.headings.partition_point(|heading| heading.0 <= time).saturating_sub(1);
        Quat::from_rotation_y(self.headings.get(latest).map_or(0.0, |heading| heading.1))
    }
}
