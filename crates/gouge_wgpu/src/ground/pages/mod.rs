//! The prints: a sparse pyramid of pages, of which those nearest the foci are resident.
//!
//! A page is 64x64 texels of one level. Level 0 has the ground's own texels, and each level above
//! has texels twice as wide and is wanted twice as far out.
//!
//! The `mirror` keeps every tile, and marks the pages that have anything to show. `residency` picks
//! among those, `slots` gives each a place on the GPU and notes the work that it is owed, and the
//! `table` lets shaders find it. A page can always be filled again from the mirror, so evicting one
//! loses nothing.

mod key;
mod mirror;
mod residency;
mod slots;
mod table;

use std::collections::VecDeque;

use gouge::Rect;
use gouge::internal::{GroundParts, MAX_BLUR_TEXELS, SharedPrintTile, SoilMix};
use key::Halos;
pub(super) use key::Key;
use mirror::Mirror;
pub(super) use residency::{Candidate, Residency, TOP_WEIGHT};
use slots::Slots;
pub(super) use table::Table;

use super::constants::TOP_LEVEL;
use super::foci::Foci;
use super::jobs::Jobs;

/// `derive.wgsl` looks four texels away for occlusion, which is as far as a blur of this radius and its slope.
const OCCLUSION_BLUR: f32 = 3.0;

/// Level 0 is wanted within this many texels of a focus.
const FINE_RANGE: f64 = 448.0;
/// How far a focus may move, in texels, before residency is worked out again. That takes about 0.2 ms,
/// and behind a car at 54 km/h it is due on every other frame.
const MARGIN: f64 = 24.0;
/// A resident page stays until it is this much beyond its range, so that pacing to and fro loads nothing.
const LINGER: f64 = 1.2;
/// For how many frames a capture's pages are held while its prints travel through the CPU copy.
const CAPTURE_FRAMES: u64 = 16;
/// Tiles redrawn in a frame for snowfall.
const REFILLS: usize = 16;
/// Pages looked through in a frame to find them.
const REFILL_STEPS: usize = 256;

fn halos(soils: &SoilMix, blur: f32) -> Halos {
    // The slope reaches a texel farther than the height.
    std::array::from_fn(|level| soils.influence(level as u32, blur.max(OCCLUSION_BLUR * (1 << level) as f32)) + 1)
}

