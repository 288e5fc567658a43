//! The ground's small relief, as the layers of a texture that tiles.
//!
//! | Layer | Red and green | Blue | Alpha |
//! | --- | --- | --- | --- |
//! | Snow | The grain's slope | The drifts' slope along x | And along z |
//! | Sand | The ripples' slope | Their height | Single grains |
//! | Mud | The lumps' slope | Their height | Grit |
//! | Noise | Two fields | A third | A fourth |

use std::f32::consts::TAU;

use gouge::internal::hash2;
use wgpu::util::DeviceExt;

use crate::binding;

pub(in crate::ground) const SOURCE: &str = include_str!("grain.wgsl");

pub(in crate::ground) const SIDE: usize = 256;

/// Smooth noise from -1 to 1 that repeats over the unit square, with this many cells across and down.
fn noise([u, v]: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let ease = |t: f32| t * t * t * (10.0 + t * (6.0 * t - 15.0));
    let (columns, rows) = (lines(u, cells[0]), lines(v, cells[1]));
    // Gradients rather than values (Perlin, 1985), whose slopes do not show the lattice.
    let corner = |(column, x): (i32, f32), (row, y): (i32, f32)| {
        let [a, b, ..] = hash2(column, row, seed).to_le_bytes();
        (f32::from(a as i8) * x + f32::from(b as i8) * y) / 80.0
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

fn grain(at: [f32; 2]) -> f32 {
    [(9, 1.3), (23, 0.8), (53, 0.55), (107, 0.42)].iter().map(|&(n, weight)| weight * noise(at, [n; 2], n as u32)).sum()
}

/// Ridges across the wind, sharp on top and bent by slower noise, that come and go in patches.
fn drifts([u, v]: [f32; 2]) -> f32 {
    let bent = [u + 0.03 * noise([u, v], [5, 7], 1) + 0.008 * noise([u, v], [13, 17], 6), v];
    let ridge = |cells, seed| -(noise(bent, cells, seed).powi(2) + 0.02).sqrt();
    let patches = (0.55 + noise([u, v], [4, 3], 4)).clamp(0.1, 1.0);
    5.0 * noise([u, v], [5, 3], 5)
        + 2.2 * ridge([11, 4], 2)
        + patches * (1.1 * ridge([31, 9], 3) + 0.3 * noise(bent, [67, 29], 7))
}

/// Waves of nearly one length and heading. The phase of their sum forks as ripples in sand do
/// (Tricard and others, "Procedural Phasor Noise", 2019).
fn ripples([u, v]: [f32; 2]) -> f32 {
    let waves = [(24, 9, 1.7), (25, 6, 0.8), (22, 11, 0.7), (26, 10, 0.6), (21, 7, 0.5), (23, 13, 0.35), (27, 4, 0.3)];
    let bend = 2.0 * noise([u, v], [6, 6], 8) + 0.7 * noise([u, v], [15, 15], 9);
    let (sine, cosine) = waves.iter().fold((0.0, 0.0), |(sine, cosine), &(across, down, weight)| {
        let phase = TAU * (across as f32 * u + down as f32 * v) + (hash2(across, down, 10) % 628) as f32 / 100.0 + bend;
        (sine + weight * phase.sin(), cosine + weight * phase.cos())
    });
    let (phase, strength) = (f32::atan2(sine, cosine), f32::hypot(sine, cosine));
    // The lee side is the steeper.
    (phase + 0.45 * phase.cos()).sin() * strength.tanh() * 0.85
}

/// Domes of many sizes, one to a cell at most, from 0 to 1 high.
fn clods([u, v]: [f32; 2], cells: i32) -> f32 {
    let (x, y) = (u * cells as f32, v * cells as f32);
    let dome = |i: i32| {
        let (cx, cy) = (x.floor() as i32 + i % 3 - 1, y.floor() as i32 + i / 3 - 1);
        let hash = hash2(cx.rem_euclid(cells), cy.rem_euclid(cells), cells as u32);
        let [a, b, size, _] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let radius = 0.15 + 0.7 * size * size;
        (radius - ((x - cx as f32 - a).powi(2) + (y - cy as f32 - b).powi(2)) / radius).max(0.0)
    };
    (0..9).map(dome).fold(0.0, f32::max)
}

fn lumps(at @ [u, v]: [f32; 2]) -> f32 {
    let bent = [u + 0.009 * noise(at, [37; 2], 11), v + 0.009 * noise(at, [37; 2], 12)];
    let swell = 0.8 * noise(at, [6; 2], 13) + 0.35 * noise(at, [15; 2], 15) + 0.08 * noise(at, [71; 2], 16);
    swell + 0.85 * clods(bent, 13) + 0.5 * clods(bent, 31) - 0.22
}

fn clouds(at: [f32; 2], seed: u32) -> f32 {
    [(4, 0.55), (9, 0.45), (21, 0.35), (47, 0.25)]
        .iter()
        .map(|&(n, weight)| weight * noise(at, [n; 2], seed + n as u32))
        .sum()
}

fn sampled(field: impl Fn([f32; 2]) -> f32) -> Vec<f32> {
    (0..SIDE * SIDE).map(|i| field([i % SIDE, i / SIDE].map(|v| v as f32 / SIDE as f32))).collect()
}

fn slopes(heights: &[f32], scale: f32) -> [Vec<f32>; 2] {
    let at = |i: usize, dx: usize, dy: usize| heights[(i / SIDE + dy) % SIDE * SIDE + (i + dx) % SIDE];
    [(1, 0), (0, 1)]
        .map(|(dx, dy)| (0..SIDE * SIDE).map(|i| scale * (at(i, dx, dy) - at(i, SIDE - dx, SIDE - dy))).collect())
}

/// Adds a layer and its smaller levels.
fn push(levels: &mut Vec<[i8; 4]>, channels: [Vec<f32>; 4]) {
    levels.extend((0..SIDE * SIDE).map(|i| channels.each_ref().map(|channel| (channel[i] * 127.0).round() as i8)));
    for side in (0..SIDE.ilog2()).rev().map(|power| 1usize << power) {
        let finer = levels.len() - 4 * side * side;
        for first in (0..side * side).map(|i| finer + i / side * 4 * side + i % side * 2) {
            let mean = |c: usize| {
                [0, 1, 2 * side, 2 * side + 1].map(|i| f32::from(levels[first + i][c])).iter().sum::<f32>() / 4.0
            };
            levels.push([0, 1, 2, 3].map(|c| mean(c).round_ties_even() as i8));
        }
    }
}

/// Snow's layer, and the others if `all`, each followed by its smaller levels.
pub(in crate::ground) fn texels(all: bool) -> Vec<[i8; 4]> {
    let mut levels = Vec::new();
    let [[a, b], [c, d]] = [sampled(grain), sampled(drifts)].map(|heights| slopes(&heights, 0.71));
    push(&mut levels, [a, b, c, d]);
    if all {
        let specks =
            |[u, v]: [f32; 2]| f32::from(hash2((u * SIDE as f32) as i32, (v * SIDE as f32) as i32, 14) as i8) / 128.0;
        for (heights, scale) in [(sampled(ripples), 0.65), (sampled(lumps), 1.6)] {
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
        .create_texture_with_data(queue, &descriptor, Default::default(), bytemuck::cast_slice(&levels))
        .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

/// The type of [`texture`]'s binding.
pub(in crate::ground) const LAYERS: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};
