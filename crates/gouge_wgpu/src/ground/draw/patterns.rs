//! The grain's texture, an artist's, and their sampler, for any drawer that samples them.

use std::sync::{Arc, Mutex, PoisonError};

use gouge::internal::Textures;

use super::{artwork, grain};
use crate::device::{create, require_limits};
use crate::error::Refusal;
use crate::ground::level::Level;

/// A clone shares what either has uploaded.
#[derive(Clone)]
pub(in crate::ground) struct Patterns {
    pub grain: wgpu::TextureView,
    pub artwork: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    /// What `artwork` holds.
    textures: Option<Arc<Textures>>,
    shelf: Arc<Mutex<Shelf>>,
}

#[derive(Default)]
struct Shelf {
    /// The grain of every soil.
    grain: Option<wgpu::TextureView>,
    artworks: Vec<(Arc<Textures>, wgpu::TextureView)>,
}

fn sampler(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

impl Patterns {
    /// For plain snow.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Patterns {
        let (grain, artwork) = (grain::texture(device, queue, false), artwork::texture(device, queue, None));
        Patterns { grain, artwork, sampler: sampler(device), textures: None, shelf: Arc::default() }
    }

    /// Makes what a level needs, and says whether anything was replaced.
    pub fn suit(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Result<bool, Refusal> {
        let lacks_grain = level.has_soils() && self.grain.texture().depth_or_array_layers() == 1;
        let has_new_textures = !level.has_textures(self.textures.as_ref());
        if !lacks_grain && !has_new_textures {
            return Ok(false);
        }
        let mut shelf = self.shelf.lock().unwrap_or_else(PoisonError::into_inner);
        if lacks_grain {
            let make = || create(device, "the soils' patterns", || grain::texture(device, queue, true));
            self.grain = shelf.grain.clone().map_or_else(make, Ok)?;
            shelf.grain = Some(self.grain.clone());
        }
        if has_new_textures {
            let textures = level.textures.as_deref();
            require_limits!(device, max_texture_dimension_2d: textures.map_or(1, artwork::side))?;
            let shelved =
                shelf.artworks.iter().find(|(other, _)| Some(&**other) == textures).map(|(_, view)| view.clone());
            let is_new = shelved.is_none();
            let make = || create(device, "the ground's textures", || artwork::texture(device, queue, textures));
            self.artwork = shelved.map_or_else(make, Ok)?;
            self.textures = level.textures.clone();
            shelf.artworks.retain(|(textures, _)| Arc::strong_count(textures) > 1);
            shelf
                .artworks
                .extend(level.textures.clone().filter(|_| is_new).map(|textures| (textures, self.artwork.clone())));
        }
        Ok(true)
    }
}
