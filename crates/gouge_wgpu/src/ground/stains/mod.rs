//! The GPU's stains: a sparse pyramid like that of the prints, whose pages share their table.

mod pyramid;

use glam::UVec2;
use gouge::internal::{SIDE, SharedStainTile};
use pyramid::{AREA, Pyramid, pages_over};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::STAIN_LEVELS;
use super::foci::Foci;
use super::pages::{Key, Pages, TOP_LEVEL, TOP_WEIGHT};
use crate::binding;
use crate::error::Refusal;
use crate::staging::Staging;

const PAGE_BYTES: u64 = 4 * AREA as u64;
/// Level 0 is wanted within this many texels of a focus, and each level above twice as far out.
const FINE_RANGE: f64 = 768.0;
/// How far a focus may move, in texels, before residency is worked out again.
const MARGIN: f64 = 32.0;
/// Tiles faded in a frame for snowfall.
const FADES: usize = 6;

pub(super) struct Stains {
    pub texels: wgpu::Buffer,
    pyramid: Pyramid,
    slots: FxHashMap<Key, usize>,
    free: Vec<usize>,
    stale: FxHashSet<Key>,
    far_range: f64,
    /// The foci that residency was last worked out for, or `None` if it must be again.
    planned_for: Option<Foci>,
    /// The priority from which pages did not fit, or 1 if all did.
    cut: f64,
    /// Tiles still to fade, and the total of snowfall when that round began.
    fading: Vec<[u32; 2]>,
    faded_at: Option<u64>,
}

impl Stains {
    /// Takes an eighth of `budget`, but no more than a frame may upload: 16 MB. It has no more slots
    /// than the prints, or the table that they share could fill.
    pub fn new(device: &wgpu::Device, budget: u64, print_slots: usize, far_range: f64, fallen: u64) -> Stains {
        let most = (binding::storage_limit(device) / PAGE_BYTES).min(print_slots as u64);
        let slots = (budget / 8 / PAGE_BYTES).clamp(32, 1024).min(most);
        Stains {
            texels: binding::storage(device, "gouge stains", slots * PAGE_BYTES),
            pyramid: Pyramid::default(),
            slots: FxHashMap::default(),
            free: (0..slots as usize).rev().collect(),
            stale: FxHashSet::default(),
            far_range,
            planned_for: None,
            cut: 1.0,
            fading: Vec::new(),
            faded_at: Some(fallen),
        }
    }

    /// How many texels out the finest and the top level can be relied on, if there is any stain.
    pub fn ranges(&self) -> Option<[f32; 2]> {
        let ranges = [FINE_RANGE * self.cut, self.far_range * (self.cut / TOP_WEIGHT).min(1.0)];
        (!self.slots.is_empty()).then(|| ranges.map(|range| range.max(1.0) as f32))
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.fading.is_empty() && self.faded_at == Some(fallen)
    }

    pub fn replace(&mut self, coord: [u32; 2], tile: Option<SharedStainTile>, fallen: u64) {
        if self.pyramid.replace(coord, tile, fallen) {
            self.planned_for = None;
        }
        // The clock may go back to where the last round began, and this tile be left ahead of it.
        self.faded_at.take_if(|at| *at != fallen);
        self.stale.extend(pages_over(coord));
    }

    /// Makes resident what the foci need, and fades a few tiles.
    pub fn plan(&mut self, foci: &Foci, fallen: u64, pages: &mut Pages) {
        if self.planned_for.as_ref().is_none_or(|planned| !planned.is_near(foci, MARGIN)) {
            self.choose(foci, pages);
        }
        if self.fading.is_empty() && self.faded_at != Some(fallen) {
            self.faded_at = Some(fallen);
            self.fading.extend(self.pyramid.coords());
            // Neighbours then fade together, and share the pages that are sent.
            self.fading.sort_unstable();
        }
        for coord in self.fading.drain(self.fading.len().saturating_sub(FADES)..) {
            self.faded_at.take_if(|at| *at != fallen);
            if self.pyramid.fade(coord, fallen) {
                self.stale.extend(pages_over(coord));
            }
        }
    }

    /// A page's distance as a share of its level's range, if it is in range. The top level goes last.
    fn priority(&self, key: Key, foci: &Foci) -> Option<(f64, Key)> {
        let (side, texel) = (f64::from((SIDE as u32) << key.level), f64::from(1 << key.level));
        let distance = (foci.distance(UVec2::from(key.page).as_dvec2() * side, side) - MARGIN - 2.0 * texel).max(0.0);
        let range = if key.level == TOP_LEVEL { self.far_range / TOP_WEIGHT } else { FINE_RANGE * texel };
        (distance < range.min(self.far_range)).then_some((distance / range, key))
    }

    fn choose(&mut self, foci: &Foci, pages: &mut Pages) {
        let mut wanted: Vec<_> = self.pyramid.roots.iter().filter_map(|&key| self.priority(key, foci)).collect();
        let mut next = 0;
        while let Some(&(_, key)) = wanted.get(next).filter(|(_, key)| key.level > 0) {
            wanted
                .extend(key.children().filter(|&key| self.pyramid.has(key)).filter_map(|key| self.priority(key, foci)));
            next += 1;
        }
        wanted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((b.1.level, b.1.page).cmp(&(a.1.level, a.1.page))));
        let room = self.slots.len() + self.free.len();
        self.cut = wanted.get(room).map_or(1.0, |(priority, _)| *priority);
        let wanted: FxHashSet<Key> = wanted.iter().take(room).map(|(_, key)| *key).collect();

        let listed = |key: Key| Key { level: STAIN_LEVELS + key.level, ..key };
        for (key, slot) in self.slots.extract_if(|key, _| !wanted.contains(key)) {
            pages.list(listed(key), None);
            self.free.push(slot);
        }
        for key in wanted {
            if !self.slots.contains_key(&key)
                && let Some(slot) = self.free.pop()
            {
                pages.list(listed(key), Some(slot));
                self.slots.insert(key, slot);
                self.stale.insert(key);
            }
        }
        self.planned_for = Some(foci.clone());
    }

    /// Records the upload of the resident pages that are out of date, and returns the bytes sent.
    pub fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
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
        for run in stale.chunk_by(|a, b| a.0 + 1 == b.0) {
            let size = run.len() as u64 * PAGE_BYTES;
            encoder.copy_buffer_to_buffer(&staged, sent, &self.texels, run[0].0 as u64 * PAGE_BYTES, size);
            sent += size;
        }
        Ok(sent)
    }
}
