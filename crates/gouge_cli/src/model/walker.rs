//! The built-in character's mesh, 1.75 m tall and facing +z. Its parka takes the instance's tint.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};

use super::loft::{Loft, at, fix};
use super::mesh::{Mesh, Vertex};

pub(super) const PELVIS: usize = 0;
pub(super) const CHEST: usize = 1;
pub(super) const HEAD: usize = 2;
// Limbs come in pairs: the left (+x), then the right.
pub(super) const THIGH: usize = 3;
pub(super) const SHIN: usize = 5;
pub(super) const FOOT: usize = 7;
pub(super) const ARM: usize = 9;
pub(super) const FOREARM: usize = 11;
pub(super) const JOINTS: usize = 13;

// The left side's pivots at rest.
pub(super) const HIP: Vec3 = Vec3::new(0.1, 0.92, 0.0);
pub(super) const KNEE: Vec3 = Vec3::new(0.1, 0.51, 0.0);
pub(super) const ANKLE: Vec3 = Vec3::new(0.1, 0.1, 0.0);
pub(super) const SHOULDER: Vec3 = Vec3::new(0.205, 1.35, 0.0);
pub(super) const ELBOW: Vec3 = Vec3::new(0.205, 1.09, 0.0);
pub(super) const NECK: Vec3 = Vec3::new(0.0, 1.45, 0.0);

/// Takes a point on the left to this side.
pub(super) fn mirror(point: Vec3, side: usize) -> Vec3 {
    point.with_x(if side == 0 { point.x } else { -point.x })
}

const PARKA: [f32; 4] = [0.9, 0.9, 0.9, 1.0];
const SEAM: [f32; 4] = [0.55, 0.55, 0.55, 1.0];
const WOOL: [f32; 4] = [0.8, 0.74, 0.62, 0.0];
const SCARF: [f32; 4] = [0.85, 0.45, 0.03, 0.0];
const NAVY: [f32; 4] = [0.025, 0.04, 0.085, 0.0];
const TEAL: [f32; 4] = [0.02, 0.16, 0.19, 0.0];
const LEATHER: [f32; 4] = [0.2, 0.085, 0.03, 0.0];
const CANVAS: [f32; 4] = [0.3, 0.2, 0.09, 0.0];
const RUBBER: [f32; 4] = [0.02, 0.018, 0.018, 0.0];
const SKIN: [f32; 4] = [0.72, 0.4, 0.28, 0.0];

pub fn mesh() -> Mesh {
    dressed().smooth()
}

/// The same person, with skis and poles.
pub fn skier() -> Mesh {
    let mut loft = dressed();
    for side in 0..2 {
        let x = mirror(HIP, side).x;
        fix(loft.block(at(x, 0.012, 0.05), [0.05, 0.014, 0.8], SCARF), FOOT + side);
        let tip = at(x, 0.012, 0.84) * Mat4::from_rotation_x(-0.6) * at(0.0, 0.0, 0.1);
        fix(loft.block(tip, [0.045, 0.012, 0.11], SCARF), FOOT + side);
        let pole = at(mirror(SHOULDER, side).x, 0.81, 0.0) * Mat4::from_rotation_x(1.6);
        fix(loft.block(pole * at(0.0, -0.45, 0.0), [0.01, 0.55, 0.01], RUBBER), FOREARM + side);
        fix(loft.blob(pole * at(0.0, -0.9, 0.0), [0.045, 0.008, 0.045], 8, 1.0, RUBBER), FOREARM + side);
    }
    loft.smooth()
}

fn dressed() -> Loft {
    let mut loft = Loft::default();
    body(&mut loft);
    head(&mut loft);
    backpack(&mut loft);
    for side in 0..2 {
        leg(&mut loft, side);
        arm(&mut loft, side);
    }
    loft
}

/// Blends from one joint to the next over `spread` metres each side of a height.
fn hinge(vertices: &mut [Vertex], below: usize, above: usize, height: f32, spread: f32) {
    for vertex in vertices {
        let upper = (0.5 + 0.5 * (vertex.position.y - height) / spread).clamp(0.0, 1.0);
        (vertex.joints, vertex.weights) = ([below as u16, above as u16, 0, 0], [1.0 - upper, upper, 0.0, 0.0]);
    }
}

fn body(loft: &mut Loft) {
    #[rustfmt::skip]
    let quilt = [
        (0.82, 0.0, 0.0, NAVY), (0.78, 0.205, 0.155, SEAM), (0.82, 0.222, 0.17, SEAM), (0.835, 0.21, 0.16, SEAM),
        (0.91, 0.212, 0.163, PARKA), (0.99, 0.185, 0.142, SEAM), (1.06, 0.198, 0.158, PARKA), (1.13, 0.186, 0.147, SEAM),
        (1.2, 0.203, 0.165, PARKA), (1.27, 0.195, 0.148, SEAM), (1.34, 0.21, 0.148, PARKA), (1.41, 0.175, 0.11, PARKA),
        (1.45, 0.0, 0.0, PARKA),
    ];
    hinge(loft.tube(Mat4::IDENTITY, 14, 0.88, &quilt), PELVIS, CHEST, 1.02, 0.14);
    let zip: Vec<_> = quilt[2..12].iter().map(|&(y, _, z, _)| (y, 0.06, z - 0.015, NAVY)).collect();
    hinge(loft.tube(at(0.0, 0.0, 0.03), 4, 1.0, &zip), PELVIS, CHEST, 1.02, 0.14);
    fix(loft.blob(at(0.0, 1.44, 0.01) * Mat4::from_rotation_x(0.18), [0.125, 0.052, 0.125], 12, 0.8, SCARF), CHEST);
    fix(loft.blob(at(0.065, 1.3, 0.155) * Mat4::from_rotation_x(-0.22), [0.042, 0.15, 0.02], 8, 0.5, SCARF), CHEST);
}

