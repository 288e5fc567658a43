//! The ground's textures as storage textures, for a device with no sampled texture to spare.
//!
//! WebGPU promises 16 sampled textures to a stage, which an engine's lights, prepasses and standard
//! material can fill by themselves. It promises 4 storage textures, which they leave alone.

use std::sync::Arc;

use bytemuck::cast_slice;
use gouge::internal::{Land, Textures};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use crate::binding;
use crate::device::create;
use crate::error::Refusal;
use crate::ground::draw::{artwork, grain};
use crate::ground::fields;
use crate::ground::level::Level;

/// Words along a row of the maps, and the most rows in a layer, as `gouge_word` takes them.
const MAPS_SIDE: usize = 2048;
/// Entries along a row of the table, as `gouge_entry` takes them. No table has fewer.
const TABLE_WIDTH: u32 = 256;
const TABLE_ROW_BYTES: u32 = 8 * TABLE_WIDTH;

pub(super) struct Unsampled {
    /// The page table is copied here, since storage buffers are scarce too.
    pub table: wgpu::TextureView,
    pub maps: wgpu::TextureView,
    /// What each was made for.
    table_buffer: wgpu::Buffer,
    land: Arc<Land>,
    textures: Option<Arc<Textures>>,
}

impl Unsampled {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Result<Unsampled, Refusal> {
        let (table_buffer, land) = (level.layers.store.table.clone(), level.land.clone());
        Ok(Unsampled {
            table: table(device, &table_buffer)?,
            maps: maps(device, queue, level)?,
            table_buffer,
            land,
            textures: level.textures.clone(),
        })
    }

    /// Makes again whatever the level has replaced.
    pub fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Result<(), Refusal> {
        if !self.land.is_copy_of(&level.land) || !level.has_textures(self.textures.as_ref()) {
            (self.maps, self.land, self.textures) =
                (maps(device, queue, level)?, level.land.clone(), level.textures.clone());
        }
        if self.table_buffer != level.layers.store.table {
            (self.table, self.table_buffer) =
                (table(device, &level.layers.store.table)?, level.layers.store.table.clone());
        }
        Ok(())
    }

    pub fn copy_table(&self, encoder: &mut wgpu::CommandEncoder) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(TABLE_ROW_BYTES), ..Default::default() };
        let (source, target) = (wgpu::TexelCopyBufferInfo { buffer: &self.table_buffer, layout }, self.table.texture());
        encoder.copy_buffer_to_texture(source, target.as_image_copy(), target.size());
    }
}

fn table(device: &wgpu::Device, buffer: &wgpu::Buffer) -> Result<wgpu::TextureView, Refusal> {
    let size = [TABLE_WIDTH, buffer.size() as u32 / TABLE_ROW_BYTES];
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST;
    create(device, "the copy of the page table", || {
        binding::texture(device, "gouge page table", size, TextureFormat::Rg32Uint, usage)
    })
}

/// One run of words: each map's start and size, then the grain, then the maps.
fn words(level: &Level) -> Vec<u32> {
    let Land { bare, layer, soils, .. } = &*level.land;
    let slopes = fields::slopes(&level.land, level.fields.slopes_size);
    let (side, artworks) =
        level.textures.as_deref().map(|all| (artwork::side(all), artwork::texels(all))).unwrap_or_default();
    let maps: [([u32; 2], &[u8]); 5] = [
        (bare.map.size(), cast_slice(bare.map.samples())),
        (layer.map.size(), cast_slice(layer.map.samples())),
        (level.fields.slopes_size, cast_slice(&slopes)),
        (soils.size, cast_slice(&soils.shares)),
        ([side; 2], artworks.as_flattened()),
    ];
    let mut words = vec![0; 2 * maps.len()];
    words.extend(grain::texels(level.has_soils()).iter().copied().map(bytemuck::cast::<_, u32>));
    for (index, ([width, height], bytes)) in maps.into_iter().enumerate() {
        (words[2 * index], words[2 * index + 1]) = (words.len() as u32, width | height << 16);
        words.extend(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes));
    }
    words
}

fn maps(device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Result<wgpu::TextureView, Refusal> {
    let mut words = words(level);
    let rows = words.len().div_ceil(MAPS_SIDE);
    let (height, layers) = (rows.min(MAPS_SIDE), rows.div_ceil(MAPS_SIDE));
    words.resize(MAPS_SIDE * height * layers, 0);
    let size = [MAPS_SIDE as u32, height as u32];
    let mut descriptor =
        binding::flat_texture("gouge maps", size, TextureFormat::R32Uint, TextureUsages::STORAGE_BINDING);
    descriptor.size.depth_or_array_layers = layers as u32;
    let dimension = Some(TextureViewDimension::D2Array);
    create(device, "the copy of the heightmaps", || {
        device
            .create_texture_with_data(queue, &descriptor, Default::default(), cast_slice(&words))
            .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    })
}
