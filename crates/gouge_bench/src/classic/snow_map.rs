//! Classic snow: small captures are merged into one 2048x2048 map, and the whole map is blurred.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use gouge::SoftGround;
use gouge_harness::{Gpu, bind_from, buffer, compute, shader};
use gouge_wgpu::wgpu::{self, BindingResource, BufferUsages};

use super::{MAP_SIDE, TEXEL};
use crate::depth;
use crate::walkers::{Boots, WALKERS, WINDOW, Walker};

const WINDOW_TEXELS: u32 = 75;
/// The clip planes, in metres from the feet.
const BELOW: f32 = 0.5;
const SPAN: f32 = 1.25;

/// At 2 cm it holds only the 41 m about the level's middle.
pub struct SnowMap {
    corner: Vec2,
    captures: wgpu::TextureView,
    windows: wgpu::Buffer,
    blurred: wgpu::Buffer,
    stages: [(wgpu::ComputePipeline, wgpu::BindGroup, [u32; 3]); 2],
}

impl SnowMap {
    pub fn new(gpu: &Gpu, ground: &SoftGround) -> SnowMap {
        let (device, corner) = (&gpu.device, super::map_corner(ground));
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let map = 4 * MAP_SIDE * MAP_SIDE;
        let [pressed, tops, blurred, windows] =
            [map, map, map, 16 * WALKERS].map(|size| buffer(device, "classic snow", size as u64, usage));
        let top = |place: Vec2| ground.untouched_height(place.to_array()).unwrap_or(f32::MIN);
        gpu.queue.write_buffer(&tops, 0, bytemuck::cast_slice(&Vec::from_iter(super::map_places(ground).map(top))));

        let captures = depth::target(device, [WINDOW_TEXELS * WALKERS as u32, WINDOW_TEXELS]);
        let module = shader(device, "classic snow", &[include_str!("snow_map.wgsl")]);
        let stage = |name, first_binding: u32, resources: &[BindingResource], groups| {
            let pipeline = compute(device, &module, name, None);
            let group = bind_from(device, &pipeline.get_bind_group_layout(0), first_binding, resources);
            (pipeline, group, groups)
        };
        let [sharp, tops, places, soft] = [&pressed, &tops, &windows, &blurred].map(wgpu::Buffer::as_entire_binding);
        let (drawn, small, large) =
            (BindingResource::TextureView(&captures), WINDOW_TEXELS.div_ceil(8), MAP_SIDE as u32 / 16);
        let stages = [
            stage("merge", 0, &[sharp.clone(), tops, places, drawn], [small, small, WALKERS as u32]),
            stage("blur", 4, &[sharp, soft], [large, large, 1]),
        ];
        SnowMap { corner, captures, windows, blurred, stages }
    }

    /// Draws each walker from below into its window.
    pub fn capture(&self, gpu: &Gpu, boots: &Boots, walkers: &[Walker]) {
        gpu.submit(|encoder| {
            let mut pass = depth::pass(encoder, &self.captures, None);
            for (index, walker) in walkers.iter().enumerate() {
                let texel = ((walker.feet.xz() - WINDOW / 2.0 - self.corner) / TEXEL).round();
                let (middle, low) = (self.corner + texel * TEXEL + WINDOW / 2.0, walker.feet.y - BELOW);
                let window = [texel.x as u32, texel.y as u32, low.to_bits(), SPAN.to_bits()];
                gpu.queue.write_buffer(&self.windows, 16 * index as u64, bytemuck::cast_slice(&window));
                let upward = Mat4::from_cols(Vec4::X * 2.0 / WINDOW, Vec4::Z / SPAN, Vec4::Y * -2.0 / WINDOW, Vec4::W);
                let side = WINDOW_TEXELS as f32;
                pass.set_viewport(side * index as f32, 0.0, side, side, 0.0, 1.0);
                boots.draw(
                    gpu,
                    &mut pass,
                    index,
                    walker.boots.map(|at| at - Vec3::new(middle.x, low, middle.y)),
                    upward,
                );
            }
        });
    }

    /// Records the merge and the blur.
    pub fn update(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (pipeline, group, [x, y, z]) in &self.stages {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(*x, *y, *z);
        }
    }

    /// Reads the blurred map back, as a function from a place to its depth.
    pub fn depths(&self, gpu: &Gpu) -> impl Fn(Vec2) -> Option<f32> {
        let depths = gpu.read_buffer::<f32>(&self.blurred);
        move |place| {
            let texel = ((place - self.corner) / TEXEL).as_usizevec2();
            depths.get(texel.y * MAP_SIDE + texel.x).copied()
        }
    }
}
