//! The wire forms of a brush and of its ink.

use serde::{Deserialize, Serialize};

use super::Catalogue;
use super::exact::{F64, ImageHash};
use super::form::Form;
use crate::error::{Error, require};
use crate::{Brush, Colour, Ink};

/// These two cost time that the level's size does not bound.
const MAX_CORNERS: usize = 1024;
const MAX_EXPLOSION: u32 = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Brush", deny_unknown_fields)]
pub(super) struct WireBrush {
    shape: Form,
    #[serde(default)]
    options: Vec<BrushOption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum BrushOption {
    Rotation(F64),
    Scale(F64),
}

impl Form {
    fn brush(&self, catalogue: &Catalogue) -> Result<Brush, Error> {
        if let Some(brush) = catalogue.brush(self) {
            return Ok(brush.clone());
        }
        const UNLESS: &str = "unless the brush is in the catalogue";
        match *self {
            Form::Circle { radius } => Ok(Brush::circle(radius)),
            Form::Rectangle { size } => Ok(Brush::rectangle(size)),
            Form::Capsule { from, to, radius } => Ok(Brush::capsule(from, to, radius)),
            Form::Polygon { ref corners } => {
                let count = corners.len();
                require(count <= MAX_CORNERS, "corners", count, format_args!("at most {MAX_CORNERS}, {UNLESS}"))?;
                Brush::polygon(corners.iter().map(|corner| corner.map(|v| v.0)))
            }
            Form::Image { hash, cover } => Brush::from_image(catalogue.image(hash)?, cover),
            Form::Explosion { side } => {
                require(side <= MAX_EXPLOSION, "side", side, format_args!("at most {MAX_EXPLOSION}, {UNLESS}"))?;
                Ok(Brush::explosion(side))
            }
        }
    }
}

impl WireBrush {
    pub fn new(brush: &Brush) -> WireBrush {
        let [angle, scale] = brush.angle_and_scale();
        let options = [
            (angle != 0.0).then_some(BrushOption::Rotation(F64(angle))),
            (scale != 1.0).then_some(BrushOption::Scale(F64(scale))),
        ];
        WireBrush { shape: Form::new(brush), options: options.into_iter().flatten().collect() }
    }

    pub fn brush(&self, catalogue: &Catalogue) -> Result<Brush, Error> {
        let (mut angle, mut scale) = (0.0, 1.0);
        for option in &self.options {
            match *option {
                BrushOption::Rotation(F64(radians)) => angle = radians,
                BrushOption::Scale(F64(factor)) => scale = factor,
            }
        }
        self.shape.brush(catalogue)?.with_transform(angle, scale)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Ink", rename_all = "snake_case")]
pub(super) enum WireInk {
    Colour(Colour),
    Pattern(ImageHash),
    Picture,
}

impl WireInk {
    pub fn new(ink: &Ink) -> WireInk {
        match ink {
            Ink::Colour(colour) => WireInk::Colour(*colour),
            Ink::Pattern(image) => WireInk::Pattern(ImageHash(image.hash())),
            Ink::Picture => WireInk::Picture,
        }
    }

    pub fn ink(self, catalogue: &Catalogue) -> Result<Ink, Error> {
        Ok(match self {
            WireInk::Colour(colour) => Ink::Colour(colour),
            WireInk::Pattern(hash) => Ink::Pattern(catalogue.image(hash)?.clone()),
            WireInk::Picture => Ink::Picture,
        })
    }
}
