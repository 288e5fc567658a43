//! The bindings through which a user's own shader reads the land.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable, bytes_of};
use wgpu::ShaderStages;

use super::level::Level;
use super::planes::{PLANE_CONSTANTS, PLANE_WGSL};
use crate::binding::{self, READ, UNIFORM};
use crate::device::create;
use crate::error::Refusal;
use crate::shader::Shader;
use crate::staging::Staging;

const LABEL: &str = "gouge pixel lookup";
pub(super) const LOOKUP: Shader =
    Shader::new(LABEL, &[PLANE_WGSL, include_str!("lookup.wgsl")]).with(&[PLANE_CONSTANTS]);

/// `GougeExtent` in `lookup.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Extent {
    size: [u32; 2],
    tiles: [u32; 2],
}

/// The layout and the group are made when first asked for. They are visible to every stage, which some
/// devices refuse that can draw the terrain well enough.
pub(super) struct Lookup {
    uniform: wgpu::Buffer,
    sent: Extent,
    layout: OnceLock<Result<wgpu::BindGroupLayout, Refusal>>,
    group: OnceLock<Result<wgpu::BindGroup, Refusal>>,
}

impl Lookup {
    pub fn new(device: &wgpu::Device) -> Lookup {
        let uniform = binding::uniforms(device, LABEL, size_of::<Extent>() as u64);
        Lookup { uniform, sent: Extent::default(), layout: OnceLock::new(), group: OnceLock::new() }
    }

    /// Records the upload of the level's size, if it has changed.
    pub fn follow(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        level: &Level,
    ) -> Result<(), Refusal> {
        let extent = Extent { size: level.land.size, tiles: level.land.pages(0) };
        if extent != self.sent {
            staging.write(device, encoder, &self.uniform, &[bytes_of(&extent)])?;
            self.sent = extent;
        }
        Ok(())
    }

    /// Call it when the planes move to another buffer.
    pub fn unbind(&mut self) {
        self.group.take();
    }

    pub fn layout(&self, device: &wgpu::Device) -> Result<&wgpu::BindGroupLayout, Refusal> {
        let bindings = [UNIFORM, READ].map(|ty| (ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE, ty));
        let made = self.layout.get_or_init(|| create(device, LABEL, || binding::layout(device, LABEL, &bindings)));
        made.as_ref().map_err(Refusal::clone)
    }

    pub fn group(&self, device: &wgpu::Device, level: &Level) -> Result<&wgpu::BindGroup, Refusal> {
        let layout = self.layout(device)?;
        let resources = [&self.uniform, &level.planes.buffer].map(wgpu::Buffer::as_entire_binding);
        let made = self.group.get_or_init(|| create(device, LABEL, || binding::bind(device, layout, resources)));
        made.as_ref().map_err(Refusal::clone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_extent_matches_the_shader() {
        assert_layout!(&LOOKUP.source(), "GougeExtent", Extent: size tiles);
    }
}
