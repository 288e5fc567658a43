//! All that one step of a contact works from, once it has been checked.

use super::setup::{Memory, Mount};
use super::{Contact, Motion};
use crate::error::{Error, require, within};
use crate::ground::moving::Footprint;
use crate::ground::press::Kind;
use crate::ground::{Pose, SoftGround};
use crate::vector::{Vector3, add, along, axes, cross, dot, length, sub, unit, wide};

const MOST_TEXELS: u64 = 1 << 20;
/// Below this many metres a second, slip counts for less and less, and a shape's wake begins to bear.
pub(super) const CRAWL: f64 = 0.25;
/// A force at the ground also tips or rolls a body, so it moves as if it had only this share of its mass.
const MASS_AT_THE_GROUND: f64 = 1.0 / 3.0;
/// Wheels stand wide of their body's mass, so they roll it as if it had only this share.
const MASS_AT_A_WHEEL: f64 = 0.5;

/// Places are from the level's origin, and poses are on the ground as it was built.
pub(super) struct Step<'a> {
    pub contact: &'a Contact,
    pub ground: &'a SoftGround,
    pub motion: &'a Motion,
    pub seconds: f64,
    pub memory: Memory,
    pub position: Vector3,
    pub rotation: [f64; 4],
    pub footprint: Footprint,
    /// The footprint's middle, in texels.
    pub at: [f64; 2],
    pub velocity: Vector3,
    /// The untouched ground's.
    pub normal: Vector3,
    pub wetness: f64,
}

/// A force, and its torque about the shape's middle.
#[derive(Clone, Copy, Default)]
pub(super) struct Wrench(pub Vector3, pub Vector3);

impl Wrench {
    pub fn add(&mut self, force: Vector3, at: Vector3) {
        *self = Wrench(add(self.0, force), add(self.1, cross(at, force)));
    }
}

/// How the shape's surface moves at the ground, in the ground's plane.
pub(super) struct Rolling {
    /// The velocity that it would have if it did not slip, and the one that it has.
    pub free: Vector3,
    pub actual: Vector3,
}

impl Rolling {
    /// The way that it goes, or is trying to.
    pub fn heading(&self) -> Vector3 {
        unit(if length(self.free) > length(self.actual) { self.free } else { self.actual }).unwrap_or_default()
    }

    pub fn slip(&self) -> f64 {
        let [free, actual] = [self.free, self.actual].map(|velocity| dot(velocity, self.heading()));
        ((free - actual) / free.max(actual).max(CRAWL)).clamp(-1.0, 1.0)
    }
}

/// A vector, seen from above.
pub(super) fn level([x, _, z]: Vector3) -> [f64; 2] {
    [x, z]
}

impl<'a> Step<'a> {
    pub fn new(
        contact: &'a Contact,
        ground: &'a SoftGround,
        motion: &'a Motion,
        seconds: f32,
    ) -> Result<Step<'a>, Error> {
        require((1e-4..=0.1).contains(&seconds), "seconds", seconds, "from 0.0001 to 0.1")?;
        contact.shape.checked_bound()?;
        contact.check()?;
        motion.check()?;
        let is_wheel = matches!(contact.shape.0, Kind::Wheel { .. });
        require(is_wheel || motion.drive.is_none(), "a driven shape", &contact.shape, "a wheel")?;
        let (land, seconds, velocity) = (&*ground.land, f64::from(seconds), wide(motion.velocity));
        let (world, rotation) = motion.pose.checked()?;
        require(world.iter().all(|v| v.abs() <= 1e10), "position", world, "within 1e10 m of zero")?;
        let position = sub(world, land.built_at);
        let footprint = Footprint::of(&contact.shape.0, position, axes(rotation));
        let [along, across] = footprint.half.map(|half| 2.0 * half / land.texel);
        within("texels under a contact", ((along + across) * (along + across) / 2.0) as u64, MOST_TEXELS)?;
        let width =
            if contact.mount == Mount::Blade { along.max(across) } else { contact.shape.breadth() / land.texel };
        require(width >= 2.0, "a contact's shape", &contact.shape, "at least two texels wide")?;

        // It has jumped if it is farther from its last pose than twice its speed, and its own size, would take it.
        let mut memory = contact.memory;
        let reach = 2.0 * length(velocity) * seconds + 1.0 + footprint.half[0].min(footprint.half[1]);
        let has_jumped = |[last, _]: [Pose; 2]| {
            let moved = sub(world, last.position().0);
            (if matches!(contact.mount, Mount::Loaded { .. }) { length(level(moved)) } else { length(moved) }) > reach
        };
        if memory.poses.is_some_and(has_jumped) {
            memory = Memory { spin: memory.spin, ..Memory::default() };
        }

        let at = land.nearest(footprint.middle.map(|metres| metres / land.texel));
        let top = |at: [f64; 2]| land.bare.at(at) + land.layer.at(at);
        let normal = wide(land.normal_of(at, [(along.max(across) / 2.0).max(1.0); 2], top));
        let is_flooded = ground.flood_height().is_some_and(|flood| flood > top(at));
        let wetness = if is_flooded { 1.0 } else { ground.wetness().into() };
        Ok(Step {
            contact,
            ground,
            motion,
            seconds,
            memory,
            position,
            rotation,
            footprint,
            at,
            velocity,
            normal,
            wetness,
        })
    }

    /// The mean of something over the soils here, by their shares, so that a border is crossed with no jolt.
    pub fn blend<const N: usize>(&self, of: impl Fn(&crate::Soil) -> [f64; N]) -> [f64; N] {
        let soils = &self.ground.land.soils;
        match &soils.palette[..] {
            [only] => of(only),
            all => all
                .iter()
                .zip(soils.shares_at(self.at))
                .fold([0.0; N], |sum, (soil, share)| along(sum, of(soil), share)),
        }
    }

    /// How fast the ground rises under the shape as it goes.
    pub fn climb(&self) -> f64 {
        -dot(level(self.velocity), level(self.normal)) / self.normal[1]
    }

    pub fn axle(&self) -> Vector3 {
        axes(self.rotation)[0]
    }

    /// The shape's angular velocity, with a driven wheel turning at this rate.
    pub fn spin(&self, driven: f64) -> Vector3 {
        let (spin, axle) = (wide(self.motion.spin), self.axle());
        if self.motion.drive.is_some() { along(spin, axle, driven - dot(spin, axle)) } else { spin }
    }

    /// `touch` is where the grip acts, from the shape's middle.
    pub fn rolling(&self, spin: Vector3, touch: Vector3) -> Rolling {
        let flat = |velocity: Vector3| along(velocity, self.normal, -dot(velocity, self.normal));
        let (turning, belt) = (cross(spin, touch), wide(self.motion.belt));
        match self.contact.rolling_radius() {
            Some(_) => Rolling { free: flat(sub(belt, turning)), actual: flat(self.velocity) },
            None => Rolling { free: flat(belt), actual: flat(add(self.velocity, turning)) },
        }
    }

    /// The least mass that a force at the shape's middle may have to move.
    pub fn lightest(&self) -> f64 {
        let is_wheel = matches!(self.contact.shape.0, Kind::Wheel { .. });
        f64::from(self.contact.kilograms) * if is_wheel { MASS_AT_A_WHEEL } else { 1.0 }
    }

    pub fn mass_at_the_ground(&self) -> f64 {
        match self.contact.mount {
            Mount::Loaded { .. } => f64::INFINITY,
            _ => f64::from(self.contact.kilograms) * MASS_AT_THE_GROUND,
        }
    }
}
