//! The GPU's copy of a level's soils.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use gouge::internal::{MAX_SOILS, SoilMix, SoilParts};

use crate::binding;

/// `GougeSoil` in `soils.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SoilUniform {
    untouched: [f32; 3],
    finish: u32,
    pressed: [f32; 3],
    roughness: f32,
    bekker: [f32; 3],
    rim: f32,
    repose: f32,
    padding: [u32; 3],
}

/// `GougeSoils` in `soils.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SoilsUniform {
    soils: [SoilUniform; MAX_SOILS],
    step: [f32; 2],
    count: u32,
    padding: u32,
}

impl From<SoilParts> for SoilUniform {
    fn from(SoilParts { finish, bekker, rim, repose, roughness, colours, .. }: SoilParts) -> SoilUniform {
        let linear = |v: f32| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) };
        let [untouched, pressed] = colours.map(|colour| colour.map(|v| linear(f32::from(v) / 255.0)));
        let repose = if repose < 90.0 { repose.to_radians().tan() } else { 0.0 };
        SoilUniform { untouched, finish: finish as u32, pressed, roughness, bekker, rim, repose, padding: [0; 3] }
    }
}

pub(super) struct SoilMap {
    pub soils: wgpu::Buffer,
    pub shares: wgpu::TextureView,
}

impl SoilMap {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, soils: &SoilMix) -> SoilMap {
        let (step, count) = (soils.step.map(|step| step as f32), soils.parts().len() as u32);
        let mut uniform = SoilsUniform { step, count, ..Zeroable::zeroed() };
        uniform.soils.iter_mut().zip(soils.parts()).for_each(|(slot, parts)| *slot = parts.into());
        let (label, format, usage) = ("gouge soils", wgpu::TextureFormat::Rgba8Unorm, wgpu::BufferUsages::UNIFORM);
        SoilMap {
            soils: binding::filled_buffer(device, queue, label, usage, bytes_of(&uniform)),
            shares: binding::filled_texture(device, queue, label, soils.size, format, 1, cast_slice(&soils.shares)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::surface;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_uniform_matches_the_shader() {
        let source = &surface::wgsl(0);
        assert_layout!(source, "GougeSoil", SoilUniform: untouched finish pressed roughness bekker rim repose);
        assert_layout!(source, "GougeSoils", SoilsUniform: soils step count);
    }
}
