//! Where the GPU keeps a terrain's words: in a storage buffer, or in a texture on a device that has none, as on WebGL2.
//!
//! The texture is as wide as a page, so a page is a square in it and goes up in one copy. Its words run row by row,
//! and then layer by layer. `textures.wgsl` reads it.

use gouge::internal::SIDE;

use crate::binding;
use crate::device::{create, has_storage};
use crate::error::Refusal;
use crate::shader::Constant;

const ROW_WORDS: u32 = SIDE as u32;
/// The rows of a layer. Every WebGL2 device has textures this tall, with 256 layers.
pub(super) const LAYER_ROWS: u32 = 2048;
pub(super) const LAYER_WORDS: u32 = ROW_WORDS * LAYER_ROWS;
/// On OpenGL, wgpu takes a texture with one layer to be no array.
pub(super) const LEAST_LAYERS: u32 = 2;

pub(super) const TEXTURE_CONSTANTS: &[Constant] =
    &[Constant::U32("ROW_WORDS", ROW_WORDS), Constant::U32("LAYER_ROWS", LAYER_ROWS)];
pub(super) const TEXTURE_BINDING: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};

#[derive(Clone, PartialEq)]
pub(super) enum Store {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

impl Store {
    /// The most bytes that one can hold on this device.
    pub fn limit(device: &wgpu::Device) -> u64 {
        if has_storage(device) {
            return binding::storage_limit(device);
        }
        4 * u64::from(LAYER_WORDS) * u64::from(device.limits().max_texture_array_layers)
    }

    /// Zeros: at least `needed` bytes of them, and as many as `wanted` if the device allows.
    pub fn new(device: &wgpu::Device, label: &'static str, needed: u64, wanted: u64) -> Result<Store, Refusal> {
        if has_storage(device) {
            return binding::roomy_storage(device, label, needed, wanted).map(Store::Buffer);
        }
        let limit = Store::limit(device);
        if needed > limit {
            return Err(Refusal::TooLarge { what: "bytes in one texture", found: needed, limit });
        }
        let rows = wanted.min(limit).div_ceil(4 * u64::from(ROW_WORDS)) as u32;
        let usage =
            wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
        let mut descriptor =
            binding::flat_texture(label, [ROW_WORDS, rows.min(LAYER_ROWS)], wgpu::TextureFormat::R32Uint, usage);
        descriptor.size.depth_or_array_layers = rows.div_ceil(LAYER_ROWS).max(LEAST_LAYERS);
        create(device, label, || Store::Texture(device.create_texture(&descriptor).create_view(&Default::default())))
    }

    /// The bytes that it has room for.
    pub fn size(&self) -> u64 {
        match self {
            Store::Buffer(buffer) => buffer.size(),
            Store::Texture(view) => {
                let wgpu::Extent3d { width, height, depth_or_array_layers } = view.texture().size();
                // A short texture has its second layer only for OpenGL's sake.
                let layers = if height < LAYER_ROWS { 1 } else { depth_or_array_layers };
                4 * u64::from(width * height) * u64::from(layers)
            }
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Store::Buffer(buffer) => buffer.as_entire_binding(),
            Store::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    /// Its buffer, for `what` cannot read a texture.
    pub fn buffer(&self, what: &'static str) -> Result<&wgpu::Buffer, Refusal> {
        match self {
            Store::Buffer(buffer) => Ok(buffer),
            Store::Texture(_) => Err(Refusal::NeedsCompute { what }),
        }
    }

    /// Records a copy of all of it to the start of a larger one on the same device.
    pub fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, larger: &Store) {
        match (self, larger) {
            (Store::Buffer(from), Store::Buffer(to)) => encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size()),
            (Store::Texture(from), Store::Texture(to)) => {
                let (from, to) = (from.texture(), to.texture());
                encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
            }
            _ => unreachable!("a device has stores of one kind"),
        }
    }

    /// Records a copy of `rows` rows of `width` words, from the word `source` of `staged` to the word `place`. On both
    /// sides the rows are a page's width apart. In a texture, none may run past the end of its row or its layer.
    pub fn write(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        (staged, source): (&wgpu::Buffer, u32),
        place: u32,
        [width, rows]: [u32; 2],
    ) {
        let bytes = |words: u32| 4 * u64::from(words);
        match self {
            // Whole rows lie end to end, and go as one.
            Store::Buffer(buffer) if width == ROW_WORDS => {
                encoder.copy_buffer_to_buffer(staged, bytes(source), buffer, bytes(place), bytes(width * rows));
            }
            Store::Buffer(buffer) => {
                for down in (0..rows).map(|row| row * ROW_WORDS) {
                    encoder.copy_buffer_to_buffer(
                        staged,
                        bytes(source + down),
                        buffer,
                        bytes(place + down),
                        bytes(width),
                    );
                }
            }
            Store::Texture(view) => {
                let layout = wgpu::TexelCopyBufferLayout {
                    offset: bytes(source),
                    bytes_per_row: Some(4 * ROW_WORDS),
                    rows_per_image: None,
                };
                let origin =
                    wgpu::Origin3d { x: place % ROW_WORDS, y: place / ROW_WORDS % LAYER_ROWS, z: place / LAYER_WORDS };
                encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer: staged, layout },
                    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                    wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
                );
            }
        }
    }
}
