//! The coordinates of one step of a press, and linear functions of them.

use super::lanes::Lanes;
use crate::vector::{Vector3, along, scale};

/// The least and the greatest corner of a box, in a [`Frame`].
pub type Bounds = [[f32; 3]; 2];

/// A wall is given this much lean, so that it too is a bound on heights, if a very steep one.
pub const LEAST_LEAN: f64 = 1e-7;
/// An anchor is within this many texels of the origin, so that offsets from it fit an `i32`.
const FARTHEST_ANCHOR: f64 = 1e9;

/// The coordinates of one step: x and z count texels from `anchor`, and y is metres above `height`.
/// They stay small, so `f32` is as exact at the level's far corner as at its origin.
pub struct Frame {
    pub anchor: [i32; 2],
    pub height: f64,
    /// The step's middle, from the middle of the anchor, in texels.
    offset: [f64; 2],
    texel: f64,
}

impl Frame {
    /// The frame of a step whose middle is here, in metres from the level's origin.
    pub fn new([x, height, z]: Vector3, texel: f64) -> Frame {
        let at = [x / texel, z / texel];
        let anchor = at.map(|v| v.clamp(-FARTHEST_ANCHOR, FARTHEST_ANCHOR) as i32);
        Frame { anchor, height, offset: [0, 1].map(|i| at[i] - f64::from(anchor[i]) - 0.5), texel }
    }

    /// Where a point is, given in metres from the step's middle.
    pub fn locate(&self, [x, y, z]: Vector3) -> FramePoint {
        FramePoint { at: [self.offset[0] + x / self.texel, y, self.offset[1] + z / self.texel], texel: self.texel }
    }
}

/// A point in a frame's coordinates.
#[derive(Clone, Copy, Default)]
pub struct FramePoint {
    at: Vector3,
    texel: f64,
}

impl FramePoint {
    /// The function that is `value` here, and changes by so much a metre along x and z.
    pub fn linear(&self, [x, _, z]: Vector3, value: f64) -> Linear {
        let [x, z] = [x * self.texel, z * self.texel];
        Linear([x, z, value - x * self.at[0] - z * self.at[2]].map(|v| v as f32))
    }

    /// The plane through here with this normal, and the height that a unit along the normal takes.
    pub fn plane(&self, normal: Vector3) -> (Linear, f64) {
        let stretch = 1.0 / normal[1].abs().max(LEAST_LEAN);
        let slope = if normal[1] < 0.0 { stretch } else { -stretch };
        (self.linear(scale(normal, slope), self.at[1]), stretch)
    }

    /// The box that reaches so many metres each way.
    pub fn bounds(&self, [x, y, z]: Vector3) -> Bounds {
        let extent = [x / self.texel, y, z / self.texel];
        [-1.0, 1.0].map(|sign| along(self.at, extent, sign).map(|v| v as f32))
    }
}

/// The factors of x, z and 1.
#[derive(Clone, Copy, Default)]
pub struct Linear(pub [f32; 3]);

impl Linear {
    #[inline(always)]
    pub fn at(self, x: f32, z: f32) -> f32 {
        self.0[0] * x + self.0[2] + self.0[1] * z
    }

    /// The same for a row of lanes.
    #[inline(always)]
    pub fn over<L: Lanes>(self, x: L, z: L) -> L {
        L::all(self.0[0]) * x + L::all(self.0[2]) + L::all(self.0[1]) * z
    }
}
