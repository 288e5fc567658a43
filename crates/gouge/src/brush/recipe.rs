//! Taking a brush apart into the calls that make it.

use super::shape::{Shape, Transform, UNIT};
use super::{Brush, Cover, Preset};
use crate::image::Image;

/// The constructor of a brush, with arguments that give exactly the same pixels.
pub(crate) enum Recipe<'a> {
    Capsule { from: [i32; 2], to: [i32; 2], radius: u32 },
    Rectangle([u32; 2]),
    Polygon(Vec<[f32; 2]>),
    Image(&'a Image, Cover),
    Explosion(u32),
}

impl Brush {
    pub(crate) fn recipe(&self) -> Recipe<'_> {
        match (self.0.preset, &self.0.source) {
            (Some(Preset::Rectangle(size)), _) => Recipe::Rectangle(size),
            (Some(Preset::Explosion(side)), _) => Recipe::Explosion(side),
            (None, Shape::Capsule { a, b, radius }) => {
                let [from, to] = [a, b].map(|end| end.map(|v| (v / UNIT) as i32));
                Recipe::Capsule { from, to, radius: (radius / UNIT) as u32 }
            }
            // An `f32` that is rounded to a step is still an `f32`, so nothing is lost.
            (None, Shape::Polygon(corners)) => {
                Recipe::Polygon(corners.iter().map(|corner| corner.map(|v| v as f32 / UNIT as f32)).collect())
            }
            (None, Shape::Picture { image, cover, .. }) => Recipe::Image(image, *cover),
        }
    }

    /// The angle and the scale, in all.
    pub(crate) fn angle_and_scale(&self) -> [f64; 2] {
        let Transform { angle, scale } = self.0.transform;
        [angle, scale]
    }
}
