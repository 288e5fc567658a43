//! The one place where a packet's layers go to the GPU.
//!
//! Prints are special: captures are merged into them on the GPU, and a surface is derived from them,
//! so they travel as jobs for the update's compute pass. Any other layer is only read there, and is a
//! [`Paged`] copy. Those share one buffer, whose room is set aside from the start, so that a layer's first tile
//! disturbs neither the prints nor any binding. A new one is a file like `stains`, a field here, and a line in `follow`.

use gouge::internal::{GroundParts, Packet};

use super::foci::Foci;
use super::jobs::{Jobs, WindowJob};
use super::moved::Moved;
use super::options::GroundOptions;
use super::paged::{AnyPaged, PAGE_BYTES, Paged};
use super::pages::Pages;
use super::stains::Stains;
use super::store::Store;
use super::water::Puddles;
use super::words::Words;
use crate::binding;
use crate::device::create;
use crate::error::Refusal;
use crate::staging::Staging;

/// The paged layers have one part in this many of the budget, but no more than a frame may upload, which is 16 MB.
const PAGED_PART: u64 = 6;
const MOST_PAGED: u64 = 1024;

pub(super) struct Layers {
    pub prints: Pages,
    /// The prints' memory, and the page table that every layer is listed in.
    pub store: Store,
    pub words: Words,
    /// Each from its first tile on.
    pub stains: Option<Paged<Stains>>,
    pub moved: Option<Paged<Moved>>,
    pub puddles: Option<Paged<Puddles>>,
    /// Whether the ground has been wet, so that `words` has its basins.
    was_wet: bool,
    /// How many texels out the layers are drawn.
    far_range: f64,
}

fn brings<T>(packet: &Packet<T>) -> bool {
    packet.tiles.iter().any(|(_, tile)| tile.is_some())
}

impl Layers {
    /// With no tiles yet, and `budget` bytes.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        (options, budget): (&GroundOptions, u64),
        parts: &GroundParts,
    ) -> Result<Layers, Refusal> {
        let least = options.least_slots();
        let paged = (budget / PAGED_PART / PAGE_BYTES)
            .clamp(least, MOST_PAGED)
            .min(binding::storage_limit(device) / PAGE_BYTES);
        let for_prints = budget.saturating_sub(paged * PAGE_BYTES);
        let store = create(device, "the pages of prints", || Store::new(device, for_prints, least, &parts.land.soils))?;
        // With more pages than the prints have, the table that all share could fill.
        let words = Words::new(device, queue, store.slots().min(paged as usize), &parts.land, false)?;
        let far_range = f64::from(options.trail_distance) / parts.land.texel;
        let prints = Pages::new(store.slots(), far_range, parts);
        Ok(Layers { prints, store, words, stains: None, moved: None, puddles: None, was_wet: false, far_range })
    }

    /// Takes a packet's tiles. The first of wet ground may bring a new buffer of `words`.
    pub fn follow(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        parts: &mut GroundParts,
    ) -> Result<(), Refusal> {
        let (fallen, far_range, before) = (parts.stamp.fallen, self.far_range, self.paged().count());
        if brings(&parts.layers.stains) || self.stains.is_some() {
            let stains = self.stains.get_or_insert_with(|| Paged::new(far_range, fallen));
            stains.follow(parts.layers.stains.tiles.drain(..), fallen);
        }
        if brings(&parts.layers.moved) || brings(&parts.layers.clumps) || self.moved.is_some() {
            self.moved.get_or_insert_with(|| Paged::new(far_range, fallen)).follow_both(&mut parts.layers, fallen);
        }
        if let Some((_, brims)) = parts.puddles.as_mut().filter(|(_, brims)| brings(brims) || self.puddles.is_some()) {
            let puddles = self.puddles.get_or_insert_with(|| Paged::new(far_range, fallen));
            if brims.span.is_whole() {
                puddles.empty();
            }
            puddles.follow(brims.tiles.drain(..), fallen);
        }

        let is_first_wet = parts.puddles.is_some() && !std::mem::replace(&mut self.was_wet, true);
        let has_new_words = is_first_wet && !parts.land.basins().brims.is_empty();
        if has_new_words {
            self.words = Words::new(device, queue, self.words.slots, &parts.land, true)?;
        }
        let count = self.paged().count();
        if count > before || has_new_words {
            let (each, table) = (self.words.slots / count.max(1), self.prints.table());
            for (index, layer) in paged_mut(&mut self.stains, &mut self.moved, &mut self.puddles).enumerate() {
                layer.move_to(index * each..(index + 1) * each, table);
            }
        }
        self.prints.follow(parts);
        Ok(())
    }

    fn paged(&self) -> impl Iterator<Item = &dyn AnyPaged> {
        let stains = self.stains.iter().map(|layer| layer as &dyn AnyPaged);
        stains.chain(self.moved.iter().map(|layer| layer as _)).chain(self.puddles.iter().map(|layer| layer as _))
    }

    /// Makes resident what the foci and this frame's captures need. Prints come last, because their
    /// jobs carry every layer's changes to the table.
    pub fn plan(&mut self, foci: &Foci, windows: &mut [WindowJob], fallen: u64, jobs: &mut Jobs) {
        for layer in paged_mut(&mut self.stains, &mut self.moved, &mut self.puddles) {
            layer.plan(foci, fallen, self.prints.table());
        }
        if let Some(moved) = &self.moved {
            // A capture far from every focus has no page to read, so each is sent the soil under it.
            for window in &mut *windows {
                let first_word = jobs.rises.len() as u32 / 2;
                if moved.list_rises(window.texels(), &mut jobs.rises) {
                    window.rises = first_word;
                }
            }
        }
        self.prints.plan(foci, windows.iter().map(WindowJob::texels), fallen, jobs);
    }

    /// Records the upload of the paged layers, and returns the bytes sent.
    pub fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        fallen: u64,
    ) -> Result<u64, Refusal> {
        let layers = paged_mut(&mut self.stains, &mut self.moved, &mut self.puddles);
        layers.map(|layer| layer.send(device, encoder, staging, &self.words.buffer, fallen)).sum()
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.prints.is_settled(fallen) && self.paged().all(|layer| layer.is_settled(fallen))
    }

    pub fn memory(&self) -> u64 {
        self.store.memory() + self.words.memory()
    }

    /// [`Paged::ranges`] of stains, of moved soil and of puddles.
    pub fn ranges(&self) -> [Option<[f32; 2]>; 3] {
        let (stains, moved) =
            (self.stains.as_ref().and_then(Paged::ranges), self.moved.as_ref().and_then(Paged::ranges));
        [stains, moved, self.puddles.as_ref().and_then(Paged::ranges)]
    }
}

fn paged_mut<'a>(
    stains: &'a mut Option<Paged<Stains>>,
    moved: &'a mut Option<Paged<Moved>>,
    puddles: &'a mut Option<Paged<Puddles>>,
) -> impl Iterator<Item = &'a mut dyn AnyPaged> {
    let stains = stains.iter_mut().map(|layer| layer as &mut dyn AnyPaged);
    stains.chain(moved.iter_mut().map(|layer| layer as _)).chain(puddles.iter_mut().map(|layer| layer as _))
}
