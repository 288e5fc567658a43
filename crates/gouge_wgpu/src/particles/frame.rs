//! What the shaders are told in each frame.

use bytemuck::{Pod, Zeroable};

use super::kind::KindUniform;
use super::limits::{MAX_KINDS, MAX_PUSHES, ONE};
use crate::pixel::{MAX_VIEWS, View};

/// `View` in `shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    pub axes: [f32; 4],
    pub centre: [i32; 2],
    pub screen: [f32; 2],
    pub depth: f32,
    padding: [u32; 3],
}

impl From<&View> for ViewUniform {
    fn from(view: &View) -> ViewUniform {
        let axes = view.axes.inverse().as_mat2().to_cols_array();
        let (centre, screen) = ((view.centre * ONE).as_ivec2().into(), view.screen.as_vec2().into());
        ViewUniform { axes, centre, screen, depth: view.depth, padding: [0; 3] }
    }
}

/// `Frame` in `shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub level: [u32; 2],
    pub down: [i32; 2],
    pub first: u32,
    pub count: u32,
    pub newborn: u32,
    pub capacity: u32,
    pub skipped: u32,
    pub runs: u32,
    pub pushes: u32,
    pub clock: u32,
    pub steps: u32,
    pub step: f32,
    pub seed: u32,
    pub edges: u32,
    pub kinds: [KindUniform; MAX_KINDS + 1],
    pub views: [ViewUniform; MAX_VIEWS],
    pub blasts: [[f32; 4]; MAX_PUSHES],
}
