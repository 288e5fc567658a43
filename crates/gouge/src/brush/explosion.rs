//! The built-in ragged explosion masks.

use std::sync::OnceLock;

use super::shape::{Shape, Transform};
use super::{Brush, Cover, Preset};
use crate::image::Image;
use crate::noise::fractal;

impl Brush {
    /// A ragged crater that fits a square of this side, which is twice a [`circle`](Self::circle)'s radius.
    /// The classic sizes are 32, 64 and 128, which
    /// are made once and shared; any other, clamped to 1 to 4096, is made on each call.
    pub fn explosion(side: u32) -> Brush {
        static CLASSIC: [OnceLock<Brush>; 3] = [const { OnceLock::new() }; 3];
        match [32, 64, 128].iter().position(|&classic| classic == side) {
            Some(index) => CLASSIC[index].get_or_init(|| ragged(side)).clone(),
            None => ragged(side.clamp(1, 4096)),
        }
    }
}

/// The radius depends on the direction alone, so the mask is one piece with no holes. Records name
/// it by its side, so its pixels must never change.
fn ragged(side: u32) -> Brush {
    let middle = (side / 2) as f32;
    let mask = Image::from_fn([side, side], |[x, y]| {
        let (dx, dy) = (x as f32 - middle, y as f32 - middle);
        let distance = (dx * dx + dy * dy).sqrt();
        // The noise is read along a circle in its plane, so the outline meets itself with no seam.
        let around = [dx, dy].map(|d| 9.0 + 2.2 * d / distance.max(1.0));
        // It strays about 86% of the half side, and never reaches the square's edge.
        let radius = middle * (0.86 + 0.2 * fractal(around, 3, side)).min(0.97);
        [0, 0, 0, if distance <= radius { 255 } else { 0 }]
    });
    let image = mask.expect("the side is in range");
    Brush::new(Shape::Picture { image, cover: Cover::ALPHA, transform: Transform::NONE }, Some(Preset::Explosion(side)))
}
