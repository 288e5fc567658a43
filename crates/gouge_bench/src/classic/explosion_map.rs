//! The classic GPU copy: a frame's explosions are drawn into a level-sized map, and one full-level
//! pass clears the land under it.

use gouge::Image;
use gouge_harness::{Gpu, bind_from, buffer, flat_texture, fragment, shader, vertices_only};
use gouge_wgpu::wgpu::{self, BindingResource, BufferUsages, LoadOp, TextureFormat, TextureUsages};

use crate::level::Level;

/// Room for 64 blasts a frame.
const CENTRES_BYTES: u64 = 64 * 8;

pub struct ExplosionMap {
    pub land: wgpu::Texture,
    staging: wgpu::Buffer,
    centres: wgpu::Buffer,
    blasts: Pass,
    clear: Pass,
}

impl ExplosionMap {
    pub fn new(gpu: &Gpu, level: &Level, mask: &Image) -> ExplosionMap {
        let device = &gpu.device;
        let [land, indestructible, mask] = [&level.land, &level.indestructible, mask].map(|image| {
            let texture = texture(device, image.size(), TextureFormat::Rgba8Unorm);
            upload(gpu, &texture, image);
            texture
        });
        let map = texture(device, level.size(), TextureFormat::R8Unorm);
        let centres = buffer(device, "centres", CENTRES_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("staged centres"),
            size: CENTRES_BYTES,
            usage: BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC,
            mapped_at_creation: true,
        });
        let views = [&mask, &indestructible, &map].map(|texture| texture.create_view(&Default::default()));
        let [mask, hard, drawn] = views.each_ref().map(BindingResource::TextureView);
        let module = shader(device, "classic", &[include_str!("explosion_map.wgsl")]);
        let blasts = Pass::new(device, &module, "blast", &map, 0, &[mask, centres.as_entire_binding(), hard.clone()]);
        let clear = Pass::new(device, &module, "clear", &land, 2, &[hard, drawn]);
        ExplosionMap { land, staging, centres, blasts, clear }
    }

    pub fn restore(&self, gpu: &Gpu, level: &Level) {
        upload(gpu, &self.land, &level.land);
        gpu.queue.submit([]);
    }

    /// Records one frame's blasts. The frame before must have been waited for.
    pub fn carve(&self, encoder: &mut wgpu::CommandEncoder, centres: &[[i32; 2]]) {
        let bytes: &[u8] = bytemuck::cast_slice(centres);
        self.staging.get_mapped_range_mut(..bytes.len() as u64).copy_from_slice(bytes);
        self.staging.unmap();
        encoder.copy_buffer_to_buffer(&self.staging, 0, &self.centres, 0, bytes.len() as u64);
        encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Write, .., |_| {});
        self.blasts.draw(encoder, LoadOp::Clear(wgpu::Color::TRANSPARENT), centres.len() as u32);
        self.clear.draw(encoder, LoadOp::Load, 1);
    }
}

/// A render pass of quads.
struct Pass {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    target: wgpu::TextureView,
}

impl Pass {
    fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        name: &str,
        target: &wgpu::Texture,
        first_binding: u32,
        resources: &[BindingResource],
    ) -> Pass {
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            fragment: Some(fragment(module, Some(&format!("{name}_fragment")), &[Some(target.format().into())])),
            ..vertices_only(module, Some(&format!("{name}_vertex")), &[])
        });
        let group = bind_from(device, &pipeline.get_bind_group_layout(0), first_binding, resources);
        Pass { pipeline, group, target: target.create_view(&Default::default()) }
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder, load: LoadOp<wgpu::Color>, quads: u32) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..4, 0..quads);
    }
}

fn texture(device: &wgpu::Device, size: [u32; 2], format: TextureFormat) -> wgpu::Texture {
    let copied = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | copied;
    device.create_texture(&flat_texture("classic", size, format, usage))
}

fn upload(gpu: &Gpu, texture: &wgpu::Texture, image: &Image) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * texture.width()), ..Default::default() };
    gpu.queue.write_texture(texture.as_image_copy(), image.as_rgba(), layout, texture.size());
}
