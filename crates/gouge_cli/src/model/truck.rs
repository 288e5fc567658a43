//! The built-in truck's mesh, facing +z, with its origin at the height of the hubs and halfway between
//! the axles. Joint 0 is the body, which takes the instance's tint. Joints 1 to 4 are wheels about the origin.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat4, Vec3};

use super::loft::{Loft, at, fix};
use super::mesh::Mesh;

pub const WHEELBASE: f32 = 2.7;
pub const TRACK: f32 = 1.76;
/// A tyre's radius over its lugs, and its width.
pub const RADIUS: f32 = 0.52;
pub const WIDTH: f32 = 0.42;
/// Half the width, height and thickness of its plough's blade.
pub const BLADE: [f32; 3] = [1.3, 0.42, 0.04];
/// The lugs on each side of a tyre, how far they stand out, and the metres from one to the next.
const LUGS: u32 = 14;
pub const RELIEF: f32 = 0.035;
pub const PITCH: f32 = TAU * RADIUS / LUGS as f32;
/// The share of a pitch that a lug fills, and the metres by which it trails for each one outwards.
pub const LUG: f32 = 0.48;
pub const SWEEP: f32 = 0.7;

const PAINT: [f32; 4] = [0.9, 0.9, 0.9, 1.0];
const CREAM: [f32; 4] = [0.8, 0.76, 0.66, 0.0];
const GLASS: [f32; 4] = [0.03, 0.07, 0.11, 0.0];
const TRIM: [f32; 4] = [0.018, 0.018, 0.02, 0.0];
const RUBBER: [f32; 4] = [0.032, 0.03, 0.03, 0.0];
const STEEL: [f32; 4] = [0.42, 0.43, 0.45, 0.0];
const LAMP: [f32; 4] = [2.6, 2.3, 1.5, 0.0];
const RED: [f32; 4] = [0.9, 0.02, 0.01, 0.0];
const WOOD: [f32; 4] = [0.36, 0.2, 0.08, 0.0];
const OLIVE: [f32; 4] = [0.08, 0.13, 0.05, 0.0];

pub fn mesh() -> Mesh {
    let mut loft = Loft::default();
    body(&mut loft);
    cab(&mut loft);
    cargo(&mut loft);
    for side in [-1.0, 1.0] {
        flank(&mut loft, side);
    }
    (1..=4).for_each(|joint| wheel(&mut loft, Mat4::IDENTITY, joint));
    loft.smooth()
}

fn body(loft: &mut Loft) {
    loft.block(at(0.0, 0.17, 0.0), [0.52, 0.13, 2.0], TRIM);
    loft.block(at(0.0, 0.47, 0.0), [0.64, 0.2, 2.0], TRIM);
    loft.block(at(0.0, 0.55, 0.0), [0.88, 0.27, 0.72], PAINT);
    loft.block(at(0.0, 0.8, 0.78), [0.89, 0.2, 1.28], PAINT);
    loft.block(at(0.0, 0.99, 1.42) * Mat4::from_rotation_x(0.05), [0.62, 0.05, 0.6], PAINT);
    loft.block(at(0.0, 0.66, -1.28), [0.87, 0.05, 0.8], TRIM);
    loft.block(at(0.0, 0.8, -2.06), [0.88, 0.21, 0.04], PAINT);
    loft.block(at(0.0, 0.86, -2.1), [0.5, 0.05, 0.012], CREAM);
    loft.block(at(0.0, 0.74, 2.06), [0.82, 0.17, 0.025], TRIM);
    for bar in -3..=3 {
        loft.block(at(0.12 * bar as f32, 0.74, 2.085), [0.025, 0.13, 0.012], STEEL);
    }
    for end in [-1.0, 1.0] {
        loft.block(at(0.0, 0.43, end * 2.12), [0.94, 0.08, 0.1], STEEL);
        loft.block(at(0.0, 0.0, end * WHEELBASE / 2.0), [TRACK / 2.0, 0.05, 0.05], TRIM);
        loft.blob(at(0.0, 0.0, end * WHEELBASE / 2.0), [0.16, 0.13, 0.15], 8, 1.0, TRIM);
    }
}

/// What narrows towards the roof, and leans back at the windscreen.
fn glazed(loft: &mut Loft, place: Mat4, half: [f32; 3], colour: [f32; 4]) {
    for vertex in loft.block(place, half, colour) {
        let Vec3 { x, y, z } = vertex.position;
        vertex.position = Vec3::new(x * (1.0 - 0.2 * (y - 1.0)), y, z - 0.42 * (y - 1.0) * (z + 0.45));
    }
}

