//! Where a screen lies over the level.

use glam::{DMat2, DMat4, DVec2, Vec4Swizzles};
use gouge::Camera;

/// The most views that one call can prepare.
pub(crate) const MAX_VIEWS: usize = 16;

/// A screen laid over a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) screen: DVec2,
    /// The picture's point in the middle of the screen.
    pub(crate) centre: DVec2,
    /// Takes a step on the screen to a step in the picture.
    pub(crate) axes: DMat2,
    /// In clip space, for a host that tests it.
    pub(crate) depth: f32,
}

impl From<&Camera> for View {
    fn from(camera: &Camera) -> View {
        View {
            screen: camera.size().map(f64::from).into(),
            centre: camera.centre().map(f64::from).into(),
            axes: DMat2::from_angle(camera.rotation().into()) / f64::from(camera.zoom()),
            depth: 0.0,
        }
    }
}

impl View {
    /// The view through a matrix, column by column, from the level's pixels to clip space. The whole
    /// level takes the depth and the perspective of its point `middle`. `None` if it is behind the
    /// eye, edge on, or beyond the zoom and reach that a [`Camera`] allows.
    pub fn projected(clip_from_pixels: &[f64; 16], middle: [f64; 2], screen: [u32; 2]) -> Option<View> {
        let matrix = DMat4::from_cols_array(clip_from_pixels);
        let middle = DVec2::from(middle);
        let screen = DVec2::from(screen.map(f64::from));

        let clip = matrix * middle.extend(0.0).extend(1.0);
        // Clip space is two units across the screen, and its y points up.
        let screen_from_clip = screen * DVec2::new(0.5, -0.5) / clip.w;
        let screen_from_pixels =
            DMat2::from_cols(matrix.x_axis.xy() * screen_from_clip, matrix.y_axis.xy() * screen_from_clip);
        let faces_the_eye = clip.w > 0.0 && screen_from_pixels.determinant().is_normal();
        let axes = faces_the_eye.then(|| screen_from_pixels.inverse())?;
        let centre = middle - axes * (clip.xy() * screen_from_clip);

        let view = View { screen, centre, axes, depth: (clip.z / clip.w) as f32 };
        let zoom_fits = view.footprint().to_array().iter().all(|v| (1e-4..=1e4).contains(v));
        (zoom_fits && centre.abs().cmple(DVec2::splat(1e9)).all()).then_some(view)
    }

    /// The picture's pixels to a screen pixel, along each of the picture's axes.
    pub(super) fn footprint(&self) -> DVec2 {
        DVec2::new(self.axes.row(0).length(), self.axes.row(1).length())
    }
}
