//! The camera's view and the sun's.

use glam::{DVec3, Mat4, Vec3, Vec3Swizzles};
use gouge::Point;
use gouge_wgpu::GroundView;

use crate::sky::SUN;

/// Half the width of the ground that has shadows, in metres.
const SHADOW_REACH: f32 = 22.0;

/// Where the camera is and what it looks at, which is also the focus for detail.
#[derive(Clone, Copy)]
pub struct Shot {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Shot {
    /// The floating origin that this frame's matrices are measured from.
    pub(super) fn origin(&self) -> DVec3 {
        (self.target / 64.0).round() * 64.0
    }

    pub(super) fn camera(&self, [width, height]: [u32; 2]) -> Mat4 {
        let forward = (self.target - self.eye).as_vec3().normalize_or(Vec3::NEG_Y);
        let up = if forward.xz().length() < 1e-3 { Vec3::NEG_Z } else { Vec3::Y };
        let projection = Mat4::perspective_infinite_reverse_rh(0.85, width as f32 / height as f32, 0.05);
        projection * Mat4::look_to_rh((self.eye - self.origin()).as_vec3(), forward, up)
    }

    pub(super) fn view(&self, size: [u32; 2]) -> GroundView {
        GroundView::new(self.camera(size).to_cols_array_2d(), Point::precise(self.eye))
    }

    /// The sun's view of the ground ahead, moved in whole texels so that shadows do not crawl.
    pub(super) fn sun(&self, texels: u32) -> Mat4 {
        let view = Mat4::look_to_rh(Vec3::ZERO, -SUN.normalize(), Vec3::Y);
        let ahead = (self.target - self.eye).with_y(0.0).normalize_or_zero() * f64::from(SHADOW_REACH) / 2.0;
        let texel = f64::from(2.0 * SHADOW_REACH) / f64::from(texels);
        let middle = (view.as_dmat4().transform_point3(self.target + ahead) / texel).round() * texel;
        let middle = (middle - view.as_dmat4().transform_point3(self.origin())).as_vec3();
        let projection = Mat4::orthographic_rh(-SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, SHADOW_REACH, 60.0, -90.0);
        projection * Mat4::from_translation(-middle) * view
    }
}
