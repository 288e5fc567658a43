//! Edits: what to do with a brush, and where.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod carve;
mod cutter;
mod draw;
mod kernel;
mod living;
mod portable;
mod report;
mod rim;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod specks;
mod stamp;
mod tint;
mod twins;

use std::borrow::Borrow;

pub use report::{Debris, Report, debris_tiles};

use super::{Brush, Filter, Layer, Material, PixelTerrain, Position};
use crate::brush::Ink;
use crate::image::Colour;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Carve,
    Fill(Ink),
    Paint(Ink),
    Erase,
    Convert(Material),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub rim: Option<(u8, Colour)>,
    pub specks: u8,
    pub strength: u8,
    pub layer: Layer,
    pub material: Material,
    pub replace: bool,
    pub count_materials: bool,
    pub debris: bool,
    pub only: Filter,
    pub throw: Option<(Material, u8)>,
    pub loosen: Option<(u8, Material)>,
}

impl Options {
    pub const PLAIN: Options = Options {
        rim: None,
        specks: 0,
        strength: u8::MAX,
        layer: Layer::Destructible,
        material: Material::PLAIN,
        replace: false,
        count_materials: false,
        debris: false,
        only: Filter::ALL,
        throw: None,
        loosen: None,
    };
}

/// One change to pixel terrain, as plain data. What falls outside the level is clipped, and no
/// edit but [`erase`](Edit::erase) removes an indestructible pixel.
///
/// `B` is the brush: a [`Brush`] or a reference to one for [`PixelTerrain::apply`], and also a file
/// name for an [`EditQueue`](super::EditQueue). An option that does not concern the edit's kind is ignored.
///
/// ```
/// use gouge::{Brush, Edit, PixelTerrain};
///
/// let mut terrain = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let blast = Edit::carve(Brush::explosion(64), [300, 200]).rim(5, [20, 10, 5, 200]).specks(8).debris();
/// let report = terrain.apply(&blast);
/// assert_eq!(report.debris().pixels().count() as u64, report.removed());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "an edit does nothing until it is applied or queued"]
pub struct Edit<B = Brush> {
    brush: B,
    at: Position,
    pub(crate) operation: Operation,
    pub(crate) options: Options,
}

impl<B> Edit<B> {
    #[inline]
    fn new(brush: B, at: Position, operation: Operation) -> Self {
        Edit { brush, at, operation, options: Options::PLAIN }
    }

    /// Empties the destructible pixels under the brush, and those that are drawn but not solid.
    #[inline]
    pub fn carve(brush: B, at: impl Into<Position>) -> Self {
        Edit::new(brush, at.into(), Operation::Carve)
    }

    /// A carve that takes indestructible land too, as a level editor or a door does. It has a carve's options.
    pub fn erase(brush: B, at: impl Into<Position>) -> Self {
        Edit::new(brush, at.into(), Operation::Erase)
    }

    /// Gives the solid pixels under the brush, of both layers, another material. They keep their colours.
    pub fn convert(brush: B, at: impl Into<Position>, material: Material) -> Self {
        Edit::new(brush, at.into(), Operation::Convert(material))
    }

    /// Makes land of the empty pixels under the brush.
    pub fn fill(brush: B, at: impl Into<Position>, ink: impl Into<Ink>) -> Self {
        Edit::new(brush, at.into(), Operation::Fill(ink.into()))
    }

    /// Recolours the solid pixels under the brush, of both layers, as strongly as the ink's alpha.
    pub fn paint(brush: B, at: impl Into<Position>, ink: impl Into<Ink>) -> Self {
        Edit::new(brush, at.into(), Operation::Paint(ink.into()))
    }

    /// A carve scorches the solid pixels within `width` of the brush, fading outwards from `colour`.
    pub fn rim(mut self, width: u8, colour: impl Into<Colour>) -> Self {
        self.options.rim = (width > 0).then(|| (width, colour.into()));
        self
    }

    /// A carve also removes the loose pieces beside it that have at most this many pixels. Pixels
    /// hold together by their sides, not by their corners.
    pub fn specks(mut self, pixels: u8) -> Self {
        self.options.specks = pixels;
        self
    }

    /// A carve spares materials whose [`hardness`](PixelTerrain::hardness) is above this.
    pub fn strength(mut self, strength: u8) -> Self {
        self.options.strength = strength;
        self
    }

