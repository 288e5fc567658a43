//! Builds closed meshes from stacks of rings.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec3};

use super::mesh::{Mesh, Vertex, smooth_normals};

/// A height, the half widths in x and z there, and a colour.
pub type Ring = (f32, f32, f32, [f32; 4]);

#[derive(Default)]
pub struct Loft {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Loft {
    /// Joins rings from the bottom up, and returns the new vertices. A ring of no width closes an
    /// end, and a repeated one makes a crease. `roundness` is 1 for ellipses, and less for boxier rings.
    pub fn tube(&mut self, place: Mat4, sides: u32, roundness: f32, rings: &[Ring]) -> &mut [Vertex] {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for &(y, x, z, colour) in rings {
            vertices.extend((0..sides).map(|side| {
                let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
                let radius = (sin.abs().powf(2.0 / roundness) + cos.abs().powf(2.0 / roundness)).powf(-roundness / 2.0);
                Vertex::rigid(place.transform_point3(Vec3::new(x * sin * radius, y, z * cos * radius)), Vec3::Y, colour)
            }));
        }
        for (row, side) in (1..rings.len() as u32).flat_map(|row| (0..sides).map(move |side| (row, side))) {
            let [c, d] = [(side + 1) % sides, side].map(|column| row * sides + column);
            for triangle in [[d - sides, c - sides, c], [d - sides, c, d]] {
                let [p, q, r] = triangle.map(|index| vertices[index as usize].position);
                if p != q && q != r && r != p {
                    indices.extend(triangle);
                }
            }
        }
        smooth_normals(&mut vertices, &indices);
        let first = self.vertices.len();
        self.indices.extend(indices.iter().map(|index| first as u32 + index));
        self.vertices.extend(vertices);
        &mut self.vertices[first..]
    }

    /// An ellipsoid, or a rounded box.
    pub fn blob(&mut self, place: Mat4, half: [f32; 3], sides: u32, roundness: f32, colour: [f32; 4]) -> &mut [Vertex] {
        let rows = sides / 2;
        let ring = |row| {
            let (sin, cos) = (PI * row as f32 / rows as f32).sin_cos();
            let width = if row == rows { 0.0 } else { sin.powf(roundness) };
            (-half[1] * cos.abs().powf(roundness).copysign(cos), half[0] * width, half[2] * width, colour)
        };
        self.tube(place, sides, roundness, &(0..=rows).map(ring).collect::<Vec<_>>())
    }

    /// A box with bevelled edges.
    pub fn block(&mut self, place: Mat4, half: [f32; 3], colour: [f32; 4]) -> &mut [Vertex] {
        let (half, first) = (Vec3::from(half), self.vertices.len());
        let bevel = (0.4 * half.min_element()).min(0.04);
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [out, u, v] = [Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3] * sign, Vec3::AXES[(axis + 2) % 3]];
            for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
                let [corner, normal] =
                    [[-1.0, -1.0, 1.0, 1.0], [-1.0, 0.0, 0.0, 1.0]].map(|by| out + u * by[column] + v * by[row]);
                if row > 0 && column > 0 {
                    self.indices.extend([5, 4, 0, 5, 0, 1].map(|back| self.vertices.len() as u32 - back));
                }
                let position = place.transform_point3(corner * (half - bevel) + normal.normalize() * bevel);
                self.vertices.push(Vertex::rigid(position, place.transform_vector3(normal).normalize(), colour));
            }
        }
        &mut self.vertices[first..]
    }

    pub fn smooth(self) -> Mesh {
        Mesh::new(self.vertices, self.indices)
    }

    /// Flat-shaded, with each face coloured from its first corner's colour and its normal.
    pub fn faceted(self, paint: impl Fn([f32; 4], Vec3) -> [f32; 4]) -> Mesh {
        let mut vertices: Vec<_> = self.indices.iter().map(|&index| self.vertices[index as usize]).collect();
        let indices: Vec<_> = (0..vertices.len() as u32).collect();
        smooth_normals(&mut vertices, &indices);
        for face in vertices.chunks_exact_mut(3) {
            let colour = paint(face[0].colour, face[0].normal);
            face.iter_mut().for_each(|vertex| vertex.colour = colour);
        }
        Mesh::new(vertices, indices)
    }
}

/// Has one joint move these vertices.
pub fn fix(vertices: &mut [Vertex], joint: usize) {
    vertices.iter_mut().for_each(|vertex| vertex.joints[0] = joint as u16);
}

pub fn at(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(Vec3::new(x, y, z))
}
