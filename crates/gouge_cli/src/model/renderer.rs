//! Draws skinned meshes and the sky into the caller's passes. Every position is relative to an
//! origin that the caller picks. The setters write through the queue, so each holds for a whole submission.

use std::ops::Range;

use bytemuck::cast_slice;
use glam::{Mat4, Vec3};
use gouge_harness::{bind, buffer, texture};
use gouge_wgpu::wgpu::{self, BufferUsages as Usage, CompareFunction as Compare, util::DeviceExt};
use image::RgbaImage;

use super::material::{material, smooth_sampler};
use super::mesh::{Mesh, Posture, placed};
use super::pipelines::{DEPTH, layouts, pipelines};
use crate::sky::Sky;

pub const MAX_WINDOWS: usize = 256;
/// Bytes between view matrices, whose slots are the camera, the sun, then the windows.
const STRIDE: usize = 256;
const CAMERA: usize = 0;
const SUN: usize = 1;
const WINDOWS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub struct MeshId(usize);

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub mesh: MeshId,
    pub posture: &'a Posture,
    pub tint: Vec3,
    pub transform: Mat4,
}

/// The camera and the light. Colours are linear, and depth is reversed.
pub struct View<'a> {
    pub world_to_clip: Mat4,
    pub eye: Vec3,
    /// Towards the sun.
    pub sun: Vec3,
    pub sky: Sky,
    /// A position, and what white gives back a metre from there.
    pub lamp: Option<[Vec3; 2]>,
    /// The sun's depth map, and its matrix from world to clip space.
    pub shadow: Option<(&'a wgpu::TextureView, Mat4)>,
}

struct Uploaded {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    parts: Vec<(Range<u32>, wgpu::BindGroup)>,
    joints: usize,
}

pub struct MeshRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: [wgpu::BindGroupLayout; 3],
    lit: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    capture: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    views: wgpu::Buffer,
    lighting: wgpu::Buffer,
    joints: wgpu::Buffer,
    instances: wgpu::Buffer,
    pose_group: wgpu::BindGroup,
    light_group: Option<wgpu::BindGroup>,
    no_shadow: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    meshes: Vec<Uploaded>,
    /// Each instance's mesh, and its vertices if they were posed on the CPU.
    drawn: Vec<(MeshId, Option<wgpu::Buffer>)>,
}

fn pose_group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    views: &wgpu::Buffer,
    joints: &wgpu::Buffer,
) -> wgpu::BindGroup {
    let slot = wgpu::BufferBinding { buffer: views, offset: 0, size: wgpu::BufferSize::new(size_of::<Mat4>() as u64) };
    bind(device, layout, [wgpu::BindingResource::Buffer(slot), joints.as_entire_binding()])
}

