//! A ball that flies and bounces.

use super::contact::Contact;
use super::hit::SMOOTHING;
use super::vector::{FAR, Path, Vector, along, dot, finite, narrow, place, split, wide, within};
use super::{Collider, Hit, Query};

/// The gap left after a bounce, in pixels. It is wider than a float's rounding in any level.
const SKIN: f64 = 1.0 / 256.0;
/// The most bounces in one step. Time left after them is dropped.
const BOUNCES: usize = 8;
/// A ball rests only where the normal's y is below this: on slopes up to about 45°.
const LEVEL: f64 = -0.7;

/// How a ball moves. It is swept, so it passes through no wall at any speed, and no step speeds it up.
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

    /// The step's first contact. A resting ball touches land in every step.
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

    /// The share of its speed along a surface that each bounce takes, from 0 to 1.
    pub const fn friction(self, friction: f32) -> Projectile {
        Projectile { friction: within(friction, 0.0, 1.0), ..self }
    }

    /// The speed under which it stops on level ground, 20 pixels a second by default. Keep it above
    /// what gravity adds in one step. A ball with a bounce of 1 never stops.
    pub const fn rest_speed(self, speed: f32) -> Projectile {
        Projectile { rest_speed: within(speed, 0.0, f32::MAX), ..self }
    }

    /// Moves by `velocity * seconds`, bouncing up to eight times. Add gravity to the velocity first.
    ///
    /// A ball that starts in land hits at once, and is moved out if there is room within a pixel more
    /// than its radius. A NaN velocity is zero, and so is a NaN or negative `seconds`.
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
        let Some(mut at) = place(position) else { return still(position, None) };
        let ball = Collider::circle(self.radius);
        let mut hit = query.sweep(ball, position, position);
        if hit.is_some() {
            let Some(free) = query.nearest_free(ball, position, self.radius + 1.0) else { return still(position, hit) };
            at = wide(free);
        }
        if let Some(ground) = self.support(query, at, launch) {
            return still(narrow(at), hit.or(Some(ground)));
        }

        let (mut velocity, mut time) = (launch, f64::from(within(seconds, 0.0, f32::MAX)));
        for _ in 0..BOUNCES {
            let (direction, speed) = split(velocity);
            let path = Path { from: at, direction, length: (speed * time).min(FAR) };
            let found = query.cast_from_air(&ball, &path);
            let (gone, normal) =
                found.map_or((path.length, [0.0; 2]), |(contact, _)| (contact.distance, contact.normal));
            // The caller keeps a float, so it is the rounded position that must be clear.
            let stops = [along(path.at(gone), normal, SKIN), path.at((gone - 4.0 * SKIN).max(0.0))];
            let mut stops = stops.into_iter().map(|stop| wide(narrow(stop)));
            at = stops.find(|&stop| query.blocker(&ball, stop).is_none()).unwrap_or(at);
            let Some(found) = found else { break };
            hit = hit.or_else(|| Some(query.hit(&path, found)));
            velocity = self.rebound(query, velocity, &found.0);
            time = (time - gone / speed).max(0.0);
            if self.is_slow(velocity) && self.support(query, at, [0.0; 2]).is_some() {
                return still(narrow(at), hit);
            }
        }
        Flight { position: narrow(at), velocity: no_faster(velocity, launch), hit, is_resting: false }
    }

    fn is_slow(&self, velocity: Vector) -> bool {
        self.bounce < 1.0 && split(velocity).1 < self.rest_speed.into()
    }

    /// The level ground that a ball rests on, if it is slow and not rising.
    fn support(&self, query: Query<'_>, at: Vector, velocity: Vector) -> Option<Hit> {
        let path = Path { from: at, direction: [0.0, 1.0], length: 8.0 * SKIN };
        let path = (velocity[1] >= 0.0 && self.is_slow(velocity)).then_some(path)?;
        let found = query.cast_from_air(&Collider::circle(self.radius), &path)?;
        // A ball wedged in a crack has steep land on each side, and level land around its centre.
        let is_level = |at: Vector, radius: f64| query.smooth_normal(at, radius)[1] < LEVEL;
        let around = (SMOOTHING + f64::from(self.radius)).min(64.0);
        (is_level(found.0.point, SMOOTHING) || is_level(at, around)).then(|| query.hit(&path, found))
    }

    /// Bounces off the slope of the land, or off the pixel itself where that would not clear it.
    fn rebound(&self, query: Query<'_>, velocity: Vector, contact: &Contact) -> Vector {
        let off = |normal: Vector| {
            let into = dot(velocity, normal);
            let sliding = along(velocity, normal, -into).map(|v| v * (1.0 - f64::from(self.friction)));
            along(sliding, normal, -into * f64::from(self.bounce))
        };
        let slope = query.smooth_normal(contact.point, SMOOTHING);
        let smooth = off(slope);
        if dot(velocity, slope) < 0.0 && dot(smooth, contact.normal) > 0.0 { smooth } else { off(contact.normal) }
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
