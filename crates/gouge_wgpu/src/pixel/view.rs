//! What a camera sees: the shader's uniform, and the pages that it will read.

use bytemuck::{Pod, Zeroable};
use glam::{DMat2, DMat4, DVec2, Vec4Swizzles};
use gouge::Camera;
use gouge::internal::SIDE;

use super::PixelOptions;
use super::level::{Level, Needs};
use super::pages::{Sheet, Wanted};
use super::shrink::TOP_LEVEL;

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

/// How texels become screen pixels.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    Averaged,
    /// Magnified, with a smooth outline.
    Rounded,
    /// Each screen pixel lies in one texel of the land and one of the background.
    Snapped,
}

impl Filter {
    pub const ALL: [Filter; 3] = [Filter::Averaged, Filter::Rounded, Filter::Snapped];

    /// A pipeline for each, from its constants. All are made at once, since a pan or a zoom can call
    /// for another in any frame, and compiling it then would stall that frame.
    pub fn pipelines(make: impl Fn(&[(&str, f64)]) -> wgpu::RenderPipeline) -> [wgpu::RenderPipeline; 3] {
        Filter::ALL.map(|filter| make(&[("FILTER", f64::from(filter as u8))]))
    }
}

/// `Sheet` in `draw.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct SheetUniform {
    axes: [f32; 4],
    whole: [i32; 2],
    fraction: [f32; 2],
    size: [i32; 2],
    footprint: [f32; 2],
    table: u32,
    across: u32,
    level: u32,
    present: u32,
}

impl SheetUniform {
    /// Whether each pixel of a screen lies in one texel, give or take less than the shader's rounding.
    fn is_snapped(&self, screen: DVec2) -> bool {
        let [a, b, c, d] = self.axes.map(f64::from);
        let (zoom, fraction) = (a.recip().round(), DVec2::from(self.fraction.map(f64::from)));
        // How far, in screen pixels, a texel's edge can lie from a pixel's: at the middle, and more at the corners.
        let phase = fraction * zoom - screen / 2.0;
        let skew = (a * zoom - 1.0).abs().max((d * zoom - 1.0).abs()) + (b.abs() + c.abs()) * zoom;
        zoom >= 1.0 && (phase - phase.round()).abs().max_element() + skew * screen.max_element() < 1e-3
    }
}

/// `View` in `draw.wgsl`, padded to a uniform's stride.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    land: SheetUniform,
    background: SheetUniform,
    quad: [f32; 4],
    screen: [f32; 2],
    level_size: [f32; 2],
    endless: u32,
    depth: f32,
    padding: [u32; 22],
}

impl View {
    /// The view through a matrix, column by column, from the level's pixels to clip space. The whole
    /// level takes the depth and the perspective of its point `middle`. `None` if it is behind the
    /// eye, edge on, or beyond the zoom and reach that a [`Camera`] allows.
    pub fn projected(clip_from_pixels: &[f64; 16], middle: [f64; 2], screen: [u32; 2]) -> Option<View> {
        let (matrix, middle) = (DMat4::from_cols_array(clip_from_pixels), DVec2::from(middle));
        let (clip, screen) = (matrix * middle.extend(0.0).extend(1.0), DVec2::from(screen.map(f64::from)));
        let scale = screen * DVec2::new(0.5, -0.5) / clip.w;
        let forth = DMat2::from_cols(matrix.x_axis.xy() * scale, matrix.y_axis.xy() * scale);
        let axes = (clip.w > 0.0 && forth.determinant().is_normal()).then(|| forth.inverse())?;
        let view = View { screen, centre: middle - axes * (clip.xy() * scale), axes, depth: (clip.z / clip.w) as f32 };
        let zoom_fits = view.footprint().to_array().iter().all(|v| (1e-4..=1e4).contains(v));
        (zoom_fits && view.centre.abs().cmple(DVec2::splat(1e9)).all()).then_some(view)
    }

    /// The picture's pixels to a screen pixel, along each of the picture's axes.
    fn footprint(&self) -> DVec2 {
        DVec2::new(self.axes.row(0).length(), self.axes.row(1).length())
    }

    /// The finest level at which a screen pixel spans less than two texels, made `coarser`.
    fn level(&self, coarser: u32) -> u32 {
        ((self.footprint().max_element().log2() + 1e-6) as u32 + coarser).min(TOP_LEVEL)
    }

