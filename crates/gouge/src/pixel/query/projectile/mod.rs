//! A ball that flies and bounces.

mod ball;
mod surface;

use self::ball::Ball;
use super::plane::{Vector, finite, place, within};
use super::{Collider, Hit, Query};
use crate::vector::{dot, narrow, wide};

/// How a ball moves. It is swept, so it passes through no wall at any speed, and no step speeds it up.
/// It bounces and rolls on the slope of the land, not on the stairs that pixels make of it.
///
/// ```
/// use gouge::{Edges, PixelTerrain, Projectile};
///
/// let mut terrain = PixelTerrain::blank([200, 100])?;
/// terrain.set_edges(Edges::SOLID);
/// let grenade = Projectile::new(2.0).bounce(0.5);
/// let flight = grenade.step(terrain.query(), [190.0, 50.0], [600.0, 0.0], 1.0 / 60.0);
/// assert_eq!(flight.velocity(), [-300.0, 0.0]);
/// assert_eq!(flight.hit().unwrap().point(), [200.0, 50.0]);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Projectile {
    radius: f32,
    bounce: f32,
    friction: f32,
    rest_speed: f32,
}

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
    /// A ball with no bounce and no friction. The radius is held from 1/16 to 4096 pixels.
    pub const fn new(radius: f32) -> Projectile {
        Projectile { radius: within(radius, 0.0625, 4096.0), bounce: 0.0, friction: 0.0, rest_speed: 20.0 }
    }

    /// The share of its speed into a surface that it gets back, from 0 to 1.
    pub const fn bounce(self, bounce: f32) -> Projectile {
        Projectile { bounce: within(bounce, 0.0, 1.0), ..self }
    }

    /// The share of its speed along a surface that each bounce takes, from 0 to 1. Rolling on level
    /// ground takes the same share in each sixtieth of a second, and less on a slope.
    pub const fn friction(self, friction: f32) -> Projectile {
        Projectile { friction: within(friction, 0.0, 1.0), ..self }
    }

    /// The speed under which it stops on level ground, 20 pixels a second by default. With 0, or with
    /// a bounce of 1, it never stops.
    pub const fn rest_speed(self, speed: f32) -> Projectile {
        Projectile { rest_speed: within(speed, 0.0, f32::MAX), ..self }
    }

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
