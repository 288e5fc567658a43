//! The bindings of `surface.wgsl`, which the ground's own passes and the host's shaders share.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, UVec2};
use gouge::internal::Placement;

use super::bindings::{self, Binding, Part, Row};
use super::constants::{self, MAX_LAMPS, MAX_TEXTURES, MAX_WAKES, NO_FLOOD, SURFACE_SIDE};
use super::draw::artwork;
use super::fields::Anchor;
use super::foci::{Foci, MAX_FOCI};
use super::level::Level;
use super::options::Light;
use super::words::Map;
use crate::{binding, shader};

/// The surface's WGSL, given the pieces that read its textures.
macro_rules! source {
    ($($reader:expr),+) => {
        concat!(
            include_str!("anchor.wgsl"),
            $($reader,)+
            include_str!("soils.wgsl"),
            include_str!("pages/table.wgsl"),
            include_str!("paged/index.wgsl"),
            include_str!("stains/read.wgsl"),
            include_str!("moved/read.wgsl"),
            include_str!("words.wgsl"),
 include_str!("water/line.wgsl"),
            include_str!("surface.wgsl")
        )
    };
}

pub(super) const SOURCE: &str = source!(include_str!("fields.wgsl"), include_str!("textures.wgsl"));
/// The same for an engine that has no sampled texture to spare.
pub(super) const UNSAMPLED_SOURCE: &str = source!(include_str!("hosted/unsampled.wgsl"));

/// The bindings of [`SOURCE`] for our own passes, which have it in group 0.
pub(super) fn declarations() -> String {
    bindings::declare(bindings::SURFACE, 0, 0)
}

/// [`SOURCE`] with its constants, and its bindings in this group.
pub(super) fn wgsl(group: u32) -> String {
    shader::wgsl(&[constants::SURFACE], &[&bindings::declare(bindings::SURFACE, group, 0), SOURCE])
}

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
    per_fine_range: f32,
    far_range: f32,
    mesh_range: f32,
    table_mask: u32,
    atlas_across: u32,
    focus_count: u32,
    stain_ranges: [f32; 2],
    flood: f32,
    wetness: f32,
    rain: f32,
    seconds: f32,
    towards_sun: [f32; 3],
    varied: u32,
    per_far_range: f32,
    atlas_columns: f32,
    per_atlas_column: f32,
    not_a_number: u32,
    moved_ranges: [f32; 2],
    puddle_ranges: [f32; 2],
    sun: [f32; 3],
    textured: u32,
    turn: [f32; 2],
    puddle_drop: f32,
    clear_range: f32,
    wake_count: u32,
    lamp_count: u32,
    last_turn: [f32; 2],
    last_position: [f32; 3],
    spare: u32,
    outline: Map,
    basins: Map,
    textures: [[f32; 4]; MAX_TEXTURES],
    wakes: [[f32; 4]; MAX_WAKES],
    lamps: [[f32; 8]; MAX_LAMPS],
    foci: [[f32; 4]; MAX_FOCI],
}

/// The texel near the first focus that shaders measure from.
pub(super) fn anchor(level: &Level, foci: &Foci) -> IVec2 {
    let near = foci.0.first().map_or(DVec2::ZERO, |focus| focus.truncate());
    ((near.clamp(DVec2::ZERO, UVec2::from(level.land.texels).as_dvec2()) / ANCHOR_STEP).round() * ANCHOR_STEP)
        .as_ivec2()
}

