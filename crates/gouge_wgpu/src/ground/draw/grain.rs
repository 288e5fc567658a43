//! The snow's small relief, as a texture that tiles: slopes of grain in red and green, and of wind
//! ripples in blue and alpha.

use gouge::internal::hash2;

use crate::binding;

const SIDE: usize = 256;

/// Smooth noise from -1 to 1 that repeats over the unit square, with this many cells across and down.
fn noise([u, v]: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let (x, y) = (u * cells[0] as f32, v * cells[1] as f32);
    let ease = |t: f32| t * t * t * (10.0 + t * (6.0 * t - 15.0));
    // Gradients rather than values (Perlin, 1985), whose slopes do not show the lattice.
    let corner = |i: f32, j: f32| {
        let (cx, cy) = (x.floor() + i, y.floor() + j);
        let [a, b, ..] = hash2((cx as i32).rem_euclid(cells[0]), (cy as i32).rem_euclid(cells[1]), seed).to_le_bytes();
        (f32::from(a as i8) * (x - cx) + f32::from(b as i8) * (y - cy)) / 80.0
    };
    let row = |j| corner(0.0, j) + (corner(1.0, j) - corner(0.0, j)) * ease(x - x.floor());
    row(0.0) + (row(1.0) - row(0.0)) * ease(y - y.floor())
}

fn grain(at: [f32; 2]) -> f32 {
    [(9, 1.3), (23, 0.8), (53, 0.55), (107, 0.42)].iter().map(|&(n, weight)| weight * noise(at, [n; 2], n as u32)).sum()
}

/// Ridges across the wind, sharp on top and bent by slower noise, that come and go in patches.
fn ripples([u, v]: [f32; 2]) -> f32 {
    let bent = [u + 0.03 * noise([u, v], [5, 7], 1) + 0.008 * noise([u, v], [13, 17], 6), v];
    let ridge = |cells, seed| -(noise(bent, cells, seed).powi(2) + 0.02).sqrt();
    let patches = (0.55 + noise([u, v], [4, 3], 4)).clamp(0.1, 1.0);
    5.0 * noise([u, v], [5, 3], 5)
        + 2.2 * ridge([11, 4], 2)
        + patches * (1.1 * ridge([31, 9], 3) + 0.3 * noise(bent, [67, 29], 7))
}

pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let place = |i: usize| [i % SIDE, i / SIDE].map(|v| v as f32 / SIDE as f32);
    let heights: Vec<_> = (0..SIDE * SIDE).map(|i| [grain(place(i)), ripples(place(i))]).collect();
    let slopes = |i: usize| {
        let at = |dx: usize, dy: usize, which: usize| heights[(i / SIDE + dy) % SIDE * SIDE + (i + dx) % SIDE][which];
        let slope = |which| [at(1, 0, which) - at(SIDE - 1, 0, which), at(0, 1, which) - at(0, SIDE - 1, which)];
        let ([a, b], [c, d]) = (slope(0), slope(1));
        [a, b, c, d].map(|slope| (slope * 90.0).round() as i8)
    };
    let mut levels: Vec<[i8; 4]> = (0..SIDE * SIDE).map(slopes).collect();
    for side in (0..SIDE.ilog2()).rev().map(|power| 1usize << power) {
        let finer = levels.len() - 4 * side * side;
        for first in (0..side * side).map(|i| finer + i / side * 4 * side + i % side * 2) {
            let mean = |c: usize| {
                [0, 1, 2 * side, 2 * side + 1].map(|i| f32::from(levels[first + i][c])).iter().sum::<f32>() / 4.0
            };
            levels.push([0, 1, 2, 3].map(|c| mean(c).round_ties_even() as i8));
        }
    }
    let (format, bytes) = (wgpu::TextureFormat::Rgba8Snorm, bytemuck::cast_slice(&levels));
    binding::filled_texture(device, queue, "gouge grain", [SIDE as u32; 2], format, SIDE.ilog2() + 1, bytes)
}
