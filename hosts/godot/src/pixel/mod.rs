//! Pixel terrain, as `GougeTerrain2D`.

mod colliders;
mod edit;
mod editing;
mod floors;
mod level;
mod node;
mod picture;
mod piece;
mod queries;
mod sharing;

use godot::prelude::*;
use gouge::Rect;

fn rect2(rect: Rect) -> Rect2 {
    let ([x, y], [width, height]) = (rect.min(), rect.size());
    Rect2::from_components(x as f32, y as f32, width as f32, height as f32)
}

fn rgba(colour: Color) -> [u8; 4] {
    [colour.r8(), colour.g8(), colour.b8(), colour.a8()]
}

fn colour([r, g, b, a]: [u8; 4]) -> Color {
    Color::from_rgba8(r, g, b, a)
}
