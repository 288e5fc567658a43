//! Drawing every body's meshes into its window, in one depth-only pass. Limbs above the ground are left out.

use std::sync::{Arc, Weak};

use crate::ground::level::Level;
use bytemuck::cast_slice;
use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles};
use gouge::Point;
use gouge::internal::or_heading;
use rustc_hash::FxHashMap;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::mesh::{Body, Errand, Part, PrintMesh, Printers};
use super::vertex::Vertex;
use crate::device::{require_limits, require_storage};
use crate::ground::state::GroundState;
use crate::{Capture, CaptureWindow, Error, binding};

/// Metres of room round a body, so that rounding clips none of it.
const MARGIN: f64 = 0.02;
/// A body that has come farther over a ground in one frame has jumped there, and one that has come less has no heading.
const TRAVELS: [f64; 2] = [1e-4, 4.0];

pub(super) struct Printer {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    joints: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    matrices: Vec<[f32; 16]>,
    /// This frame's vertices of the meshes that are morphed, end to end, and the GPU's copy.
    morphed: Vec<Vertex>,
    morphed_buffer: Option<wgpu::Buffer>,
    /// Vertices and indices by the mesh's address, which the `Weak` keeps from being reused.
    meshes: FxHashMap<usize, (Weak<PrintMesh>, [wgpu::Buffer; 2])>,
}

/// The window for the part of a body that can touch the ground, if any can, and the height of its top.
fn window(
    Level { land, heap, last_placement, .. }: &Level,
    Body { bounds, errand, .. }: &Body,
) -> Option<(Capture, f32)> {
    let Errand { load, maker, travel, is_rigid } = *errand;
    // The body's box, along the level's axes.
    let [from, to] = bounds.map(|corner| corner.as_dvec3());
    let (middle, [x, y, z]) = (from.midpoint(to), ((to - from) / 2.0).to_array());
    let half = [[x, 0.0, 0.0], [0.0, y, z]].map(|side| DVec3::from(land.placement.unturn(side)).abs());
    let (centre, half) = (DVec3::from(land.to_level(middle.into())), half[0] + half[1] + MARGIN);

    // Where it was has gone with the ground, if that has moved.
    let was = |travel: [f32; 3]| {
        last_placement.carry(Point::precise(middle - Vec3::from(travel).as_dvec3()).into(), land.placement)
    };
    let travel = travel.map(|travel| middle - DVec3::from(was(travel).position().to_array()));
    let travel = travel.filter(|travel| (TRAVELS[0]..TRAVELS[1]).contains(&travel.length()));
    let sweep = travel.filter(|_| is_rigid).unwrap_or_default();

    // What is now beyond the level's edge, or above the ground, may not have been.
    let (low, high, swept) = (centre - half, centre + half, sweep.length());
    let (min, max) = (low.xz().max(DVec2::splat(-swept)), high.xz().min(DVec2::from(land.size) + swept));
    if !min.cmplt(max).all() {
        return None;
    }
    let [bare, top] = land.height_range(((min - swept) / land.texel).into(), ((max + swept) / land.texel).into());
    let (floor, ceiling, middle) = (low.y, high.y.min(top + heap + MARGIN + sweep.y.max(0.0)), (min + max) / 2.0);
    let centre = DVec3::from(land.to_world([middle.x, floor, middle.y]));
    let mut capture = Capture::new(Point::precise(centre), (max - min).as_vec2()).planes(0.0, (ceiling - floor) as f32);
    capture.is_along_level = true;
    let capture = load.into_iter().fold(capture.swept_from(Point::precise(centre - sweep)), Capture::load);
    let capture =
        maker.map_or(capture, |maker| capture.by(or_heading(maker, travel.unwrap_or_default().xz().as_vec2())));
    (ceiling - floor > MARGIN && high.y > bare - land.reach).then_some((capture, (land.origin[1] + ceiling) as f32))
}

fn pipeline(device: &wgpu::Device) -> (wgpu::RenderPipeline, wgpu::BindGroupLayout) {
    let layout = binding::layout(device, "gouge printer", &[(wgpu::ShaderStages::VERTEX, binding::READ)]);
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("gouge printer"),
        layout: Some(&binding::pipeline_layout(device, &[&layout])),
        vertex: wgpu::VertexState {
            module: &binding::shader(device, "gouge printer", &[include_str!("printer.wgsl")]),
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint16x4, 2 => Float32x4],
            }],
        },
        primitive: Default::default(),
        depth_stencil: Some(CaptureWindow::depth_stencil()),
        multisample: Default::default(),
        fragment: None,
        multiview_mask: None,
        cache: None,
    });
    (pipeline, layout)
}

