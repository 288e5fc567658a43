//! A layer that the GPU only reads: a sparse pyramid like that of the prints, listed in their table.
//!
//! Its pages are made whole on the CPU, and copied into the slots of one storage buffer.

mod pyramid;

use std::ops::Range;

use pyramid::Pyramid;
pub(super) use pyramid::{AREA, Layer, Texel};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::TOP_LEVEL;
use super::foci::Foci;
use super::pages::{Candidate, Key, Residency, TOP_WEIGHT, Table};
use crate::error::Refusal;
use crate::staging::Staging;

pub(super) const PAGE_BYTES: u64 = size_of::<[Texel; AREA]>() as u64;
/// Level 0 is wanted within this many texels of a focus, and each level above twice as far out.
const FINE_RANGE: f64 = 768.0;
/// How far a focus may move, in texels, before residency is worked out again.
const MARGIN: f64 = 32.0;
/// Tiles faded in a frame for snowfall.
const FADES: usize = 6;

pub(super) struct Paged<L: Layer> {
    pyramid: Pyramid<L>,
    slots: FxHashMap<Key, usize>,
    free: Vec<usize>,
    /// Pages to send again, if they are resident.
    stale: FxHashSet<Key>,
    residency: Residency,
    /// Tiles still to fade, and the total of snowfall when that round began.
    fading: Vec<[u32; 2]>,
    faded_at: Option<u64>,
}

/// What is done alike to every paged layer.
pub(super) trait AnyPaged {
    /// Starts again in these slots.
    fn move_to(&mut self, slots: Range<usize>, table: &mut Table);

    fn is_settled(&self, fallen: u64) -> bool;

    /// Makes resident what the foci need, and fades a few tiles.
    fn plan(&mut self, foci: &Foci, fallen: u64, table: &mut Table);

    /// Records the upload of the resident pages that are out of date, and returns the bytes sent.
    fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        pages: &wgpu::Buffer,
        fallen: u64,
    ) -> Result<u64, Refusal>;
}

impl<L: Layer> Paged<L> {
    /// With no slots yet.
    pub fn new(far_range: f64, fallen: u64) -> Self {
        Paged {
            pyramid: Pyramid::new(),
            slots: FxHashMap::default(),
            free: Vec::new(),
            stale: FxHashSet::default(),
            residency: Residency::new(FINE_RANGE, far_range),
            fading: Vec::new(),
            faded_at: Some(fallen),
        }
    }

    /// A tile as the last packet left it.
    pub fn tile(&self, coord: [u32; 2]) -> Option<&L::Tile> {
        self.pyramid.tile(coord)
    }

    /// How many texels out the finest and the top level can be relied on, if any page is resident.
    pub fn ranges(&self) -> Option<[f32; 2]> {
        (!self.slots.is_empty()).then(|| self.residency.ranges())
    }

    /// Takes a packet's tiles.
    pub fn follow(&mut self, tiles: impl Iterator<Item = ([u32; 2], Option<L::Tile>)>, fallen: u64) {
        for (coord, tile) in tiles {
            if self.pyramid.replace(coord, tile, fallen) {
                self.residency.chosen_for = None;
            }
            // The clock may go back to where the last round began, and this tile be left ahead of it.
            self.faded_at.take_if(|at| *at != fallen);
            self.stale.extend(Key::over(coord));
        }
    }

    /// Drops every tile.
    pub fn empty(&mut self) {
        self.follow(Vec::from_iter(self.pyramid.coords()).into_iter().map(|coord| (coord, None)), 0);
    }

    /// A page's key in the table.
    fn listed(key: Key) -> Key {
        Key { level: L::FIRST_LEVEL + key.level, ..key }
    }

