//! A ball that flies and bounces.

mod ball;
mod settings;
mod surface;

use self::ball::Ball;
pub use self::settings::Projectile;
use super::plane::{Vector, finite, place, within};
use super::{Collider, Hit, Query};
use crate::vector::{dot, narrow, wide};

/// The outcome of [`Projectile::step`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Flight {
    position: [f32; 2],
    velocity: [f32; 2],
    hit: Option<Hit>,
    is_resting: bool,
}

impl Flight {
    /// The ball's new centre.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The velocity after every bounce.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// The step's first contact. A resting ball touches land in every step, and a rolling one in most.
    pub fn hit(&self) -> Option<Hit> {
        self.hit
    }

    /// Whether it lies still, on the ground or buried. It falls again when the land goes.
    pub fn is_resting(&self) -> bool {
        self.is_resting
    }
}

impl Projectile {
    /// Moves by `velocity * seconds`, bouncing up to eight times. Add gravity to the velocity first.
    ///
    /// A ball that starts in land hits at once, and is moved out if there is room within a pixel more
    /// than its radius, though never through indestructible land. A NaN velocity is zero, and so is a NaN or negative `seconds`.
    pub fn step(
        &self,
        query: Query<'_>,
        position: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
        seconds: f32,
    ) -> Flight {
        let (position, launch) = (position.into(), finite(velocity));
        let still =
            |position, hit: Option<Hit>| Flight { position, velocity: [0.0; 2], hit, is_resting: hit.is_some() };
        let Some(start) = place(position) else { return still(position, None) };
        let shape = Collider::circle(self.radius);
        let buried = query.sweep(shape, position, position);
        let Some(at) = query.way_out(shape, start, self.radius + 1.0) else { return still(position, buried) };

        let mut ball = Ball::new(self, query, at, launch, within(seconds, 0.0, f32::MAX).into());
        ball.fly();
        Flight {
            position: narrow(ball.at),
            velocity: no_faster(ball.velocity, launch),
            hit: buried.or(ball.hit),
            is_resting: ball.is_resting,
        }
    }
}

/// Rounds to floats without gaining speed, which over many bounces would add up.
fn no_faster(velocity: Vector, launch: Vector) -> [f32; 2] {
    let mut rounded = narrow(velocity).map(|v| v.clamp(f32::MIN, f32::MAX));
    while dot(wide(rounded), wide(rounded)) > dot(launch, launch) {
        rounded = rounded.map(|v| if v == 0.0 { v } else { v.abs().next_down().copysign(v) });
    }
    rounded
}
