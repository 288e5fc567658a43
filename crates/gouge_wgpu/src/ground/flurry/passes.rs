//! The particles' buffers and pipelines.

use bytemuck::{Pod, Zeroable};
use wgpu::ShaderStages;

use super::pools::{FADE, FLIGHT};
use crate::Target;
use crate::binding::{self, READ, UNIFORM, WRITE};
use crate::device::{create, require_limits};
use crate::error::Refusal;
use crate::ground::surface;
use crate::shader::{Constant, Shader};

const CONSTANTS: &[Constant] = &[
    Constant::U32("MAX_KICKS", MAX_KICKS as u32),
    Constant::U32("LANES", LANES),
    Constant::F32("FADE", FADE),
    Constant::F32("FLIGHT", FLIGHT),
];
const SHARED: &str = concat!(include_str!("../../colour.wgsl"), include_str!("shared.wgsl"));
pub(in crate::ground) const STEP: Shader =
    Shader::new("gouge flurry step", &[surface::SOURCE, SHARED, include_str!("step.wgsl")])
        .with(&[crate::ground::constants::SURFACE, CONSTANTS])
        .declaring(surface::declarations);
pub(in crate::ground) const DRAW: Shader =
    Shader::new("gouge flurry", &[SHARED, include_str!("draw.wgsl")]).with(&[CONSTANTS]);

/// The most kicks in a frame.
pub(super) const MAX_KICKS: usize = 128;
/// The particles that one workgroup steps.
const LANES: u32 = 64;

/// `Particle` in `shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Particle {
    pub position: [f32; 3],
    pub life: f32,
    pub velocity: [f32; 3],
    pub look: u32,
}

/// `Kick` in `shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Kick {
    pub position: [f32; 3],
    pub end: u32,
    pub velocity: [f32; 3],
    pub radius: f32,
}

/// `Frame` in `shared.wgsl`. The frame's kicks follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub to_clip: [f32; 16],
    pub eye: [f32; 3],
    pub seconds: f32,
    pub home: [f32; 3],
    pub seed: u32,
    pub shift: [f32; 3],
    pub kick_count: u32,
    pub light: [f32; 3],
    pub head: u32,
    pub used: [u32; 3],
    pub kick_slots: u32,
    pub first: [u32; 3],
    pub fog_density: f32,
    pub wanted: [u32; 2],
    pub wind: [f32; 2],
    pub kicks: [Kick; 0],
}

pub(super) struct Passes {
    pub frame: wgpu::Buffer,
    pub particles: wgpu::Buffer,
    step: (wgpu::ComputePipeline, wgpu::BindGroup),
    draw: (wgpu::RenderPipeline, wgpu::BindGroup),
}

impl Passes {
    /// The device is one that draws ground, and so has the limits that are not checked here.
    pub fn new(
        device: &wgpu::Device,
        target: Target,
        surface: &wgpu::BindGroupLayout,
        capacity: u32,
    ) -> Result<Passes, Refusal> {
        let (label, frame_bytes) = ("gouge ground particles", size_of::<Frame>() + MAX_KICKS * size_of::<Kick>());
        require_limits!(device,
            max_uniform_buffer_binding_size: frame_bytes,
            max_compute_workgroups_per_dimension: capacity.div_ceil(LANES),
        )?;
        let (frame, particles, step, (draw_layout, draw_group)) = create(device, label, || {
            let frame = binding::uniforms(device, label, frame_bytes as u64);
            let particles = binding::storage(device, label, u64::from(capacity) * size_of::<Particle>() as u64);
            let [(step_layout, step_group), draw_bindings] =
                [(ShaderStages::COMPUTE, WRITE), (ShaderStages::VERTEX, READ)].map(|(stage, access)| {
                    let layout = binding::layout(device, label, &[(stage, UNIFORM), (stage, access)]);
                    let group = binding::bind(device, &layout, [&frame, &particles].map(|b| b.as_entire_binding()));
                    (layout, group)
                });
            let step = binding::compute(device, &STEP.compile(device), "advance", &[surface, &step_layout]);
            (frame, particles, (step, step_group), draw_bindings)
        })?;
        let draw = target.create(device, || {
            let (module, tone) = (DRAW.compile(device), ("TONE", f64::from(!target.is_float())));
            let parts = (&module, &draw_layout, wgpu::PrimitiveTopology::TriangleList);
            target.blended(device, label, parts, target.is_linear(), target.nearer(), &[tone])
        })?;
        Ok(Passes { frame, particles, step, draw: (draw, draw_group) })
    }

    pub fn step(&self, encoder: &mut wgpu::CommandEncoder, surface: &wgpu::BindGroup, count: u32) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.step.0);
        pass.set_bind_group(0, surface, &[]);
        pass.set_bind_group(1, &self.step.1, &[]);
        pass.dispatch_workgroups(count.div_ceil(LANES), 1, 1);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, count: u32) {
        pass.set_pipeline(&self.draw.0);
        pass.set_bind_group(0, &self.draw.1, &[]);
        pass.draw(0..6 * count, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_structs_match_the_shader() {
        let source = &STEP.source();
        assert_layout!(source, "Particle", Particle: position life velocity look);
        assert_layout!(source, "Kick", Kick: position end velocity radius);
        assert_layout!(source, "Frame", Frame: to_clip eye seconds home seed shift kick_count light head used kick_slots
            first fog_density wanted wind kicks);
    }
}
