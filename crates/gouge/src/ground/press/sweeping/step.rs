//! One step of a sweep: a translation at one orientation.

use super::placed_stamp::PlacedStamp;
use super::rolling_wheel::RollingWheel;
use super::swept_shape::{LEAST_SLIP, SweptShape};
use crate::ground::SoftGround;
use crate::ground::press::bearing::Caps;
use crate::ground::press::rasterising::{Frame, Solid, TileRows, rasterise};
use crate::ground::press::shapes::Kind;
use crate::vector::{Vector3, dot};

/// What all the steps of a sweep share.
pub struct Gait<'a> {
    pub kind: &'a Kind,
    /// The radius of a ball that holds the shape.
    pub bound: f64,
    /// How far the shape moves each way from a step's middle.
    pub half_travel: Vector3,
    /// How far it turns from one step to the next.
    pub radians: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    /// In metres from the level's origin.
    pub middle: Vector3,
    /// The shape's axes, with an axis of symmetry first.
    pub axes: [Vector3; 3],
    pub caps: Option<Caps>,
}

impl Step {
    /// Presses in what the shape fills: all of it, or what lies on some rows.
    #[inline]
    pub fn press(&self, ground: &mut SoftGround, gait: &Gait, rows: Option<&TileRows>) {
        let (frame, axes, half_travel) = (Frame::new(self.middle, ground.land.texel), self.axes, gait.half_travel);
        match gait.kind {
            Kind::Stamp { image, size, relief } => {
                let stamp = PlacedStamp::new(&frame, image, *size, *relief, axes, half_travel[1]);
                self.sink(ground, &frame, &[stamp], rows);
            }
            &Kind::Wheel { radius, width } if dot(half_travel, axes[0]).abs() <= LEAST_SLIP => {
                self.sink(ground, &frame, &[RollingWheel::new(&frame, radius, width, axes, half_travel)], rows);
            }
            kind => self.sink(ground, &frame, SweptShape::new(&frame, kind, axes, half_travel).pieces(), rows),
        }
    }

    fn sink(&self, ground: &mut SoftGround, frame: &Frame, solids: &[impl Solid], rows: Option<&TileRows>) {
        match rows {
            Some(rows) => rows.press(ground, frame, solids, self.caps.as_ref()),
            None => rasterise(ground, frame, solids, self.caps.as_ref()),
        }
    }
}
