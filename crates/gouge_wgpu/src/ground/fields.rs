//! The GPU's copy of the bare heights and of the layer's depth.

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{DVec2, IVec2};
use gouge::internal::{Field, Land};
use half::f16;
use wgpu::TextureFormat;

use super::soils::SoilMap;
use crate::error::check_limit;
use crate::{Error, binding};

/// `GougeAnchor` in `anchor.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Anchor {
    pub bare_whole: [i32; 2],
    pub layer_whole: [i32; 2],
    pub bare_fraction: [f32; 2],
    pub layer_fraction: [f32; 2],
    pub bare_step: [f32; 2],
    pub layer_step: [f32; 2],
    pub texel: [i32; 2],
    pub piled: f32,
    pub spare: f32,
}

impl Anchor {
    /// At the corner of a texel.
    pub fn new(land: &Land, texel: IVec2) -> Anchor {
        let steps = [&land.bare, &land.layer].map(|field| DVec2::from(field.step));
        let places = steps.map(|step| step * texel.as_dvec2());
        let [bare_whole, layer_whole] = places.map(|place| place.floor().as_ivec2().into());
        let [bare_fraction, layer_fraction] = places.map(|place| (place - place.floor()).as_vec2().into());
        let [bare_step, layer_step] = steps.map(|step| step.as_vec2().into());
        let (texel, piled, spare) = (texel.into(), land.layer.raised as f32, 0.0);
        Anchor { bare_whole, layer_whole, bare_fraction, layer_fraction, bare_step, layer_step, texel, piled, spare }
    }
}

pub(super) struct Fields {
    pub bare: wgpu::TextureView,
    pub layer: wgpu::TextureView,
    /// The untouched surface's slope along x and z, for smooth normals.
    pub slopes: wgpu::TextureView,
    pub slopes_size: [u32; 2],
    pub soils: SoilMap,
}

impl Fields {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, land: &Land) -> Result<Fields, Error> {
        let size = [0, 1].map(|axis| land.bare.map.size()[axis].max(land.layer.map.size()[axis]));
        let [needed, limit] = [size[0].max(size[1]), device.limits().max_texture_dimension_2d].map(u64::from);
        check_limit("samples along a heightmap's side", needed, limit)?;
        check_limit("samples along a soil map's side", land.soils.size[0].max(land.soils.size[1]).into(), limit)?;
        let upload = |field: &Field| {
            let samples = cast_slice(field.map.samples());
            binding::filled_texture(
                device,
                queue,
                "gouge heights",
                field.map.size(),
                TextureFormat::R32Float,
                1,
                samples,
            )
        };
        let slopes = slopes(land, size);
        let format = TextureFormat::Rg16Float;
        Ok(Fields {
            bare: upload(&land.bare),
            layer: upload(&land.layer),
            slopes: binding::filled_texture(device, queue, "gouge slopes", size, format, 1, cast_slice(&slopes)),
            slopes_size: size,
            soils: SoilMap::new(device, queue, &land.soils),
        })
    }
}

/// Central differences over a grid of `size` samples that spans the level.
pub(super) fn slopes(land: &Land, size: [u32; 2]) -> Vec<[u16; 2]> {
    let [width, height] = size.map(|side| side as usize);
    let spacing = [0, 1].map(|axis| land.size[axis] / f64::from(size[axis] - 1).max(1.0));
    let top = |i: usize| {
        let at = [(i % width) as f64 * spacing[0] / land.texel, (i / width) as f64 * spacing[1] / land.texel];
        (land.bare.at(at) + land.layer.at(at)) as f32
    };
    let tops: Vec<f32> = (0..width * height).map(top).collect();
    let slope = |i: usize, place: usize, count: usize, stride: usize, spacing: f64| {
        let (back, on) = (usize::from(place > 0), usize::from(place + 1 < count));
        let rise = tops[i + on * stride] - tops[i - back * stride];
        f16::from_f32((rise / ((back + on).max(1) as f32 * spacing as f32)).clamp(-1e3, 1e3)).to_bits()
    };
    let both = |i| [slope(i, i % width, width, 1, spacing[0]), slope(i, i / width, height, width, spacing[1])];
    (0..tops.len()).map(both).collect()
}
