//! The bindings of `surface.wgsl`, which the ground's own passes and the host's shaders share.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, UVec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::fields::Anchor;
use super::foci::{Foci, MAX_FOCI};
use super::level::Level;
use super::pages::SURFACE_SIDE;
use crate::binding::{self, EXACT, FILTERED, READ, SAMPLER, UNIFORM};

pub(super) const SOURCE: &str = concat!(
    include_str!("fields.wgsl"),
    include_str!("soils.wgsl"),
    include_str!("pages/table.wgsl"),
    include_str!("surface.wgsl")
);

pub(super) const BINDINGS: [wgpu::BindingType; 9] =
    [UNIFORM, READ, FILTERED, EXACT, EXACT, FILTERED, SAMPLER, UNIFORM, FILTERED];

/// The side of a top-level page. Anchors lie on a grid of it.
const ANCHOR_STEP: f64 = 2048.0;
/// Every pattern in the shaders repeats within this many metres.
const PERIOD: f64 = 192.0;

/// `GougeGround` in `surface.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SurfaceUniform {
    anchor: Anchor,
    position: [f32; 3],
    texel: f32,
    bounds: [f32; 4],
    slopes: [f32; 4],
    phase: [f32; 2],
    atlas_scale: [f32; 2],
    fine_range: f32,
    far_range: f32,
    mesh_range: f32,
    table_mask: u32,
    atlas_across: u32,
    focus_count: u32,
    padding: [u32; 2],
    foci: [[f32; 4]; MAX_FOCI],
}

/// The texel near the first focus that shaders measure from.
pub(super) fn anchor(level: &Level, foci: &Foci) -> IVec2 {
    let near = foci.0.first().map_or(DVec2::ZERO, |focus| focus.truncate());
    ((near.clamp(DVec2::ZERO, UVec2::from(level.land.texels).as_dvec2()) / ANCHOR_STEP).round() * ANCHOR_STEP)
        .as_ivec2()
}

impl SurfaceUniform {
    pub fn new(level: &Level, foci: &Foci, origin: DVec3, mesh_range: f64) -> SurfaceUniform {
        let (land, anchor) = (&level.land, anchor(level, foci));
        let (corner, extent) = (anchor.as_dvec2(), DVec2::from(land.size) / land.texel);
        let samples = UVec2::from(level.fields.slopes_size).as_dvec2();
        let step = (samples - 1.0) / extent / samples;
        let pair = |a: DVec2, b: DVec2| [a.x, a.y, b.x, b.y].map(|v| v as f32);
        let [fine_range, far_range] = level.pages.ranges();
        let place = |focus: &DVec3| (*focus - corner.extend(0.0)).as_vec3().extend(0.0).into();
        SurfaceUniform {
            anchor: Anchor::new(land, anchor),
            position: (DVec3::from(land.origin) + DVec3::new(corner.x, 0.0, corner.y) * land.texel - origin)
                .as_vec3()
                .into(),
            texel: land.texel as f32,
            bounds: pair(-corner, extent - corner),
            slopes: pair(step, corner * step + 0.5 / samples),
            phase: (corner * land.texel % PERIOD).as_vec2().into(),
            atlas_scale: level.store.grid.map(|slots| 1.0 / (slots * SURFACE_SIDE) as f32),
            fine_range,
            far_range,
            mesh_range: mesh_range as f32,
            table_mask: level.pages.table_mask(),
            atlas_across: level.store.grid[0],
            focus_count: foci.0.len() as u32,
            padding: [0; 2],
            foci: std::array::from_fn(|i| foci.0.get(i).map_or([0.0; 4], place)),
        }
    }
}

pub(super) struct Surface {
    pub layout: wgpu::BindGroupLayout,
    pub uniform: wgpu::Buffer,
    pub sampler: wgpu::Sampler,
    pub group: wgpu::BindGroup,
}

impl Surface {
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        binding::layout(device, "gouge surface", &BINDINGS.map(|ty| (stages, ty)))
    }

    pub fn new(device: &wgpu::Device, layout: wgpu::BindGroupLayout, level: &Level) -> Surface {
        let uniform = binding::uniforms(device, "gouge surface", size_of::<SurfaceUniform>() as u64);
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let (fields, [a, b]) = (&level.fields, [&uniform, &level.store.table].map(|buffer| buffer.as_entire_binding()));
        let [c, d, e, f] = [&level.store.surfaces, &fields.bare, &fields.layer, &fields.slopes].map(TextureView);
        let group = binding::bind(
            device,
            &layout,
            [
                a,
                b,
                c,
                d,
                e,
                f,
                Sampler(&sampler),
                fields.soils.soils.as_entire_binding(),
                TextureView(&fields.soils.shares),
            ],
        );
        Surface { layout, uniform, sampler, group }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_uniform_matches_the_shader() {
        crate::layout_test::assert_layout!(SOURCE, "GougeGround", SurfaceUniform: anchor position texel bounds slopes phase
            atlas_scale fine_range far_range mesh_range table_mask atlas_across focus_count foci);
    }
}
