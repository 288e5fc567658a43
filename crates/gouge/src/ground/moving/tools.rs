//! Digging, dumping and pushing.

use super::cut::{self, LIMIT};
use super::heap::Source;
use super::{Footprint, Taking};
use crate::error::{Error, require, within};
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::{Place, Point, Pose, Press, SoftGround};
use crate::tile;
use crate::vector::{along, axes, dot, length, narrow, scale, sub, unit};

/// A push goes in strides of at most this many metres, so that a long one leaves banks all the way.
const STRIDE: f64 = 0.25;
const MOST_STRIDES: u64 = 256;
/// The most texels that one dump may cover.
const MOST_DUMPED: u64 = 1 << 22;
/// A blade holds soil back if it comes within this many metres of the surface.
const HOLDING_GAP: f64 = 0.05;

impl SoftGround {
    /// Takes away the soil that lies over a shape, along all of its sweep, and gives the cubic metres taken. If there is
    /// more than `capacity`, it takes that much, evenly. Prints and stains go with the soil, and a load is ignored.
    ///
    /// It fails if the press is out of range or could cover over 2²² texels, or if the capacity is negative.
    ///
    /// ```
    /// use gouge::{Press, Shape, SoftGround, Soil};
    ///
    /// let mut ground = SoftGround::builder([20.0, 20.0]).depth(1.0).soil(Soil::SAND).build()?;
    /// let bucket = Press::new(&Shape::cuboid([0.5; 3]), [5.0, 1.3, 5.0]);
    /// let spoil = ground.dig(&bucket, f64::INFINITY)?;
    /// assert!((spoil - 0.2).abs() < 1e-6);
    /// ground.dump([8.0, 5.0], spoil)?;
    /// assert!(ground.moved([8.0, 5.0]) > Some(0.4));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn dig(&mut self, press: &Press, capacity: f64) -> Result<f64, Error> {
        require(capacity >= 0.0, "capacity", capacity, "0 m³ or more")?;
        let slices = self.cut(&Press { load: None, ..press.clone() }, (capacity / self.cell()) as u64)?;
        Ok(cut::volume(&slices) as f64 * self.cell())
    }

    /// Pours cubic metres of soil on a place, where they form a heap at the repose of the soil there.
    ///
    /// It fails if the place is outside the level, if the volume is negative, or if the heap would stand over 6.5 m above
    /// the untouched top or could cover over 2²² texels.
    pub fn dump(&mut self, place: impl Into<Place>, volume: f64) -> Result<(), Error> {
        let place = place.into();
        let at = self.land.inside(place).ok_or_else(|| Error::invalid("place", place.0, "within the level"))?;
        require((0.0..=1e6).contains(&volume), "volume", volume, "from 0 to 1e6 m³")?;
        let slope = self.land.soils.palette[self.land.soils.index_at(at)].heap_slope();
        let side = 2.0 * libm::cbrt(volume / slope) / self.land.texel;
        within("texels under the heap", (side * side) as u64, MOST_DUMPED)?;
        self.begin_moving();
        let is_laid = self.pour(at, (volume / self.cell()).round() as u64);
        require(is_laid, "volume", volume, "little enough for a heap of at most 6.5 m")
    }

    /// Sweeps a blade, or any shape, through the soil. What lies over it is heaped before it, and spills round its ends
    /// into banks. It gives the cubic metres that were cut. A [`Contact`](crate::Contact) that
    /// [`pushes`](crate::Contact::pushes) gives the force too.
    ///
    /// The heap leans on the blade for as long as this is called, at least eight times a second, even at rest.
    /// It fails if the press is out of range, is over 64 m long, or could cover over 2²² texels.
    pub fn push(&mut self, press: &Press) -> Result<f64, Error> {
        let ((start, first), (end, last)) = (press.from.checked()?, press.to.checked()?);
        let travel = sub(end, start);
        let strides = (length(travel) / STRIDE).ceil().max(1.0);
        within("strides of 25 cm in a push", strides as u64, MOST_STRIDES)?;
        self.check_within(press, LIMIT)?;

        let last = scale(last, dot(first, last).signum());
        let pose = |stride: u32| {
            let share = f64::from(stride) / strides;
            Pose::new(Point(along(start, travel, share))).rotated(narrow(along(first, sub(last, first), share)))
        };
        let (mut volume, [x, _, z]) = (0, self.land.placement.unturn(travel));
        for stride in 0..strides as u32 {
            let stride = Press::new(&press.shape, pose(stride + 1)).swept_from(pose(stride));
            volume += self.push_once(&stride, unit([x, z]))?;
        }
        Ok(volume as f64 * self.cell())
    }

    /// How far moved soil has raised the top of the layer at a place, or lowered it if this is negative. It is that
    /// of one texel, unblurred, and [`depth`](Self::depth) counts from it. It is `None` outside the level.
    pub fn moved(&self, place: impl Into<Place>) -> Option<f32> {
        let texel = self.land.texel_at(self.land.inside(place.into())?);
        Some((f64::from(self.moved_at(texel)[0]) * RISE_UNIT) as f32)
    }

    /// The cubic metres of one unit on one texel.
    fn cell(&self) -> f64 {
        RISE_UNIT * self.land.texel * self.land.texel
    }

    /// Pours units of soil on a place in the level, which is in texels, and says whether there was room.
    pub(in crate::ground) fn pour(&mut self, at: [f64; 2], volume: u64) -> bool {
        let footprint = Footprint::point(scale(at, self.land.texel));
        let floor = self.surface_rise(self.land.texel_at(at));
        volume == 0 || self.heap(&Source { footprint, heading: None, floor }, volume)
    }

    fn push_once(&mut self, press: &Press, heading: Option<[f64; 2]>) -> Result<u64, Error> {
        let (position, rotation) = self.land.locate(press.to)?;
        let footprint = Footprint::of(&press.shape.0, position, axes(rotation));
        let slices = self.cut(press, u64::MAX)?;
        let (at, underside) = (scale(footprint.middle, 1.0 / self.land.texel), position[1] - footprint.half_height);
        let (layer, mut volume) = (self.land.layer.at(at), cut::volume(&slices));
        let floor = ((underside - self.land.bare.at(at)).clamp(0.0, 2.0 * RISE_UNIT * 32_767.0) - layer) / RISE_UNIT;
        if volume > 0 && !self.heap(&Source { footprint, heading, floor: floor as i32 }, volume) {
            // At the level's edge there is nowhere for it to go, so it stays.
            for mut slice in slices {
                self.shift(tile::rect_of(slice.coord), &mut slice.soil, Taking::Soil);
            }
            volume = 0;
        }
        if volume > 0 || self.core_at(at).is_some_and(|core| underside < core.top + HOLDING_GAP) {
            self.hold(&footprint);
        }
        Ok(volume)
    }
}
