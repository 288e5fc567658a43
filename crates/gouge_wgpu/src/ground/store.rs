//! The GPU memory that the pages of prints live in.

use gouge::internal::{SIDE, SoilMix};
use wgpu::{TextureFormat, TextureUsages};

use super::constants::SURFACE_SIDE;
use super::pages::Table;
use crate::binding;

/// A slot's depths are a word a texel, and its surface four half floats.
const DEPTH_BYTES: u64 = 4 * (SIDE * SIDE) as u64;
const SURFACE_BYTES: u64 = 8 * (SURFACE_SIDE * SURFACE_SIDE) as u64;
const ENTRY_BYTES: u64 = 8;
/// A slot has at most eight entries of the table.
const TABLE_BYTES: u64 = 8 * ENTRY_BYTES;
/// The most slots along the atlas's side: nine blocks of each must fit one dispatch.
const MAX_ACROSS: u64 = 85;

/// The pages' memory.
pub(super) struct Store {
    pub table: wgpu::Buffer,
    pub surfaces: wgpu::TextureView,
    pub depths: wgpu::Buffer,
    /// Slots across and down the atlas of surfaces.
    pub grid: [u32; 2],
    /// The entry points that derive its blocks, in order.
    pub derivation: &'static [&'static str],
}

/// Where walls slump, a slot keeps its depths both before and after.
fn depth_bytes(soils: &SoilMix) -> u64 {
    if soils.slumps() { 2 * DEPTH_BYTES } else { DEPTH_BYTES }
}

/// All that one page of prints takes.
pub(super) fn slot_bytes(soils: &SoilMix) -> u64 {
    depth_bytes(soils) + SURFACE_BYTES + TABLE_BYTES
}

impl Store {
    /// With no fewer than `least` slots, whatever the budget.
    pub fn new(device: &wgpu::Device, budget: u64, least: u64, soils: &SoilMix) -> Store {
        let derivation: &[_] = match (soils.slumps(), soils.is_plain()) {
            (true, _) => &["slump", "derive_slumped"],
            (false, false) => &["derive_rimmed"],
            (false, true) => &["derive_plain"],
        };
        let widest = MAX_ACROSS.min((device.limits().max_texture_dimension_2d / SURFACE_SIDE).into());
        let (afforded, depth_bytes) = (budget / slot_bytes(soils), depth_bytes(soils));
        let slots = afforded.max(least).min(widest * widest).min(binding::storage_limit(device) / depth_bytes);
        // The atlas is as square as can be, and has whole rows.
        let grid = [slots.isqrt(), (slots / slots.isqrt()).min(widest)];
        let (slots, grid) = (grid[0] * grid[1], grid.map(|count| count as u32));
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let size = grid.map(|count| count * SURFACE_SIDE);
        Store {
            table: binding::storage(device, "gouge page table", ENTRY_BYTES * Table::length(slots as usize) as u64),
            surfaces: binding::texture(device, "gouge surfaces", size, TextureFormat::Rgba16Float, usage),
            depths: binding::storage(device, "gouge depths", slots * depth_bytes),
            grid,
            derivation,
        }
    }

    pub fn slots(&self) -> usize {
        (self.grid[0] * self.grid[1]) as usize
    }

    pub fn memory(&self) -> u64 {
        self.slots() as u64 * SURFACE_BYTES + self.depths.size() + self.table.size()
    }
}
