//! A mesh's picture on the GPU, with its mipmaps and its sampler.

use gouge_harness::{bind, flat_texture};
use gouge_wgpu::wgpu::util::DeviceExt;
use gouge_wgpu::wgpu::{self, TextureUsages};
use image::{RgbaImage, imageops};

use super::pipelines::COLOUR;

pub fn smooth_sampler() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}

pub fn material(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
    picture: &RgbaImage,
) -> wgpu::BindGroup {
    let limit = device.limits().max_texture_dimension_2d;
    let size = (picture.width().min(limit), picture.height().min(limit));
    let levels = size.0.max(size.1).ilog2() + 1;
    let (mut level, mut bytes) = (picture.clone(), Vec::new());
    for shift in 0..levels {
        level = imageops::thumbnail(&level, (size.0 >> shift).max(1), (size.1 >> shift).max(1));
        bytes.extend_from_slice(&level);
    }
    let flat = flat_texture("mesh", size.into(), COLOUR, TextureUsages::TEXTURE_BINDING);
    let descriptor = wgpu::TextureDescriptor { mip_level_count: levels, ..flat };
    let uploaded = device.create_texture_with_data(queue, &descriptor, Default::default(), &bytes);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..smooth_sampler()
    });
    let view = uploaded.create_view(&Default::default());
    bind(device, layout, [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)])
}
