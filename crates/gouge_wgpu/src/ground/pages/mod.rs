//! A sparse pyramid of pages, of which those nearest the foci are resident.
//!
//! A page is 64x64 texels of one level. Level 0 has the ground's own texels, and each level above
//! has texels twice as wide and is wanted twice as far out.

mod key;
mod mirror;
mod slots;
mod table;

use std::cmp::Ordering;
use std::collections::VecDeque;

use glam::UVec2;
use gouge::Rect;
use gouge::internal::{GroundParts, MAX_BLUR_TEXELS, SIDE, SharedGroundTile, Soils};
pub(super) use key::Key;
use mirror::Mirror;
use slots::Slots;

use super::constants::BLOCK;
pub(super) use super::constants::{SURFACE_SIDE, TOP_LEVEL};
use super::foci::Foci;
use super::update::Jobs;

/// `derive.wgsl` looks four texels away for occlusion, which is as far as a blur of this radius and its slope.
const OCCLUSION_BLUR: f32 = 3.0;

/// Level 0 is wanted within this many texels of a focus.
const FINE_RANGE: f64 = 448.0;
/// How far a focus may move, in texels, before residency is worked out again.
const MARGIN: f64 = 24.0;
/// A resident page stays until it is this much beyond its range.
const LINGER: f64 = 1.2;
/// Far trails are given up last: the top level's distances count for this much.
pub(super) const TOP_WEIGHT: f64 = 0.125;
/// For how many frames a capture's pages are held while its prints travel through the CPU copy.
const CAPTURE_FRAMES: u64 = 16;
/// Tiles redrawn in a frame for snowfall.
const REFILLS: usize = 16;
/// Pages looked through in a frame to find them.
const REFILL_STEPS: usize = 256;

/// For each level, how many of its texels away a pressed one can change what is derived.
type Halos = [u16; TOP_LEVEL as usize + 1];

fn halos(soils: &Soils, blur: f32) -> Halos {
    // The slope reaches a texel farther than the height.
    std::array::from_fn(|level| soils.influence(level as u32, blur.max(OCCLUSION_BLUR * (1 << level) as f32)) + 1)
}

/// A page near enough to be resident, and its slot if it is. The lowest priority comes first.
#[derive(Clone, Copy)]
struct Candidate {
    priority: f64,
    key: Key,
    slot: Option<usize>,
}

impl Candidate {
    fn order(&self, other: &Candidate) -> Ordering {
        let place = |key: Key| (key.level, key.page);
        self.priority.total_cmp(&other.priority).then_with(|| place(other.key).cmp(&place(self.key)))
    }
}

pub(super) struct Pages {
    mirror: Mirror,
    slots: Slots,
    /// The top level is wanted within this many texels of a focus.
    far_range: f64,
    /// The foci that residency was last worked out for, or `None` if it must be again.
    planned_for: Option<Foci>,
    /// The priority from which pages did not fit, or 1 if all did.
    cut: f64,
    candidates: Vec<Candidate>,
    captures: VecDeque<(u64, Rect)>,
    frame: u64,
    /// Pages whose tiles are still to redraw for snowfall, and the total when that round began.
    refills: Vec<Key>,
    refilled_at: Option<u64>,
    epoch: u64,
    blur: f32,
}

impl Pages {
    pub fn new(slots: usize, far_range: f64, parts: &GroundParts) -> Pages {
        Pages {
            mirror: Mirror::new(halos(&parts.land.soils, MAX_BLUR_TEXELS as f32).map(|halo| halo + 1)),
            slots: Slots::new(slots),
            far_range,
            planned_for: None,
            cut: 1.0,
            candidates: Vec::new(),
            captures: VecDeque::new(),
            frame: 0,
            refills: Vec::new(),
            refilled_at: Some(parts.stamp.fallen),
            epoch: parts.stamp.epoch,
            blur: f32::NAN,
        }
    }

    /// Starts again in a new store, to which the pages come back from the mirror.
    pub fn move_to(&mut self, slots: usize) {
        let old = std::mem::replace(&mut self.slots, Slots::new(slots));
        (self.slots.halos, self.planned_for) = (old.halos, None);
    }

