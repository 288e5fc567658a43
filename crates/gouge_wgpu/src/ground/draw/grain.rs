//! The ground's small relief, as the layers of a texture that tiles.
//!
//! Each pattern is a height over the unit square, made of noises that repeat over it. It is worked out at
//! start-up, so the crate ships no pictures. The shaders mostly want slopes, so those are what is stored.
//! The sizes and weights are chosen by eye.
//!
//! | Layer | Red and green | Blue | Alpha |
//! | --- | --- | --- | --- |
//! | Snow | The grain's slope | The drifts' slope along x | And along z |
//! | Sand | The ripples' slope | Their height | Single grains |
//! | Mud | The lumps' slope | Their height | Grit |
//! | Noise | Two fields | A third | A fourth |

use std::f32::consts::TAU;
use std::sync::OnceLock;

use gouge::internal::hash2;
use wgpu::util::DeviceExt;

use crate::binding;

pub(in crate::ground) const SOURCE: &str = include_str!("grain.wgsl");

/// A layer's side, in texels.
pub(in crate::ground) const SIDE: usize = 256;
/// What a noise's gradients, which are signed bytes, are divided by to keep it within about 1 of 0.
const GRADIENT_SCALE: f32 = 80.0;
/// What each pattern's differences of height are multiplied by, for its slopes to fit a signed byte.
const SNOW_SLOPES: f32 = 0.71;
const SAND_SLOPES: f32 = 0.65;
const MUD_SLOPES: f32 = 1.6;

/// Smooth noise from -1 to 1 that repeats over the unit square, with this many cells across and down.
fn noise([u, v]: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    // A quintic (Perlin, 2002), so that the slopes are smooth too.
    let ease = |t: f32| t * t * t * (10.0 + t * (6.0 * t - 15.0));
    let (columns, rows) = (lines(u, cells[0]), lines(v, cells[1]));
    // Gradients rather than values (Perlin, 1985), whose slopes do not show the lattice.
    let corner = |(column, x): (i32, f32), (row, y): (i32, f32)| {
        let [along_x, along_y, ..] = hash2(column, row, seed).to_le_bytes();
        (f32::from(along_x as i8) * x + f32::from(along_y as i8) * y) / GRADIENT_SCALE
    };
    let mix = |from: f32, to: f32, t: f32| from + (to - from) * ease(t);
    let along = |row| mix(corner(columns[0], row), corner(columns[1], row), columns[0].1);
    mix(along(rows[0]), along(rows[1]), rows[0].1)
}

/// The lattice's lines on either side of a place along one axis, and how many cells past each it lies.
fn lines(at: f32, cells: i32) -> [(i32, f32); 2] {
    // Without SSE4, `floor` is a call, and this runs millions of times at start-up.
    let x = at * cells as f32;
    let floor = x as i32 - i32::from(x < x as i32 as f32);
    let first = floor.rem_euclid(cells);
    [(first, x - floor as f32), (if first + 1 == cells { 0 } else { first + 1 }, x - (floor + 1) as f32)]
}

/// Four octaves, each as its cells and its weight. The counts share no factor, so their lattices never line up.
fn grain(at: [f32; 2]) -> f32 {
    [(9, 1.3), (23, 0.8), (53, 0.55), (107, 0.42)]
        .iter()
        .map(|&(cells, weight)| weight * noise(at, [cells; 2], cells as u32))
        .sum()
}

/// Ridges across the wind, sharp on top and bent by slower noise, that come and go in patches.
fn drifts([u, v]: [f32; 2]) -> f32 {
    let bent = [u + 0.03 * noise([u, v], [5, 7], 1) + 0.008 * noise([u, v], [13, 17], 6), v];
    // A noise folded about zero has a crease there, which the root rounds off.
    let ridge = |cells, seed| -(noise(bent, cells, seed).powi(2) + 0.02).sqrt();
    let patches = (0.55 + noise([u, v], [4, 3], 4)).clamp(0.1, 1.0);
    5.0 * noise([u, v], [5, 3], 5)
        + 2.2 * ridge([11, 4], 2)
        + patches * (1.1 * ridge([31, 9], 3) + 0.3 * noise(bent, [67, 29], 7))
}

/// Waves of nearly one length and heading. The phase of their sum forks as ripples in sand do
/// (Tricard and others, "Procedural Phasor Noise", 2019).
fn ripples([u, v]: [f32; 2]) -> f32 {
    // Each has whole cycles across and down the square, so that it repeats, and a weight.
    let waves = [(24, 9, 1.7), (25, 6, 0.8), (22, 11, 0.7), (26, 10, 0.6), (21, 7, 0.5), (23, 13, 0.35), (27, 4, 0.3)];
    let bend = 2.0 * noise([u, v], [6, 6], 8) + 0.7 * noise([u, v], [15, 15], 9);
    let (sine, cosine) = waves.iter().fold((0.0, 0.0), |(sine, cosine), &(across, down, weight)| {
        // Anything up to a turn, in hundredths of a radian.
        let start = (hash2(across, down, 10) % 628) as f32 / 100.0;
        let phase = TAU * (across as f32 * u + down as f32 * v) + start + bend;
        (sine + weight * phase.sin(), cosine + weight * phase.cos())
    });
    let (phase, strength) = (f32::atan2(sine, cosine), f32::hypot(sine, cosine));
    // The lee side is the steeper.
    (phase + 0.45 * phase.cos()).sin() * strength.tanh() * 0.85
}

