//! What drawing a view takes: the shader's uniform, the filter, and the pages that it will read.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DMat2, DVec2, UVec2};
use gouge::internal::SIDE;

use super::level::{Level, Needs};
use super::pages::{Sheet, Wanted};
use super::shrink::TOP_LEVEL;
use super::{Filter, PixelOptions, View};

/// How many texels past the screen's edge a filter may read.
const FILTER_REACH: f64 = 3.0;
/// A texel's edge this near a screen pixel's, in screen pixels, is on it: the shader rounds more coarsely.
const SNAP_TOLERANCE: f64 = 1e-3;
/// When magnified, colours change over this many texels at least: softer than squares, and sharper than a blur.
const LEAST_BLEND: f64 = 0.5;

/// `Sheet` in `draw.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct SheetUniform {
    axes: [f32; 4],
    whole: [i32; 2],
    fraction: [f32; 2],
    size: [i32; 2],
    half_span: [f32; 2],
    per_span: [f32; 2],
    inner: [u32; 2],
    table: u32,
    across: u32,
    level: u32,
    spare: u32,
}

impl SheetUniform {
    /// Whether each pixel of a screen lies in one texel: the sheet is upright, magnified by a whole
    /// number, and has its texels' edges on pixels' edges.
    fn is_snapped(&self, screen: DVec2) -> bool {
        let axes = DMat2::from_cols_array(&self.axes.map(f64::from));
        let zoom = axes.x_axis.x.recip().round();
        // How far, in screen pixels, a texel's edge lies from a pixel's in the middle of the screen,
        let phase = DVec2::from(self.fraction.map(f64::from)) * zoom - screen / 2.0;
        let at_the_middle = (phase - phase.round()).abs().max_element();
        // and how much further for each pixel towards a corner.
        let stretch = (axes.x_axis.x * zoom - 1.0).abs().max((axes.y_axis.y * zoom - 1.0).abs());
        let turn = (axes.x_axis.y.abs() + axes.y_axis.x.abs()) * zoom;
        zoom >= 1.0 && at_the_middle + (stretch + turn) * screen.max_element() < SNAP_TOLERANCE
    }
}

/// `View` in `draw.wgsl`, padded to a uniform's stride.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    land: SheetUniform,
    background: SheetUniform,
    quad: [f32; 4],
    reach: [f32; 4],
    screen: [f32; 2],
    zoom: [f32; 2],
    per_background: [f32; 2],
    endless: u32,
    depth: f32,
    padding: [u32; 8],
}

/// The page that holds a texel, along one axis.
fn page_of(texel: f64) -> f64 {
    (texel / SIDE as f64).floor()
}

/// Which of a row of `pages` lie under these texels.
fn pages_under(texels: Range<f64>, pages: u32) -> Range<u32> {
    (page_of(texels.start) as u32).min(pages)..((page_of(texels.end) + 1.0) as u32).min(pages)
}

/// The same where the row repeats after `period` texels. The range runs on past the last page, but
/// names none twice.
fn repeating_pages_under(texels: Range<f64>, period: f64, pages: u32) -> Range<u32> {
    let start = texels.start.rem_euclid(period);
    let end = start + (texels.end - texels.start);
    // The last page may be partly empty, so the second time round is counted from its own start.
    let last = if end < period { page_of(end) } else { f64::from(pages) + page_of(end - period) };
    page_of(start) as u32..(last + 1.0).min(page_of(start) + f64::from(pages)) as u32
}

impl View {
    /// The finest level at which a screen pixel spans less than two texels, made `coarser`.
    fn level(&self, coarser: u32) -> u32 {
        ((self.footprint().max_element().log2() + 1e-6) as u32 + coarser).min(TOP_LEVEL)
    }

