//! The rings that spread from whatever wades. They are only looks, and show only where there is water.

use std::collections::VecDeque;

use glam::DVec2;

use crate::ground::constants::MAX_WAKES;

/// The seconds that one lasts. `wet.wgsl` is given its age as a share of this.
const LIFE: f32 = 1.8;
/// No ring begins within so many metres of one that is younger than so many seconds: the first pair is for
/// what moves, and the second for what stands.
const SPACINGS: [(f64, f32); 2] = [(0.35, 0.25), (0.1, 1.1)];

/// Each one's place in texels, and its age in seconds. The oldest is first.
#[derive(Default)]
pub(in crate::ground) struct Wakes(VecDeque<(DVec2, f32)>);

impl Wakes {
    pub fn age(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|(_, age)| *age += seconds);
        self.0.retain(|&(_, age)| age < LIFE);
    }

    /// Notes something at a place, where a texel is so many metres wide.
    pub fn disturb(&mut self, at: DVec2, texel: f64) {
        let crowds = |&(other, age): &(DVec2, f32)| {
            SPACINGS.iter().any(|&(metres, seconds)| age < seconds && at.distance(other) * texel < metres)
        };
        if self.0.len() < MAX_WAKES && !self.0.iter().any(crowds) {
            self.0.push_back((at, 0.0));
        }
    }

    /// Each one's place from an anchor, and the share of its life that is over.
    pub fn list(&self, anchor: DVec2) -> impl ExactSizeIterator<Item = [f32; 4]> {
        self.0.iter().map(move |&(at, age)| (at - anchor).as_vec2().extend(age / LIFE).extend(0.0).into())
    }
}
