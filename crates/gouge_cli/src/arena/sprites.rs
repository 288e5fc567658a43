//! Draws capsules over the terrain, in order, with one instanced call.

use glam::Vec2;
use gouge::Camera;
use gouge_harness::{fragment, vertices_only};
use gouge_wgpu::wgpu;
use wgpu::util::DeviceExt;

#[derive(Clone, Copy)]
pub enum Finish {
    Flat,
    /// Lit as if round.
    Ball,
    /// Adds light, fading outwards.
    Glow,
    /// Fades inwards.
    Ring,
}

/// A capsule, in terrain pixels.
#[derive(Clone, Copy)]
pub struct Sprite {
    ends: [Vec2; 2],
    radius: f32,
    colour: [u8; 3],
    alpha: f32,
    finish: Finish,
}

impl Sprite {
    pub fn line(from: Vec2, to: Vec2, radius: f32, colour: [u8; 3]) -> Sprite {
        Sprite { ends: [from, to], radius, colour, alpha: 1.0, finish: Finish::Flat }
    }

    pub fn disc(at: Vec2, radius: f32, colour: [u8; 3]) -> Sprite {
        Sprite::line(at, at, radius, colour)
    }

    pub fn finish(self, finish: Finish) -> Sprite {
        Sprite { finish, ..self }
    }

    pub fn alpha(self, alpha: f32) -> Sprite {
        Sprite { alpha, ..self }
    }

    /// What to draw under it to give it a dark edge.
    pub fn outline(self) -> Sprite {
        Sprite { radius: self.radius + 0.9, colour: [24, 16, 22], finish: Finish::Flat, ..self }
    }

    fn instance(&self, camera: &Camera) -> [[f32; 4]; 3] {
        let [[x0, y0], [x1, y1]] = self.ends.map(|end| camera.to_screen(end));
        let ([width, height], [r, g, b]) = (camera.size(), self.colour.map(|channel| f32::from(channel) / 255.0));
        let style =
            [(self.radius * camera.zoom()).max(0.01), f32::from(self.finish as u8), width as f32, height as f32];
        [[x0, y0, x1, y1], style, [r, g, b, self.alpha]]
    }
}

pub struct SpriteRenderer {
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
}

impl SpriteRenderer {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> SpriteRenderer {
        let module = &device.create_shader_module(wgpu::include_wgsl!("sprites.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<[[f32; 4]; 3]>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            fragment: Some(fragment(module, None, &[Some(wgpu::ColorTargetState { blend, ..format.into() })])),
            ..vertices_only(module, None, &[instances])
        });
        SpriteRenderer { device: device.clone(), pipeline }
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, sprites: &[Sprite], camera: &Camera) {
        if sprites.is_empty() {
            return;
        }
        let instances: Vec<_> = sprites.iter().map(|sprite| sprite.instance(camera)).collect();
        let buffer = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("sprites"),
            contents: bytemuck::cast_slice(&instances),
            usage: wgpu::BufferUsages::VERTEX,
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..instances.len() as u32);
    }
}
