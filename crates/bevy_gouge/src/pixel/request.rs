//! One edit in world terms, and laying it on a terrain.

use bevy::asset::AssetPath;
use bevy::math::Affine2;
use bevy::prelude::*;
use gouge::{Brush, Colour, Cover, Edit, Error, Filter, Ink, Layer, Position};

use super::Picture;

/// A [`Brush`], an asset path or a `Handle<Picture>`, all of which convert into it. A picture named
/// by its path is loaded at its first use, and then stays loaded.
#[derive(Clone, Debug)]
pub struct BrushRef(pub(super) Source);

#[derive(Clone, Debug)]
pub(super) enum Source {
    Ready(Brush),
    Path(String),
    Handle(Handle<Picture>),
}

macro_rules! brush_from {
    ($($from:ty => $source:ident($convert:expr),)*) => {$(
        impl From<$from> for BrushRef {
            fn from(brush: $from) -> BrushRef {
                BrushRef(Source::$source($convert(brush)))
            }
        }
    )*};
}
brush_from! {
    Brush => Ready(Brush::from),
    &Brush => Ready(Brush::clone),
    &str => Path(String::from),
    String => Path(String::from),
    &AssetPath<'_> => Path(AssetPath::to_string),
    Handle<Picture> => Handle(Handle::from),
    &Handle<Picture> => Handle(Handle::clone),
}

pub(super) enum Operation {
    Carve,
    Fill(Ink),
    Paint(Ink),
    Erase,
    Convert(gouge::Material),
}

/// An edit that [`Deform`](super::Deform) has taken. Its methods set options.
pub struct EditRequest {
    operation: Operation,
    options: Vec<Box<dyn Fn(Edit) -> Edit + Send + Sync>>,
    /// How far past the brush the edit reaches, in the terrain's pixels.
    rim: u8,
    pub(super) brush: Source,
    pub(super) cover: Cover,
    /// In the world. `None` if the edit was aimed at no point of it.
    pub(super) position: Option<Vec2>,
    pub(super) terrain: Option<Entity>,
    pub(super) tag: u64,
}

macro_rules! options {
    ($($name:ident($($value:ident: $type:ty)?),)*) => {$(
        #[doc = concat!("As [`Edit::", stringify!($name), "`].")]
        pub fn $name(&mut self $(, $value: $type)?) -> &mut Self {
            self.options.push(Box::new(move |edit| edit.$name($($value)?)));
            self
        }
    )*};
}

impl EditRequest {
    pub(super) fn new(operation: Operation, BrushRef(brush): BrushRef, position: Option<Vec2>) -> EditRequest {
        EditRequest { operation, options: Vec::new(), rim: 0, brush, cover: default(), position, terrain: None, tag: 0 }
    }

    /// Edits this terrain alone. If its level is still loading, the edit waits for it.
    pub fn on(&mut self, terrain: Entity) -> &mut Self {
        self.terrain = Some(terrain);
        self
    }

    /// A number that comes back in [`Deformed::tag`](super::Deformed::tag).
    pub fn tag(&mut self, tag: u64) -> &mut Self {
        self.tag = tag;
        self
    }

    /// Which pixels make up a brush that is an asset.
    pub fn cover(&mut self, cover: Cover) -> &mut Self {
        self.cover = cover;
        self
    }

    /// As [`Edit::rim`]. The width is in the terrain's own pixels.
    pub fn rim(&mut self, width: u8, colour: impl Into<Colour>) -> &mut Self {
        let colour = colour.into();
        self.rim = width;
        self.options.push(Box::new(move |edit| edit.rim(width, colour)));
        self
    }

    options! {
        debris(),
        specks(pixels: u8),
        strength(strength: u8),
        layer(layer: Layer),
        material(material: gouge::Material),
        only(filter: Filter),
        replace(),
        count_materials(),
    }

    /// The edit in one terrain's pixels, or `None` if it does not concern that terrain.
    pub(super) fn lay(
        &self,
        brush: &Brush,
        position: Vec2,
        pixels_from_world: Affine2,
        level: gouge::Rect,
    ) -> Result<Option<Edit>, Error> {
        let at = Position::point(pixels_from_world.transform_point2(position));
        let brush = upright(brush, pixels_from_world.matrix2)?;
        let (reach, pixel) = (brush.bounds().grown(self.rim.into()), at.pixel());
        let touches = [0, 1].into_iter().all(|axis| {
            reach.min()[axis].saturating_add(pixel[axis]) < level.max()[axis]
                && reach.max()[axis].saturating_add(pixel[axis]) > level.min()[axis]
        });
        Ok((touches || self.terrain.is_some()).then(|| {
            let plain = match &self.operation {
                Operation::Carve => Edit::carve(brush, at),
                Operation::Fill(ink) => Edit::fill(brush, at, ink.clone()),
                Operation::Paint(ink) => Edit::paint(brush, at, ink.clone()),
                Operation::Erase => Edit::erase(brush, at),
                Operation::Convert(material) => Edit::convert(brush, at, *material),
            };
            self.options.iter().fold(plain, |edit, option| option(edit))
        }))
    }
}

/// The brush that stands upright in the world, a pixel to a unit. A turn or a scale within rounding
/// of none is left out, which keeps the brush's exact pixels and its rasterised form.
fn upright(brush: &Brush, pixels_from_world: Mat2) -> Result<Brush, Error> {
    let (down, scale) = (-pixels_from_world.y_axis, pixels_from_world.determinant().abs().sqrt());
    let turn = ops::atan2(-down.x, down.y);
    let turned = if turn.abs() < 1e-5 { brush.clone() } else { brush.rotated(turn)? };
    if (scale - 1.0).abs() < 1e-5 { Ok(turned) } else { turned.scaled(scale) }
}
