//! A character: a box that walks, climbs, slides and falls.
//!
//! It moves along one axis at a time, on a grid of 1/256 pixel. Floats hold that grid exactly across
//! any level, so the box rests against land with no gap and no rounding into it.

mod axis;
mod grid;
mod ground;
mod settings;
mod walker;

pub(super) use self::grid::half_size;
use self::grid::{on_grid, on_grid_unbiased};
use self::ground::Ground;
pub use self::settings::Mover;
use self::walker::{DOWN, Footing, UP, Walker};
use super::Query;
use super::plane::{Vector, ceil, finite, place, within};
use crate::pixel::Material;
use crate::vector::narrow;

/// A move is made a pixel at a time, or in this many longer parts. Each part is swept.
const PARTS: i32 = 256;
/// The longest move on either axis: across the largest level.
const LONGEST: f64 = 32_768.0;

/// The outcome of [`Mover::step`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Moved {
    position: [f32; 2],
    velocity: [f32; 2],
    ground: Option<Ground>,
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
        self.ground.is_some()
    }

    /// The unit normal of the land that it stands on, or `None` if it is not [on the ground](Self::on_ground).
    ///
    /// It is that of the slope over 8 pixels each way. Walls and cliffs do not tilt it.
    pub fn ground_normal(&self) -> Option<[f32; 2]> {
        self.ground.map(|ground| ground.normal)
    }

    /// The material that it stands on, or `None` if it is not on the ground. Of the pixels that the box touches, it
    /// is that of the one nearest its middle. A solid edge is plain.
    pub fn ground_material(&self) -> Option<Material> {
        self.ground.map(|ground| ground.material)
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
        let ground = on_ground.then(|| self.ground(query, walker.at));
        Moved { position: narrow(walker.at), velocity: narrow(velocity), ground, hit_wall, is_buried: false }
    }

    /// Whether it stands firm at `at`, which must be clear of land.
    pub(super) fn can_stand(&self, query: Query<'_>, at: Vector) -> bool {
        Walker { mover: self, query, at }.footing(DOWN) == Footing::Firm
    }
}