    /// How the screen lies over one picture at a level of detail, and the pages under it. A screen pixel
    /// averages a span of `least_span` texels at least.
    fn sheet(&self, sheet: &Sheet, level: u32, repeats: bool, least_span: f64) -> (SheetUniform, Wanted) {
        let texels = DVec2::from(sheet.size.map(|side| f64::from(side.div_ceil(1 << level))));
        // A repeating picture must span a whole number of texels, even if that stretches it a little.
        let stretched = texels / DVec2::from(sheet.size.map(f64::from));
        let scale = if repeats { stretched } else { DVec2::splat(0.5f64.powi(level as i32)) };
        let axes = DMat2::from_diagonal(scale) * self.axes;
        let centre = if repeats { (self.centre * scale).rem_euclid(texels) } else { self.centre * scale };
        let reach = axes.abs() * self.screen / 2.0 + FILTER_REACH;
        let pages = sheet.pages(level);
        let ranges = [0, 1].map(|axis| {
            let seen = centre[axis] - reach[axis]..centre[axis] + reach[axis];
            if repeats {
                repeating_pages_under(seen, texels[axis], pages[axis])
            } else {
                pages_under(seen, pages[axis])
            }
        });
        let span = (self.footprint() * scale).clamp(DVec2::splat(least_span), DVec2::splat(2.0));
        let uniform = SheetUniform {
            axes: axes.as_mat2().to_cols_array(),
            whole: centre.floor().as_ivec2().into(),
            fraction: (centre - centre.floor()).as_vec2().into(),
            size: texels.as_ivec2().into(),
            half_span: (span / 2.0).as_vec2().into(),
            per_span: span.recip().as_vec2().into(),
            inner: texels.as_uvec2().saturating_sub(UVec2::splat(2)).into(),
            table: sheet.entry(level, [0, 0]),
            across: pages[0],
            level,
            spare: 0,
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

    /// `coarser` is how many levels of detail to give up, so that the pages fit the budget.
    pub(super) fn plan(&self, level: &Level, options: &PixelOptions, coarser: u32) -> (ViewUniform, Filter, Needs) {
        let size = DVec2::from(level.land.size.map(f64::from));
        let detail = self.level(coarser);
        let rounded = !options.square_pixels && detail == 0 && self.footprint().max_element() < 0.999;
        let least_span = if rounded { LEAST_BLEND } else { 0.0 };
        let (land, land_pages) = self.sheet(&level.land, detail, false, least_span);
        let background = level.background.as_ref().filter(|_| options.background).map(|(sheet, _)| {
            // Land and background line up when the camera is on the level's middle.
            let centre = (size / 2.0).lerp(self.centre, options.parallax.into());
            View { centre, ..*self }.sheet(sheet, detail, true, least_span)
        });
        let endless = background.is_some() && options.parallax != 1.0;
        let screen = self.screen.as_vec2();
        // Otherwise the level's edge cuts through its last texels.
        let whole_texels = level.land.size.iter().all(|side| side.is_multiple_of(1 << land.level));
        let fits = |sheet: &SheetUniform| sheet.is_snapped(self.screen);
        let snapped = whole_texels && fits(&land) && background.as_ref().is_none_or(|(sheet, _)| fits(sheet));
        let filter = match (rounded, snapped) {
            (true, _) => Filter::Rounded,
            (false, true) => Filter::Snapped,
            (false, false) => Filter::Averaged,
        };
        let texel = f64::from(1 << detail);
        let [before, after] = [self.centre, size - self.centre].map(|pixels| (pixels / texel).as_vec2());
        let uniform = ViewUniform {
            land,
            background: background.as_ref().map(|(uniform, _)| *uniform).unwrap_or_default(),
            quad: if endless { [0.0, 0.0, screen.x, screen.y] } else { self.quad(size) },
            screen: screen.into(),
            reach: [before.x, before.y, after.x, after.y],
            zoom: (texel / self.footprint()).max(DVec2::splat(0.5)).as_vec2().into(),
            per_background: background.as_ref().map_or([0.0; 2], |(sheet, _)| sheet.size.map(|side| 1.0 / side as f32)),
            endless: endless.into(),
            depth: self.depth,
            padding: [0; 8],
        };
        (uniform, filter, Needs { land: land_pages, background: background.map(|(_, pages)| pages) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_uniforms_match_the_shader() {
        let source = crate::pixel::shaders::DRAW.source();
        assert_layout!(&source, "Sheet", SheetUniform: axes whole fraction size half_span per_span inner
            table across level spare);
        assert_layout!(&source, "View", ViewUniform: land background quad reach screen zoom per_background endless depth);
        assert_eq!(size_of::<ViewUniform>(), crate::binding::UNIFORM_STRIDE as usize);
    }
}
