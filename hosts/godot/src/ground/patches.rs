//! Which squares of the ground are kept, and how finely: the leaves of a quadtree that is split towards the focus.
//! The picture and the collision each have such a set.

use std::collections::HashMap;

use gouge::{Cursor, Rect, SoftGround};

/// So many of the patches that have changed are read whole in one flush, the stalest first.
const REFRESHES: usize = 2;
/// Snowfall and wind change every print all the time, but too slowly to hurry for.
const REFRESHES_IN_WEATHER: usize = 1;

/// A square of the ground.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Patch {
    /// The texels from one sample to the next, a power of two.
    pub spacing: u32,
    /// The texel of its first sample.
    pub corner: [i32; 2],
    /// A side has one sample more than this, the last of which is the next patch's first.
    pub cells: u32,
}

impl Patch {
    pub fn side(self) -> u32 {
        self.cells * self.spacing
    }

    /// The texels that it samples, with so many more samples on each side, as far as the level has them.
    pub fn texels(self, border: u32, level: Rect) -> Rect {
        let border = border * self.spacing;
        let first = self.corner.map(|texel| texel - border as i32);
        Rect::new(first, [self.side() + 1 + 2 * border; 2]).intersection(level)
    }

    fn distance(self, focus: [f32; 2]) -> f32 {
        let [x, z] = [0, 1].map(|axis| {
            let along = focus[axis] - self.corner[axis] as f32;
            (-along).max(along - self.side() as f32).max(0.0)
        });
        x.hypot(z)
    }

    fn quarters(self) -> [Patch; 4] {
        let ([x, z], half) = (self.corner, self.side() as i32 / 2);
        let corners = [[x, z], [x + half, z], [x, z + half], [x + half, z + half]];
        corners.map(|corner| Patch { corner, spacing: self.spacing / 2, ..self })
    }
}

pub struct Plan {
    pub cells: u32,
    pub finest_spacing: u32,
    /// A patch is split while the focus is within so many of its sides.
    pub detail: f32,
    /// In texels.
    pub focus: [f32; 2],
}

impl Plan {
    pub fn leaves(&self, level: Rect) -> Vec<Patch> {
        let longest = level.size()[0].max(level.size()[1]);
        let spacing = longest.div_ceil(self.cells).next_power_of_two().max(self.finest_spacing);
        let (mut open, mut leaves) = (vec![Patch { spacing, corner: [0, 0], cells: self.cells }], Vec::new());
        while let Some(patch) = open.pop() {
            if patch.spacing > self.finest_spacing && patch.distance(self.focus) < self.detail * patch.side() as f32 {
                open.extend(patch.quarters().into_iter().filter(|quarter| level.contains(quarter.corner)));
            } else {
                leaves.push(patch);
            }
        }
        leaves
    }
}

/// What is kept for each leaf.
pub struct Patches<T> {
    seen: Cursor,
    kept: HashMap<Patch, T>,
    /// When each patch that has changed began to wait.
    waiting: HashMap<Patch, u64>,
    flushes: u64,
}

impl<T> Default for Patches<T> {
    fn default() -> Self {
        Patches { seen: Cursor::new(), kept: HashMap::new(), waiting: HashMap::new(), flushes: 0 }
    }
}

impl<T> Patches<T> {
    /// Gives what is kept no longer, and the patches to make or refresh now, each with the parts of it to read. What is
    /// new or `urgent` never waits.
    pub fn follow(
        &mut self,
        ground: &SoftGround,
        leaves: &[Patch],
        urgent: &[Rect],
    ) -> (Vec<T>, Vec<(Patch, Vec<Rect>)>) {
        let (changes, level) = (ground.changes(&mut self.seen), ground.bounds());
        let mut old = std::mem::take(&mut self.kept);
        let mut due = Vec::new();
        self.flushes += 1;
        for &patch in leaves {
            // Nothing is kept from another level, whose edges may cut a patch elsewhere.
            let kept = if changes.is_whole() { None } else { old.remove(&patch) };
            let Some(kept) = kept else {
                due.push((patch, vec![level]));
                continue;
            };
            self.kept.insert(patch, kept);
            let texels = patch.texels(1, level);
            if changes.touches(texels) {
                self.waiting.entry(patch).or_insert(self.flushes);
                let parts = Vec::from_iter(urgent.iter().copied().filter(|rect| !rect.intersection(texels).is_empty()));
                due.extend((!parts.is_empty()).then_some((patch, parts)));
            }
        }

        self.waiting.retain(|patch, _| self.kept.contains_key(patch));
        let mut queue = Vec::from_iter(self.waiting.iter().map(|(&patch, &since)| (since, patch)));
        queue.sort_unstable();
        let is_calm = ground.weather().snowfall_rate() == 0.0 && ground.weather().wind_velocity() == [0.0; 2];
        for (_, patch) in queue.into_iter().take(if is_calm { REFRESHES } else { REFRESHES_IN_WEATHER }) {
            self.waiting.remove(&patch);
            due.retain(|&(other, _)| other != patch);
            due.push((patch, vec![level]));
        }
        (old.into_values().collect(), due)
    }

    pub fn get_or_make(&mut self, patch: Patch, make: impl FnOnce() -> T) -> &mut T {
        self.kept.entry(patch).or_insert_with(make)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.kept.values()
    }
}
