//! A mover's size and limits.

use super::super::Collider;
use super::super::plane::{Vector, ceil, within};
use super::grid::half_size;
use crate::vector::narrow;

/// The deepest drop that is followed unless the caller says otherwise, in pixels.
const SNAP: i32 = 4;

/// How a character moves. It holds no state: keep the position and velocity that each step returns.
///
/// ```
/// use gouge::{Edges, Mover, PixelTerrain};
///
/// let mut terrain = PixelTerrain::blank([200, 100])?;
/// terrain.set_edges(Edges::SOLID);
/// let moved = Mover::new([8.0, 12.0]).step(terrain.query(), [50.0, 90.0], [60.0, 300.0], 0.1);
/// assert_eq!((moved.position(), moved.velocity()), ([56.0, 94.0], [60.0, 0.0]));
/// assert!(moved.on_ground());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mover {
    pub(super) body: Collider,
    pub(super) step_up: f32,
    /// The tangent of the steepest slope.
    pub(super) gradient: f64,
    snap: Option<f32>,
    pub(super) unstick: f32,
}

impl Mover {
    /// A box of this width and height, each held from 1 to 8192 pixels.
    pub fn new(size: impl Into<[f32; 2]>) -> Mover {
        let size = narrow(half_size(size.into()).map(|v| 2.0 * v));
        let mover = Mover { body: Collider::rectangle(size), step_up: 4.0, gradient: 0.0, snap: None, unstick: 0.0 };
        mover.max_slope(std::f32::consts::FRAC_PI_3).unstick(2.0 * size[0].max(size[1]))
    }

    /// The highest step that it walks up: 4 pixels by default, and 64 at most. A step no higher than
    /// one pixel's rise of the steepest slope is always climbed.
    pub const fn step_up(self, pixels: f32) -> Mover {
        Mover { step_up: within(pixels, 0.0, 64.0), ..self }
    }

    /// The steepest slope that it stands on and climbs: 60° by default, and 1.5 radians at most.
    /// It slides off steeper land, and a jump slides along a steeper ceiling.
    pub fn max_slope(self, radians: f32) -> Mover {
        // A little is taken off, so that an angle rounded up does not count for a whole pixel more.
        Mover { gradient: libm::tan(within(radians, 0.0, 1.5).into()) - 1e-5, ..self }
    }

    /// The deepest drop that it follows without leaving the ground, 64 pixels at most. By default it is
    /// 4, or one pixel's rise of the steepest slope if that is more.
    pub const fn snap(self, pixels: f32) -> Mover {
        Mover { snap: Some(within(pixels, 0.0, 64.0)), ..self }
    }

    /// How far it is moved to get out of land: twice its longer side by default, and 256 at most.
    /// It is never moved through indestructible land.
    pub const fn unstick(self, pixels: f32) -> Mover {
        Mover { unstick: within(pixels, 0.0, 256.0), ..self }
    }

    pub(super) fn half_size(&self) -> Vector {
        self.body.bounds()[1]
    }

    pub(super) fn deepest_drop(&self) -> f64 {
        self.snap.map_or(SNAP.max(ceil(self.gradient)).into(), f64::from)
    }
}