    /// Enters a page of stains in the table, or takes it out.
    pub fn list(&mut self, key: Key, slot: Option<usize>) {
        match slot {
            Some(slot) => self.slots.table.insert(key, slot),
            None => self.slots.table.remove(key),
        }
    }

    /// A tile as the last packet left it.
    pub fn tile(&self, coord: [u32; 2]) -> Option<&SharedGroundTile> {
        self.mirror.tile(coord)
    }

    pub fn table_mask(&self) -> u32 {
        self.slots.table.mask()
    }

    /// How many texels out the finest and the top level can be relied on.
    pub fn ranges(&self) -> [f32; 2] {
        [FINE_RANGE * self.cut, self.far_range * (self.cut / TOP_WEIGHT).min(1.0)].map(|range| range.max(1.0) as f32)
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.planned_for.is_some() && self.refills.is_empty() && self.refilled_at == Some(fallen)
    }

    /// Takes a packet.
    pub fn follow(&mut self, parts: &mut GroundParts) {
        if parts.blur != self.blur {
            self.blur = parts.blur;
            self.slots.halos = halos(&parts.land.soils, parts.blur);
            self.resident().into_iter().for_each(|key| _ = self.slots.invalidate(key.level, key.texels()));
        }
        for (coord, tile) in parts.layers.prints.tiles.drain(..) {
            let difference = self.mirror.replace(coord, tile, parts.stamp.fallen);
            self.redraw(coord, difference.texels);
            if difference.shallower {
                self.reload(Key { level: 0, page: coord });
            }
        }
        if parts.stamp.epoch != self.epoch {
            // Captured prints that never reached the CPU copy are on the GPU alone, and must go too.
            let cleared = parts.clears.since(self.epoch);
            let hit =
                |key: &Key| cleared.is_none_or(|all| all.iter().any(|r| !r.intersection(key.texels()).is_empty()));
            self.slots.with_captures().into_iter().filter(hit).for_each(|key| self.reload(key));
            self.epoch = parts.stamp.epoch;
        }
    }

    /// Follows a clock that went back, or far ahead. Level 0 is stored against the old count, so it is
    /// loaded again at once; the other levels follow as they do for snowfall.
    pub fn recount_snowfall(&mut self) {
        self.resident().into_iter().filter(|key| key.level == 0).for_each(|key| self.reload(key));
        self.refills.clear();
        self.refilled_at = None;
    }

    pub fn resident(&self) -> Vec<Key> {
        self.slots.keys.iter().flatten().copied().collect()
    }

    fn reload(&mut self, key: Key) {
        if self.slots.is_busy() {
            self.postpone(key);
        } else if self.slots.holds(key) {
            self.slots.load(key, &self.mirror);
        }
    }

    /// Drops a page that is out of date, to load it again when there is time.
    fn postpone(&mut self, key: Key) {
        self.slots.evict(key);
        self.planned_for = None;
    }

    fn redraw(&mut self, coord: [u32; 2], texels: Rect) {
        if self.slots.is_busy() {
            (0..=TOP_LEVEL).for_each(|level| self.postpone(Key { level, page: coord.map(|v| v >> level) }));
        } else if (0..=TOP_LEVEL).fold(false, |any, level| any | self.slots.invalidate(level, texels)) {
            self.slots.upload(coord, texels);
        }
    }

    /// Makes resident what the foci and this frame's captures need, and hands over the work.
    pub fn plan(&mut self, foci: &Foci, captures: impl Iterator<Item = Rect>, fallen: u64, jobs: &mut Jobs) {
        self.frame += 1;
        for texels in captures {
            self.mirror.mark(texels);
            self.captures.push_back((self.frame, texels));
        }
        while let Some((_, texels)) = self.captures.pop_front_if(|(frame, _)| *frame + CAPTURE_FRAMES < self.frame) {
            self.mirror.unmark(texels);
        }
        self.planned_for.take_if(|planned| !planned.is_near(foci, MARGIN));
        while let Some(key) = self.mirror.toggled.pop() {
            if !self.mirror.is_marked(key) {
                self.slots.evict(key);
                self.planned_for.take_if(|_| self.cut < 1.0);
            } else if let Some(planned) = &self.planned_for
                && !self.slots.holds(key)
                && self.remoteness(key, planned) < 1.0
            {
                match self.slots.has_room() && !self.slots.is_busy() {
                    true => self.slots.load(key, &self.mirror),
                    false => self.planned_for = None,
                }
            }
        }
        if self.planned_for.is_none() {
            self.choose(foci);
        }
        self.refill(fallen);
        for &(_, texels) in self.captures.iter().rev().take_while(|(frame, _)| *frame == self.frame) {
            self.slots.note_capture(texels);
        }
        self.slots.drain(&self.mirror, fallen, jobs);
    }