fn head(loft: &mut Loft) {
    fix(loft.blob(at(0.0, 1.565, 0.012), [0.096, 0.115, 0.102], 12, 0.95, SKIN), HEAD);
    fix(loft.blob(at(0.0, 1.555, -0.025), [0.101, 0.08, 0.09], 8, 0.8, LEATHER), HEAD);
    fix(loft.blob(at(0.0, 1.545, 0.113), [0.017, 0.018, 0.02], 6, 1.0, [0.72, 0.28, 0.2, 0.0]), HEAD);
    for x in [-0.037, 0.037] {
        fix(loft.blob(at(x, 1.574, 0.103), [0.011, 0.016, 0.009], 6, 1.0, RUBBER), HEAD);
    }
    #[rustfmt::skip]
    let hat = [
        (0.0, 0.09, WOOL), (0.003, 0.115, WOOL), (0.042, 0.115, WOOL), (0.046, 0.104, TEAL), (0.085, 0.09, TEAL),
        (0.115, 0.055, TEAL), (0.125, 0.0, TEAL),
    ];
    let tilt = at(0.0, 1.585, 0.003) * Mat4::from_rotation_x(-0.22);
    fix(loft.tube(tilt, 14, 1.0, &hat.map(|(y, radius, colour)| (y, radius, radius * 1.05, colour))), HEAD);
    fix(loft.blob(tilt * at(0.0, 0.145, 0.0), [0.038; 3], 8, 1.0, WOOL), HEAD);
}

fn backpack(loft: &mut Loft) {
    fix(loft.blob(at(0.0, 1.17, -0.22), [0.155, 0.19, 0.1], 12, 0.55, CANVAS), CHEST);
    fix(loft.blob(at(0.0, 1.3, -0.23), [0.16, 0.07, 0.108], 8, 0.5, LEATHER), CHEST);
    fix(loft.blob(at(0.0, 1.1, -0.32), [0.1, 0.07, 0.035], 8, 0.5, LEATHER), CHEST);
    let roll = [
        (-0.2, 0.0, NAVY),
        (-0.2, 0.055, TEAL),
        (-0.19, 0.06, TEAL),
        (0.19, 0.06, TEAL),
        (0.2, 0.055, TEAL),
        (0.2, 0.0, NAVY),
    ];
    let across = at(0.0, 1.42, -0.22) * Mat4::from_rotation_z(FRAC_PI_2);
    fix(loft.tube(across, 8, 1.0, &roll.map(|(y, radius, colour)| (y, radius, radius, colour))), CHEST);
}

fn leg(loft: &mut Loft, side: usize) {
    let x = mirror(HIP, side).x;
    #[rustfmt::skip]
    let profile = [
        (0.08, 0.056, LEATHER), (0.25, 0.066, LEATHER), (0.255, 0.08, WOOL), (0.3, 0.082, WOOL), (0.305, 0.07, NAVY),
        (0.44, 0.078, NAVY), (0.51, 0.082, NAVY), (0.58, 0.085, NAVY), (0.8, 0.098, NAVY), (0.95, 0.07, NAVY),
    ];
    let rings = profile.map(|(y, radius, colour)| (y, radius, radius * 1.08, colour));
    hinge(loft.tube(at(x, 0.0, 0.0), 8, 1.0, &rings), SHIN + side, THIGH + side, KNEE.y, 0.08);

    let upper = [
        (0.0, 0.0, RUBBER),
        (0.0, 1.0, RUBBER),
        (0.02, 1.0, LEATHER),
        (0.055, 0.93, LEATHER),
        (0.08, 0.7, LEATHER),
        (0.1, 0.0, LEATHER),
    ];
    let rings = upper.map(|(y, size, colour)| (y, 0.068 * size, 0.155 * size, colour));
    fix(loft.tube(at(x, 0.022, 0.06), 12, 0.7, &rings), FOOT + side);
    // The lugs of the heel and the toe stand below the sole, and print apart.
    for (z, width) in [(-0.072, 0.05), (-0.016, 0.06), (0.07, 0.066), (0.13, 0.068), (0.188, 0.052)] {
        fix(loft.block(at(x, 0.02, z), [width, 0.02, 0.016], RUBBER), FOOT + side);
    }
}

fn arm(loft: &mut Loft, side: usize) {
    let x = mirror(SHOULDER, side).x;
    #[rustfmt::skip]
    let sleeve = [
        (0.865, 0.03, NAVY), (0.87, 0.052, NAVY), (0.905, 0.054, NAVY), (0.91, 0.052, SEAM), (1.02, 0.067, PARKA),
        (1.09, 0.063, SEAM), (1.16, 0.072, PARKA), (1.24, 0.068, SEAM), (1.32, 0.076, PARKA), (1.375, 0.055, PARKA),
        (1.395, 0.0, PARKA),
    ];
    let rings = sleeve.map(|(y, radius, colour)| (y, radius, radius, colour));
    hinge(loft.tube(at(x, 0.0, 0.0), 8, 1.0, &rings), FOREARM + side, ARM + side, ELBOW.y, 0.07);
    fix(loft.blob(at(x, 0.81, 0.0), [0.038, 0.075, 0.053], 8, 0.85, TEAL), FOREARM + side);
    fix(loft.blob(at(x * 0.95, 0.825, 0.05), [0.02, 0.036, 0.022], 6, 1.0, TEAL), FOREARM + side);
}
