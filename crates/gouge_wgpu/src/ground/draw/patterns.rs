//! The grain's texture and its sampler, for any drawer that samples them.

use super::grain;
use crate::device::create;
use crate::error::Refusal;
use crate::ground::level::Level;

pub(in crate::ground) struct Patterns {
    pub texture: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

impl Patterns {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Patterns {
        let tiled = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        Patterns { texture: grain::texture(device, queue, level.has_soils()), sampler: device.create_sampler(&tiled) }
    }

    /// Plain snow has only its own pattern. The first level with other soils brings a new texture.
    pub fn suit(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, level: &Level) -> Result<(), Refusal> {
        if level.has_soils() && self.texture.texture().depth_or_array_layers() == 1 {
            self.texture = create(device, "the soils' patterns", || grain::texture(device, queue, true))?;
        }
        Ok(())
    }
}