pub(super) struct Pages {
    mirror: Mirror,
    slots: Slots,
    residency: Residency,
    /// Empty outside `choose`, and kept for its capacity.
    candidates: Vec<Candidate>,
    /// The windows whose pages are held, each after the frame that it was merged in.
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
            residency: Residency::new(FINE_RANGE, far_range),
            candidates: Vec::new(),
            captures: VecDeque::new(),
            frame: 0,
            refills: Vec::new(),
            refilled_at: Some(parts.stamp.fallen),
            epoch: parts.stamp.epoch,
            // Unequal to any blur, so that the first packet sets the halos.
            blur: f32::NAN,
        }
    }

    /// For the other layers to list their pages in.
    pub fn table(&mut self) -> &mut Table {
        &mut self.slots.table
    }

    /// A tile as the last packet left it.
    pub fn tile(&self, coord: [u32; 2]) -> Option<&SharedPrintTile> {
        self.mirror.tile(coord)
    }

    pub fn table_mask(&self) -> u32 {
        self.slots.table.mask()
    }

    /// How many texels out the finest and the top level can be relied on.
    pub fn ranges(&self) -> [f32; 2] {
        self.residency.ranges()
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.residency.chosen_for.is_some() && self.refills.is_empty() && self.refilled_at == Some(fallen)
    }

    /// Takes a packet.
    pub fn follow(&mut self, parts: &mut GroundParts) {
        if parts.blur != self.blur {
            self.blur = parts.blur;
            self.slots.halos = halos(&parts.land.soils, parts.blur);
            for key in self.resident() {
                self.slots.invalidate(key.level, key.texels());
            }
        }
        for (coord, tile) in parts.layers.prints.tiles.drain(..) {
            let difference = self.mirror.replace(coord, tile, parts.stamp.fallen);
            self.redraw(coord, difference.texels);
            // Level 0 merges by `max`, so only a wipe can make it shallower.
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
        self.slots.keys().collect()
    }

    /// Wipes a resident page, and fills it again from the mirror.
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
        self.residency.chosen_for = None;
    }

    /// Sends these texels of a tile, if any resident page shows them.
    fn redraw(&mut self, coord: [u32; 2], texels: Rect) {
        if self.slots.is_busy() {
            Key::over(coord).for_each(|key| self.postpone(key));
            return;
        }
        let mut is_shown = false;
        for level in 0..=TOP_LEVEL {
            is_shown |= self.slots.invalidate(level, texels);
        }
        if is_shown {
            self.slots.upload(coord, texels);
        }
    }

    /// Makes resident what the foci and this frame's captures need, and hands over the work.
    pub fn plan(&mut self, foci: &Foci, captures: impl Iterator<Item = Rect>, fallen: u64, jobs: &mut Jobs) {
        self.frame += 1;
        self.hold_captures(captures);
        self.residency.follow(foci, MARGIN);
        self.follow_marks();
        if self.residency.chosen_for.is_none() {
            self.choose(foci);
        }
        self.refill(fallen);
        // Only now do this frame's captures have their slots.
        for &(_, texels) in self.captures.iter().rev().take_while(|(frame, _)| *frame == self.frame) {
            self.slots.note_capture(texels);
        }
        self.slots.drain(&self.mirror, fallen, jobs);
    }

    /// A capture needs pages before the mirror has its prints, so it marks them itself for some frames.
    fn hold_captures(&mut self, captures: impl Iterator<Item = Rect>) {
        for texels in captures {
            self.mirror.mark(texels);
            self.captures.push_back((self.frame, texels));
        }
        while let Some((_, texels)) = self.captures.pop_front_if(|(frame, _)| *frame + CAPTURE_FRAMES < self.frame) {
            self.mirror.unmark(texels);
        }
    }

    /// Loads the pages that have their first mark, and evicts those that have lost their last. While
    /// there is room, that spares choosing all the pages again.
    fn follow_marks(&mut self) {
        while let Some(key) = self.mirror.toggled.pop() {
            if !self.mirror.is_marked(key) {
                self.slots.evict(key);
                // A page that was left out can have the slot.
                if self.residency.is_crowded() {
                    self.residency.chosen_for = None;
                }
            } else if let Some(foci) = &self.residency.chosen_for
                && !self.slots.holds(key)
                && self.remoteness(key, foci) < 1.0
            {
                match self.slots.has_room() && !self.slots.is_busy() {
                    true => self.slots.load(key, &self.mirror),
                    false => self.residency.chosen_for = None,
                }
            }
        }
    }

    /// Within how many texels of a focus a level is wanted.
    fn range(&self, level: u32) -> f64 {
        let far_range = self.residency.far_range;
        if level == TOP_LEVEL { far_range } else { (FINE_RANGE * f64::from(1 << level)).min(far_range) }
    }

    /// A page's distance as a share of its level's range, from the nearest that a focus can come unnoticed.
    fn remoteness(&self, key: Key, foci: &Foci) -> f64 {
        let halo = f64::from(self.mirror.halos[key.level as usize] << key.level);
        (key.distance(foci) - MARGIN - halo).max(0.0) / self.range(key.level)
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
        let mut candidates = std::mem::take(&mut self.candidates);
        self.mirror.roots.iter().for_each(|&root| self.gather(root, foci, &mut candidates));
        self.residency.choose(foci, &mut candidates, self.slots.count());
        self.slots.keep_only(candidates.iter().filter_map(|candidate| candidate.slot));

        // The most urgent are loaded first, and what this frame has no time for is chosen again in the next.
        candidates.retain(|candidate| candidate.slot.is_none());
        candidates.sort_unstable_by(Candidate::order);
        for candidate in candidates.drain(..) {
            match self.slots.is_busy() {
                true => self.residency.chosen_for = None,
                false => self.slots.load(candidate.key, &self.mirror),
            }
        }
        self.candidates = candidates;
    }

    /// Redraws a few tiles for the snow that has fallen on them. A round walks down from the resident
    /// top pages, depth first, and is spread over as many frames as it needs.
    fn refill(&mut self, fallen: u64) {
        if self.refills.is_empty() && self.refilled_at != Some(fallen) {
            self.refilled_at = Some(fallen);
            self.refills.extend(self.slots.keys().filter(|key| key.level == TOP_LEVEL));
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
