//! What the shaders are told in each frame.

use bytemuck::{Pod, Zeroable};

use super::kind::KindUniform;
use crate::pixel::{MAX_VIEWS, View};

/// Kind 0 marks a dead particle.
pub(super) const MAX_KINDS: usize = 63;
pub(super) const MAX_PUSHES: usize = 256;
/// Steps of a position to a pixel.
pub(super) const ONE: f64 = 16384.0;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;
    use crate::particles::births::Run;

    #[test]
    fn the_frame_matches_the_shader() {
        let source = crate::particles::passes::STEP.pieces.concat();
        assert_layout!(&source, "Frame", Frame: level down first count newborn capacity skipped runs pushes clock steps
            step seed edges kinds views blasts);
        assert_layout!(&source, "Kind", KindUniform: speed_up drift lifetime size decay carry bounce friction fade glow
            collides spare);
        assert_layout!(&source, "View", ViewUniform: axes centre screen depth);
        assert_layout!(&source, "Run", Run: centre speed velocity pixel mask first kind colour radius);
    }
}
