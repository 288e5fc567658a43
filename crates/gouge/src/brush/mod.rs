//! Brushes: the shapes that edits and stains are made with.

mod capsule;
mod cover;
mod explosion;
mod ink;
mod picture;
#[cfg(feature = "serde")]
mod recipe;
mod shape;
mod slab;
mod stencil;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use cover::Cover;
pub(crate) use cover::Rule;
pub use ink::Ink;
#[cfg(feature = "serde")]
pub(crate) use recipe::Recipe;
use shape::{Point, Shape, Transform, UNIT};
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
pub(crate) use stencil::GROUP;
pub(crate) use stencil::{Rows, Stencil};

use crate::error::{Error, require};
use crate::image::{Image, Rgba};
use crate::rect::Rect;

/// A brush up to this size is rasterised once, whole. A larger one is rasterised for each edit,
/// and only where it meets the level.
const CACHED_SIDE: i64 = 4096;

/// The shape of an edit, laid out around an origin that lands on the edit's position.
///
/// Brushes are rasterised in integers, so they cover the same pixels on every machine. Clones are
/// cheap and share that work: keep a brush that you use often.
///
/// ```
/// use gouge::Brush;
///
/// let girder = Brush::rectangle([80, 10]).rotated(std::f32::consts::FRAC_PI_2)?;
/// assert!(girder.covers([0, 35]) && !girder.covers([35, 0]));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct Brush(Arc<Inner>);

struct Inner {
    /// The shape as it was made. Turns and scales add up in `transform`, so they never blur it.
    source: Shape,
    preset: Option<Preset>,
    transform: Transform,
    /// `source` after `transform`.
    placed: Shape,
    /// Made at the first use. It is `None` for a brush over [`CACHED_SIDE`].
    whole: OnceLock<Option<Stencil>>,
    rim: Option<Brush>,
}

/// How a shape was asked for, where the shape itself no longer says.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only records read it"))]
enum Preset {
    Rectangle([u32; 2]),
    Explosion(u32),
}

impl Brush {
    fn new(source: Shape, preset: Option<Preset>) -> Brush {
        Brush::placed(source, preset, Transform::NONE)
    }

    fn placed(source: Shape, preset: Option<Preset>, transform: Transform) -> Brush {
        let placed = source.transformed(transform);
        let rim = match &source {
            Shape::Picture { image, cover, .. } if cover.rule == Rule::Key => {
                let cover = Cover { rule: Rule::Rim, ..*cover };
                let source = Shape::Picture { image: image.clone(), cover, transform: Transform::NONE };
                Some(Brush::placed(source, None, transform))
            }
            _ => None,
        };
        Brush(Arc::new(Inner { source, preset, transform, placed, whole: OnceLock::new(), rim }))
    }

    /// The pixels with dx² + dy² ≤ radius².
    pub fn circle(radius: u32) -> Brush {
        Brush::capsule([0, 0], [0, 0], radius)
    }

