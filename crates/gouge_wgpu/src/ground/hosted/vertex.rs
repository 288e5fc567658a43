//! A vertex of a mesh that leaves prints, as `printer.wgsl` takes it.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: [f32; 3],
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

impl Vertex {
    pub fn moved_by(&self) -> impl Iterator<Item = u16> {
        self.joints.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0).map(|(joint, _)| joint)
    }

    pub fn main_joint(&self) -> u16 {
        self.joints[(1..4).fold(0, |best, k| if self.weights[k] > self.weights[best] { k } else { best })]
    }
}
