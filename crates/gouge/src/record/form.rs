//! The wire form of a brush's shape, which is also its key in a catalogue.

use serde::{Deserialize, Serialize};

use super::exact::{F32, ImageHash};
use crate::brush::Recipe;
use crate::{Brush, Cover};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Form {
    Circle { radius: u32 },
    Rectangle { size: [u32; 2] },
    Capsule { from: [i32; 2], to: [i32; 2], radius: u32 },
    Polygon { corners: Vec<[F32; 2]> },
    Image { hash: ImageHash, cover: Cover },
    Explosion { side: u32 },
}

impl Form {
    pub fn new(brush: &Brush) -> Form {
        match brush.recipe() {
            Recipe::Capsule { from: [0, 0], to: [0, 0], radius } => Form::Circle { radius },
            Recipe::Capsule { from, to, radius } => Form::Capsule { from, to, radius },
            Recipe::Rectangle(size) => Form::Rectangle { size },
            Recipe::Polygon(corners) => Form::Polygon { corners: corners.iter().map(|at| at.map(F32)).collect() },
            Recipe::Image(image, cover) => Form::Image { hash: ImageHash(image.hash()), cover },
            Recipe::Explosion(side) => Form::Explosion { side },
        }
    }
}
