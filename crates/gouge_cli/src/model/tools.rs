//! The meshes of a plough and a shovel, each facing +z.

use std::f32::consts::FRAC_PI_2;

use glam::Mat4;

use super::loft::{Loft, at};
use super::mesh::Mesh;
use super::truck::BLADE;

const YELLOW: [f32; 4] = [0.85, 0.55, 0.02, 0.0];
const STEEL: [f32; 4] = [0.2, 0.21, 0.23, 0.0];
const WOOD: [f32; 4] = [0.36, 0.2, 0.08, 0.0];
const TINTED: [f32; 4] = [1.0; 4];

/// About the middle of its blade.
pub fn plough() -> Mesh {
    let (mut loft, [width, height, thickness]) = (Loft::default(), BLADE);
    loft.block(Mat4::IDENTITY, BLADE, YELLOW);
    loft.block(at(0.0, height + 0.05, 0.05) * Mat4::from_rotation_x(0.7), [width, 0.1, thickness], YELLOW);
    loft.block(at(0.0, 0.05 - height, 0.01), [width + 0.01, 0.05, thickness], STEEL);
    for (x, length) in [(-0.3, 0.55), (0.7, 0.36)] {
        loft.block(
            at(x, 0.25, 0.0) * Mat4::from_rotation_y(-0.35) * at(0.0, 0.0, -length),
            [0.04, 0.05, length],
            STEEL,
        );
    }
    loft.smooth()
}

/// About the hand that holds it. Its load takes the tint.
pub fn shovel(is_full: bool) -> Mesh {
    let mut loft = Loft::default();
    let shaft = [(-0.3, 0.0), (-0.3, 0.018), (0.62, 0.018)].map(|(y, radius)| (y, radius, radius, WOOD));
    loft.tube(Mat4::from_rotation_x(FRAC_PI_2), 8, 1.0, &shaft);
    loft.block(at(0.0, 0.0, -0.3), [0.07, 0.018, 0.018], WOOD);
    loft.block(at(0.0, 0.0, 0.8), [0.18, 0.008, 0.2], STEEL);
    if is_full {
        loft.blob(at(0.0, 0.07, 0.8), [0.17, 0.08, 0.18], 10, 0.7, TINTED);
    }
    loft.smooth()
}