    /// Within how many texels of a focus a level is wanted.
    fn range(&self, level: u32) -> f64 {
        if level == TOP_LEVEL { self.far_range } else { (FINE_RANGE * f64::from(1 << level)).min(self.far_range) }
    }

    /// A page's distance as a share of its level's range.
    fn remoteness(&self, key: Key, foci: &Foci) -> f64 {
        let side = f64::from((SIDE as u32) << key.level);
        let halo = f64::from(self.mirror.halos[key.level as usize] << key.level);
        (foci.distance(UVec2::from(key.page).as_dvec2() * side, side) - MARGIN - halo).max(0.0) / self.range(key.level)
    }

    /// Lists a marked page and those under it, as far as they are in range, or resident and lingering.
    fn gather(&self, key: Key, foci: &Foci, candidates: &mut Vec<Candidate>) {
        let remoteness = self.remoteness(key, foci);
        if remoteness >= LINGER {
            return;
        }
        // A resident page is always marked.
        let slot = self.slots.table.slot(key);
        if slot.is_none() && !self.mirror.is_marked(key) {
            return;
        }
        if remoteness < 1.0 || slot.is_some() {
            let weight = if key.level == TOP_LEVEL && remoteness < 1.0 { TOP_WEIGHT } else { 1.0 };
            candidates.push(Candidate { priority: remoteness * weight, key, slot });
        }
        // No child is nearer than its parent.
        if key.level > 0 && remoteness * self.range(key.level) < LINGER * self.range(key.level - 1) {
            key.children().for_each(|child| self.gather(child, foci, candidates));
        }
    }

    /// Works out residency from the start: the most urgent pages that fit.
    fn choose(&mut self, foci: &Foci) {
        let (mut candidates, room) = (std::mem::take(&mut self.candidates), self.slots.keys.len());
        candidates.clear();
        self.mirror.roots.iter().for_each(|&root| self.gather(root, foci, &mut candidates));
        self.cut = 1.0;
        if candidates.len() > room {
            self.cut = candidates.select_nth_unstable_by(room, Candidate::order).1.priority.min(1.0);
            candidates.truncate(room);
        }
        self.slots.keep_only(candidates.iter().filter_map(|candidate| candidate.slot));

        candidates.retain(|candidate| candidate.slot.is_none());
        candidates.sort_unstable_by(Candidate::order);
        self.planned_for = Some(foci.clone());
        for candidate in &candidates {
            match self.slots.is_busy() {
                true => self.planned_for = None,
                false => self.slots.load(candidate.key, &self.mirror),
            }
        }
        self.candidates = candidates;
    }

    /// Redraws a few tiles for the snow that has fallen on them.
    fn refill(&mut self, fallen: u64) {
        if self.refills.is_empty() && self.refilled_at != Some(fallen) {
            self.refilled_at = Some(fallen);
            self.refills.extend(self.slots.keys.iter().flatten().filter(|key| key.level == TOP_LEVEL));
        }
        let mut redrawn = 0;
        for _ in 0..REFILL_STEPS {
            let Some(key) = self.refills.pop_if(|_| redrawn < REFILLS) else { break };
            if key.level > 0 {
                self.refills.extend(key.children().filter(|&child| self.mirror.is_marked(child)));
            } else if let Some(pressed) = self.mirror.pressed(key.page) {
                self.redraw(key.page, pressed);
                redrawn += 1;
            }
        }
    }
}
