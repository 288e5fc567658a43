//! Depth targets, in which 1 is the farthest.

use gouge_harness::{depth_pass, texture};
use gouge_wgpu::wgpu::{self, CommandEncoder, RenderPass, TextureUsages as Usage, TextureView};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub fn target(device: &wgpu::Device, size: [u32; 2]) -> TextureView {
    texture(device, "depth", size, FORMAT, Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC)
}

/// Clears the depth, and the colour if there is one.
pub fn pass<'a>(encoder: &'a mut CommandEncoder, depth: &TextureView, colour: Option<&TextureView>) -> RenderPass<'a> {
    depth_pass(encoder, depth, 1.0, colour)
}
