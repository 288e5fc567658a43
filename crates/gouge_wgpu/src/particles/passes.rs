//! The particles' buffers and pipelines.

use bytemuck::{bytes_of, cast_slice};
use wgpu::ShaderStages;

use super::births::Births;
use super::frame::Frame;
use super::limits::LIMITS;
use crate::binding::{self, READ, UNIFORM, WRITE};
use crate::device::{create, require_compute, require_limits, require_storage, require_workgroups};
use crate::error::Refusal;
use crate::pixel::{PLANE_CONSTANTS, PLANE_WGSL};
use crate::shader::{Constant, Shader};
use crate::staging::Staging;

const SHARED: &str = include_str!("shared.wgsl");
pub(super) const STEP: Shader = Shader::finite(
    "gouge particle step",
    &[SHARED, PLANE_WGSL, include_str!("land.wgsl"), include_str!("births.wgsl"), include_str!("step.wgsl")],
)
.with(&[LIMITS, PLANE_CONSTANTS, &[Constant::U32("LANES", LANES), Constant::U32("GROUP", GROUP)]]);
const DRAW: Shader =
    Shader::new("gouge particles", &[SHARED, include_str!("../colour.wgsl"), include_str!("draw.wgsl")])
        .with(&[LIMITS]);
pub(crate) const SHADERS: [Shader; 2] = [STEP, DRAW];

/// The lanes of a workgroup, and the particles that it steps. With several to a lane, enough of them come
/// near land to keep its lanes busy. With 128 or 256 lanes, and 2 to 6 each, the time differs by a tenth at most.
const LANES: u32 = 128;
pub(super) const GROUP: u32 = 5 * LANES;
/// A particle's two parts. Each has its own buffer, so that more fit the limit on one binding.
pub(super) const MOTION_BYTES: u64 = 16;
const LOOK_BYTES: u64 = 8;
/// The first size of the buffers for births.
const BIRTH_BYTES: u64 = 1 << 16;

/// What any number of particle systems can share.
pub(crate) struct Shaders {
    step_layout: wgpu::BindGroupLayout,
    step: wgpu::ComputePipeline,
    pub draw_layout: wgpu::BindGroupLayout,
    pub draw: wgpu::ShaderModule,
}

impl Shaders {
    pub fn new(device: &wgpu::Device) -> Result<Shaders, Refusal> {
        require_compute(device, "particles")?;
        require_limits!(device,
            max_storage_buffers_per_shader_stage: 6,
            max_uniform_buffers_per_shader_stage: 1,
            max_uniform_buffer_binding_size: size_of::<Frame>(),
            max_compute_workgroups_per_dimension: 1,
            max_bind_groups: 1,
            max_bindings_per_bind_group: 7,
            max_inter_stage_shader_variables: 2,
        )?;
        // A workgroup keeps a word for each of its particles, and a count.
        require_workgroups(device, LANES, 4 * (GROUP + 1))?;
        require_storage(device, BIRTH_BYTES)?;
        create(device, STEP.label, || Shaders::compile(device))
    }

    fn compile(device: &wgpu::Device) -> Shaders {
        let bindings = [UNIFORM, WRITE, WRITE, READ, READ, READ, WRITE].map(|ty| (ShaderStages::COMPUTE, ty));
        let step_layout = binding::layout(device, "gouge particle step", &bindings);
        let draw_layout =
            binding::layout(device, "gouge particles", &[UNIFORM, READ, READ].map(|ty| (ShaderStages::VERTEX, ty)));
        let step = STEP.compile(device);
        let draw = DRAW.compile(device);
        Shaders { step: binding::compute(device, &step, "step", &[&step_layout]), step_layout, draw_layout, draw }
    }
}

pub(super) struct Passes {
    pub motions: wgpu::Buffer,
    pub looks: wgpu::Buffer,
    /// The frame, the runs of births and their colours.
    uploads: [wgpu::Buffer; 3],
    staging: Staging,
    step_layout: wgpu::BindGroupLayout,
    step: wgpu::ComputePipeline,
    /// The group for stepping, and the terrain's planes in it.
    bound: Option<(wgpu::BindGroup, wgpu::Buffer)>,
    draw_group: wgpu::BindGroup,
}

impl Passes {
    pub fn new(device: &wgpu::Device, shaders: &Shaders, capacity: u32) -> Passes {
        let [motions, looks] = [MOTION_BYTES, LOOK_BYTES]
            .map(|bytes| binding::storage(device, "gouge particles", bytes * u64::from(capacity)));
        let births = || binding::storage(device, "gouge births", BIRTH_BYTES);
        let uploads =
            [binding::uniforms(device, "gouge particle frame", size_of::<Frame>() as u64), births(), births()];
        Passes {
            step: shaders.step.clone(),
            draw_group: binding::bind(
                device,
                &shaders.draw_layout,
                [&uploads[0], &motions, &looks].map(|b| b.as_entire_binding()),
            ),
            motions,
            looks,
            uploads,
            staging: Staging::default(),
            step_layout: shaders.step_layout.clone(),
            bound: None,
        }
    }

    pub fn step(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        births: &Births,
        [planes, counters]: [&wgpu::Buffer; 2],
    ) -> Result<(), Refusal> {
        // One staging buffer feeds all three.
        let contents = [bytes_of(frame), cast_slice(&births.runs), cast_slice(&births.colours)];
        let (staged, mut at) = (self.staging.stage(device, encoder, &contents)?, 0);
        for (size, upload) in contents.map(|content| content.len() as u64).into_iter().zip(&mut self.uploads) {
            if size > upload.size() {
                *upload = binding::roomy_storage(device, "gouge births", size, size.next_power_of_two())?;
                self.bound = None;
            }
            if size > 0 {
                encoder.copy_buffer_to_buffer(&staged, at, upload, 0, size);
            }
            at += size;
        }

        self.bound.take_if(|(_, bound)| bound != planes);
        let (group, _) = match &mut self.bound {
            Some(bound) => bound,
            unbound => {
                let [frame, runs, colours] = &self.uploads;
                let buffers = [frame, &self.motions, &self.looks, planes, runs, colours, counters];
                let bind = || binding::bind(device, &self.step_layout, buffers.map(wgpu::Buffer::as_entire_binding));
                unbound.insert((create(device, STEP.label, bind)?, planes.clone()))
            }
        };

        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.step);
        pass.set_bind_group(0, &*group, &[]);
        pass.dispatch_workgroups(frame.count.div_ceil(GROUP), 1, 1);
        Ok(())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline, count: u32, view: u32) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.draw_group, &[]);
        pass.draw(0..6 * count, view..view + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;
    use crate::particles::births::Run;
    use crate::particles::frame::ViewUniform;
    use crate::particles::kind::KindUniform;

    #[test]
    fn the_frame_matches_the_shader() {
        let source = STEP.source();
        assert_layout!(&source, "Frame", Frame: level down first count newborn capacity skipped runs pushes clock steps
            step seed edges kinds views blasts);
        assert_layout!(&source, "Kind", KindUniform: speed_up drift lifetime size decay carry bounce friction fade glow
            collides spare);
        assert_layout!(&source, "View", ViewUniform: axes centre screen depth);
        assert_layout!(&source, "Run", Run: centre speed velocity pixel mask first kind colour radius);
    }
}
