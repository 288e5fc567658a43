//! An artist's textures, packed as the layers of one square texture.
//!
//! | Layer | Red, green and blue | Alpha |
//! | --- | --- | --- |
//! | A texture's first | Its albedo, in sRGB | Its height |
//! | Its second | Its normal's x and y, and its roughness | Unused |
//!
//! The square is as large as the largest of them. A smaller one is repeated to fill it, so none is resampled.

use gouge::Image;
use gouge::internal::{TextureParts, Textures};
use wgpu::util::DeviceExt;

use crate::binding;
use crate::ground::constants::MAX_TEXTURES;

/// The roughness of a texture with no map of it.
const MATT: u8 = 230;

/// The side of the square, in pixels.
pub(in crate::ground) fn side(textures: &Textures) -> u32 {
    textures.iter().flatten().flat_map(|texture| texture.albedo.size()).max().unwrap_or(1)
}

/// For each texture: how many times the square repeats in a metre, where in it a place that is so many metres
/// into the level lies, and its first layer. That is negative for one that is absent.
pub(in crate::ground) fn layout(textures: &Textures, metres: [f64; 2]) -> [[f32; 4]; MAX_TEXTURES] {
    let (side, mut layers) = (f64::from(side(textures)), (0_u8..).step_by(2));
    textures.each_ref().map(|texture| {
        let Some(texture) = texture else { return [0.0, 0.0, 0.0, -1.0] };
        let scale = f64::from(texture.albedo.size()[0]) / (side * f64::from(texture.metres));
        let [x, z] = metres.map(|metres| (metres * scale).fract() as f32);
        [scale as f32, x, z, layers.next().map_or(-1.0, f32::from)]
    })
}

/// Each layer, followed by its smaller levels.
pub(in crate::ground) fn texels(textures: &Textures) -> Vec<[u8; 4]> {
    let (side, mut texels) = (side(textures), Vec::new());
    for TextureParts { albedo, normal, roughness, height, .. } in textures.iter().flatten() {
        let [width, rows] = albedo.size();
        let pixels = || (0..side * side).map(|index| (index / side % rows * width + index % side % width) as usize);
        let read = |map: &Image, pixel: usize| map.as_rgba().as_chunks::<4>().0[pixel];
        let channel =
            |map: &Option<Image>, pixel: usize, channel: usize| map.as_ref().map(|map| read(map, pixel)[channel]);
        texels.extend(pixels().map(|pixel| {
            let [r, g, b, _] = read(albedo, pixel);
            [r, g, b, channel(height, pixel, 0).unwrap_or(g)]
        }));
        shrink(&mut texels, side as usize, [true, true, true, false]);
        texels.extend(pixels().map(|pixel| {
            let [x, y] = [0, 1].map(|axis| channel(normal, pixel, axis).unwrap_or(128));
            [x, y, channel(roughness, pixel, 1).unwrap_or(MATT), 0]
        }));
        shrink(&mut texels, side as usize, [false; 4]);
    }
    texels
}

/// Adds the smaller levels of the layer that was added last. A channel that `is_colour` is averaged as light, by its square.
fn shrink(texels: &mut Vec<[u8; 4]>, side: usize, is_colour: [bool; 4]) {
    for side in (0..side.ilog2()).rev().map(|power| 1_usize << power) {
        let (finer_side, finer) = (2 * side, texels.len() - 4 * side * side);
        for index in 0..side * side {
            let first = finer + 2 * (index / side * finer_side + index % side);
            let four = [0, 1, finer_side, finer_side + 1].map(|offset| texels[first + offset].map(f32::from));
            texels.push(std::array::from_fn(|channel| match is_colour[channel] {
                true => {
                    (four.iter().map(|texel| texel[channel] * texel[channel] / 4.0).sum::<f32>().sqrt() + 0.5) as u8
                }
                false => (four.iter().map(|texel| texel[channel] / 4.0).sum::<f32>() + 0.499) as u8,
            }));
        }
    }
}

/// With no textures, it is one texel that nothing reads.
pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue, textures: Option<&Textures>) -> wgpu::TextureView {
    let (side, texels) = textures.map_or((1, vec![[0; 4]]), |textures| (side(textures), texels(textures)));
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let mut descriptor = binding::flat_texture("gouge artwork", [side; 2], format, usage);
    descriptor.mip_level_count = side.ilog2() + 1;
    descriptor.size.depth_or_array_layers = textures.map_or(1, |textures| 2 * textures.iter().flatten().count() as u32);
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), texels.as_flattened())
        .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}
