//! An actor that the soil bears or holds back, and the means of what it feels.

use anyhow::Result;
use glam::{DVec3, Quat, Vec3};
use gouge::{Contact, Felt, Motion, Point, Pose, SoftGround};

use super::shot::in_world;
use crate::scene::{Form, Role};

/// The longest step of a contact, in seconds. A longer frame takes several.
const LONGEST_STEP: f64 = 0.05;
/// A wheel is told to slip no faster than this, in radians a second.
const FASTEST_SPIN: f32 = 2999.0;

pub struct Rider {
    contact: Contact,
    pub last: Option<Felt>,
    /// Sinkage, resistance and thrust, each times the seconds that it lasted; and those seconds.
    sums: [f64; 3],
    counted: f64,
}

/// A straight move along an actor's path.
pub struct Leg {
    pub ends: [DVec3; 2],
    /// A time at which the actor is on it, and the length of its frame.
    pub time: f64,
    pub seconds: f64,
    pub teleports: bool,
    /// Whether it counts towards the means.
    pub counts: bool,
}

impl Rider {
    /// With none, the actor is only pressed or captured.
    pub fn of(role: &Role, shape: &gouge::Shape) -> Option<Rider> {
        // Nothing that follows a path can be thrown about, so its mass may be as great as can be.
        let contact = Contact::new(shape.clone(), 1e9);
        let contact = match (&role.form, role.newtons) {
            _ if role.pushes => contact.pushes(),
            (Form::Wheel { .. }, Some(newtons)) => contact.load(newtons),
            _ => return None,
        };
        Some(Rider { contact, last: None, sums: [0.0; 3], counted: 0.0 })
    }

    pub fn follow(&mut self, ground: &mut SoftGround, role: &Role, rotation: Quat, leg: &Leg) -> Result<()> {
        if leg.teleports {
            self.contact.teleport();
        }
        let velocity = role.route.velocity(leg.time).as_vec3();
        let spin = match role.form {
            Form::Wheel { radius, .. } => {
                (velocity.with_y(0.0).length() / radius / (1.0 - role.slip)).min(FASTEST_SPIN)
            }
            _ => 0.0,
        };
        let steps = (leg.seconds / LONGEST_STEP).ceil();
        let seconds = (leg.seconds / steps).max(1e-3);
        for step in 1..=steps as u32 {
            let at = in_world(ground, leg.ends[0].lerp(leg.ends[1], f64::from(step) / steps));
            let motion = Motion::new(Pose::new(Point::precise(at)).rotated(rotation)).velocity(velocity);
            let felt = self.contact.step(ground, motion.spin(rotation * Vec3::X * spin), seconds as f32)?;
            if leg.counts {
                let values = [felt.sinkage(), felt.resistance(), felt.thrust()];
                self.sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += f64::from(value) * seconds);
                self.counted += seconds;
            }
            self.last = Some(felt);
        }
        Ok(())
    }

    /// Its entry in the report. An actor that feels nothing has nulls.
    pub fn report(rider: Option<&Rider>) -> serde_json::Value {
        let rider = rider.filter(|rider| rider.counted > 0.0);
        let [sinkage, resistance, thrust] = [0, 1, 2].map(|i| rider.map(|rider| rider.sums[i] / rider.counted));
        serde_json::json!({ "sinkage": sinkage, "resistance": resistance, "thrust": thrust })
    }
}
