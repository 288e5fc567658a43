//! Generated rigid meshes. Sizes are in metres.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec3};

use super::loft::{Loft, at};
use super::mesh::{Mesh, Vertex};

const TINTED: [f32; 4] = [0.9, 0.9, 0.9, 1.0];
/// It takes the tint, to pass for leaves, moss or dust.
const SNOW: [f32; 4] = [0.86, 0.89, 0.93, 1.0];

/// A beach ball, white and tinted, within 0.11% of its radius.
pub fn sphere(radius: f32) -> Mesh {
    const ROWS: u32 = 48;
    const GORES: u32 = 6;
    const COLUMNS: u32 = 16;
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for gore in 0..GORES {
        let colour = [0.85, 0.85, 0.85, (gore % 2) as f32];
        for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column))) {
            let round = TAU * ((gore * COLUMNS + column) % (GORES * COLUMNS)) as f32 / (GORES * COLUMNS) as f32;
            let (width, drop) = (PI * row as f32 / ROWS as f32).sin_cos();
            let normal = Vec3::new(width.max(0.0) * round.sin(), -drop, width.max(0.0) * round.cos());
            if row > 0 && column > 0 {
                let (here, below) = (vertices.len() as u32, vertices.len() as u32 - COLUMNS - 1);
                indices.extend([below - 1, below, here, below - 1, here, here - 1]);
            }
            vertices.push(Vertex::rigid(normal * radius, normal, colour));
        }
    }
    Mesh::new(vertices, indices)
}

/// A tinted cylinder, with its axle along x.
pub fn wheel(radius: f32, width: f32) -> Mesh {
    let rings = [(-0.5, 0.0), (-0.5, radius), (-0.5, radius), (0.5, radius), (0.5, radius), (0.5, 0.0)];
    let mut loft = Loft::default();
    loft.tube(Mat4::from_rotation_z(PI / 2.0), 64, 1.0, &rings.map(|(y, radius)| (y * width, radius, radius, TINTED)));
    loft.smooth()
}

/// A tinted box.
pub fn cuboid(half: Vec3) -> Mesh {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [normal, u, v] = [Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3] * sign, Vec3::AXES[(axis + 2) % 3]];
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| vertices.len() as u32 + corner));
        vertices
            .extend([-u - v, u - v, u + v, v - u].map(|side| Vertex::rigid((normal + side) * half, normal, TINTED)));
    }
    Mesh::new(vertices, indices)
}

/// From -1 to 1, and the same for vertices that coincide, so that no crack opens.
fn jitter(position: Vec3, seed: u32) -> f32 {
    let mix = |hash: u32, value: i32| (hash ^ hash >> 15 ^ value as u32).wrapping_mul(0x9e37_79b1);
    let hash = (position * 512.0).as_ivec3().to_array().into_iter().fold(mix(seed, 1), mix);
    (mix(hash, 0) >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// A snowy fir about 6 m tall. Its trunk runs a metre below the origin, for slopes.
pub fn fir(seed: u32) -> Mesh {
    const BARK: [f32; 4] = [0.09, 0.05, 0.03, 0.0];
    const NEEDLES: [f32; 4] = [0.018, 0.075, 0.045, 0.0];
    const SIDES: usize = 14;
    let mut loft = Loft::default();
    loft.tube(Mat4::IDENTITY, 7, 1.0, &[(-1.0, 0.26, 0.26, BARK), (2.0, 0.13, 0.13, BARK)]);
    for tier in 0..7 {
        let step = tier as f32;
        let (base, radius, height) = (1.05 + step * (0.8 - 0.018 * step), 1.75 - 0.225 * step, 1.45 - 0.075 * step);
        let profile =
            [(0.2, 0.0, NEEDLES), (0.0, 1.0, NEEDLES), (0.2, 0.8, SNOW), (0.46, 0.56, SNOW), (1.0, 0.0, SNOW)];
        let rings = profile.map(|(up, out, colour)| (base + up * height, out * radius, out * radius, colour));
        let bough = loft.tube(Mat4::from_rotation_y(step * 1.3 + seed as f32), SIDES as u32, 1.0, &rings);
        for (index, vertex) in bough.iter_mut().enumerate() {
            // Every other column is a branch, which reaches further and hangs lower.
            let reach = (if index % 2 == 0 { 0.1 } else { -0.13 }) + 0.08 * jitter(vertex.position, seed);
            let out = vertex.position.with_y(0.0);
            vertex.position += out * reach - Vec3::Y * out.length() * reach * 0.7;
        }
    }
    loft.faceted(|colour, _| colour)
}

/// A cactus about 4 m tall, with two arms.
pub fn cactus() -> Mesh {
    const GREEN: [f32; 4] = [0.07, 0.16, 0.05, 0.0];
    let mut loft = Loft::default();
    loft.blob(at(0.0, 1.6, 0.0), [0.26, 2.3, 0.26], 8, 0.5, GREEN);
    for (side, height) in [(-1.0, 1.5), (1.0, 2.0)] {
        loft.blob(at(side * 0.4, height, 0.0), [0.45, 0.16, 0.16], 8, 0.6, GREEN);
        loft.blob(at(side * 0.72, height + 0.55, 0.0), [0.18, 0.7, 0.18], 8, 0.6, GREEN);
    }
    loft.smooth()
}

/// A snow-capped boulder of about 1 m radius, centred on the origin.
pub fn boulder(seed: u32) -> Mesh {
    let mut loft = Loft::default();
    for vertex in loft.blob(Mat4::from_rotation_x(0.4), [1.1, 0.8, 0.9], 12, 0.8, [0.13, 0.125, 0.13, 0.0]) {
        vertex.position *= 1.0 + 0.13 * jitter(vertex.position, seed);
    }
    loft.faceted(|rock, normal| if normal.y > 0.62 { SNOW } else { rock })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
        mesh.indices.chunks(3).map(|face| [0, 1, 2].map(|k| mesh.vertices[face[k] as usize].position))
    }

    #[test]
    fn the_sphere_is_true_to_half_a_millimetre() {
        for [a, b, c] in faces(&sphere(0.3)) {
            for point in [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0] {
                assert!((point.length() - 0.3).abs() < 0.0005);
            }
        }
    }

    #[test]
    fn solids_face_outwards_and_hold_their_volume() {
        for (mesh, volume) in [(sphere(1.0), 4.0 / 3.0 * PI), (cuboid(Vec3::new(1.0, 2.0, 3.0)), 48.0)] {
            let enclosed: f32 = faces(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((enclosed / volume - 1.0).abs() < 0.005, "{enclosed} for {volume}");
        }
    }
}
