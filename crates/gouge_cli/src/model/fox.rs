//! A fox that trots, facing +z. Joint 0 is its body, 1 to 4 are its legs, and 5 is its tail.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Mat4, Quat, Vec3, Vec4};

use super::gait::Motion;
use super::loft::{Loft, at, fix};
use super::mesh::Mesh;

const FUR: [f32; 4] = [0.62, 0.15, 0.02, 0.0];
const WHITE: [f32; 4] = [0.85, 0.82, 0.76, 0.0];
const SOOT: [f32; 4] = [0.03, 0.02, 0.018, 0.0];
const HIP: f32 = 0.34;
/// Metres from a paw's print to its next.
const STRIDE: f64 = 0.6;
/// Each leg's x and z, and where in the stride it starts.
const LEGS: [[f32; 3]; 4] = [[0.06, 0.16, 0.0], [-0.06, 0.16, 0.5], [0.06, -0.17, 0.5], [-0.06, -0.17, 0.0]];

pub fn mesh() -> Mesh {
    let mut loft = Loft::default();
    let mut along = |place: Mat4, joint, rings: &[(f32, f32, [f32; 4])]| {
        let rings = Vec::from_iter(rings.iter().map(|&(y, radius, colour)| (y, radius, radius, colour)));
        fix(loft.tube(place, 10, 1.0, &rings), joint);
    };
    let ahead = |y, z, dip: f32| at(0.0, y, z) * Mat4::from_rotation_x(FRAC_PI_2 + dip);
    let trunk = [(-0.28, 0.0), (-0.22, 0.085), (-0.05, 0.085), (0.14, 0.105), (0.24, 0.08), (0.28, 0.0)];
    along(ahead(0.37, 0.0, 0.0), 0, &trunk.map(|(y, radius)| (y, radius, FUR)));
    along(ahead(0.36, 0.2, -0.9), 0, &[(-0.06, 0.0, WHITE), (0.0, 0.08, WHITE), (0.17, 0.055, WHITE)]);
    let head = [(-0.08, 0.0, FUR), (-0.04, 0.07, FUR), (0.03, 0.074, FUR), (0.08, 0.036, FUR), (0.15, 0.018, WHITE)];
    along(ahead(0.51, 0.31, 0.2), 0, &[&head[..], &[(0.155, 0.016, SOOT), (0.175, 0.0, SOOT)]].concat());
    for x in [-0.045, 0.045] {
        let ear = at(x, 0.55, 0.29) * Mat4::from_rotation_z(-5.0 * x);
        along(ear, 0, &[(0.0, 0.036, FUR), (0.06, 0.024, FUR), (0.11, 0.0, SOOT)]);
        along(at(x, 0.515, 0.366), 0, &[(0.0, 0.0, SOOT), (0.01, 0.011, SOOT), (0.02, 0.0, SOOT)]);
    }
    let tail = [(0.0, 0.025, FUR), (0.12, 0.06, FUR), (0.27, 0.07, FUR), (0.31, 0.06, WHITE), (0.43, 0.0, WHITE)];
    along(ahead(0.4, -0.24, PI - 0.3), 5, &tail);
    let leg = [(0.0, 0.0, SOOT), (0.0, 0.036, SOOT), (0.035, 0.02, SOOT), (0.15, 0.022, SOOT), (HIP + 0.04, 0.05, FUR)];
    (1..=4).for_each(|joint| along(Mat4::IDENTITY, joint, &leg));
    loft.smooth()
}

/// The joints in world axes about the body, after it has come so many metres. `floor` gives the height
/// at which a paw rests at (x, z).
pub fn palette(body: &Motion, travelled: f64, floor: impl Fn(f64, f64) -> f64) -> Vec<Mat4> {
    let (facing, phase) = (Quat::from_rotation_y(body.heading), (travelled / STRIDE).fract() as f32);
    let root = Mat4::from_quat(facing);
    let leg = |[x, z, start]: [f32; 3]| {
        // A paw that is down goes back as fast as the body goes on, so it stays where it is.
        let half = 2.0 * (phase + start).fract();
        let swing = (half - 1.0).max(0.0);
        let reach = (if half < 1.0 { 0.5 - half } else { swing - 0.5 }) * STRIDE as f32 / 2.0;
        let paw = body.position + (facing * Vec3::new(x, 0.0, z + reach)).as_dvec3();
        let lift = (floor(paw.x, paw.z) - body.position.y) as f32 + 0.15 * (PI * swing).sin().max(0.0).sqrt();
        let up = Vec3::new(0.0, HIP - lift, -reach) / HIP;
        root * Mat4::from_cols(Vec4::X, up.extend(0.0), Vec4::Z, Vec4::new(x, lift, z + reach, 1.0))
    };
    let wag = root * Mat4::from_rotation_y(0.08 * (2.0 * PI * phase).sin());
    [root].into_iter().chain(LEGS.map(leg)).chain([wag]).collect()
}
