//! Making a ground.

use std::sync::Arc;

use super::outline::Outline;
use super::roofs::{Roofs, Site};
use super::{Field, Heightmap, Land, Placement, Roof, Soil, SoilMix};
use crate::error::{Error, require};
use crate::ground::{Point, SoftGround};
use crate::rect::Rect;

const MAX_SIDE: f32 = 16_384.0;
/// A stored depth can reach 6.5535 m.
pub const MAX_DEPTH: f32 = 6.5;

/// The settings of a [`SoftGround`]. Lengths are in metres.
///
/// ```
/// use gouge::{Heightmap, SoftGround};
///
/// let slope = Heightmap::from_samples([2, 1], [0.0, 10.0])?;
/// let ground = SoftGround::builder([100.0, 100.0]).origin([-50.0, 0.0, -50.0]).heights(slope).depth(0.25).build()?;
/// assert_eq!(ground.height([0.0, 0.0]), Some(5.25));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoftGroundBuilder {
    size: [f32; 2],
    origin: Point,
    texel: f32,
    heights: Heightmap,
    depths: Heightmap,
    reach: f32,
    soil: Soil,
    patches: Vec<(Soil, Heightmap)>,
    mask: Option<Heightmap>,
    roofs: Vec<Roof>,
}

impl SoftGround {
    /// Flat ground of this size along x and z, under 0.3 m of snow, with texels of 2 cm.
    pub fn new(size: impl Into<[f32; 2]>) -> Result<SoftGround, Error> {
        SoftGround::builder(size).build()
    }

    /// Starts a ground of this size along x and z, up to 16,384 m a side.
    pub fn builder(size: impl Into<[f32; 2]>) -> SoftGroundBuilder {
        let [heights, depths] = [0.0, 0.3].map(Heightmap::constant);
        SoftGroundBuilder {
            size: size.into(),
            origin: Point::default(),
            texel: 0.02,
            heights,
            depths,
            reach: 0.25,
            soil: Soil::PLAIN,
            patches: Vec::new(),
            mask: None,
            roofs: Vec::new(),
        }
    }
}

impl SoftGroundBuilder {
    /// Where the level's corner of least x and z lies in the world. Heights count from its y.
    pub fn origin(self, origin: impl Into<Point>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The side of a texel, from 5 mm up; 2 cm by default. It is rounded to a micrometre.
    pub fn texel(self, metres: f32) -> Self {
        Self { texel: metres, ..self }
    }

    /// The bare ground's heights, in metres. Without them it is flat. A 16-bit file's samples run to
    /// 65,535, so first make metres of them with [`Heightmap::rescaled`] or [`Heightmap::scaled`].
    pub fn heights(self, heights: Heightmap) -> Self {
        Self { heights, ..self }
    }

    /// The soft layer's depth everywhere, measured vertically, up to 6.5 m; 0.3 m by default.
    /// [`SoftGround::depth`] is another thing: how far a print goes into it.
    pub fn depth(self, metres: f32) -> Self {
        self.depths(Heightmap::constant(metres))
    }

    /// The soft layer's depth from a map, for bare roads and deep drifts.
    pub fn depths(self, depths: Heightmap) -> Self {
        Self { depths, ..self }
    }

    /// What is farther than this below the bare ground, in a cave say, leaves no print; 0.25 m by default.
    pub fn reach(self, metres: f32) -> Self {
        Self { reach: metres, ..self }
    }

    /// What the layer is made of. Without this it is snow with no rims or ragged edges, which costs least.
    pub fn soil(self, soil: Soil) -> Self {
        Self { soil, ..self }
    }

    /// Lays another soil over those before it, by a map of how much it covers, from 0 to 1. A level
    /// has up to four soils.
    pub fn soil_where(mut self, soil: Soil, cover: Heightmap) -> Self {
        self.patches.push((soil, cover));
        self
    }

    /// Gives the ground an outline and holes, by a map from 0 to 1 of 2 to 2048 samples a side. It is where the map is
    /// at least a half, so soft edges make smooth curves. Elsewhere is outside the level. The layer is drawn with sides,
    /// down to the bare ground, and its top edge is rounded.
    ///
    /// ```
    /// use gouge::{Heightmap, SoftGround};
    ///
    /// let disc = Heightmap::from_fn([65, 65], |[x, z]| (30.5 - (x as f32 - 32.0).hypot(z as f32 - 32.0)).clamp(0.0, 1.0))?;
    /// let table = SoftGround::builder([2.0, 2.0]).mask(disc).build()?;
    /// assert_eq!([table.height([1.0, 1.0]), table.height([0.1, 0.1])], [Some(0.3), None]);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn mask(self, mask: Heightmap) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Adds a level roof, by its middle, its metres along x and z, and its turn about y. Snow and rain are not drawn
    /// under it, and the prints and stains there do not fill. You draw the roof itself.
    ///
    /// A level has up to 1,024, whose bounds cover up to 16,384 squares of 64 texels a side.
    pub fn roof(mut self, middle: impl Into<Point>, size: impl Into<[f32; 2]>, radians: f32) -> Self {
        self.roofs.push(Roof { middle: middle.into().0, size: size.into(), radians });
        self
    }

    /// Makes the ground. It fails, naming the setting, if one is out of range.
    pub fn build(mut self) -> Result<SoftGround, Error> {
        let (soil, patches) = (self.soil, std::mem::take(&mut self.patches));
        self.build_with(|span| SoilMix::mix(soil, patches, span))
    }

    /// Makes the ground with the soils that `soils` gives for a level so many texels wide.
    pub(crate) fn build_with(
        self,
        soils: impl FnOnce([f64; 2]) -> Result<SoilMix, Error>,
    ) -> Result<SoftGround, Error> {
        let sized = self.size.iter().all(|&side| side > 0.0 && side <= MAX_SIDE);
        require(sized, "size", self.size, format_args!("above 0 and at most {MAX_SIDE} m a side"))?;
        require((0.005..=100.0).contains(&self.texel), "texel", self.texel, "from 0.005 to 100 m")?;
        require(self.origin.0.iter().all(|v| v.abs() <= 1e9), "origin", self.origin.0, "within 1e9 m of zero")?;
        require((0.0..=1e4).contains(&self.reach), "reach", self.reach, "from 0 to 10000 m")?;
        let heights = self.heights.range();
        require(heights.iter().all(|v| v.abs() <= 1e5), "heights", heights, "within 100 km of zero")?;
        for depth in self.depths.range() {
            require((0.0..=MAX_DEPTH).contains(&depth), "depth", depth, format_args!("from 0 to {MAX_DEPTH} m"))?;
        }
        // 0.02 as an `f32` is off by a part in 45 million, which is a third of a millimetre at 16 km.
        let texel = (f64::from(self.texel) * 1e6).round() / 1e6;
        let size = self.size.map(f64::from);
        let span = size.map(|side| side / texel);
        let texels = span.map(|texels| ((texels - 1e-6).ceil() as u32).max(1));
        let site = Site { built_at: self.origin.0, texel, bounds: Rect::new([0, 0], texels) };
        Ok(SoftGround::on(Arc::new(Land {
            origin: self.origin.0,
            built_at: self.origin.0,
            placement: Placement::default(),
            outline: self.mask.map(|mask| Outline::new(mask, span, texel)).transpose()?,
            roofs: Arc::new(Roofs::new(self.roofs, site)?),
            basins: Default::default(),
            size,
            texel,
            texels,
            bare: Field::new(self.heights, span),
            layer: Field::new(self.depths, span),
            reach: self.reach.into(),
            soils: soils(span)?,
            identity: Default::default(),
        })))
    }
}