impl Printer {
    pub fn new(device: &wgpu::Device, sibling: Option<&Printer>) -> Printer {
        let (pipeline, layout) =
            sibling.map_or_else(|| pipeline(device), |other| (other.pipeline.clone(), other.layout.clone()));
        Printer {
            pipeline,
            layout,
            joints: None,
            matrices: Vec::new(),
            morphed: Vec::new(),
            morphed_buffer: None,
            meshes: FxHashMap::default(),
        }
    }

    fn send_morphed(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        state: &GroundState,
    ) -> Result<(), Error> {
        if self.morphed.is_empty() {
            return Ok(());
        }
        let size = (size_of_val(&self.morphed[..]) as u64).next_power_of_two();
        require_limits!(device, max_buffer_size: size)?;
        self.morphed_buffer.take_if(|buffer| buffer.size() < size);
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        let buffer = self.morphed_buffer.get_or_insert_with(|| binding::buffer(device, "gouge morphed", size, usage));
        state.staging.write(device, encoder, buffer, &[cast_slice(&self.morphed)])?;
        Ok(())
    }

    /// A body whose window is refused is left out, and the last such error is returned.
    pub fn print(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        state: &mut GroundState,
        printers: &Printers,
    ) -> Result<(), Error> {
        self.meshes.retain(|_, (mesh, _)| mesh.strong_count() > 0);
        self.matrices.clear();
        self.morphed.clear();
        let (mut draws, mut result) = (Vec::with_capacity(printers.parts.len()), Ok(()));
        for body in &printers.bodies {
            let Some((capture, ceiling)) = window(&state.level, body) else { continue };
            match state.capture(&capture) {
                Ok(window) => {
                    let to_clip = Mat4::from_cols_array_2d(&window.matrix());
                    for Part { mesh, joints, weights } in &printers.parts[body.parts.clone()] {
                        let (lows, weights) = (&printers.lows[joints.clone()], &printers.weights[weights.clone()]);
                        let morphed_at = mesh.is_morphed_under(ceiling, lows, weights).then(|| {
                            let offset = size_of_val(&self.morphed[..]) as u64;
                            mesh.morph_into(weights, &mut self.morphed);
                            offset
                        });
                        let first_joint = self.matrices.len() as u32;
                        draws.extend(
                            mesh.runs_under(ceiling, lows).map(|run| (window, mesh, run, first_joint, morphed_at)),
                        );
                        let joints = &printers.joints[joints.clone()];
                        self.matrices.extend(joints.iter().map(|&joint| (to_clip * joint).to_cols_array()));
                    }
                }
                Err(error) => result = Err(error),
            }
        }
        if draws.is_empty() {
            return result;
        }
        self.send_morphed(device, encoder, state)?;
        let size = size_of_val(&self.matrices[..]) as u64;
        require_storage(device, size.next_power_of_two())?;
        self.joints.take_if(|(buffer, _)| buffer.size() < size);
        let (joints, group) = self.joints.get_or_insert_with(|| {
            let buffer = binding::storage(device, "gouge printer joints", size.next_power_of_two());
            let group = binding::bind(device, &self.layout, [buffer.as_entire_binding()]);
            (buffer, group)
        });
        state.staging.write(device, encoder, joints, &[cast_slice(&self.matrices)])?;

        state.captures.fit(device);
        let mut pass = state.captures.begin(device, encoder);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &*group, &[]);
        for (window, mesh, run, first, morphed_at) in draws {
            let (_, [vertices, indices]) = self.meshes.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| {
                let label = Some("gouge printer mesh");
                let fill =
                    |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label, contents, usage });
                let vertices = fill(cast_slice(&mesh.vertices), BufferUsages::VERTEX);
                (Arc::downgrade(mesh), [vertices, fill(cast_slice(&mesh.indices), BufferUsages::INDEX)])
            });
            window.aim(&mut pass);
            let morphed = self.morphed_buffer.as_ref().zip(morphed_at).map(|(buffer, offset)| buffer.slice(offset..));
            pass.set_vertex_buffer(0, morphed.unwrap_or_else(|| vertices.slice(..)));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(run, 0, first..first + 1);
        }
        result
    }
}