    /// A page as a candidate, if it is in range.
    fn candidate(&self, key: Key, foci: &Foci) -> Option<Candidate> {
        let (far_range, texel) = (self.residency.far_range, f64::from(1 << key.level));
        // Filtering reads a little way into the next page.
        let distance = (key.distance(foci) - MARGIN - 2.0 * texel).max(0.0);
        let range = if key.level == TOP_LEVEL { far_range / TOP_WEIGHT } else { FINE_RANGE * texel };
        (distance < range.min(far_range)).then_some(Candidate { priority: distance / range, key, slot: None })
    }

    /// Works out residency from the start: the most urgent pages that fit.
    fn choose(&mut self, foci: &Foci, table: &mut Table) {
        // Breadth first, so the search is over when it reaches a page of level 0.
        let mut candidates: Vec<_> = self.pyramid.roots.iter().filter_map(|&key| self.candidate(key, foci)).collect();
        let mut next = 0;
        while let Some(parent) = candidates.get(next).map(|found| found.key).filter(|key| key.level > 0) {
            let children = parent.children().filter(|&key| self.pyramid.has(key));
            candidates.extend(children.filter_map(|key| self.candidate(key, foci)));
            next += 1;
        }
        self.residency.choose(foci, &mut candidates, self.slots.len() + self.free.len());
        let wanted: FxHashSet<Key> = candidates.iter().map(|candidate| candidate.key).collect();

        for (key, slot) in self.slots.extract_if(|key, _| !wanted.contains(key)) {
            table.remove(Self::listed(key));
            self.free.push(slot);
        }
        for key in wanted {
            if !self.slots.contains_key(&key)
                && let Some(slot) = self.free.pop()
            {
                table.insert(Self::listed(key), slot);
                self.slots.insert(key, slot);
                self.stale.insert(key);
            }
        }
    }
}

impl<L: Layer> AnyPaged for Paged<L> {
    fn move_to(&mut self, slots: Range<usize>, table: &mut Table) {
        self.slots.drain().for_each(|(key, _)| table.remove(Self::listed(key)));
        self.free = slots.rev().collect();
        self.residency.chosen_for = None;
    }

    fn is_settled(&self, fallen: u64) -> bool {
        !L::FADES || (self.fading.is_empty() && self.faded_at == Some(fallen))
    }

    fn plan(&mut self, foci: &Foci, fallen: u64, table: &mut Table) {
        self.residency.follow(foci, MARGIN);
        if self.residency.chosen_for.is_none() {
            self.choose(foci, table);
        }
        if L::FADES && self.fading.is_empty() && self.faded_at != Some(fallen) {
            self.faded_at = Some(fallen);
            self.fading.extend(self.pyramid.coords());
            // Neighbours then fade together, and share the pages that are sent.
            self.fading.sort_unstable();
        }
        for coord in self.fading.drain(self.fading.len().saturating_sub(FADES)..) {
            self.faded_at.take_if(|at| *at != fallen);
            if self.pyramid.fade(coord, fallen) {
                self.stale.extend(Key::over(coord));
            }
        }
    }

    fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        pages: &wgpu::Buffer,
        fallen: u64,
    ) -> Result<u64, Refusal> {
        let mut stale: Vec<_> = self.stale.drain().filter_map(|key| Some((*self.slots.get(&key)?, key))).collect();
        if stale.is_empty() {
            return Ok(0);
        }
        stale.sort_unstable_by_key(|(slot, _)| *slot);
        let mut texels = vec![[[0; 4]; AREA]; stale.len()];
        stale.iter().zip(&mut texels).for_each(|(&(_, key), page)| self.pyramid.fill(key, fallen, page));
        let (staged, mut sent) = (staging.stage(device, encoder, &[texels.as_flattened().as_flattened()])?, 0);
        // One copy for each run of neighbouring slots, since wgpu puts a barrier between any two.
        for run in stale.chunk_by(|(slot, _), (next, _)| slot + 1 == *next) {
            let size = run.len() as u64 * PAGE_BYTES;
            encoder.copy_buffer_to_buffer(&staged, sent, pages, run[0].0 as u64 * PAGE_BYTES, size);
            sent += size;
        }
        Ok(sent)
    }
}
