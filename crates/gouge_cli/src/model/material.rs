//! A mesh's picture on the GPU, with its mipmaps and its sampler.

use gouge_wgpu::wgpu::util::DeviceExt;
use gouge_wgpu::wgpu::{self, TextureFormat};
use image::{RgbaImage, imageops};

use super::pipelines::{COLOUR, bind};

pub fn texture(
    format: TextureFormat,
    (width, height): (u32, u32),
    mip_level_count: u32,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("mesh"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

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
    let uploaded = device.create_texture_with_data(queue, &texture(COLOUR, size, levels), Default::default(), &bytes);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..smooth_sampler()
    });
    let view = uploaded.create_view(&Default::default());
    bind(device, layout, [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)])
}
