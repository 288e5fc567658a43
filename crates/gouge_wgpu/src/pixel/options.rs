//! The settings of a renderer of pixel terrain.

/// How a [`PixelRenderer`](crate::PixelRenderer) draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct PixelOptions {
    pub(super) parallax: f32,
    pub(super) background: bool,
    pub(super) square_pixels: bool,
    pub(super) colour_budget: u64,
    pub(super) readable_materials: bool,
    pub(super) readable_colours: bool,
}

impl Default for PixelOptions {
    fn default() -> PixelOptions {
        PixelOptions {
            parallax: 1.0,
            background: true,
            square_pixels: false,
            colour_budget: 96 << 20,
            readable_materials: false,
            readable_colours: false,
        }
    }
}

impl PixelOptions {
    /// How fast the background moves with the camera: 1, the default, with the land, and 0 not at
    /// all. At anything but 1 it fills the screen, past the level's edges. NaN counts as 1.
    pub fn parallax(self, factor: f32) -> Self {
        Self { parallax: if factor.is_nan() { 1.0 } else { factor.clamp(-1e3, 1e3) }, ..self }
    }

    /// Whether to draw the background. Without it, the host's picture shows through empty pixels.
    pub fn background(self, background: bool) -> Self {
        Self { background, ..self }
    }

    /// Whether magnified pixels stay square, for pixel art. By default the land's outline is rounded.
    pub fn square_pixels(self, square_pixels: bool) -> Self {
        Self { square_pixels, ..self }
    }

    /// The most GPU memory that colour may take: 96 MiB by default, and 2 MiB at least. A view that
    /// needs more is drawn less sharply. It takes effect with the next whole level.
    pub fn colour_budget(self, bytes: u64) -> Self {
        Self { colour_budget: bytes, ..self }
    }

    /// Whether [your own shader](crate::PixelRenderer::wgsl) can read materials. It is off by default, and
    /// takes 4 KiB of GPU memory for each square of 64 pixels that holds more than one.
    pub fn readable_materials(self, readable_materials: bool) -> Self {
        Self { readable_materials, ..self }
    }

    /// Whether [your own shader](crate::PixelRenderer::wgsl) can read colours. It is off by default, and
    /// takes 16 KiB of GPU memory, outside the budget, for each square of 64 pixels that holds more than one.
    pub fn readable_colours(self, readable_colours: bool) -> Self {
        Self { readable_colours, ..self }
    }
}
