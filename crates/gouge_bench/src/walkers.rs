//! Walkers in pairs, and the drawing of their boots into capture windows.

use std::f32::consts::{PI, TAU};

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use gouge::{Shape, SoftGround};
use gouge_harness::{Gpu, buffer, shader, vertices_only};
use gouge_wgpu::{CaptureWindow, wgpu};

/// The walkers in a rank.
pub const WALKERS: usize = 16;
/// The most that can be drawn.
const MAX_WALKERS: usize = 256;
/// The side of a capture window, in metres.
pub const WINDOW: f32 = 1.5;
/// Metres from one print of a boot to its next, and the frames that takes: 1.4 m/s at 60 Hz.
const STRIDE: f32 = 1.4;
const CYCLE: f32 = 60.0;
/// The corners of a boot's outline.
const CORNERS: usize = 16;

pub struct Walker {
    pub feet: Vec3,
    /// The middles of the soles.
    pub boots: [Vec3; 2],
    /// The one that is standing.
    pub planted: Vec3,
}

/// The walkers at a frame. They head along z from the level's middle, a metre from their partners.
pub fn crowd(ground: &SoftGround, count: usize, frame: u64) -> Result<Vec<Walker>> {
    let stand = |at: Vec2| {
        let bare = ground.bare_height(at.to_array()).context("a walker left the level")?;
        anyhow::Ok(Vec3::new(at.x, bare + 0.03, at.y))
    };
    let walker = |index: usize| {
        let (rank, index) = (index / WALKERS, index % WALKERS);
        let offset = Vec2::new((index / 2 * 4 + index % 2) as f32 - 14.5, 3.0 * rank as f32);
        let start = Vec2::from(ground.size()) / 2.0 + offset;
        let cycles = frame as f32 / CYCLE + index as f32 / WALKERS as f32;
        let boot = |side: f32| {
            // A boot stands for the first half of its cycle, and swings for the second.
            let own = cycles + side / 2.0;
            let swing = (2.0 * own.fract() - 1.0).max(0.0);
            let along = own.floor() + swing - side / 2.0 + 0.25;
            let sole = stand(start + Vec2::new(0.24 * side - 0.12, STRIDE * along))?;
            anyhow::Ok(sole + Vec3::Y * 0.25 * (PI * swing).sin())
        };
        let (feet, boots) = (stand(start + Vec2::Y * STRIDE * cycles)?, [boot(0.0)?, boot(1.0)?]);
        Ok(Walker { feet, boots, planted: boots[usize::from(cycles.fract() >= 0.5)] })
    };
    (0..count).map(walker).collect()
}

/// Presses every boot on the CPU, with a [`Boots::shape`].
pub fn tread(ground: &mut SoftGround, shape: &Shape, walkers: &[Walker]) -> Result<()> {
    let mut soles = walkers.iter().flat_map(|walker| walker.boots);
    Ok(soles.try_for_each(|sole| ground.press(shape, (sole + Vec3::Y * 0.15).to_array()))?)
}

/// Wherever a boot stood, the depth must be that of its sole below the untouched snow.
pub fn check_prints(ground: &SoftGround, soles: &[Vec3], depth: impl Fn(Vec2) -> Option<f32>) -> Result<()> {
    let mut deep = 0;
    for sole in soles {
        let top = ground.untouched_height(sole.xz().to_array()).context("a boot left the level")?;
        let (due, left) = ((top - sole.y).max(0.0), depth(sole.xz()).context("a boot left the map")?);
        ensure!((left - due).abs() < 0.01, "the boot at {sole} left a print {left} m deep, and not {due} m");
        deep += usize::from(left > 0.05);
    }
    ensure!(2 * deep > soles.len(), "most of the boots stood on bare ground");
    Ok(())
}

/// A sole of 12 by 30 cm, and its walls.
fn boot_mesh() -> Vec<Vec3> {
    let corner =
        |index: usize| (Vec2::from_angle(TAU * index as f32 / CORNERS as f32) * Vec2::new(0.06, 0.15)).extend(0.0);
    let wedge = |index: usize| {
        let ([a, b], up) = ([corner(index).xzy(), corner(index + 1).xzy()], Vec3::Y * 0.3);
        [Vec3::ZERO, a, b, a, b, b + up, a, b + up, a + up]
    };
    (0..CORNERS).flat_map(wedge).collect()
}

/// A game's side of a capture: a mesh and a depth-only pipeline.
pub struct Boots {
    pipeline: wgpu::RenderPipeline,
    mesh: wgpu::Buffer,
    matrices: wgpu::Buffer,
}

impl Boots {
    /// The box round the mesh.
    pub fn shape() -> Shape {
        Shape::cuboid([0.06, 0.15, 0.15])
    }

    pub fn new(gpu: &Gpu) -> Boots {
        let source = "@vertex fn boot(@location(0) at: vec3f, @location(1) x: vec4f, @location(2) y: vec4f,
            @location(3) z: vec4f, @location(4) w: vec4f) -> @builtin(position) vec4f {
                return mat4x4f(x, y, z, w) * vec4f(at, 1.0);
            }";
        let columns = wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
        let layout =
            |array_stride, step_mode, attributes| wgpu::VertexBufferLayout { array_stride, step_mode, attributes };
        let position = wgpu::vertex_attr_array![0 => Float32x3];
        let buffers =
            [layout(12, wgpu::VertexStepMode::Vertex, &position), layout(64, wgpu::VertexStepMode::Instance, &columns)];
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            depth_stencil: Some(CaptureWindow::depth_stencil()),
            ..vertices_only(&shader(&gpu.device, "boots", &[source]), None, &buffers)
        });
        let (vertices, usage) = (boot_mesh(), wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST);
        let [mesh, matrices] =
            [12 * vertices.len(), 128 * MAX_WALKERS].map(|size| buffer(&gpu.device, "boots", size as u64, usage));
        gpu.queue.write_buffer(&mesh, 0, bytemuck::cast_slice(&vertices));
        Boots { pipeline, mesh, matrices }
    }

    /// Draws the boots of the walker at `index` through a matrix.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, index: usize, boots: [Vec3; 2], matrix: Mat4) {
        let matrices = boots.map(|boot| matrix * Mat4::from_translation(boot));
        gpu.queue.write_buffer(&self.matrices, 128 * index as u64, bytemuck::cast_slice(&matrices));
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.mesh.slice(..));
        pass.set_vertex_buffer(1, self.matrices.slice(128 * index as u64..));
        pass.draw(0..9 * CORNERS as u32, 0..2);
    }
}
