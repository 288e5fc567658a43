//! A projectile's size, and how it answers to land.

use super::super::plane::within;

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
    pub(super) radius: f32,
    pub(super) bounce: f32,
    pub(super) friction: f32,
    pub(super) rest_speed: f32,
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
}