impl SurfaceUniform {
    /// Water can be seen through for `clear_range` texels from a focus.
    pub fn new(
        level: &Level,
        foci: &Foci,
        origin: DVec3,
        [mesh_range, clear_range]: [f64; 2],
        light: &Light,
    ) -> SurfaceUniform {
        let (land, anchor) = (&level.land, anchor(level, foci));
        let (corner, extent) = (anchor.as_dvec2(), DVec2::from(land.size) / land.texel);
        let samples = UVec2::from(level.fields.slopes_size).as_dvec2();
        let step = (samples - 1.0) / extent / samples;
        let pair = |a: DVec2, b: DVec2| [a.x, a.y, b.x, b.y].map(|v| v as f32);
        let [fine_range, far_range] = level.layers.prints.ranges();
        let place = |focus: &DVec3| (*focus - corner.extend(0.0)).as_vec3().extend(0.0).into();
        let rain = level.weather.rain_rate();
        let offset = DVec3::new(corner.x, 0.0, corner.y) * land.texel;
        let [stain_ranges, moved_ranges, puddle_ranges] = level.layers.ranges().map(Option::unwrap_or_default);
        let (lamps, lamp_count) = light.lamps(|position| DVec3::from(land.to_level(position.into())) - offset);
        let mut wakes = level.wakes.list(corner);
        let turn = |placement: Placement| <[f32; 2]>::from((placement.radians as f32).sin_cos());
        let as_built = (DVec3::from(land.built_at) + offset).into();
        let position =
            |placement: Placement| (DVec3::from(placement.point_in_world(as_built)) - origin).as_vec3().into();
        SurfaceUniform {
            anchor: Anchor::new(land, anchor),
            position: position(land.placement),
            texel: land.texel as f32,
            bounds: pair(-corner, extent - corner),
            slopes: pair(step, corner * step + 0.5 / samples),
            phase: (corner * land.texel % PERIOD).as_vec2().into(),
            atlas_scale: level.layers.store.grid.map(|slots| 1.0 / (slots * SURFACE_SIDE) as f32),
            per_fine_range: fine_range.recip(),
            far_range,
            mesh_range: mesh_range as f32,
            table_mask: level.layers.prints.table_mask(),
            atlas_across: level.layers.store.grid[0],
            focus_count: foci.0.len() as u32,
            stain_ranges,
            flood: level.flood.unwrap_or(NO_FLOOD),
            wetness: level.wetness,
            // Any rain at all shows a few rings.
            rain: if rain > 0.0 { (0.3 + 30.0 * rain.sqrt()).min(1.0) } else { 0.0 },
            // Dry ground has nothing that moves, and so nothing to upload.
            seconds: if level.is_wet() { (level.seconds % 60.0) as f32 } else { 0.0 },
            towards_sun: land.placement.unturn(light.towards_sun.as_dvec3().into()).map(|v| v as f32),
            varied: level.is_varied().into(),
            per_far_range: far_range.recip(),
            atlas_columns: level.layers.store.grid[0] as f32,
            per_atlas_column: (level.layers.store.grid[0] as f32).recip(),
            not_a_number: f32::NAN.to_bits(),
            moved_ranges,
            puddle_ranges,
            sun: light.sun.into(),
            textured: level.textures.is_some().into(),
            turn: turn(land.placement),
            puddle_drop: level.puddle_drop,
            clear_range: clear_range as f32,
            wake_count: wakes.len() as u32,
            lamp_count,
            last_turn: turn(level.last_placement),
            last_position: position(level.last_placement),
            spare: 0,
            outline: level.layers.words.outline.anchored(corner),
            basins: level.layers.words.basins.anchored(corner),
            textures: level
                .textures
                .as_ref()
                .map_or_else(Zeroable::zeroed, |textures| artwork::layout(textures, [offset.x, offset.z])),
            wakes: std::array::from_fn(|_| wakes.next().unwrap_or_default()),
            lamps,
            foci: std::array::from_fn(|i| foci.0.get(i).map_or([0.0; 4], place)),
        }
    }
}

pub(super) struct Surface {
    pub layout: wgpu::BindGroupLayout,
    pub uniform: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    sampler: wgpu::Sampler,
}

impl Surface {
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let types: Vec<_> = bindings::SURFACE.iter().map(|&(_, ty, _)| (stages, ty)).collect();
        binding::layout(device, "gouge surface", &types)
    }

    pub fn new(device: &wgpu::Device, layout: wgpu::BindGroupLayout, level: &Level) -> Surface {
        let uniform = binding::uniforms(device, "gouge surface", size_of::<SurfaceUniform>() as u64);
        let linear = wgpu::FilterMode::Linear;
        let smooth = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let sampler = device.create_sampler(&smooth);
        let resources = resources(bindings::SURFACE, level, &uniform, &sampler);
        let resources: [_; bindings::SURFACE.len()] = std::array::from_fn(|number| resources[number].borrow());
        Surface { group: binding::bind(device, &layout, resources), layout, uniform, sampler }
    }

    /// The resources of those rows that are the ground's own, in order.
    pub fn resources(&self, rows: &[Row], level: &Level) -> Vec<Binding> {
        resources(rows, level, &self.uniform, &self.sampler)
    }
}

fn resources(rows: &[Row], level: &Level, uniform: &wgpu::Buffer, sampler: &wgpu::Sampler) -> Vec<Binding> {
    let Level { fields, layers, .. } = level;
    let resource = |part| match part {
        Part::Uniform => Binding::Buffer(uniform.clone()),
        Part::Table => Binding::Buffer(layers.store.table.clone()),
        Part::Surfaces => Binding::Texture(layers.store.surfaces.clone()),
        Part::Bare => Binding::Texture(fields.bare.clone()),
        Part::Layer => Binding::Texture(fields.layer.clone()),
        Part::Slopes => Binding::Texture(fields.slopes.clone()),
        Part::Sampler => Binding::Sampler(sampler.clone()),
        Part::Soils => Binding::Buffer(fields.soils.soils.clone()),
        Part::SoilMap => Binding::Texture(fields.soils.shares.clone()),
        Part::Words => Binding::Buffer(layers.words.buffer.clone()),
    };
    rows.iter().filter_map(|&(part, ..)| part).map(resource).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_uniform_matches_the_shader() {
        let source = &wgsl(0);
        crate::layout_test::assert_layout!(source, "GougeGround", SurfaceUniform: anchor position texel bounds slopes phase
            atlas_scale per_fine_range far_range mesh_range table_mask atlas_across focus_count
            stain_ranges flood wetness rain seconds towards_sun varied per_far_range atlas_columns
            per_atlas_column not_a_number moved_ranges puddle_ranges sun textured turn puddle_drop clear_range wake_count
            lamp_count last_turn last_position spare outline basins textures wakes lamps foci);
    }
}