/// Domes of many sizes, one to a cell at most, from 0 to 1 high.
fn clods([u, v]: [f32; 2], cells: i32) -> f32 {
    let (x, y) = (u * cells as f32, v * cells as f32);
    // A dome reaches less than a cell from its middle, so only those of the nine nearest cells can be here.
    let dome = |neighbour: i32| {
        let column = x.floor() as i32 + neighbour % 3 - 1;
        let row = y.floor() as i32 + neighbour / 3 - 1;
        let hash = hash2(column.rem_euclid(cells), row.rem_euclid(cells), cells as u32);
        let [middle_x, middle_y, size, _] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let radius = 0.15 + 0.7 * size * size;
        let squared_distance = (x - column as f32 - middle_x).powi(2) + (y - row as f32 - middle_y).powi(2);
        (radius - squared_distance / radius).max(0.0)
    };
    (0..9).map(dome).fold(0.0, f32::max)
}

/// Clods of two sizes on a slow swell, bent so that they are not round, and lowered to lie about 0.
fn lumps(at @ [u, v]: [f32; 2]) -> f32 {
    let bent = [u + 0.009 * noise(at, [37; 2], 11), v + 0.009 * noise(at, [37; 2], 12)];
    let swell = 0.8 * noise(at, [6; 2], 13) + 0.35 * noise(at, [15; 2], 15) + 0.08 * noise(at, [71; 2], 16);
    swell + 0.85 * clods(bent, 13) + 0.5 * clods(bent, 31) - 0.22
}

/// Soft noise of four octaves, which the shaders vary the other patterns by.
fn clouds(at: [f32; 2], seed: u32) -> f32 {
    [(4, 0.55), (9, 0.45), (21, 0.35), (47, 0.25)]
        .iter()
        .map(|&(cells, weight)| weight * noise(at, [cells; 2], seed + cells as u32))
        .sum()
}

/// A field at each of a layer's texels, row by row.
fn sampled(field: impl Fn([f32; 2]) -> f32) -> Vec<f32> {
    (0..SIDE * SIDE).map(|i| field([i % SIDE, i / SIDE].map(|v| v as f32 / SIDE as f32))).collect()
}

/// Central differences along x and along z, wrapping round.
fn slopes(heights: &[f32], scale: f32) -> [Vec<f32>; 2] {
    let at = |i: usize, dx: usize, dy: usize| heights[(i / SIDE + dy) % SIDE * SIDE + (i + dx) % SIDE];
    [(1, 0), (0, 1)]
        .map(|(dx, dy)| (0..SIDE * SIDE).map(|i| scale * (at(i, dx, dy) - at(i, SIDE - dx, SIDE - dy))).collect())
}

/// Adds a layer and its smaller levels.
fn push(levels: &mut Vec<[i8; 4]>, channels: [Vec<f32>; 4]) {
    levels.extend((0..SIDE * SIDE).map(|i| channels.each_ref().map(|channel| (channel[i] * 127.0).round() as i8)));
    for side in (0..SIDE.ilog2()).rev().map(|power| 1usize << power) {
        // Each texel is the mean of four of the level that was last added.
        let finer_side = 2 * side;
        let finer = levels.len() - finer_side * finer_side;
        for index in 0..side * side {
            let first = finer + 2 * (index / side * finer_side + index % side);
            let four = [0, 1, finer_side, finer_side + 1].map(|offset| levels[first + offset]);
            let mean = |channel: usize| four.iter().map(|texel| f32::from(texel[channel])).sum::<f32>() / 4.0;
            levels.push(std::array::from_fn(|channel| mean(channel).round_ties_even() as i8));
        }
    }
}

/// Snow's layer, and the others if `all`, each followed by its smaller levels. They are worked out once.
pub(in crate::ground) fn texels(all: bool) -> &'static [[i8; 4]] {
    static KEPT: [OnceLock<Vec<[i8; 4]>>; 2] = [const { OnceLock::new() }; 2];
    KEPT[usize::from(all)].get_or_init(|| work_out(all))
}

fn work_out(all: bool) -> Vec<[i8; 4]> {
    let mut levels = Vec::new();
    if !all {
        let [[grain_x, grain_z], [drifts_x, drifts_z]] =
            [sampled(grain), sampled(drifts)].map(|heights| slopes(&heights, SNOW_SLOPES));
        push(&mut levels, [grain_x, grain_z, drifts_x, drifts_z]);
    } else {
        levels.extend(texels(false));
        let specks =
            |[u, v]: [f32; 2]| f32::from(hash2((u * SIDE as f32) as i32, (v * SIDE as f32) as i32, 14) as i8) / 128.0;
        for (heights, scale) in [(sampled(ripples), SAND_SLOPES), (sampled(lumps), MUD_SLOPES)] {
            let [x, z] = slopes(&heights, scale);
            push(&mut levels, [x, z, heights, sampled(specks)]);
        }
        push(&mut levels, [100, 200, 300, 400].map(|seed| sampled(|at| clouds(at, seed))));
    }
    levels
}

pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue, all: bool) -> wgpu::TextureView {
    let levels = texels(all);
    let (format, usage) = (wgpu::TextureFormat::Rgba8Snorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let mut descriptor = binding::flat_texture("gouge grain", [SIDE as u32; 2], format, usage);
    (descriptor.mip_level_count, descriptor.size.depth_or_array_layers) = (SIDE.ilog2() + 1, if all { 4 } else { 1 });
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), bytemuck::cast_slice(levels))
        .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

/// The type of [`texture`]'s binding.
pub(in crate::ground) const LAYERS: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};
