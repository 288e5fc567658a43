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
/// The fewest slots, whatever the budget.
const MIN_SLOTS: u64 = 64;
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

impl Store {
    pub fn new(device: &wgpu::Device, budget: u64, soils: &SoilMix) -> Store {
        // Where walls slump, a slot keeps its depths both before and after.
        let (derivation, depth_bytes): (&[_], _) = match (soils.slumps(), soils.is_plain()) {
            (true, _) => (&["slump", "derive_slumped"], 2 * DEPTH_BYTES),
            (false, false) => (&["derive_rimmed"], DEPTH_BYTES),
            (false, true) => (&["derive_plain"], DEPTH_BYTES),
        };
        let widest = MAX_ACROSS.min((device.limits().max_texture_dimension_2d / SURFACE_SIDE).into());
        let afforded = budget / (depth_bytes + SURFACE_BYTES + TABLE_BYTES);
        let slots = afforded.max(MIN_SLOTS).min(widest * widest).min(binding::storage_limit(device) / depth_bytes);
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