    /// A fill makes land of this layer rather than destructible land.
    ///
    /// Other edits ignore it. [`only`](Self::only) keeps them to one layer, and [`erase`](Self::erase) removes
    /// indestructible land.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.options.layer = layer;
        self
    }

    /// A fill makes land of this material.
    ///
    /// Other edits ignore it. [`only`](Self::only) keeps them to one material, and [`convert`](Self::convert)
    /// changes the material of land that is there.
    pub fn material(mut self, material: Material) -> Self {
        self.options.material = material;
        self
    }

    /// The edit leaves alone all land that `filter` does not see, and the pixels that are drawn but not solid.
    /// For a fill, this narrows what [`replace`](Self::replace) draws over.
    ///
    /// ```
    /// use gouge::{Brush, Edit, Filter, Material, PixelTerrain};
    ///
    /// let mut terrain = PixelTerrain::builder().size([64, 64]).solid([120, 80, 40]).build()?;
    /// terrain.apply(&Edit::convert(Brush::rectangle([4, 4]), [32, 32], Material::ICE));
    /// let thaw = Edit::carve(Brush::circle(20), [32, 32]).only(Filter::ALL.only(Material::ICE));
    /// assert_eq!(terrain.apply(&thaw).removed(), 16);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn only(mut self, filter: Filter) -> Self {
        self.options.only = filter;
        self
    }

    /// A fill draws over destructible land as well as over empty pixels.
    pub fn replace(mut self) -> Self {
        self.options.replace = true;
        self
    }

    /// A carve's report gives [`Report::by_material`].
    pub fn count_materials(mut self) -> Self {
        self.options.count_materials = true;
        self
    }

    /// A carve's report gives [`Report::debris`]: the removed pixels and their colours.
    pub fn debris(mut self) -> Self {
        self.options.debris = true;
        self
    }

    /// On living land, a carve throws the removed pixels up and away, at up to `speed` pixels a step. They keep their
    /// colours, and land as `material`, but for powder, which stays what it was. Past 262,144 in the air, the rest are
    /// only removed. The report gives [`Report::debris`] too.
    pub fn throw(mut self, material: Material, speed: u8) -> Self {
        self.options.throw = Some((material, speed));
        self
    }

    /// On living land, a carve turns the destructible land within `width` of the brush into `material`, such as a
    /// powder that then slides in. It keeps its colours, and counts as [`painted`](Report::painted).
    pub fn loosen(mut self, width: u8, material: Material) -> Self {
        self.options.loosen = (width > 0).then_some((width, material));
        self
    }

    /// The brush.
    pub fn brush(&self) -> &B {
        &self.brush
    }

    /// Where the brush's origin lands.
    pub fn position(&self) -> Position {
        self.at
    }

    /// The same edit with its brush exchanged, such as a name for the brush that it names.
    pub fn map_brush<C>(self, exchange: impl FnOnce(B) -> C) -> Edit<C> {
        Edit { brush: exchange(self.brush), at: self.at, operation: self.operation, options: self.options }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.operation {
            Operation::Carve => "carve",
            Operation::Fill(_) => "fill",
            Operation::Paint(_) => "paint",
            Operation::Erase => "erase",
            Operation::Convert(_) => "convert",
        }
    }
}

impl PixelTerrain {
    /// Applies [`Edit::carve`] now.
    #[inline]
    pub fn carve(&mut self, brush: &Brush, at: impl Into<Position>) -> Report {
        self.carve_plainly(brush, at.into().pixel)
    }

    /// Applies [`Edit::fill`] now.
    pub fn fill(&mut self, brush: &Brush, at: impl Into<Position>, ink: impl Into<Ink>) -> Report {
        self.apply(&Edit::fill(brush, at, ink))
    }

    /// Applies [`Edit::paint`] now.
    pub fn paint(&mut self, brush: &Brush, at: impl Into<Position>, ink: impl Into<Ink>) -> Report {
        self.apply(&Edit::paint(brush, at, ink))
    }

    /// Applies an edit now.
    pub fn apply(&mut self, edit: &Edit<impl Borrow<Brush>>) -> Report {
        let (brush, at) = (edit.brush.borrow(), edit.at.pixel);
        match self.living {
            None => self.edit_land(brush, at, &edit.operation, &edit.options),
            Some(_) => self.edit_living(brush, at, &edit.operation, &edit.options),
        }
    }

    #[inline]
    fn edit_land(&mut self, brush: &Brush, at: [i32; 2], operation: &Operation, options: &Options) -> Report {
        match operation {
            Operation::Carve => self.carve_with(brush, at, Filter { hard: false, ..options.only }, options),
            Operation::Erase => self.carve_with(brush, at, options.only, options),
            Operation::Fill(ink) => self.fill_with(brush, at, ink, options),
            Operation::Paint(ink) => self.paint_with(brush, at, ink, &options.only),
            Operation::Convert(material) => self.convert_with(brush, at, *material, &options.only),
        }
    }

    /// The report that [`apply`](Self::apply) would give. Nothing changes.
    pub fn dry_run(&self, edit: &Edit<impl Borrow<Brush>>) -> Report {
        self.clone().apply(edit)
    }
}
