//! A character: a box that walks, climbs, slides and falls.
//!
//! It moves along one axis at a time, on a grid of 1/256 pixel. Floats hold that grid exactly across
//! any level, so the box rests against land with no gap and no rounding into it.

mod axis;
mod walker;

use self::walker::{DOWN, Footing, UP, Walker};
use super::plane::{Vector, ceil, finite, floor, place, within};
use super::{Collider, Query};
use crate::noise::hash2;
use crate::vector::narrow;

const GRID: f64 = 256.0;
/// The deepest drop that is followed unless the caller says otherwise, in pixels.
const SNAP: i32 = 4;
/// A move is made a pixel at a time, or in this many longer parts. Each part is swept.
const PARTS: i32 = 256;
/// The longest move on either axis: across the largest level.
const LONGEST: f64 = 32_768.0;

fn on_grid(v: f64) -> f64 {
    (v * GRID).round() / GRID
}

/// Rounds a move to the grid up or down, by a chance that is drawn from where it starts. Rounding to the
/// nearest would err the same way in every step, and a slow walk's speed would depend on the step rate.
fn on_grid_unbiased(way: f64, from: Vector) -> f64 {
    let [x, y] = from.map(|v| floor(v * GRID));
    let chance = f64::from(hash2(x, y, 0)) / (1u64 << 32) as f64;
    f64::from(floor(way * GRID + chance)) / GRID
}

/// Rounded up to the grid, so that the caller's own box always fits inside.
pub(super) fn half_size(size: [f32; 2]) -> Vector {
    size.map(|side| f64::from(ceil(f64::from(within(side, 1.0, 8192.0)) / 2.0 * GRID)) / GRID)
}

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
    body: Collider,
    step_up: f32,
    /// The tangent of the steepest slope.
    gradient: f64,
    snap: Option<f32>,
    unstick: f32,
}

/// The outcome of [`Mover::step`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Moved {
    position: [f32; 2],
    velocity: [f32; 2],
    on_ground: bool,
    hit_wall: bool,
    is_buried: bool,
}

impl Moved {
    /// The box's new centre.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The velocity, less what floors, ceilings and walls took from it.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// Whether it stands on land that is not too steep.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Whether a wall or a steep slope stopped it from moving sideways.
    pub fn hit_wall(&self) -> bool {
        self.hit_wall
    }

    /// Whether it is in land with no free place in reach. It has then not moved.
    pub fn is_buried(&self) -> bool {
        self.is_buried
    }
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

    /// Moves by `velocity * seconds`. Add gravity to the velocity first; an upward velocity is a jump.
    ///
    /// A NaN velocity is zero, and so is a NaN or negative `seconds`. A centre that is nowhere stays so.
    pub fn step(
        &self,
        query: Query<'_>,
        centre: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
        seconds: f32,
    ) -> Moved {
        let (centre, mut velocity) = (centre.into(), finite(velocity));
        let still = Moved { position: centre, ..Moved::default() };
        let Some(at) = place(centre) else { return still };
        let Some(at) = query.way_out(self.body, at.map(on_grid), self.unstick) else {
            return Moved { is_buried: true, ..still };
        };
        let mut walker = Walker { mover: self, query, at };

        let way = velocity.map(|v| v * f64::from(within(seconds, 0.0, f32::MAX)));
        let longest = way[0].abs().max(way[1].abs());
        let way = if longest > LONGEST { way.map(|v| v * (LONGEST / longest)) } else { way };
        let way = [on_grid_unbiased(way[0], at), way[1]];
        let parts = ceil(longest).clamp(1, PARTS);

        let mut hit_wall = false;
        let mut on_ground = velocity[1] >= 0.0 && walker.footing(DOWN) == Footing::Firm;
        for part in 0..parts {
            let done = |part: i32, v: f64| on_grid(v * f64::from(part) / f64::from(parts));
            let [across, down] = way.map(|v| done(part + 1, v) - done(part, v));
            // Rising comes before walking and falling after it, so that neither meets land that it would clear.
            if velocity[1] < 0.0 && walker.slide(UP, -down) {
                velocity[1] = 0.0;
            }
            let height = walker.at[1];
            // A wall is tried again in each part, since a jump may clear it.
            hit_wall |= across != 0.0 && !walker.walk(across, on_ground);
            if velocity[1] >= 0.0 {
                on_ground = (on_ground && walker.snap()) || walker.slide(DOWN, down.max(0.0));
            } else if walker.at[1] < height {
                // A stair lifted it. That is a landing only if the slope rises faster than the jump does.
                let ascent = (velocity[1] / velocity[0]).abs().min(self.gradient);
                on_ground = walker.gradient_over(ascent, DOWN, -across.signum()).is_some();
                velocity[1] = if on_ground { 0.0 } else { velocity[1] };
            }
        }
        let velocity = [if hit_wall { 0.0 } else { velocity[0] }, if on_ground { 0.0 } else { velocity[1] }];
        Moved { position: narrow(walker.at), velocity: narrow(velocity), on_ground, hit_wall, is_buried: false }
    }

    /// Whether it stands firm at `at`, which must be clear of land.
    pub(super) fn can_stand(&self, query: Query<'_>, at: Vector) -> bool {
        Walker { mover: self, query, at }.footing(DOWN) == Footing::Firm
    }

    fn half_size(&self) -> Vector {
        self.body.bounds()[1]
    }

    fn deepest_drop(&self) -> f64 {
        self.snap.map_or(SNAP.max(ceil(self.gradient)).into(), f64::from)
    }
}
