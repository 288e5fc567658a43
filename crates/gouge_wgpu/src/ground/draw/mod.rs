//! Drawing the ground's patches, lit or as depth alone.

pub(super) mod artwork;
pub(super) mod grain;
pub(super) mod lod;
pub(super) mod patterns;
mod pipelines;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{DMat4, DVec3, Mat4, Vec3Swizzles};
use lod::{Grid, Heights, Patch, Selection, Shelves};
use patterns::Patterns;
use pipelines::{Pass, Pipelines, Variant};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, CompareFunction, ShaderStages, TextureFormat};

use super::checks::MAX_VIEWS;
use super::constants::CLEAR_LEVEL;
use super::level::Level;
use super::options::GroundView;
use super::state::{DrawerContents, GroundState};
use super::surface;
use crate::binding::{self, SAMPLER, UNIFORM_SLOT, UNIFORM_STRIDE};
use crate::device::{create, require_limits};
use crate::error::Refusal;
use crate::shader::Shader;
use crate::target::Target;

/// What an engine's own material needs beside the surface and the grain, to draw the same ground.
pub(super) const SHARED: &str = concat!(
    include_str!("vertex.wgsl"),
    include_str!("finish.wgsl"),
    include_str!("artwork.wgsl"),
    include_str!("wet.wgsl"),
    include_str!("look.wgsl")
);
pub(super) const DRAW: Shader = Shader::finite(
    "gouge ground",
    &[
        include_str!("../../colour.wgsl"),
        surface::SOURCE,
        grain::SOURCE,
        SHARED,
        include_str!("mesh.wgsl"),
        include_str!("shade.wgsl"),
    ],
)
.with(&[crate::ground::constants::SURFACE, crate::ground::constants::MESH])
.declaring(surface::declarations);

/// `View` in `mesh.wgsl`, padded to a uniform's stride.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewUniform {
    to_clip: [f32; 16],
    to_shadow: [f32; 16],
    eye: [f32; 3],
    shadow_texel: f32,
    towards_sun: [f32; 3],
    shadow_metres: f32,
    sun: [f32; 3],
    spare: f32,
    sky: [f32; 3],
    fog_density: f32,
    fog: [f32; 3],
    padding: [u32; 13],
}

pub(super) struct Drawer {
    pub wireframe: bool,
    /// The host's shadow map and its matrix.
    pub shadow: Option<(wgpu::TextureView, Mat4)>,
    pipelines: Arc<Pipelines>,
    /// The variant that was last equipped for, with its lit and its depth pipeline, and the water's while there is any.
    chosen: Option<(Variant, [wgpu::RenderPipeline; 2])>,
    water: Option<wgpu::RenderPipeline>,
    view_layout: wgpu::BindGroupLayout,
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    view_group: wgpu::BindGroup,
    material: Material,
    heights: [Heights; MAX_VIEWS],
    patches: Vec<Patch>,
    views: Vec<ViewUniform>,
    shelves: Shelves,
    /// Each view's patches, for each of [`Grid::ALL`].
    ranges: Vec<[Range<u32>; 2]>,
}

/// The textures that only the lit pass reads, apart so that the shadow map can be drawn into.
#[derive(Clone)]
struct Material {
    layout: wgpu::BindGroupLayout,
    patterns: Patterns,
    shadow_sampler: wgpu::Sampler,
    no_shadow: wgpu::TextureView,
    bound: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Material {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, reversed: bool) -> Material {
        let compare = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let bindings =
            [grain::LAYERS, SAMPLER, binding::sampled(wgpu::TextureSampleType::Depth), compare, grain::LAYERS];
        let linear = wgpu::FilterMode::Linear;
        let smooth = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let compare = Some(if reversed { CompareFunction::GreaterEqual } else { CompareFunction::LessEqual });
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        Material {
            layout: binding::layout(device, "gouge ground look", &bindings.map(|ty| (ShaderStages::FRAGMENT, ty))),
            patterns: Patterns::new(device, queue),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth }),
            no_shadow: binding::texture(device, "gouge no shadow", [1, 1], TextureFormat::Depth32Float, usage),
            bound: None,
        }
    }

    fn bind(&mut self, device: &wgpu::Device, shadow: Option<&wgpu::TextureView>) -> Result<(), Refusal> {
        let shadow = shadow.unwrap_or(&self.no_shadow);
        if self.bound.as_ref().is_none_or(|(bound, _)| bound != shadow) {
            let resources = [
                TextureView(&self.patterns.grain),
                Sampler(&self.patterns.sampler),
                TextureView(shadow),
                Sampler(&self.shadow_sampler),
                TextureView(&self.patterns.artwork),
            ];
            let group = create(device, "the shadow map", || binding::bind(device, &self.layout, resources))?;
            self.bound = Some((shadow.clone(), group));
        }
        Ok(())
    }
}