impl MeshRenderer {
    /// `samples` is the colour pass's count. Shadow and capture passes have one.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, samples: u32) -> MeshRenderer {
        let layouts = layouts(device);
        let [lit, shadow, capture, sky] = pipelines(device, &layouts, samples);
        let written = |size: usize, usage| buffer(device, "mesh", size as u64, usage | Usage::COPY_DST);
        let (views, joints) = (written(STRIDE * (WINDOWS + MAX_WINDOWS), Usage::UNIFORM), written(64, Usage::STORAGE));
        MeshRenderer {
            device: device.clone(),
            queue: queue.clone(),
            pose_group: pose_group(device, &layouts[0], &views, &joints),
            light_group: None,
            lighting: written(4 * size_of::<Mat4>(), Usage::UNIFORM),
            instances: written(16, Usage::VERTEX),
            no_shadow: texture(device, "no shadow", [1, 1], DEPTH, wgpu::TextureUsages::TEXTURE_BINDING),
            shadow_sampler: device
                .create_sampler(&wgpu::SamplerDescriptor { compare: Some(Compare::GreaterEqual), ..smooth_sampler() }),
            meshes: Vec::new(),
            drawn: Vec::new(),
            layouts,
            lit,
            shadow,
            capture,
            sky,
            views,
            joints,
        }
    }

    pub fn add(&mut self, mesh: &Mesh) -> MeshId {
        let upload = |picture: &RgbaImage| material(&self.device, &self.queue, &self.layouts[2], picture);
        let white = upload(&RgbaImage::from_pixel(1, 1, [255; 4].into()));
        let materials: Vec<_> = mesh.textures.iter().map(upload).collect();
        let material = |texture: Option<usize>| texture.map_or(&white, |index| &materials[index]).clone();
        self.meshes.push(Uploaded {
            vertices: self.filled(cast_slice(&mesh.vertices), Usage::VERTEX),
            indices: self.filled(cast_slice(&mesh.indices), Usage::INDEX),
            parts: mesh.parts.iter().map(|part| (part.indices.clone(), material(part.texture))).collect(),
            joints: mesh.joint_count(),
        });
        MeshId(self.meshes.len() - 1)
    }

    fn filled(&self, contents: &[u8], usage: Usage) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some("mesh"), contents, usage })
    }

    /// Replaces the instances. Neighbours with the same mesh share a draw call.
    pub fn set_instances(&mut self, instances: &[Instance]) {
        let (mut joints, mut records) = (Vec::new(), Vec::new());
        self.drawn.clear();
        for instance in instances {
            let (palette, vertices) = match instance.posture {
                Posture::Joints(palette) => (&palette[..], None),
                Posture::Vertices(vertices) => (&[][..], Some(self.filled(cast_slice(vertices), Usage::VERTEX))),
            };
            self.drawn.push((instance.mesh, vertices));
            records.extend(instance.tint.to_array().map(f32::to_bits));
            records.push(joints.len() as u32);
            joints.extend(placed(palette, instance.transform).take(self.meshes[instance.mesh.0].joints));
        }
        for (target, bytes) in
            [(&mut self.joints, cast_slice::<_, u8>(&joints)), (&mut self.instances, cast_slice(&records))]
        {
            if target.size() < bytes.len() as u64 {
                *target = buffer(&self.device, "mesh", bytes.len().next_power_of_two() as u64, target.usage());
            }
            self.queue.write_buffer(target, 0, bytes);
        }
        self.pose_group = pose_group(&self.device, &self.layouts[0], &self.views, &self.joints);
    }

    /// Sets what `draw`, `draw_sky` and `draw_shadow` see.
    pub fn set_view(&mut self, view: &View) {
        let (map, sun_to_clip) = view.shadow.unwrap_or((&self.no_shadow, Mat4::IDENTITY));
        let vectors = Mat4::from_cols(
            view.eye.extend(view.shadow.is_some().into()),
            view.sun.normalize_or(Vec3::Y).extend(0.0),
            view.sky.sun.extend(0.0),
            view.sky.fog.extend(view.sky.fog_density),
        );
        // A figure's shaded side is also lit by the ground round it.
        let (zenith, shade) = (view.sky.zenith.extend(view.sky.cloud), view.sky.shade + 0.03 * view.sky.sun);
        let [lamp, lamp_colour] = view.lamp.unwrap_or_default().map(|vector| vector.extend(0.0));
        let sky = Mat4::from_cols(zenith, shade.extend(0.0), lamp, lamp_colour);
        let clip_to_world = view.world_to_clip.as_dmat4().inverse().as_mat4();
        self.queue.write_buffer(&self.lighting, 0, cast_slice(&[clip_to_world, sun_to_clip, vectors, sky]));
        self.write_views(CAMERA, &[view.world_to_clip, sun_to_clip]);
        let resources = [
            self.lighting.as_entire_binding(),
            wgpu::BindingResource::TextureView(map),
            wgpu::BindingResource::Sampler(&self.shadow_sampler),
        ];
        self.light_group = Some(bind(&self.device, &self.layouts[1], resources));
    }

    /// Sets each capture window's matrix from world to clip space, for at most [`MAX_WINDOWS`].
    pub fn set_windows(&self, windows: &[Mat4]) {
        assert!(windows.len() <= MAX_WINDOWS, "{} capture windows", windows.len());
        self.write_views(WINDOWS, windows);
    }

    fn write_views(&self, first: usize, matrices: &[Mat4]) {
        let slots: Vec<_> = matrices.iter().map(|&matrix| [matrix; STRIDE / size_of::<Mat4>()]).collect();
        self.queue.write_buffer(&self.views, (first * STRIDE) as u64, cast_slice(&slots));
    }

    /// Draws every instance, lit. With no view set, it draws nothing.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(light) = &self.light_group else { return };
        self.begin(pass, &self.lit, CAMERA);
        pass.set_bind_group(1, light, &[]);
        self.draw_instances(pass, 0..self.drawn.len(), true);
    }

    /// Fills what is still at the far plane. It is cheapest last.
    pub fn draw_sky(&self, pass: &mut wgpu::RenderPass) {
        let Some(light) = &self.light_group else { return };
        self.begin(pass, &self.sky, CAMERA);
        pass.set_bind_group(1, light, &[]);
        pass.draw(0..3, 0..1);
    }

    /// Draws every instance's reversed depth, from the sun.
    pub fn draw_shadow(&self, pass: &mut wgpu::RenderPass) {
        self.begin(pass, &self.shadow, SUN);
        self.draw_instances(pass, 0..self.drawn.len(), false);
    }

    /// Draws one instance's least depth through one window, into the viewport that the caller set.
    pub fn draw_capture(&self, pass: &mut wgpu::RenderPass, instance: usize, window: usize) {
        self.begin(pass, &self.capture, WINDOWS + window);
        self.draw_instances(pass, instance..instance + 1, false);
    }

    fn begin(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, slot: usize) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.pose_group, &[(slot * STRIDE) as u32]);
    }

    fn draw_instances(&self, pass: &mut wgpu::RenderPass, range: Range<usize>, textured: bool) {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        let mut first = range.start as u32;
        for run in self.drawn[range].chunk_by(PartialEq::eq) {
            let ((MeshId(index), posed), end) = (&run[0], first + run.len() as u32);
            let mesh = &self.meshes[*index];
            pass.set_vertex_buffer(0, posed.as_ref().unwrap_or(&mesh.vertices).slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            for (indices, material) in &mesh.parts {
                if textured {
                    pass.set_bind_group(2, material, &[]);
                }
                pass.draw_indexed(indices.clone(), 0, first..end);
            }
            first = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use gouge_harness::{Gpu, depth_pass};

    use super::*;
    use crate::model::shapes;

    #[test]
    fn the_last_window_captures_only_its_instance_at_its_least_depth() {
        let gpu = Gpu::open().unwrap();
        let mut renderer = MeshRenderer::new(&gpu.device, &gpu.queue, 1);
        let mesh = renderer.add(&shapes::cuboid(Vec3::new(0.5, 2.0, 0.125)));
        let posture = &Posture::Joints(vec![Mat4::from_translation(Vec3::X * 0.5)]);
        let at = |z| Instance { mesh, posture, tint: Vec3::ONE, transform: Mat4::from_translation(Vec3::Z * z) };
        renderer.set_instances(&[at(0.25), at(0.5)]);
        let mut windows = [Mat4::ZERO; MAX_WINDOWS];
        windows[MAX_WINDOWS - 1] = Mat4::IDENTITY;
        renderer.set_windows(&windows);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = texture(&gpu.device, "window", [2, 1], DEPTH, usage);
        gpu.submit(|encoder| renderer.draw_capture(&mut depth_pass(encoder, &target, 1.0, None), 1, MAX_WINDOWS - 1));
        assert_eq!(gpu.read_texture(target.texture()), cast_slice::<f32, u8>(&[1.0, 0.375]));
    }
}
