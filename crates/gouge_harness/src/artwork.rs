//! Textures for soft ground, generated so that the demos and the benchmarks need no files.
//!
//! Each is a height and a colour over the unit square, made of noises that repeat over it. The numbers are chosen by eye.

use gouge::internal::hash2;
use gouge::{GroundTexture, Image};

const SIDE: u32 = 512;

/// What a texture is at one place.
#[derive(Clone, Copy)]
struct Spot {
    /// From 0 to 1.
    height: f32,
    /// In sRGB, from 0 to 255.
    colour: [f32; 3],
    roughness: f32,
}

/// A number from 0 to 1 for each cell of a lattice that repeats.
fn chance(cell: [i32; 2], cells: [i32; 2], seed: u32) -> f32 {
    (hash2(cell[0].rem_euclid(cells[0]), cell[1].rem_euclid(cells[1]), seed) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from -1 to 1, with this many cells across and down.
fn noise([u, v]: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let (x, y) = (u * cells[0] as f32, v * cells[1] as f32);
    let (column, row) = (x.floor(), y.floor());
    let [across, down] = [x - column, y - row].map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |right: i32, below: i32| chance([column as i32 + right, row as i32 + below], cells, seed);
    let line = |below: i32| corner(0, below) + (corner(1, below) - corner(0, below)) * across;
    2.0 * (line(0) + (line(1) - line(0)) * down) - 1.0
}

/// A sum of noises, each as its cells a side and its weight.
fn octaves(at: [f32; 2], octaves: &[(i32, f32)]) -> f32 {
    octaves.iter().map(|&(cells, weight)| weight * noise(at, [cells; 2], cells as u32)).sum()
}

/// In a scattering of points, one to a cell: how much nearer the nearest is than the next, in cells, and a number of its own.
fn pebbles([u, v]: [f32; 2], cells: i32) -> (f32, f32) {
    let (x, y) = (u * cells as f32, v * cells as f32);
    let (mut nearest, mut next, mut own) = (f32::MAX, f32::MAX, 0.0);
    for cell in (0..9).map(|i| [x.floor() as i32 + i % 3 - 1, y.floor() as i32 + i / 3 - 1]) {
        let [right, down] = [1, 2].map(|seed| 0.15 + 0.7 * chance(cell, [cells; 2], seed));
        let distance = (cell[0] as f32 + right - x).hypot(cell[1] as f32 + down - y);
        next = next.min(distance.max(nearest));
        if distance < nearest {
            (nearest, own) = (distance, chance(cell, [cells; 2], 3));
        }
    }
    (next - nearest, own)
}

fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// The maps of a texture that is so many `metres` wide, and whose heights span `relief` of them.
fn texture(metres: f32, relief: f32, spot: impl Fn([f32; 2]) -> Spot) -> GroundTexture {
    let spots = Vec::from_iter((0..SIDE * SIDE).map(|i| spot([i % SIDE, i / SIDE].map(|v| v as f32 / SIDE as f32))));
    let at = |x: u32, y: u32| spots[(y % SIDE * SIDE + x % SIDE) as usize];
    let map = |pixel: &dyn Fn(u32, u32) -> [f32; 3]| {
        let opaque = |[r, g, b]: [f32; 3]| [r as u8, g as u8, b as u8, u8::MAX];
        Image::from_fn([SIDE; 2], |[x, y]| opaque(pixel(x, y))).expect("the side is in range")
    };
    let normal = |x: u32, y: u32| {
        let steepness = relief * SIDE as f32 / (2.0 * metres);
        let right = (at(x + SIDE - 1, y).height - at(x + 1, y).height) * steepness;
        let up = (at(x, y + 1).height - at(x, y + SIDE - 1).height) * steepness;
        let length = (right * right + up * up + 1.0).sqrt();
        [right, up, 1.0].map(|v| 128.5 + 127.0 * v / length)
    };
    GroundTexture::new(&map(&|x, y| at(x, y).colour), metres)
        .normal(&map(&normal))
        .roughness(&map(&|x, y| [255.0 * at(x, y).roughness; 3]))
        .height(&map(&|x, y| [255.0 * at(x, y).height; 3]))
}

/// Fresh snow, rippled by the wind.
pub fn powder() -> GroundTexture {
    texture(2.0, 0.014, |at @ [u, v]| {
        let bent = [u + 0.04 * noise(at, [5, 6], 1) + 0.012 * noise(at, [14, 17], 2), v];
        let ripples = 0.2 - 0.45 * (noise(bent, [13, 4], 3).powi(2) + 0.02).sqrt();
        let height = 0.5 + ripples + octaves(at, &[(9, 0.14), (31, 0.06), (83, 0.04), (211, 0.035)]);
        Spot { height, colour: mix([238.0, 243.0, 251.0], [252.0, 252.0, 254.0], height), roughness: 0.92 }
    })
}

/// Snow that has been broken into crumbs and packed.
pub fn packed_snow() -> GroundTexture {
    texture(1.0, 0.012, |at @ [u, v]| {
        let bent = [u + 0.012 * noise(at, [29; 2], 4), v + 0.012 * noise(at, [29; 2], 5)];
        let crumbs = |cells: i32| {
            let (gap, own) = pebbles(bent, cells);
            (2.0 * gap).min(1.0).sqrt() * own
        };
        let height = 0.25 + 0.35 * crumbs(13) + 0.2 * crumbs(34) + octaves(at, &[(7, 0.15), (127, 0.04)]);
        Spot { height, colour: mix([214.0, 226.0, 243.0], [246.0, 249.0, 254.0], 1.3 * height), roughness: 0.8 }
    })
}

/// Cobbles, with earth between them.
pub fn cobbles() -> GroundTexture {
    texture(1.5, 0.03, |at| {
        let ((gap, own), grit) = (pebbles(at, 11), octaves(at, &[(37, 0.5), (97, 0.3), (223, 0.3)]));
        let dome = 1.0 - (1.0 - (2.6 * gap - 0.15).clamp(0.0, 1.0)).powi(2);
        let stone = mix([92.0, 90.0, 94.0], [150.0, 136.0, 120.0], own + 0.3 * grit);
        let height = 0.08 + dome * (0.65 + 0.2 * own) + 0.035 * grit;
        Spot { height, colour: mix([52.0, 43.0, 36.0], stone, 2.5 * dome + 0.2 * grit), roughness: 0.9 - 0.35 * dome }
    })
}

/// Weathered boards, which run along x.
pub fn planks() -> GroundTexture {
    const BOARDS: i32 = 8;
    texture(1.6, 0.01, |at @ [_, v]| {
        let (board, across) = ((v * BOARDS as f32) as i32, (v * BOARDS as f32).fract());
        let grain = 0.6 * noise(at, [3, 90], board as u32) + 0.4 * noise(at, [9, 230], board as u32);
        let face = (14.0 * across.min(1.0 - across) - 0.4).clamp(0.0, 1.0);
        let wood = mix([96.0, 68.0, 44.0], [152.0, 116.0, 80.0], chance([0, board], [1, BOARDS], 6) + 0.35 * grain);
        Spot { height: 0.1 + face * (0.6 + 0.08 * grain), colour: mix([24.0, 18.0, 14.0], wood, face), roughness: 0.85 }
    })
}