    /// A rectangle whose pixel (width / 2, height / 2), rounded down, is the origin.
    pub fn rectangle(size: impl Into<[u32; 2]>) -> Brush {
        let size = size.into();
        let (preset, size) = (Preset::Rectangle(size), size.map(i64::from));
        let [left, top] = size.map(|side| -(side / 2) * UNIT - UNIT / 2);
        let (right, bottom) = (left + size[0] * UNIT, top + size[1] * UNIT);
        Brush::new(Shape::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]]), Some(preset))
    }

    /// A tunnel: the pixels within `radius` of the line between two offsets from the origin.
    pub fn capsule(from: impl Into<[i32; 2]>, to: impl Into<[i32; 2]>, radius: u32) -> Brush {
        let [a, b] = [from.into(), to.into()].map(|end| end.map(|v| i64::from(v) * UNIT));
        Brush::new(Shape::Capsule { a, b, radius: i64::from(radius) * UNIT }, None)
    }

    /// The pixels inside a polygon, by the even-odd rule. Corners are offsets from the middle of
    /// the origin's pixel. A pixel whose middle is on a left or top edge is inside.
    pub fn polygon<P: Into<[f32; 2]>>(corners: impl IntoIterator<Item = P>) -> Result<Brush, Error> {
        let fix = |corner: P| -> Result<Point, Error> {
            let corner = corner.into();
            require(corner.iter().all(|v| v.abs() <= 1e9), "corner", corner, "within 1e9 of the origin")?;
            Ok(corner.map(|v| (f64::from(v) * UNIT as f64).round() as i64))
        };
        let corners = corners.into_iter().map(fix).collect::<Result<Vec<_>, _>>()?;
        require(corners.len() >= 3, "corners", corners.len(), "3 or more")?;
        Ok(Brush::new(Shape::Polygon(corners), None))
    }

    /// The pixels of an image that `cover` picks. Its pixel (width / 2, height / 2), rounded down,
    /// is the origin.
    pub fn from_image(image: &Image, cover: Cover) -> Result<Brush, Error> {
        if cover.rule == Rule::Unsaid && image.pixels().iter().all(|&pixel| cover.covers(pixel)) {
            let magenta = image.pixels().iter().any(|&pixel| Cover::KEY.covers(pixel));
            return Err(Error::AmbiguousBrush { magenta });
        }
        Ok(Brush::new(Shape::Picture { image: image.clone(), cover, transform: Transform::NONE }, None))
    }

    /// Turned clockwise about its origin. It fails if the angle is not finite.
    pub fn rotated(&self, radians: f32) -> Result<Brush, Error> {
        self.with_transform(self.0.transform.angle + f64::from(radians), self.0.transform.scale)
    }

    /// Scaled about its origin. It fails unless the scale, in all, stays from 1/256 to 256.
    pub fn scaled(&self, factor: f32) -> Result<Brush, Error> {
        self.with_transform(self.0.transform.angle, self.0.transform.scale * f64::from(factor))
    }

    /// The shape as it was made, with this angle and scale in place of its own.
    pub(crate) fn with_transform(&self, angle: f64, scale: f64) -> Result<Brush, Error> {
        require(angle.is_finite(), "radians", angle, "finite")?;
        require((1.0 / 256.0..=256.0).contains(&scale), "scale", scale, "from 1/256 to 256")?;
        let transform = Transform { angle, scale };
        if transform == self.0.transform {
            return Ok(self.clone());
        }
        Ok(Brush::placed(self.0.source.clone(), self.0.preset, transform))
    }

    /// A rectangle of offsets from the origin that holds every covered pixel.
    pub fn bounds(&self) -> Rect {
        let [min, max] = self.0.placed.bounds();
        Rect::clamped(min, max)
    }

    /// Whether it covers the pixel at this offset from its origin.
    pub fn covers(&self, offset: impl Into<[i32; 2]>) -> bool {
        let [x, y] = offset.into().map(i64::from);
        let mut covered = false;
        self.0.placed.spans(y, x..x + 1, &mut Vec::new(), |_| covered = true);
        covered
    }

    /// The brush laid on `at`, right at least within `window`: a stencil, and where its corner lies.
    #[inline]
    pub(crate) fn stencil(&self, at: [i32; 2], window: Rect) -> (Cow<'_, Stencil>, [i64; 2]) {
        let shape = &self.0.placed;
        let whole = self.0.whole.get_or_init(|| {
            let [min, max] = shape.bounds();
            (0..2).all(|axis| max[axis] - min[axis] <= CACHED_SIDE).then(|| shape.rasterise(min, max))
        });
        let at = [i64::from(at[0]), i64::from(at[1])];
        let stencil = whole.as_ref().map(Cow::Borrowed).unwrap_or_else(|| {
            let [min, max] = shape.bounds();
            let min = [0, 1].map(|axis| min[axis].max(i64::from(window.min[axis]) - at[axis]));
            let max = [0, 1].map(|axis| max[axis].min(i64::from(window.max[axis]) - at[axis]).max(min[axis]));
            Cow::Owned(shape.rasterise(min, max))
        });
        let corner = [at[0] + stencil.offset[0], at[1] + stencil.offset[1]];
        (stencil, corner)
    }

    /// The pixels that a colour-keyed brush paints as it carves.
    #[inline]
    pub(crate) fn rim(&self) -> Option<&Brush> {
        self.0.rim.as_ref()
    }

    /// Gives the brush's own colour at an offset from its origin. A plain shape is white.
    pub(crate) fn picture(&self) -> impl Fn([i64; 2]) -> Rgba {
        let sampler = self.0.placed.sampler();
        move |offset| sampler.as_ref().and_then(|sampler| sampler.at(offset)).unwrap_or([255; 4])
    }
}

impl std::fmt::Debug for Brush {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = match self.0.source {
            Shape::Capsule { a, b, .. } if a == b => "circle",
            Shape::Capsule { .. } => "capsule",
            Shape::Polygon(_) => "polygon",
            Shape::Picture { .. } => "image",
        };
        let [width, height] = self.bounds().size();
        write!(f, "Brush({kind}, {width}x{height})")
    }
}
