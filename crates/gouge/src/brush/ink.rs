//! The colours that a brush lays down.

use super::Brush;
use crate::image::{Colour, Image, Rgba};

/// Where a fill, a paint or a stain gets its colours. Colours and images convert into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// One colour.
    Colour(Colour),
    /// A picture tiled from the level's top left corner, so that neighbouring edits line up.
    Pattern(Image),
    /// The brush's own picture, turned and scaled with it. A plain shape is white.
    Picture,
}

impl<C: Into<Colour>> From<C> for Ink {
    fn from(colour: C) -> Ink {
        Ink::Colour(colour.into())
    }
}

impl From<Image> for Ink {
    fn from(pattern: Image) -> Ink {
        Ink::Pattern(pattern)
    }
}

impl Ink {
    /// Gives its colour at any pixel of the level, for a brush laid on `at`.
    pub(crate) fn colours<'a>(&'a self, brush: &'a Brush, at: [i32; 2]) -> impl Fn([i32; 2]) -> Rgba {
        let picture = brush.picture();
        move |pixel| match self {
            Ink::Colour(colour) => colour.0,
            Ink::Pattern(pattern) => pattern.tiled(pixel),
            Ink::Picture => picture([0, 1].map(|axis| i64::from(pixel[axis]) - i64::from(at[axis]))),
        }
    }
}
