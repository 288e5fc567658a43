//! How a terrain is drawn.

use bevy::prelude::*;
use gouge_wgpu::PixelOptions;

/// How the [`Terrain`](super::Terrain) on the same entity is drawn. It is optional.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct TerrainLook {
    background: bool,
    parallax: f32,
    square_pixels: bool,
    pub(super) debris_gravity: Vec2,
}

impl Default for TerrainLook {
    fn default() -> TerrainLook {
        TerrainLook { background: true, parallax: 1.0, square_pixels: false, debris_gravity: Vec2::new(0.0, -500.0) }
    }
}

impl TerrainLook {
    /// Whether to draw the level's background. Without it, what lies behind shows through.
    pub fn background(self, background: bool) -> Self {
        Self { background, ..self }
    }

    /// How fast the background moves with the camera: 1, the default, with the land, and 0 not at
    /// all. At anything but 1 it fills the viewport.
    pub fn parallax(self, parallax: f32) -> Self {
        Self { parallax, ..self }
    }

    /// Whether magnified pixels stay square, for pixel art. By default the land's outline is rounded.
    pub fn square_pixels(self, square_pixels: bool) -> Self {
        Self { square_pixels, ..self }
    }

    /// The pull on debris, in world units a second squared: 500 downwards by default.
    pub fn debris_gravity(self, debris_gravity: Vec2) -> Self {
        Self { debris_gravity, ..self }
    }

    pub(super) fn options(&self) -> PixelOptions {
        PixelOptions::default().background(self.background).parallax(self.parallax).square_pixels(self.square_pixels)
    }
}
