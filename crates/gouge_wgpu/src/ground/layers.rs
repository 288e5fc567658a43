//! The one place where a packet's layers go to the GPU.
//!
//! Prints are special: captures are merged into them on the GPU, and a surface is derived from them,
//! so they travel as jobs for the update's compute pass. Any other layer is only read there, and is a
//! [`Paged`] copy. Those share one buffer, since an engine's materials have few bindings to spare. A new one
//! is a file like `stains`, and a line in each method here.

use gouge::internal::{GroundParts, Packet};

use super::foci::Foci;
use super::jobs::{Jobs, WindowJob};
use super::moved::Moved;
use super::paged::{self, Paged};
use super::pages::Pages;
use super::stains::Stains;
use super::store::Store;
use crate::device::create;
use crate::error::Refusal;
use crate::staging::Staging;

pub(super) struct Layers {
    pub prints: Pages,
    /// The prints' memory, and the page table that every layer is listed in.
    pub store: Store,
    /// The pages of the other layers, once there are any.
    pub pages: Option<wgpu::Buffer>,
    /// Each from its first tile on.
    stains: Option<Paged<Stains>>,
    moved: Option<Paged<Moved>>,
    /// The bytes that the layers share, and how many texels out they are drawn.
    budget: u64,
    far_range: f64,
}

/// Whether a packet has a tile for a layer.
pub(super) fn brings<T>(packet: &Packet<T>) -> bool {
    packet.tiles.iter().any(|(_, tile)| tile.is_some())
}

impl Layers {
    /// With no tiles yet.
    pub fn new(device: &wgpu::Device, budget: u64, far_range: f64, parts: &GroundParts) -> Result<Layers, Refusal> {
        let store = create(device, "the pages of prints", || Store::new(device, budget, &parts.land.soils))?;
        let prints = Pages::new(store.slots(), far_range, parts);
        Ok(Layers { prints, store, pages: None, stains: None, moved: None, budget, far_range })
    }

    /// Takes a packet's tiles. A layer costs nothing until its first tile, which takes its share of
    /// the budget from the prints, and so brings a new `store`.
    pub fn follow(&mut self, device: &wgpu::Device, parts: &mut GroundParts) -> Result<(), Refusal> {
        let (fallen, before) = (parts.stamp.fallen, self.paged_count());
        if brings(&parts.layers.stains) {
            self.stains.get_or_insert_with(|| Paged::new(self.far_range, fallen));
        }
        if brings(&parts.layers.moved) {
            self.moved.get_or_insert_with(|| Paged::new(self.far_range, fallen));
        }
        if self.paged_count() > before {
            self.share_out(device, parts)?;
        }
        if let Some(stains) = &mut self.stains {
            stains.follow(parts.layers.stains.tiles.drain(..), fallen);
        }
        if let Some(moved) = &mut self.moved {
            moved.follow(parts.layers.moved.tiles.drain(..), fallen);
        }
        self.prints.follow(parts);
        Ok(())
    }

    fn paged_count(&self) -> usize {
        usize::from(self.stains.is_some()) + usize::from(self.moved.is_some())
    }

    /// Divides the budget afresh, and has every layer page itself in again.
    fn share_out(&mut self, device: &wgpu::Device, parts: &GroundParts) -> Result<(), Refusal> {
        let count = self.paged_count();
        let slots = paged::slots_for_each(device, self.budget, self.store.slots(), count);
        (self.store, self.pages) = create(device, "the pages of stains and moved soil", || {
            let pages = paged::buffer(device, count * slots);
            (Store::new(device, self.budget.saturating_sub(pages.size()), &parts.land.soils), Some(pages))
        })?;
        self.prints.move_to(self.store.slots());
        self.stains.iter_mut().for_each(|stains| stains.move_to(0..slots));
        self.moved.iter_mut().for_each(|moved| moved.move_to((count - 1) * slots..count * slots));
        Ok(())
    }

    /// Makes resident what the foci and this frame's captures need. Prints come last, because their
    /// jobs carry every layer's changes to the table.
    pub fn plan(&mut self, foci: &Foci, windows: &mut [WindowJob], fallen: u64, jobs: &mut Jobs) {
        if let Some(stains) = &mut self.stains {
            stains.plan(foci, fallen, self.prints.table());
        }
        if let Some(moved) = &mut self.moved {
            moved.plan(foci, fallen, self.prints.table());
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
        let Some(pages) = &self.pages else { return Ok(0) };
        let stains =
            self.stains.as_mut().map_or(Ok(0), |stains| stains.send(device, encoder, staging, pages, fallen))?;
        Ok(stains + self.moved.as_mut().map_or(Ok(0), |moved| moved.send(device, encoder, staging, pages, fallen))?)
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.prints.is_settled(fallen)
            && self.stains.as_ref().is_none_or(|stains| stains.is_settled(fallen))
            && self.moved.as_ref().is_none_or(|moved| moved.is_settled(fallen))
    }

    pub fn memory(&self) -> u64 {
        self.store.memory() + self.pages.as_ref().map_or(0, wgpu::Buffer::size)
    }

    /// As [`Paged::ranges`].
    pub fn stain_ranges(&self) -> Option<[f32; 2]> {
        self.stains.as_ref().and_then(Paged::ranges)
    }

    pub fn moved_ranges(&self) -> Option<[f32; 2]> {
        self.moved.as_ref().and_then(Paged::ranges)
    }
}
