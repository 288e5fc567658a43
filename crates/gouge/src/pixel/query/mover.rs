//! A character: a box that walks, climbs, slides and falls.
//!
//! It moves along one axis at a time, on a grid of 1/256 pixel. Floats hold that grid exactly across
//! any level, so the box rests against land with no gap and no rounding into it.

use super::vector::{Path, Vector, add, ceil, finite, floor, narrow, on_axis, place, wide, within};
use super::{Collider, Query};

const GRID: f64 = 256.0;
/// The run over which a slope is measured, in pixels.
const RUN: f64 = 4.0;
/// A move is made a pixel at a time, or in this many longer parts. Each part is swept.
const PARTS: i32 = 256;
/// The longest move on either axis: across the largest level.
const LONGEST: f64 = 32_768.0;

fn on_grid(v: f64) -> f64 {
    (v * GRID).round() / GRID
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
    snap: f32,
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
        let mover = Mover { body: Collider::rectangle(size), step_up: 4.0, gradient: 0.0, snap: 4.0, unstick: 0.0 };
        mover.max_slope(std::f32::consts::FRAC_PI_3).unstick(2.0 * size[0].max(size[1]))
    }

    /// The highest step that it walks up: 4 pixels by default, and 64 at most. A step no higher than
    /// one pixel's rise of the steepest slope is always climbed.
    pub const fn step_up(self, pixels: f32) -> Mover {
        Mover { step_up: within(pixels, 0.0, 64.0), ..self }
    }

    /// The steepest slope that it stands on and climbs: 60° by default, and 1.5 radians at most.
    pub fn max_slope(self, radians: f32) -> Mover {
        // A little is taken off, so that an angle rounded up does not count for a whole pixel more.
        Mover { gradient: libm::tan(within(radians, 0.0, 1.5).into()) - 1e-5, ..self }
    }

    /// The deepest drop that it follows without leaving the ground: 4 pixels by default, 64 at most.
    pub const fn snap(self, pixels: f32) -> Mover {
        Mover { snap: within(pixels, 0.0, 64.0), ..self }
    }

    /// How far it is moved to get out of land: twice its longer side by default, and 256 at most.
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
        let Some(at) = query.nearest_free(self.body, narrow(at.map(on_grid)), self.unstick) else {
            return Moved { is_buried: true, ..still };
        };
        let mut walker = Walker { mover: self, query, at: wide(at) };

        let way = velocity.map(|v| v * f64::from(within(seconds, 0.0, f32::MAX)));
        let longest = way[0].abs().max(way[1].abs());
        let way = if longest > LONGEST { way.map(|v| v * (LONGEST / longest)) } else { way };
        let parts = ceil(longest).clamp(1, PARTS);
        let rising = velocity[1] < 0.0;
        let (mut hit_wall, mut on_ground) = (false, !rising && walker.footing() == Footing::Firm);
        for part in 0..parts {
            let done = |part: i32, v: f64| on_grid(v * f64::from(part) / f64::from(parts));
            let [across, down] = way.map(|v| done(part + 1, v) - done(part, v));
            // A wall is tried again in each part, since a jump may clear it.
            hit_wall = if across == 0.0 { hit_wall } else { !walker.walk(across, on_ground) };
            if !rising {
                on_ground = walker.fall(down, on_ground);
            } else if velocity[1] != 0.0 && walker.shift(1, down) != 0.0 {
                velocity[1] = 0.0;
            }
        }
        let velocity = [if hit_wall { 0.0 } else { velocity[0] }, if on_ground { 0.0 } else { velocity[1] }];
        Moved { position: narrow(walker.at), velocity: narrow(velocity), on_ground, hit_wall, is_buried: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Air,
    Firm,
    /// With the sign of x that leads downhill.
    Steep(f64),
}

/// A mover part way through a step. It never overlaps land.
#[derive(Clone, Copy)]
struct Walker<'a> {
    mover: &'a Mover,
    query: Query<'a>,
    at: Vector,
}

impl Walker<'_> {
    fn is_blocked(&self, offset: Vector) -> bool {
        self.query.blocker(&self.mover.body, add(self.at, offset)).is_some()
    }

    /// Moves along one axis as far as it can, and returns what is left of the way.
    fn shift(&mut self, axis: usize, way: f64) -> f64 {
        let path = Path { from: self.at, direction: on_axis(axis, way.signum()), length: way.abs() };
        let found = self.query.cast_from_air(&self.mover.body, &path);
        let gone = found.map_or(way, |(contact, _)| contact.distance * way.signum());
        self.at[axis] += gone;
        way - gone
    }

    /// Land is steep only if it both rises on one side and falls on the other. That leaves the foot
    /// of a wall, the brink of a cliff and a single step firm.
    fn footing(&self) -> Footing {
        if !self.is_blocked([0.0, 1.0 / GRID]) {
            return Footing::Air;
        }
        let rise = f64::from(ceil(self.mover.gradient * RUN));
        let falls_to = |side: &f64| {
            self.is_blocked([-side * RUN, -rise])
                && !self.is_blocked([side * RUN, rise + 1.0 / GRID])
                && !self.is_blocked([*side, 0.0])
        };
        [-1.0, 1.0].into_iter().find(falls_to).map_or(Footing::Firm, Footing::Steep)
    }

    /// Moves sideways, climbing if it is on the ground. Returns whether it went the whole way.
    fn walk(&mut self, way: f64, on_ground: bool) -> bool {
        if !on_ground && self.footing() == Footing::Steep(-way.signum()) {
            return false;
        }
        let mut left = self.shift(0, way);
        while left != 0.0 {
            let stride = left.clamp(-1.0, 1.0);
            if !(on_ground && self.climb(stride)) {
                return false;
            }
            left = self.shift(0, left - stride);
        }
        true
    }

    /// Takes one stride at the lowest height that clears the land, if there is firm footing there.
    fn climb(&mut self, stride: f64) -> bool {
        let mut raised = *self;
        for _ in 0..floor(self.mover.step_up.into()).max(ceil(self.mover.gradient)) {
            if raised.shift(1, -1.0) != 0.0 {
                break;
            }
            let mut ahead = raised;
            if ahead.shift(0, stride) == 0.0 {
                let firm = !matches!(ahead.footing(), Footing::Steep(_));
                *self = if firm { ahead } else { *self };
                return firm;
            }
        }
        false
    }

    /// Moves down, sliding off steep land. Returns whether it ends on firm ground.
    fn fall(&mut self, way: f64, was_on_ground: bool) -> bool {
        if was_on_ground {
            let mut lowered = *self;
            lowered.shift(1, on_grid(self.mover.snap.into()));
            if lowered.footing() == Footing::Firm {
                *self = lowered;
                return true;
            }
        }
        let mut left = self.shift(1, way);
        loop {
            match self.footing() {
                Footing::Steep(downhill) if left > 0.0 => {
                    self.shift(0, downhill);
                    // Each slip costs a pixel of the fall, so the loop ends.
                    left = self.shift(1, left).min(left - 1.0);
                }
                footing => return footing == Footing::Firm,
            }
        }
    }
}