    fn sheet(&self, sheet: &Sheet, level: u32, repeats: bool) -> (SheetUniform, Wanted) {
        let texels = DVec2::from(sheet.size.map(|side| f64::from(side.div_ceil(1 << level))));
        // A repeating picture must span a whole number of texels, even if that stretches it a little.
        let stretched = texels / DVec2::from(sheet.size.map(f64::from));
        let scale = if repeats { stretched } else { DVec2::splat(0.5f64.powi(level as i32)) };
        let axes = DMat2::from_diagonal(scale) * self.axes;
        let centre = if repeats { (self.centre * scale).rem_euclid(texels) } else { self.centre * scale };
        let reach = axes.abs() * self.screen / 2.0 + 3.0;
        let pages = sheet.pages(level);
        let page = |texel: f64| (texel / SIDE as f64).floor();
        let ranges = [0, 1].map(|axis| {
            let (low, high, all) = (centre[axis] - reach[axis], centre[axis] + reach[axis], pages[axis]);
            if !repeats {
                return (page(low) as u32).min(all)..((page(high) + 1.0) as u32).min(all);
            }
            let (low, length) = (low.rem_euclid(texels[axis]), high - low);
            let wrapped = low + length - texels[axis];
            let last = if wrapped < 0.0 { page(low + length) } else { f64::from(all) + page(wrapped) };
            page(low) as u32..(last + 1.0).min(page(low) + f64::from(all)) as u32
        });
        let uniform = SheetUniform {
            axes: axes.as_mat2().to_cols_array(),
            whole: centre.floor().as_ivec2().into(),
            fraction: (centre - centre.floor()).as_vec2().into(),
            size: texels.as_ivec2().into(),
            footprint: (self.footprint() * scale).min(DVec2::splat(2.0)).as_vec2().into(),
            table: sheet.entry(level, [0, 0]),
            across: pages[0],
            level,
            present: 1,
        };
        (uniform, Wanted { level, ranges })
    }

    /// The whole screen pixels that the level can touch: left, top, right, bottom.
    fn quad(&self, size: DVec2) -> [f32; 4] {
        let inverse = self.axes.inverse();
        let middle = inverse * (size / 2.0 - self.centre) + self.screen / 2.0;
        let half = inverse.abs() * size / 2.0 + 1.0;
        let [min, max] = [(middle - half).floor(), (middle + half).ceil()].map(|v| v.max(DVec2::ZERO).min(self.screen));
        [min.x, min.y, max.x, max.y].map(|v| v as f32)
    }

    pub(super) fn plan(&self, level: &Level, options: &PixelOptions, coarser: u32) -> (ViewUniform, Filter, Needs) {
        let size = DVec2::from(level.land.size.map(f64::from));
        let (land, land_pages) = self.sheet(&level.land, self.level(coarser), false);
        let background = level.background.as_ref().filter(|_| options.background).map(|(sheet, _)| {
            let centre = (size / 2.0).lerp(self.centre, options.parallax.into());
            View { centre, ..*self }.sheet(sheet, self.level(coarser), true)
        });
        let endless = background.is_some() && options.parallax != 1.0;
        let screen = self.screen.as_vec2();
        let rounded = !options.square_pixels && land.level == 0 && self.footprint().max_element() < 0.999;
        // Otherwise the level's edge cuts through its last texels.
        let whole_texels = level.land.size.iter().all(|side| side.is_multiple_of(1 << land.level));
        let fits = |sheet: &SheetUniform| sheet.is_snapped(self.screen);
        let snapped = whole_texels && fits(&land) && background.as_ref().is_none_or(|(sheet, _)| fits(sheet));
        let filter = match (rounded, snapped) {
            (true, _) => Filter::Rounded,
            (false, true) => Filter::Snapped,
            (false, false) => Filter::Averaged,
        };
        let uniform = ViewUniform {
            land,
            background: background.as_ref().map(|(uniform, _)| *uniform).unwrap_or_default(),
            quad: if endless { [0.0, 0.0, screen.x, screen.y] } else { self.quad(size) },
            screen: screen.into(),
            level_size: (size / f64::from(1 << land.level)).as_vec2().into(),
            endless: endless.into(),
            depth: self.depth,
            padding: [0; 22],
        };
        (uniform, filter, (land_pages, background.map(|(_, pages)| pages)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_uniforms_match_the_shader() {
        let source = crate::pixel::DRAW.pieces.concat();
        assert_layout!(&source, "Sheet", SheetUniform: axes whole fraction size footprint table across level present);
        assert_layout!(&source, "View", ViewUniform: land background quad screen level_size endless depth);
        assert_eq!(size_of::<ViewUniform>(), crate::binding::UNIFORM_STRIDE as usize);
    }
}
