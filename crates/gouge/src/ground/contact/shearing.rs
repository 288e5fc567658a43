//! The grip of a patch in one step, and the spin of a wheel that is driven against it.

use super::grip::{Axle, Grip, Shear};
use super::patch::Borne;
use super::situation::{Rolling, Step, Wrench, level};
use crate::vector::{Vector3, along, cross, dot, length, scale, sub, unit, wide};

/// The share of its grip that soaked soil loses. It is chosen for games.
const WET_SLIPPING: f64 = 0.35;
/// The bare ground's coefficient of friction, and its K in metres.
const BARE_FRICTION: f64 = 0.7;
const BARE_MODULUS: f64 = 0.002;

impl Step<'_> {
    /// The force of shear, and how the surface then moves. It turns a driven wheel.
    pub fn shear(&mut self, borne: &Borne) -> (Wrench, Rolling) {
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
        let moving = |driven: f64| {
            let spin = self.spin(driven);
            let Rolling { free, actual } = self.rolling(spin, touch);
            let sliding = sub(actual, free);
            ([dot(sliding, along_x), dot(sliding, along_z), dot(spin, self.normal) * gyration], free)
        };
        let wrench = |[x, z, twist]: Vector3| {
            let force = along(scale(along_x, x), along_z, z);
            Wrench(force, along(cross(touch, force), self.normal, twist * gyration))
        };
        let mut spin = dot(wide(self.motion.spin), self.axle());
        if let (Some([torque, brake]), Some(radius)) = (self.motion.drive, radius) {
            let inertia =
                self.contact.inertia.map_or(f64::from(self.contact.kilograms) * radius * radius / 20.0, f64::from);
            let axle = Axle { inertia, torque: torque.into(), brake: brake.into(), spin: self.memory.spin };
            // All is linear in the spin but the grip itself.
            let ((sliding, free), turning) = (moving(0.0), moving(1.0));
            let (more_sliding, more_free) = (sub(turning.0, sliding), sub(turning.1, free));
            let arms =
                [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|held| -dot(wrench(held).1, self.axle()));
            let drag = |spin| {
                dot(grip.after(along(sliding, more_sliding, spin), length(along(free, more_free, spin))).1, arms)
            };
            spin = axle.turn(self.seconds, strength * (radius + gyration), drag);
        }
        let ((sliding, free), rolling) = (moving(spin), self.rolling(self.spin(spin), touch));
        let (taken, held) = grip.after(sliding, length(free));
        let wrench = wrench(held);
        (self.memory.grip, self.memory.spin) = (if strength > 0.0 { taken } else { [0.0; 3] }, spin);
        (wrench, rolling)
    }
}
