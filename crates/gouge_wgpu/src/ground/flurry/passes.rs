//! The particles' buffers and pipelines.

use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};
use wgpu::ShaderStages;

use super::pools::{FADE, FLIGHT};
use crate::Target;
use crate::binding::{self, READ, UNIFORM, WRITE};
use crate::device::{create, require_limits};
use crate::error::Refusal;
use crate::ground::constants::MAX_LAMPS;
use crate::ground::surface;
use crate::shader::{Constant, Shader};

const LABEL: &str = "gouge ground particles";
const CONSTANTS: &[Constant] = &[
    Constant::U32("MAX_KICKS", MAX_KICKS as u32),
    Constant::U32("MAX_ROOFS", MAX_ROOFS as u32),
    Constant::U32("MAX_LAMPS", MAX_LAMPS as u32),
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
/// The most roofs that keep the weather off at once.
pub(super) const MAX_ROOFS: usize = 16;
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

/// `Roof` in `shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Roof {
    pub middle: [f32; 4],
    pub across: [f32; 2],
    pub along: [f32; 2],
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
    pub roof_count: u32,
    pub lamp_count: u32,
    pub spares: [u32; 2],
    pub roofs: [Roof; MAX_ROOFS],
    pub lamps: [[f32; 8]; MAX_LAMPS],
    pub kicks: [Kick; 0],
}

pub(super) struct Passes {
    pub frame: wgpu::Buffer,
    pub particles: wgpu::Buffer,
    step: (wgpu::ComputePipeline, wgpu::BindGroup),
    draw: (wgpu::RenderPipeline, wgpu::BindGroup),
}

/// Those that step and draw for one target, each with the layout of its own bindings.
type Pipelines = ((wgpu::ComputePipeline, wgpu::BindGroupLayout), (wgpu::RenderPipeline, wgpu::BindGroupLayout));

/// The pipelines that have been made for a ground and its siblings.
#[derive(Clone, Default)]
pub(in crate::ground) struct SharedPipelines(Arc<Mutex<Vec<(Target, Pipelines)>>>);

impl SharedPipelines {
    fn get(
        &self,
        device: &wgpu::Device,
        target: Target,
        surface: &wgpu::BindGroupLayout,
    ) -> Result<Pipelines, Refusal> {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pipelines)) = made.iter().find(|(made_for, _)| *made_for == target) {
            return Ok(pipelines.clone());
        }
        let layout = |stage, access| binding::layout(device, LABEL, &[(stage, UNIFORM), (stage, access)]);
        let step = create(device, LABEL, || {
            let layout = layout(ShaderStages::COMPUTE, WRITE);
            (binding::compute(device, &STEP.compile(device), "advance", &[surface, &layout]), layout)
        })?;
        let draw = target.create(device, || {
            let (module, layout, tone) =
                (DRAW.compile(device), layout(ShaderStages::VERTEX, READ), ("TONE", f64::from(!target.is_float())));
            let parts = (&module, &layout, wgpu::PrimitiveTopology::TriangleList);
            (target.blended(device, LABEL, parts, target.is_linear(), target.nearer(), &[tone]), layout)
        })?;
        made.push((target, (step.clone(), draw.clone())));
        Ok((step, draw))
    }
}

impl Passes {
    /// The device is one that draws ground, and so has the limits that are not checked here.
    pub fn new(
        device: &wgpu::Device,
        target: Target,
        (surface, pipelines): (&wgpu::BindGroupLayout, &SharedPipelines),
        capacity: u32,
    ) -> Result<Passes, Refusal> {
        let frame_bytes = size_of::<Frame>() + MAX_KICKS * size_of::<Kick>();
        require_limits!(device,
            max_uniform_buffer_binding_size: frame_bytes,
            max_compute_workgroups_per_dimension: capacity.div_ceil(LANES),
        )?;
        let (step, draw) = pipelines.get(device, target, surface)?;
        create(device, LABEL, || {
            let frame = binding::uniforms(device, LABEL, frame_bytes as u64);
            let particles = binding::storage(device, LABEL, u64::from(capacity) * size_of::<Particle>() as u64);
            let bind =
                |layout| binding::bind(device, layout, [&frame, &particles].map(|buffer| buffer.as_entire_binding()));
            Passes { step: (step.0, bind(&step.1)), draw: (draw.0, bind(&draw.1)), frame, particles }
        })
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
            first fog_density wanted wind roof_count lamp_count spares roofs lamps kicks);
    }
}