impl Drawer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target, state: &GroundState) -> Drawer {
        let view_layout =
            binding::layout(device, "gouge ground view", &[(ShaderStages::VERTEX_FRAGMENT, UNIFORM_SLOT)]);
        let material = Material::new(device, queue, target.reversed);
        let pipelines = Pipelines::new(
            device,
            DRAW.compile(device),
            target,
            state.options.shadow_format,
            [&state.surface.layout, &view_layout, &material.layout],
        );
        let indices = Grid::ALL.map(Grid::indices).concat();
        let indices = binding::filled_buffer(device, queue, "gouge patch", BufferUsages::INDEX, cast_slice(&indices));
        Drawer::with(device, Arc::new(pipelines), view_layout, indices, material)
    }

    /// For another ground.
    pub fn sibling(&self, device: &wgpu::Device) -> Drawer {
        let material = Material { bound: None, ..self.material.clone() };
        Drawer::with(device, self.pipelines.clone(), self.view_layout.clone(), self.indices.clone(), material)
    }

    fn with(
        device: &wgpu::Device,
        pipelines: Arc<Pipelines>,
        view_layout: wgpu::BindGroupLayout,
        indices: wgpu::Buffer,
        material: Material,
    ) -> Drawer {
        let uniforms = binding::uniforms(device, "gouge ground views", MAX_VIEWS as u64 * u64::from(UNIFORM_STRIDE));
        Drawer {
            wireframe: false,
            shadow: None,
            pipelines,
            chosen: None,
            water: None,
            indices,
            instances: instances(device, 1 << 16),
            view_group: binding::bind(device, &view_layout, [binding::uniform_slot(&uniforms)]),
            view_layout,
            uniforms,
            material,
            heights: Default::default(),
            patches: Vec::new(),
            views: Vec::new(),
            shelves: Shelves::default(),
            ranges: Vec::new(),
        }
    }

    pub fn forget_level(&mut self) {
        self.heights = Default::default();
    }

    /// Makes the pipelines, the textures and the bindings that any view of this level needs.
    pub fn equip(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        level: &Level,
        has_lamps: bool,
    ) -> Result<(), Refusal> {
        let (varied, textured) = (level.is_varied() || has_lamps, level.textures.is_some());
        let variant = Variant { varied, textured, shadowed: self.shadow.is_some(), wireframe: self.wireframe };
        self.chosen.take_if(|(chosen, _)| *chosen != variant);
        if self.chosen.is_none() {
            let pair = |variant| {
                Ok::<_, Refusal>([
                    self.pipelines.get(device, Pass::Lit, variant)?,
                    self.pipelines.get(device, Pass::Depth, variant)?,
                ])
            };
            // Those for ground that is varied are made now too, or the first stain would wait for them.
            self.chosen = Some((variant, pair(Variant { varied: true, ..variant }).and_then(|_| pair(variant))?));
        }
        // On a target that cannot be blended into, all water is opaque.
        self.water = level.is_wet().then(|| self.pipelines.get(device, Pass::Water, variant).ok()).flatten();
        if self.material.patterns.suit(device, queue, level)? {
            self.material.bound = None;
        }
        self.material.bind(device, self.shadow.as_ref().map(|(map, _)| map))
    }

    pub fn has_water_pass(&self) -> bool {
        self.water.is_some()
    }

    /// Draws nothing until the next plan.
    pub fn forget_views(&mut self) {
        self.patches.clear();
        self.views.clear();
        self.ranges.clear();
    }

    /// Chooses each view's patches. If there are any views, it must have been equipped.
    pub fn plan(&mut self, device: &wgpu::Device, state: &GroundState, views: &[GroundView]) -> Result<(), Refusal> {
        self.forget_views();
        let land = &*state.level.land;
        let headroom = lod::Headroom { flood: state.level.flood, raised: land.layer.raised + state.level.heap };
        // Places are from the level's corner and along its axes, until `from` takes them to a matrix of the world's.
        let anchor_texel = surface::anchor(&state.level, &state.foci);
        let anchor = (anchor_texel.as_dvec2() * land.texel).extend(0.0).xzy();
        let from = |matrix: Mat4, point: DVec3| {
            let translation = DMat4::from_translation(DVec3::from(land.to_world(point.into())) - state.origin);
            matrix.as_dmat4() * translation * DMat4::from_rotation_y(land.placement.radians)
        };
        let to_texture =
            DMat4::from_translation(DVec3::new(0.5, 0.5, 0.0)) * DMat4::from_scale(DVec3::new(0.5, -0.5, 1.0));
        let (to_shadow, shadow_texel) = self.shadow.as_ref().map_or((DMat4::IDENTITY, 0.0), |(map, matrix)| {
            (to_texture * from(*matrix, anchor), 1.0 / map.texture().width() as f32)
        });
        for (view, heights) in views.iter().zip(&mut self.heights) {
            let matrix = Mat4::from_cols_array_2d(&view.matrix);
            let mut selection = Selection {
                land,
                headroom,
                heights,
                foci: &state.foci,
                range: state.mesh_range(),
                anchor: anchor_texel,
            };
            selection.select(from(matrix, DVec3::ZERO), &mut self.shelves);
            self.ranges.push(Grid::ALL.map(|grid| self.shelves.take(grid, &mut self.patches)));
            self.views.push(ViewUniform {
                to_clip: from(matrix, anchor).as_mat4().to_cols_array(),
                to_shadow: to_shadow.as_mat4().to_cols_array(),
                eye: view
                    .eye
                    .map_or(DVec3::ZERO, |eye| DVec3::from(land.to_level(eye.to_array())) - anchor)
                    .as_vec3()
                    .into(),
                shadow_texel,
                towards_sun: land.placement.unturn(state.light.towards_sun.as_dvec3().into()).map(|v| v as f32),
                shadow_metres: shadow_texel / to_shadow.row(0).truncate().length() as f32,
                sun: state.light.sun.into(),
                spare: 0.0,
                sky: state.light.sky.into(),
                fog_density: state.light.fog_density,
                fog: state.light.fog.into(),
                padding: [0; 13],
            });
        }
        let size = size_of_val(&self.patches[..]) as u64;
        if size > self.instances.size() {
            require_limits!(device, max_buffer_size: size)?;
            let roomy = size.next_power_of_two().min(device.limits().max_buffer_size);
            self.instances = create(device, "the ground's patches", || instances(device, roomy))?;
        }
        Ok(())
    }

    /// What the plan needs on the GPU.
    pub fn contents(&self) -> DrawerContents<'_> {
        [(&self.uniforms, cast_slice(&self.views)), (&self.instances, cast_slice(&self.patches))]
    }

    pub fn triangles(&self, view: usize) -> u64 {
        let grids = self.ranges.get(view).into_iter().flatten().zip(Grid::ALL);
        grids.map(|(patches, grid)| patches.len() as u64 * u64::from(grid.triangles())).sum()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, surface: &wgpu::BindGroup, view: usize, lit: bool) {
        let (Some(patches), Some((_, material))) = (self.ranges.get(view), &self.material.bound) else { return };
        let Some((_, pipelines)) = &self.chosen else { return };
        pass.set_pipeline(&pipelines[usize::from(!lit)]);
        pass.set_bind_group(0, surface, &[]);
        pass.set_bind_group(1, &self.view_group, &[view as u32 * UNIFORM_STRIDE]);
        if lit {
            pass.set_bind_group(2, material, &[]);
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        self.draw_patches(pass, patches);
        if let Some(water) = self.water.as_ref().filter(|_| lit) {
            // The finest patches come first.
            let near = patches.clone().map(|Range { start, end }| {
                start
                    ..start
                        + self.patches[start as usize..end as usize]
                            .partition_point(|patch| patch[2] as u32 <= CLEAR_LEVEL) as u32
            });
            pass.set_pipeline(water);
            self.draw_patches(pass, &near);
        }
    }

    fn draw_patches(&self, pass: &mut wgpu::RenderPass<'_>, patches: &[Range<u32>; 2]) {
        let mut first = 0;
        for (patches, grid) in patches.iter().zip(Grid::ALL) {
            let indices = first..first + 3 * grid.triangles();
            first = indices.end;
            if !patches.is_empty() {
                let start = u64::from(patches.start) * size_of::<Patch>() as u64;
                pass.set_vertex_buffer(0, self.instances.slice(start..));
                pass.draw_indexed(indices, 0, 0..patches.len() as u32);
            }
        }
    }
}

fn instances(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    binding::buffer(device, "gouge patches", size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_uniform_matches_the_shader() {
        crate::layout_test::assert_layout!(&DRAW.source(), "View", ViewUniform: to_clip to_shadow eye shadow_texel
            towards_sun shadow_metres sun spare sky fog_density fog);
        assert_eq!(size_of::<ViewUniform>(), UNIFORM_STRIDE as usize);
    }
}
