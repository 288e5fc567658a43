//! One step of a contact, from its motion to what it feels.

use super::balance::{Hanging, MOST_DAMPING, Spring};
use super::grip::{Axle, Grip, Shear};
use super::imprint::{Imprint, Scour, Track};
use super::patch::{Bekker, Borne, Patch, Wake};
use super::setup::{Memory, Mount};
use super::underside::with_underside;
use super::{Contact, Felt, Motion, walls};
use crate::error::{Error, require, within};
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::moving::Footprint;
use crate::ground::press::Kind;
use crate::ground::{Point, Pose, Press, SoftGround};
use crate::vector::{Vector3, add, along, axes, cross, dot, length, narrow, scale, sub, unit, wide};
use crate::wide::widest;

const MOST_TEXELS: u64 = 1 << 20;
/// Below this many metres a second, slip counts for less and less, and a shape's wake begins to bear.
const CRAWL: f64 = 0.25;
/// The soil is first gathered only as far as this many metres under where the shape last lay.
const MARGIN: f64 = 0.01;
/// A force at the ground also tips or rolls a body, so it moves as if it had only this share of its mass.
const MASS_AT_THE_GROUND: f64 = 1.0 / 3.0;
/// The share of its bearing, and of its grip, that soaked soil loses. These are chosen for games.
const WET_SOFTENING: f64 = 0.5;
const WET_SLIPPING: f64 = 0.35;
/// The bare ground's coefficient of friction, and its K in metres.
const BARE_FRICTION: f64 = 0.7;
const BARE_MODULUS: f64 = 0.002;
/// The sideways force on a wheel that bears on one edge alone, and the most that it comes to, as shares of its load.
const SHOULDER: f64 = 2.0;
const MOST_SHOULDER: f64 = 0.8;
/// How many times as stiff a spring is made, to keep it from giving.
const UNYIELDING: f64 = 1e4;
/// Above this slip, a shape drags away a layer of soil of up to this share of its height.
const SCOURING_SLIP: f64 = 0.3;
const SCOURED_SHARE: f64 = 0.0015;

/// All that one step works from. Places are from the level's origin.
struct Step<'a> {
    contact: &'a Contact,
    ground: &'a SoftGround,
    motion: &'a Motion,
    seconds: f64,
    memory: Memory,
    position: Vector3,
    rotation: [f64; 4],
    footprint: Footprint,
    /// The footprint's middle, in texels.
    at: [f64; 2],
    velocity: Vector3,
    /// The untouched ground's.
    normal: Vector3,
    wetness: f64,
}

/// A force, and its torque about the shape's middle.
#[derive(Clone, Copy, Default)]
struct Wrench(Vector3, Vector3);

impl Wrench {
    fn add(&mut self, force: Vector3, at: Vector3) {
        *self = Wrench(add(self.0, force), add(self.1, cross(at, force)));
    }
}

/// How the shape's surface moves at the ground, in the ground's plane.
struct Rolling {
    /// The velocity that it would have if it did not slip, and the one that it has.
    free: Vector3,
    actual: Vector3,
}

impl Rolling {
    /// The way that it goes, or is trying to.
    fn heading(&self) -> Vector3 {
        unit(if length(self.free) > length(self.actual) { self.free } else { self.actual }).unwrap_or_default()
    }

    fn slip(&self) -> f64 {
        let [free, actual] = [self.free, self.actual].map(|velocity| dot(velocity, self.heading()));
        ((free - actual) / free.max(actual).max(CRAWL)).clamp(-1.0, 1.0)
    }
}

fn level([x, _, z]: Vector3) -> [f64; 2] {
    [x, z]
}

impl Contact {
    pub(super) fn respond(&self, ground: &SoftGround, motion: &Motion, seconds: f32) -> Result<(Felt, Memory), Error> {
        let mut step = Step::new(self, ground, motion, seconds)?;
        let felt = if self.mount == Mount::Blade { step.plough() } else { step.bear() };
        step.memory.poses = Some([motion.pose, felt.pose]);
        Ok((felt, step.memory))
    }
}

