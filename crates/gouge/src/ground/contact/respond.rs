//! One step of a contact, from its motion to what it feels.

use super::balance::MOST_DAMPING;
use super::grip::{Grip, Shear};
use super::imprint::{Imprint, Scour, Track};
use super::patch::{Bekker, Borne};
use super::setup::{Memory, Mount};
use super::situation::{Rolling, Step, Wrench, level};
use super::{Contact, Felt, Motion, walls};
use crate::error::Error;
use crate::ground::layers::moved::RISE_UNIT;
use crate::ground::level::Placement;
use crate::ground::press::Kind;
use crate::ground::{Pose, Press, SoftGround};
use crate::vector::{Vector3, add, along, axes, cross, dot, length, narrow, scale, sub, unit};

/// The sideways force on a wheel that bears on one edge alone, and the most that it comes to, as shares of its load.
const SHOULDER: f64 = 2.0;
const MOST_SHOULDER: f64 = 0.8;
/// The speed from which that force is whole, in metres a second.
const STEERED_SPEED: f64 = 2.0;
/// The most torque that resists rocking and twisting, as a share of the load times the sinkage.
const RUBBING: f64 = 0.5;
/// Above this slip, a shape drags away a layer of soil of up to this share of its height.
const SCOURING_SLIP: f64 = 0.3;
const SCOURED_SHARE: f64 = 0.0015;

impl Contact {
    /// Deforms the ground for a step of 0.0001 to 0.1 seconds, and gives the forces for it.
    ///
    /// A move that its velocity does not account for leaves no trail. It fails, and changes nothing, if anything is NaN
    /// or out of range, or if the shape is under two texels wide or covers over 2²⁰.
    pub fn step(&mut self, ground: &mut SoftGround, motion: impl Into<Motion>, seconds: f32) -> Result<Felt, Error> {
        let (felt, memory) = self.respond(ground, &motion.into(), seconds)?;
        felt.imprint.as_ref().map_or(Ok(()), |imprint| ground.imprint(imprint))?;
        self.memory = memory;
        Ok(felt)
    }

    /// What [`step`](Self::step) would give, with no change to the ground or to the contact.
    pub fn feel(&self, ground: &SoftGround, motion: impl Into<Motion>, seconds: f32) -> Result<Felt, Error> {
        self.respond(ground, &motion.into(), seconds).map(|(felt, _)| felt)
    }

    fn respond(&self, ground: &SoftGround, motion: &Motion, seconds: f32) -> Result<(Felt, Memory), Error> {
        // All is worked out on the ground as it was built, so what a contact remembers moves with that.
        let placement = Some(ground.land.placement).filter(|placement| *placement != Placement::default());
        let motion = &placement.map_or(*motion, |placement| motion.as_built(&placement));
        let mut step = Step::new(self, ground, motion, seconds)?;
        let felt = if self.mount == Mount::Blade { step.plough() } else { step.bear() };
        step.memory.poses = Some([motion.pose, felt.pose]);
        Ok((if let Some(placement) = placement { felt.in_world(&placement) } else { felt }, step.memory))
    }
}

impl Step<'_> {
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
            let stopping = self.stopping(dot(face.normal, level(self.velocity)));
            wrench.add(scale([face.normal[0], 0.0, face.normal[1]], -force.min(stopping)), at);
        }
        // A tyre's shoulders are round, so one that bears more on one side slides to the other: a rut steers it.
        if let (&Kind::Wheel { width, .. }, Some([x, z])) = (kind, unit(level(self.axle()))) {
            let aside = dot(borne.centre, self.axle());
            let beyond_rounding = (aside.abs() - self.ground.land.texel / 2.0).max(0.0).copysign(aside);
            let share = (SHOULDER * beyond_rounding / f64::from(width / 2.0)).clamp(-MOST_SHOULDER, MOST_SHOULDER);
            // Only rolling brings new ground under it. On a parked body, the force would feed its own swaying.
            let rolling = (dot(level(self.velocity), [-z, x]).abs() / STEERED_SPEED).min(1.0);
            wrench.add(scale([x, 0.0, z], -borne.force[1] * share * rolling), borne.centre);
        }
        wrench
    }

    /// The newtons that would take a good part of a speed away within the step, and never turn the shape back.
    fn stopping(&self, speed: f64) -> f64 {
        MOST_DAMPING / 2.0 * self.mass_at_the_ground() * speed / self.seconds
    }

    /// Lets the slanting faces of a shape that does not roll resist its way, but never drive it. Friction holds them, so a
    /// crate that lands on its edge is not thrown from one side of its groove to the other.
    fn hold_faces(&self, borne: &mut Borne) {
        let square = scale(self.normal, borne.force[1] / self.normal[1]);
        let way = level(add(self.velocity, cross(self.spin(0.0), borne.centre)));
        let against = unit(way).map_or([0.0; 3], |heading @ [x, z]| {
            let resisting = dot(level(sub(square, borne.force)), heading);
            scale([x, 0.0, z], -resisting.min(self.stopping(length(way))).max(0.0))
        });
        borne.force = add(square, against);
        // It rubs on the groove's sides as it rocks or twists.
        let (spin, arm) = (self.spin(0.0), self.footprint.half[0].min(self.footprint.half[1]));
        let rubbing = (RUBBING * borne.force[1] * borne.sinkage.min(arm)).min(self.stopping(length(spin) * arm) * arm);
        borne.torque = along(borne.torque, unit(spin).unwrap_or_default(), -rubbing);
    }

    /// A step of a shape that the soil bears.
    fn bear(&mut self) -> Felt {
        let touch = scale(self.normal, -self.contact.rolling_radius().unwrap_or(self.footprint.half_height));
        let law = self.law(self.rolling(self.spin(self.memory.spin), touch).slip());
        let was_touching = self.memory.grip != [0.0; 3];
        let (give, mut borne) = self.sink(law);
        if self.contact.rolling_radius().is_none() {
            self.hold_faces(&mut borne);
        }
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
        let press = Press::new(&self.contact.shape, pose).swept_from(self.memory.poses.map_or(pose, |[_, lay]| lay));
        Press { maker: self.contact.maker, ..press }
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
