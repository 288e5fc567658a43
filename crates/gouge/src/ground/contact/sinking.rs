//! How far a shape sinks in a step, and the pressure that bears it there.

use super::balance::{Hanging, Spring};
use super::patch::{Bekker, Borne, Patch, Wake};
use super::setup::Mount;
use super::situation::{CRAWL, Step, level};
use super::underside::with_underside;
use crate::ground::moving::Footprint;
use crate::ground::press::Kind;
use crate::ground::{Point, Pose};
use crate::vector::{Vector3, add, along, axes, cross, dot, length, narrow, scale, sub};
use crate::wide::widest;

/// The soil is first gathered only as far as this many metres under where the shape last lay.
const MARGIN: f64 = 0.01;
/// The share of its bearing that soaked soil loses. It is chosen for games.
const WET_SOFTENING: f64 = 0.5;
/// How many times as stiff a spring is made, to keep it from giving.
const UNYIELDING: f64 = 1e4;

impl Step<'_> {
    /// Bekker's law for this shape. Slip loosens the soil, so that it sinks 1 + slip times as far, as measured wheels do.
    pub fn law(&self, slip: f64) -> Bekker {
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

    /// The pose, lifted and tilted up along x and z.
    pub fn given(&self, [lift, up_x, up_z]: Vector3) -> Pose {
        let position = Point(along(self.motion.pose.position().0, [0.0, 1.0, 0.0], lift));
        if [up_x, up_z] == [0.0; 2] {
            return Pose::new(position).rotated(self.motion.pose.rotation());
        }
        let ([x, y, z, w], half_turn) = (self.rotation, [-up_z / 2.0, 0.0, up_x / 2.0]);
        let [turned_x, turned_y, turned_z] = add(along([x, y, z], half_turn, w), cross(half_turn, [x, y, z]));
        Pose::new(position).rotated(narrow([turned_x, turned_y, turned_z, w - dot(half_turn, [x, y, z])]))
    }

    /// How far the shape gives, and what the soil then bears.
    pub fn sink(&mut self, law: Bekker) -> (Vector3, Borne) {
        let (land, spring, wake) = (&*self.ground.land, self.spring(), self.wake());
        let hanging = spring.hanging_lift();
        let is_under = self.position[1] + self.footprint.half_height < land.bare.at(self.at) - land.reach;
        self.memory.is_over |= !is_under || hanging.is_infinite();
        let in_the_air = ([if hanging.is_finite() { hanging } else { 0.0 }, 0.0, 0.0], Borne::default());
        if !self.memory.is_over || land.is_masked(self.at) {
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

    fn wake(&self) -> Wake {
        let speed = length(level(self.velocity));
        let Some(radius) = self.contact.rolling_radius().filter(|_| speed > 1e-6) else { return Wake::default() };
        let is_loaded = matches!(self.contact.mount, Mount::Loaded { .. });
        let rise = if is_loaded { self.climb() } else { self.climb().min(self.velocity[1]) };
        // The underside's slope changes by a texel over the radius from each texel to the next.
        let ahead = scale([self.velocity[0], self.velocity[2], -rise], radius / self.ground.land.texel / speed);
        Wake { ahead: narrow(ahead), share: (speed / CRAWL).min(1.0) as f32 }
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
            lightest: self.lightest(),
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
            Some([_, lay]) => lay.position().0[1] - self.ground.land.built_at[1] + self.climb() * self.seconds,
            None => self
                .ground
                .core_at(self.at)
                .map_or(self.position[1], |core| core.top - core.print + self.footprint.half_height),
        };
        [(height - self.position[1]).max(hanging), self.memory.give[1], self.memory.give[2]]
    }
}