impl<'a> Step<'a> {
    fn new(contact: &'a Contact, ground: &'a SoftGround, motion: &'a Motion, seconds: f32) -> Result<Step<'a>, Error> {
        require((1e-4..=0.1).contains(&seconds), "seconds", seconds, "from 0.0001 to 0.1")?;
        contact.shape.checked_bound()?;
        contact.check()?;
        motion.check()?;
        let is_wheel = matches!(contact.shape.0, Kind::Wheel { .. });
        require(is_wheel || motion.drive.is_none(), "a driven shape", &contact.shape, "a wheel")?;
        let (land, seconds, velocity) = (&*ground.land, f64::from(seconds), wide(motion.velocity));
        let (world, rotation) = motion.pose.checked()?;
        require(world.iter().all(|v| v.abs() <= 1e10), "position", world, "within 1e10 m of zero")?;
        let position = sub(world, land.origin);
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

        let at = [0, 1].map(|axis| (footprint.middle[axis] / land.texel).clamp(0.0, land.size[axis] / land.texel));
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
    fn blend<const N: usize>(&self, of: impl Fn(&crate::Soil) -> [f64; N]) -> [f64; N] {
        let soils = &self.ground.land.soils;
        match &soils.palette[..] {
            [only] => of(only),
            all => all
                .iter()
                .zip(soils.shares_at(self.at))
                .fold([0.0; N], |sum, (soil, share)| along(sum, of(soil), share)),
        }
    }

    /// Bekker's law for this shape. Slip loosens the soil, so that it sinks 1 + slip times as far, as measured wheels do.
    fn law(&self, slip: f64) -> Bekker {
        let breadth = self.contact.shape.breadth();
        let [n, logarithm] = self.blend(|soil| {
            let [n, kc, kphi] = soil.0.bekker.map(f64::from);
            [n, libm::log(1e3 * (kc / breadth + kphi))]
        });
        // A round shape's patch grows with the root of its sinkage.
        let growth = if self.contact.rolling_radius().is_some() { 0.5 } else { 0.0 };
        let modulus = libm::exp(logarithm - (n + growth) * libm::log1p(slip.max(0.0)));
        Bekker { modulus: (modulus * (1.0 - WET_SOFTENING * self.wetness)) as f32, n: n as f32 }
    }

    /// How fast the ground rises under the shape as it goes.
    fn climb(&self) -> f64 {
        -dot(level(self.velocity), level(self.normal)) / self.normal[1]
    }

    fn wake(&self) -> Wake {
        let speed = length(level(self.velocity));
        let Some(radius) = self.contact.rolling_radius().filter(|_| speed > 1e-6) else { return Wake::default() };
        let is_loaded = matches!(self.contact.mount, Mount::Loaded { .. });
        let rise = if is_loaded { self.climb() } else { self.climb().min(self.velocity[1]) };
        // The underside's slope changes by a texel over the radius from each texel to the next.
        let ahead = scale([self.velocity[0], self.velocity[2], -rise], radius / self.ground.land.texel / speed);
        Wake { ahead: narrow(ahead), share: (speed / CRAWL).min(1.0) as f32 }
    }

    fn axle(&self) -> Vector3 {
        axes(self.rotation)[0]
    }

    /// The shape's angular velocity, with a driven wheel turning at this rate.
    fn spin(&self, driven: f64) -> Vector3 {
        let (spin, axle) = (wide(self.motion.spin), self.axle());
        if self.motion.drive.is_some() { along(spin, axle, driven - dot(spin, axle)) } else { spin }
    }

    /// `touch` is where the grip acts, from the shape's middle.
    fn rolling(&self, spin: Vector3, touch: Vector3) -> Rolling {
        let flat = |velocity: Vector3| along(velocity, self.normal, -dot(velocity, self.normal));
        let (turning, belt) = (cross(spin, touch), wide(self.motion.belt));
        match self.contact.rolling_radius() {
            Some(_) => Rolling { free: flat(sub(belt, turning)), actual: flat(self.velocity) },
            None => Rolling { free: flat(belt), actual: flat(add(self.velocity, turning)) },
        }
    }

    /// The pose, lifted and tilted up along x and z.
    fn given(&self, [lift, up_x, up_z]: Vector3) -> Pose {
        let position = Point(along(self.motion.pose.position().0, [0.0, 1.0, 0.0], lift));
        if [up_x, up_z] == [0.0; 2] {
            return Pose::new(position).rotated(self.motion.pose.rotation());
        }
        let ([x, y, z, w], half_turn) = (self.rotation, [-up_z / 2.0, 0.0, up_x / 2.0]);
        let [turned_x, turned_y, turned_z] = add(along([x, y, z], half_turn, w), cross(half_turn, [x, y, z]));
        Pose::new(position).rotated(narrow([turned_x, turned_y, turned_z, w - dot(half_turn, [x, y, z])]))
    }

    fn spring(&self) -> Spring {
        let Footprint { axes: [a, b], half, .. } = self.footprint;
        // A footprint's mean square is a third of its half side's. A body's mass may lie nearer its middle than that.
        let [mut along, mut across] = half.map(|half| (half * half / 4.0).max(1e-6));
        if let Kind::Capsule { .. } = self.contact.shape.0 {
            // Where it is round it rolls, and a tilt would only slide it, so there the spring does not give.
            along *= if half[0] > 1.5 * half[1] { 1.0 } else { UNYIELDING };
            across *= UNYIELDING;
        }
        let spread = [(0, 0), (1, 1), (0, 1)].map(|(i, j)| along * a[i] * a[j] + across * b[i] * b[j]);
        let risen = |[last, _]: [Pose; 2]| (self.motion.pose.position().0[1] - last.position().0[1]) / self.seconds;
        let hanging = Hanging {
            kilograms: self.contact.kilograms.into(),
            seconds: self.seconds,
            last: self.memory.poses.map(|_| self.memory.give),
            leaving: self.velocity[1] - self.climb(),
            lag: self.memory.poses.map_or(0.0, |poses| (risen(poses) - self.velocity[1]).clamp(-0.5, 0.5)),
            spread,
        };
        Spring::new(self.contact.mount, &hanging)
    }

    /// Where to start looking for the shape: where it last lay in the soil, or else on the soil under its middle.
    fn first_guess(&self, hanging: f64) -> Vector3 {
        let height = match self.memory.poses {
            Some([_, lay]) => lay.position().0[1] - self.ground.land.origin[1] + self.climb() * self.seconds,
            None => self
                .ground
                .core_at(self.at)
                .map_or(self.position[1], |core| core.top - core.print + self.footprint.half_height),
        };
        [(height - self.position[1]).max(hanging), self.memory.give[1], self.memory.give[2]]
    }

    /// How far the shape gives, and what the soil then bears.
    fn sink(&mut self, law: Bekker) -> (Vector3, Borne) {
        let (land, spring, wake) = (&*self.ground.land, self.spring(), self.wake());
        let hanging = spring.hanging_lift();
        let is_under = self.position[1] + self.footprint.half_height < land.bare.at(self.at) - land.reach;
        self.memory.is_over |= !is_under || hanging.is_infinite();
        let in_the_air = ([if hanging.is_finite() { hanging } else { 0.0 }, 0.0, 0.0], Borne::default());
        if !self.memory.is_over {
            return in_the_air;
        }

        let tilts = self.contact.mount == Mount::Rigid && self.contact.rolling_radius().is_none();
        let start = self.first_guess(hanging);
        let axes = self.given(start).checked().map_or(axes(self.rotation), |(_, rotation)| axes(rotation));
        let (kind, middle) = (&self.contact.shape.0, along(self.position, [0.0, 1.0, 0.0], start[0]));
        let (texels, size) = (Footprint::of(kind, middle, axes).texels(land, 0.0), length(self.footprint.half));
        // A shape that tilts may come down anywhere.
        let whole = (start[0] - hanging + size).min(1e3);
        for margin in [if tilts { whole } else { MARGIN }, whole] {
            let found = widest(
                #[inline(always)]
                || {
                    let (place, soil) = ((middle, texels), (law, wake));
                    let patch = with_underside!(kind, axes, |under| Patch::gather(
                        self.ground,
                        under,
                        place,
                        soil,
                        margin as f32
                    ));
                    let give = match (patch.is_empty(), tilts) {
                        (true, _) => return (margin == whole || start[0] - margin <= hanging).then_some(None),
                        (false, true) => spring.balance::<true>(&patch, start, size),
                        (false, false) => spring.balance::<false>(&patch, start, size),
                    };
                    (give[0] >= start[0] - margin).then(|| Some((give, patch.borne(sub(give, start)))))
                },
            );
            match found {
                Some(Some((give, mut borne))) if borne.force[1] > 0.0 => {
                    // The search is not exact, and the soil is far stiffer than the spring, so the spring's force is the better.
                    let share = spring.at(give).0[0].max(0.0) / borne.force[1];
                    (borne.force, borne.torque, borne.on_bare) =
                        (scale(borne.force, share), scale(borne.torque, share), borne.on_bare * share);
                    return (give, borne);
                }
                Some(_) => break,
                None => {}
            }
        }
        in_the_air
    }

    /// What soil beside the shape pushes on it with, which is never enough to turn it back within the step.
    fn walls(&self, middle: Vector3, borne: &Borne, law: Bekker) -> Wrench {
        let (mut wrench, kind) = (Wrench::default(), &self.contact.shape.0);
        let faces = unit(level(self.velocity)).into_iter().flat_map(|heading| walls::leading(&self.footprint, heading));
        // A wheel's tread is no wall, unless it is sunk to the axle.
        let is_wall = |face: &walls::Face| match *kind {
            Kind::Wheel { radius, .. } => {
                dot(face.normal, level(self.axle())).abs() > 0.5 || borne.sinkage > 0.6 * f64::from(radius)
            }
            _ => true,
        };
        for face in faces.filter(is_wall) {
            let (force, at) = face.compacting(self.ground, (kind, axes(self.rotation), middle), law);
            let stopping = MOST_DAMPING / 2.0 * self.mass_at_the_ground() * dot(face.normal, level(self.velocity)) / self.seconds;
            wrench.add(scale([face.normal[0], 0.0, face.normal[1]], -force.min(stopping)), at);
        }
        // A tyre's shoulders are round, so one that bears more on one side slides to the other: a rut steers it.
        if let (&Kind::Wheel { width, .. }, Some([x, z])) = (kind, unit(level(self.axle()))) {
            let aside = dot(borne.centre, self.axle());
            let beyond_rounding = (aside.abs() - self.ground.land.texel / 2.0).max(0.0).copysign(aside);
            let share = (SHOULDER * beyond_rounding / f64::from(width / 2.0)).clamp(-MOST_SHOULDER, MOST_SHOULDER);
            wrench.add(scale([x, 0.0, z], -borne.force[1] * share), borne.centre);
        }
        wrench
    }

    fn mass_at_the_ground(&self) -> f64 {
        match self.contact.mount {
            Mount::Loaded { .. } => f64::INFINITY,
            _ => f64::from(self.contact.kilograms) * MASS_AT_THE_GROUND,
        }
    }

    /// The force of shear, and how the surface then moves. It turns a driven wheel.
    fn shear(&mut self, borne: &Borne) -> (Wrench, Rolling) {
        let radius = self.contact.rolling_radius();
        let touch = radius.map_or(borne.centre, |radius| scale(self.normal, -radius));
        let before = self.rolling(self.spin(self.memory.spin), touch);
        let [cohesion, friction, modulus] = self.blend(|soil| {
            let [c, phi, k] = soil.0.shear.map(f64::from);
            [1e3 * c, libm::tan(phi.to_radians()), k]
        });
        // Pressure is square to the ground, of which the patch is a view from above.
        let weight = dot(borne.force, self.normal).max(0.0);
        let on_bare = borne.on_bare / borne.force[1].max(f64::MIN_POSITIVE);
        let of_soil =
            ((cohesion * borne.area).min(2.0 * weight) + friction * weight) * (1.0 - WET_SLIPPING * self.wetness);
        let strength = of_soil * (1.0 - on_bare) + BARE_FRICTION * weight * on_bare;

        let modulus = modulus * (1.0 - on_bare) + BARE_MODULUS * on_bare;

        let [x, z] = unit(level(before.heading())).unwrap_or([1.0, 0.0]);
        let texel = self.ground.land.texel;
        let patch_length = (borne.area / (2.0 * self.footprint.reach([-z, x])).max(texel)).max(2.0 * texel);
        let spinning_mass = self.contact.inertia.zip(radius).filter(|_| self.motion.drive.is_none());
        let kilograms = spinning_mass.map_or(self.mass_at_the_ground(), |(inertia, radius)| {
            1.0 / (1.0 / self.mass_at_the_ground() + radius * radius / f64::from(inertia))
        });
        let shear = Shear { strength, modulus, length: patch_length, kilograms, seconds: self.seconds };
        let slip = length(sub(before.actual, before.free)) / length(before.free).max(1e-9);
        let grip = Grip::new(&shear, self.memory.grip, slip);

        // Sliding is measured along the ground in x and z, and twisting at the patch's radius of gyration.
        let along_x = unit(cross(self.normal, [0.0, 0.0, 1.0])).unwrap_or([1.0, 0.0, 0.0]);
        let (along_z, gyration) = (cross(along_x, self.normal), (borne.area / 6.0).sqrt());
        let after = |driven: f64| {
            let spin = self.spin(driven);
            let rolling = self.rolling(spin, touch);
            let sliding = sub(rolling.actual, rolling.free);
            let sliding = [dot(sliding, along_x), dot(sliding, along_z), dot(spin, self.normal) * gyration];
            let (taken, [x, z, twist]) = grip.after(sliding, length(rolling.free));
            let force = along(scale(along_x, x), along_z, z);
            (taken, Wrench(force, along(cross(touch, force), self.normal, twist * gyration)), rolling)
        };
        let mut spin = dot(wide(self.motion.spin), self.axle());
        if let (Some([torque, brake]), Some(radius)) = (self.motion.drive, radius) {
            let inertia =
                self.contact.inertia.map_or(f64::from(self.contact.kilograms) * radius * radius / 20.0, f64::from);
            let axle = Axle { inertia, torque: torque.into(), brake: brake.into(), spin: self.memory.spin };
            let direction = self.axle();
            spin = axle.turn(self.seconds, strength * (radius + gyration), |spin| -dot(after(spin).1.1, direction));
        }
        let (taken, wrench, rolling) = after(spin);
        (self.memory.grip, self.memory.spin) = (if strength > 0.0 { taken } else { [0.0; 3] }, spin);
        (wrench, rolling)
    }

    /// A step of a shape that the soil bears.
    fn bear(&mut self) -> Felt {
        let touch = scale(self.normal, -self.contact.rolling_radius().unwrap_or(self.footprint.half_height));
        let law = self.law(self.rolling(self.spin(self.memory.spin), touch).slip());
        let was_touching = self.memory.grip != [0.0; 3];
        let (give, borne) = self.sink(law);
        let (pose, is_touching) = (self.given(give), borne.force[1] > 0.0);
        self.memory.give = give;

        let middle = along(self.position, [0.0, 1.0, 0.0], give[0]);
        let walls = if is_touching { self.walls(middle, &borne, law) } else { Wrench::default() };
        let (shear, rolling) = self.shear(&borne);
        let in_the_way = add(borne.force, walls.0);
        let (force, mut torque) = (add(in_the_way, shear.0), add(add(borne.torque, walls.1), shear.1));
        if matches!(self.contact.mount, Mount::Sprung { .. }) {
            torque = add(torque, cross([0.0, give[0], 0.0], force));
        }
        let heading = unit(level(rolling.heading())).unwrap_or_default();
        Felt {
            force: narrow(force),
            torque: narrow(torque),
            sinkage: borne.sinkage as f32,
            slip: rolling.slip() as f32,
            thrust: dot(shear.0, rolling.heading()) as f32,
            resistance: -dot(level(in_the_way), heading) as f32,
            spin: self.memory.spin as f32,
            pose,
            imprint: (is_touching || was_touching).then(|| self.imprint(pose, &rolling, &borne)),
        }
    }

    fn press_to(&self, pose: Pose) -> Press {
        Press::new(&self.contact.shape, pose).swept_from(self.memory.poses.map_or(pose, |[_, lay]| lay))
    }

    fn imprint(&mut self, pose: Pose, rolling: &Rolling, borne: &Borne) -> Imprint {
        let (press, slip) = (self.press_to(pose), rolling.slip());
        let track = self.contact.tread.as_ref().and_then(|stamp| {
            let (phase, [x, _, z]) = (self.memory.phase, self.axle());
            let travel = level(sub(pose.position().0, press.from.position().0));
            let gone = phase + length(travel).copysign(dot(travel, [-z, x])) / stamp.check_tread().ok()?;
            self.memory.phase = gone - gone.floor();
            // A tread that spins or skids leaves a smear.
            (slip.abs() < 0.7).then(|| Track { stamp: stamp.clone(), phase: phase as f32 })
        });

        // The layer that is dragged out of the patch is spread over its length.
        let dragged =
            SCOURED_SHARE * 2.0 * self.footprint.half_height * (slip - SCOURING_SLIP).max(0.0) / (1.0 - SCOURING_SLIP);
        let sliding = sub(rolling.actual, rolling.free);
        let patch_length = (borne.area / self.contact.shape.breadth()).max(self.footprint.half_height / 2.0);
        self.memory.scoured +=
            if borne.area > 0.0 { dragged * length(sliding) * self.seconds / patch_length / RISE_UNIT } else { 0.0 };
        let depth = self.memory.scoured as u8;
        self.memory.scoured = self.memory.scoured.fract();
        let scour = (depth > 0).then(|| Scour { depth, towards: narrow(level(sliding)) });
        Imprint { press, pushes: false, track, scour }
    }

    /// A step of a blade. The soil holds it as grip does, so that it can stall.
    fn plough(&mut self) -> Felt {
        let (land, underside) = (&*self.ground.land, self.position[1] - self.footprint.half_height);
        let soil = land.soils.palette[land.soils.index_at(self.at)];
        let (modulus, velocity) = (f64::from(soil.0.shear[2]), [self.velocity[0], self.velocity[2], 0.0]);
        let [x, z, _] = along(self.memory.grip, velocity, self.seconds / modulus);
        let (mut strength, mut moments) = (0.0, [0.0; 3]);
        if let Some(heading) = unit([x, z]) {
            for face in walls::leading(&self.footprint, heading) {
                let (force, at) = face.passive(self.ground, self.position, underside, &soil);
                let force = force * dot(face.normal, heading);
                (strength, moments) = (strength + force, along(moments, at, force));
            }
        }
        let shear =
            Shear { strength, modulus, length: 1.0, kilograms: self.mass_at_the_ground(), seconds: self.seconds };
        let (taken, [x, z, _]) = Grip::new(&shear, self.memory.grip, 1.0).after(velocity, 0.0);
        self.memory.grip = if strength > 0.0 { taken } else { [0.0; 3] };
        let (force, pose) = ([x, 0.0, z], self.motion.pose);
        Felt {
            force: narrow(force),
            torque: narrow(cross(scale(moments, 1.0 / strength.max(f64::MIN_POSITIVE)), force)),
            sinkage: (land.bare.at(self.at) + land.layer.at(self.at) - underside).clamp(0.0, land.layer.at(self.at))
                as f32,
            slip: 0.0,
            thrust: 0.0,
            resistance: length(force) as f32,
            spin: 0.0,
            pose,
            imprint: Some(Imprint { press: self.press_to(pose), pushes: true, track: None, scour: None }),
        }
    }
}