fn cab(loft: &mut Loft) {
    glazed(loft, at(0.0, 1.26, 0.16), [0.83, 0.28, 0.62], GLASS);
    glazed(loft, at(0.0, 1.56, 0.18), [0.89, 0.05, 0.72], CREAM);
    for (x, (z, half)) in [-0.81, 0.81].into_iter().flat_map(|x| [(x, (0.76, 0.05)), (x, (-0.38, 0.11))]) {
        glazed(loft, at(x, 1.26, z), [0.05, 0.28, half], PAINT);
    }
    loft.block(at(0.0, 1.65, 0.36), [0.62, 0.025, 0.04], TRIM);
    for x in [-0.48, -0.16, 0.16, 0.48] {
        lamp(loft, at(x, 1.74, 0.4), 0.085);
    }
}

fn lamp(loft: &mut Loft, place: Mat4, radius: f32) {
    let rings = [(-0.07, 0.0, TRIM), (-0.04, 1.0, TRIM), (0.03, 1.0, STEEL), (0.035, 0.8, LAMP), (0.055, 0.0, LAMP)];
    let rings = rings.map(|(y, size, colour)| (y, radius * size, radius * size, colour));
    loft.tube(place * Mat4::from_rotation_x(FRAC_PI_2), 12, 1.0, &rings);
}

fn cargo(loft: &mut Loft) {
    loft.block(at(-0.36, 0.97, -1.62) * Mat4::from_rotation_y(0.12), [0.33, 0.26, 0.3], WOOD);
    for x in [0.25, 0.55] {
        loft.block(at(x, 0.95, -1.75), [0.11, 0.25, 0.19], OLIVE);
    }
    wheel(loft, at(0.0, 1.08, -0.9) * Mat4::from_rotation_y(FRAC_PI_2) * Mat4::from_scale(Vec3::splat(0.8)), 0);
}

fn flank(loft: &mut Loft, side: f32) {
    loft.block(at(side * 0.85, 0.8, -1.28), [0.045, 0.21, 0.81], PAINT);
    loft.block(at(side * 0.895, 0.88, 0.0), [0.008, 0.035, 2.0], CREAM);
    loft.block(at(side * 0.97, 0.24, 0.0), [0.11, 0.025, 0.62], STEEL);
    loft.block(at(side * 0.9, 0.76, -0.2), [0.018, 0.018, 0.08], TRIM);
    loft.block(at(side * 0.98, 1.12, 0.68), [0.09, 0.075, 0.025], TRIM);
    loft.block(at(side * 0.79, 0.8, -2.1), [0.06, 0.12, 0.02], RED);
    lamp(loft, at(side * 0.63, 0.76, 2.1), 0.13);
    for axle in [-WHEELBASE / 2.0, WHEELBASE / 2.0] {
        for (angle, half) in [(-0.95, 0.24), (0.0, 0.38), (0.95, 0.24)] {
            let arch =
                at(side * 0.92, 0.0, axle) * Mat4::from_rotation_x(angle) * at(0.0, 0.66 + 0.04 * angle.abs(), 0.0);
            loft.block(arch, [0.19, 0.03, half], TRIM);
        }
    }
}

fn wheel(loft: &mut Loft, place: Mat4, joint: usize) {
    let (half, casing) = (WIDTH / 2.0, RADIUS - RELIEF);
    #[rustfmt::skip]
    let side = [
        (half - 0.02, 0.0, TRIM), (half - 0.02, 0.07, TRIM), (half - 0.07, 0.09, CREAM), (half - 0.07, 0.22, CREAM),
        (half - 0.01, 0.27, CREAM), (half - 0.01, 0.275, RUBBER), (half + 0.01, 0.38, RUBBER), (half - 0.03, casing, RUBBER),
    ];
    let rings = side.iter().map(|&(y, r, colour)| (-y, r, r, colour));
    let rings = Vec::from_iter(rings.chain(side.iter().rev().map(|&(y, r, colour)| (y, r, r, colour))));
    fix(loft.tube(place * Mat4::from_rotation_z(FRAC_PI_2), 2 * LUGS, 1.0, &rings), joint);
    for (lug, side) in (0..LUGS).flat_map(|lug| [(lug as f32, -1.0), (lug as f32 + 0.5, 1.0)]) {
        let size = [half / 2.0, RELIEF, LUG * PITCH / 2.0];
        let vertices = loft.block(at(side * half / 2.0, casing, 0.0), size, RUBBER);
        for vertex in vertices.iter_mut() {
            let Vec3 { x, y, z } = vertex.position;
            let bend = place * Mat4::from_rotation_x((lug * PITCH + z + SWEEP * x.abs()) / RADIUS);
            vertex.position = bend.transform_point3(Vec3::new(x, y, 0.0));
            vertex.normal = bend.transform_vector3(vertex.normal);
        }
        fix(vertices, joint);
    }
    for (bolt, side) in (0..5).flat_map(|bolt| [(bolt as f32, -1.0), (bolt as f32, 1.0)]) {
        let hole = place * Mat4::from_rotation_x(bolt * TAU / 5.0) * at(side * (half - 0.07), 0.16, 0.0);
        fix(loft.blob(hole, [0.012, 0.038, 0.038], 6, 1.0, TRIM), joint);
    }
}
