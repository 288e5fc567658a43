//! The one storage buffer that shaders read beside the page table: the pages of every paged layer, and then the
//! level's maps of its outline and of its basins. They share it since an engine's materials have few bindings to spare.

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::DVec2;
use gouge::internal::Land;

use super::paged::PAGE_BYTES;
use crate::binding;
use crate::device::{create, require_storage};
use crate::error::Refusal;

/// `GougeMap` in `words.wgsl`. One that is absent is all zeros.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Map {
    size: [u32; 2],
    step: [f32; 2],
    anchor: [f32; 2],
    start: u32,
    spare: u32,
}

impl Map {
    /// For shaders that measure from this texel.
    pub fn anchored(self, texel: DVec2) -> Map {
        Map { anchor: (texel * DVec2::from(self.step.map(f64::from))).as_vec2().into(), ..self }
    }
}

pub(super) struct Words {
    pub buffer: wgpu::Buffer,
    /// How many pages it has room for.
    pub slots: usize,
    pub outline: Map,
    pub basins: Map,
}

impl Words {
    /// The basins take long to work out, so they are left out until the ground is wet.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        slots: usize,
        land: &Land,
        with_basins: bool,
    ) -> Result<Words, Refusal> {
        let mut size = slots as u64 * PAGE_BYTES;
        let mut lay = |found: Option<([u32; 2], [f64; 2], &[f32])>| {
            let (size_in_samples, step, samples) = found?;
            let start = (size / 4) as u32;
            size += size_of_val(samples) as u64;
            Some(Map { size: size_in_samples, step: step.map(|v| v as f32), start, ..Map::default() })
        };
        let outline = land.outline.as_ref().map(|outline| &outline.distances);
        let outline = outline.map(|field| (field.map.size(), field.step, field.map.samples()));
        let basins = with_basins.then(|| land.basins()).filter(|basins| !basins.brims.is_empty());
        let basins = basins.map(|basins| (basins.size, basins.step, &basins.brims[..]));
        let maps = [lay(outline), lay(basins)].map(Option::unwrap_or_default);

        require_storage(device, size)?;
        let buffer = create(device, "the pages of stains, moved soil and puddles", || {
            let buffer = binding::storage(device, "gouge words", size);
            for (map, found) in maps.iter().zip([outline, basins]) {
                found.inspect(|(.., samples)| {
                    queue.write_buffer(&buffer, 4 * u64::from(map.start), cast_slice(samples))
                });
            }
            buffer
        })?;
        Ok(Words { buffer, slots, outline: maps[0], basins: maps[1] })
    }

    /// The bytes of its pages.
    pub fn memory(&self) -> u64 {
        self.slots as u64 * PAGE_BYTES
    }
}
