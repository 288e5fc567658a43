//! Weight on the ground, and how far it sinks: M. G. Bekker, Theory of Land Locomotion, 1956.
//!
//! A plate of width `b` sinks to the depth `z` at which the pressure on it is `(kc / b + kphi) * z^n`.
//! `kc` is the soil's modulus of cohesion, `kphi` that of friction, and `n` its exponent of sinkage.

use crate::error::{Error, require};
use crate::ground::level::{MAX_SOILS, SoilMix};
use crate::ground::{Place, SoftGround, Soil};

/// A weight, and the patch of ground that bears it. It is checked when it is used.
///
/// ```
/// use gouge::{Load, SoftGround};
///
/// let ground = SoftGround::new([100.0, 100.0])?;
/// let on_foot = ground.sinkage([5.0, 5.0], Load::new(800.0, 0.03, 0.1))?.unwrap();
/// let on_skis = ground.sinkage([5.0, 5.0], Load::new(800.0, 0.34, 0.1))?.unwrap();
/// assert!(on_foot > 0.25 && on_skis < 0.06);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    newtons: f32,
    area: f32,
    width: f32,
}

impl Load {
    /// A force from 0 to 10⁹ N on a contact patch of this area, in m², whose smaller side is `width` metres.
    pub const fn new(newtons: f32, area: f32, width: f32) -> Load {
        Load { newtons, area, width }
    }

    /// The force.
    pub const fn newtons(&self) -> f32 {
        self.newtons
    }

    /// The patch's area, in m².
    pub const fn area(&self) -> f32 {
        self.area
    }

    /// The patch's smaller side, in metres.
    pub const fn width(&self) -> f32 {
        self.width
    }

    fn check(&self) -> Result<(), Error> {
        check_newtons(self.newtons)?;
        require(self.area > 0.0 && self.area.is_finite(), "a load's area", self.area, "above 0 m², and finite")?;
        require(self.width > 0.0 && self.width.is_finite(), "a load's width", self.width, "above 0 m, and finite")
    }
}

pub(in crate::ground::press) fn check_newtons(newtons: f32) -> Result<(), Error> {
    require((0.0..=1e9).contains(&newtons), "load", newtons, "from 0 to 1e9 N")
}

impl Soil {
    /// How far a good load sinks into a bottomless layer, in metres. It may be infinite.
    pub(in crate::ground::press) fn sinkage(&self, load: Load) -> f64 {
        let [n, kc, kphi] = self.0.bekker.map(f64::from);
        let kilopascals = f64::from(load.newtons) / f64::from(load.area) / 1e3;
        libm::pow(kilopascals / (kc / f64::from(load.width) + kphi), 1.0 / n)
    }
}

impl SoilMix {
    /// How far a load sinks into each soil, in metres and in the order of the shares. A soil that the
    /// level lacks sets no limit. It fails if the load is out of range.
    pub fn sinkages(&self, load: Load) -> Result<[f32; MAX_SOILS], Error> {
        load.check()?;
        Ok(self.each(|soil| soil.sinkage(load)))
    }

    /// A finite limit for each place in the palette.
    pub(in crate::ground::press) fn each(&self, limit: impl Fn(&Soil) -> f64) -> [f32; MAX_SOILS] {
        std::array::from_fn(|i| self.palette.get(i).map_or(f32::MAX, |soil| limit(soil).min(f32::MAX.into()) as f32))
    }
}

impl SoftGround {
    /// How far below the untouched top a load comes to rest at a place: what Bekker's law gives for
    /// the soil there, or the layer's depth if that is less. Prints make no difference to it.
    /// Like a print's depth, it changes at once where another soil takes the greatest share. To move
    /// smoothly over that, stand a shape at its [`rest_height`](Self::rest_height).
    ///
    /// It is `None` outside the level, and fails if the load is out of range.
    pub fn sinkage(&self, place: impl Into<Place>, load: Load) -> Result<Option<f32>, Error> {
        load.check()?;
        let land = &self.land;
        let sink = |at| land.soils.palette[land.soils.index_at(at)].sinkage(load).min(land.layer.at(at)) as f32;
        Ok(land.inside(place.into()).map(sink))
    }
}
