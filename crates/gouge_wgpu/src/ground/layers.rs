//! The one place where a packet's layers go to the GPU.
//!
//! Prints are special: captures are merged into them on the GPU, and a surface is derived from them,
//! so they travel as jobs for the update's compute pass. Any other layer is only read there, and is a
//! [`Paged`] copy. A new one is a file like `stains`, a line in each method here, and a row in `bindings`.

use gouge::internal::GroundParts;

use super::foci::Foci;
use super::jobs::{Jobs, WindowJob};
use super::paged::Paged;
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
    /// From the first stain on.
    pub stains: Option<Paged<Stains>>,
    /// The bytes that the layers share, and how many texels out they are drawn.
    budget: u64,
    far_range: f64,
}

impl Layers {
    /// With no tiles yet.
    pub fn new(device: &wgpu::Device, budget: u64, far_range: f64, parts: &GroundParts) -> Result<Layers, Refusal> {
        let store = create(device, "the pages of prints", || Store::new(device, budget, &parts.land.soils))?;
        Ok(Layers { prints: Pages::new(store.slots(), far_range, parts), store, stains: None, budget, far_range })
    }

    /// Takes a packet's tiles. A layer costs nothing until its first tile, which takes its share of
    /// the budget from the prints, and so brings a new `store`.
    pub fn follow(&mut self, device: &wgpu::Device, parts: &mut GroundParts) -> Result<(), Refusal> {
        let fallen = parts.stamp.fallen;
        if self.stains.is_none() && parts.layers.stains.tiles.iter().any(|(_, tile)| tile.is_some()) {
            (self.store, self.stains) = create(device, "the pages of stains", || {
                let stains = Paged::new(device, self.budget, self.store.slots(), self.far_range, fallen);
                (Store::new(device, self.budget.saturating_sub(stains.texels.size()), &parts.land.soils), Some(stains))
            })?;
            self.prints.move_to(self.store.slots());
        }
        if let Some(stains) = &mut self.stains {
            stains.follow(parts.layers.stains.tiles.drain(..), fallen);
        }
        self.prints.follow(parts);
        Ok(())
    }

    /// Makes resident what the foci and this frame's captures need. Prints come last, because their
    /// jobs carry every layer's changes to the table.
    pub fn plan(&mut self, foci: &Foci, windows: &[WindowJob], fallen: u64, jobs: &mut Jobs) {
        if let Some(stains) = &mut self.stains {
            stains.plan(foci, fallen, self.prints.table());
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
        self.stains.as_mut().map_or(Ok(0), |stains| stains.send(device, encoder, staging, fallen))
    }

    pub fn is_settled(&self, fallen: u64) -> bool {
        self.prints.is_settled(fallen) && self.stains.as_ref().is_none_or(|stains| stains.is_settled(fallen))
    }

    pub fn memory(&self) -> u64 {
        self.store.memory() + self.stains.as_ref().map_or(0, |stains| stains.texels.size())
    }

    /// As [`Paged::ranges`].
    pub fn stain_ranges(&self) -> Option<[f32; 2]> {
        self.stains.as_ref().and_then(Paged::ranges)
    }
}
