//! The soil that stands against a shape's upright faces: the side of a rut, or the heap before a blade.

use super::patch::Bekker;
use super::underside::{Underside, with_underside};
use crate::ground::moving::Footprint;
use crate::ground::press::Kind;
use crate::ground::{SoftGround, Soil};
use crate::lanes::power;
use crate::vector::{Vector3, along, dot, scale};

const GRAVITY: f64 = 9.81;
/// The places at which a face is felt.
const SAMPLES: u32 = 8;
/// A face that advances by less than this share of the speed meets nothing.
const GRAZING: f64 = 0.02;

/// One side of a footprint.
pub(super) struct Face {
    /// Of unit length, outwards.
    pub normal: [f64; 2],
    /// From the footprint's middle to its own, and from there to its end.
    middle: [f64; 2],
    to_end: [f64; 2],
    length: f64,
}

/// The sides that lead, when a footprint moves in a direction of unit length.
pub(super) fn leading(footprint: &Footprint, heading: [f64; 2]) -> impl Iterator<Item = Face> {
    let Footprint { axes, half, .. } = *footprint;
    (0..2).filter(move |&side| dot(axes[side], heading).abs() > GRAZING).map(move |side| {
        let normal = scale(axes[side], dot(axes[side], heading).signum());
        let (middle, to_end) = (scale(normal, half[side]), scale(axes[1 - side], half[1 - side]));
        Face { normal, middle, to_end, length: 2.0 * half[1 - side] }
    })
}

/// A force, and where it acts from the shape's middle.
pub(super) type Push = (f64, Vector3);

impl Face {
    /// Adds up newtons a metre along it. `each` is given a place on it, from the shape's middle, and gives those and their height.
    fn total(&self, each: impl Fn([f64; 2]) -> Option<[f64; 2]>) -> Push {
        let (mut sum, mut moments) = (0.0, [0.0; 3]);
        for sample in 0..SAMPLES {
            let place = along(self.middle, self.to_end, f64::from(2 * sample + 1) / f64::from(SAMPLES) - 1.0);
            let Some([force, height]) = each(place) else { continue };
            (sum, moments) = (sum + force, along(moments, [place[0], height, place[1]], force));
        }
        (sum * self.length / f64::from(SAMPLES), scale(moments, 1.0 / sum.max(f64::MIN_POSITIVE)))
    }

    /// The place in texels of the soil just before a place on it, for a shape whose middle is at `middle`.
    fn before(&self, place: [f64; 2], middle: Vector3, texel: f64) -> [f64; 2] {
        along(scale([place[0] + middle[0], place[1] + middle[2]], 1.0 / texel), self.normal, 1.5)
    }

    /// The work, for each metre of its way, of pressing the soil before it down to the shape's underside.
    pub fn compacting(
        &self,
        ground: &SoftGround,
        (kind, axes, middle): (&Kind, [Vector3; 3], Vector3),
        law: Bekker,
    ) -> Push {
        let texel = ground.land.texel;
        let work = |depth: f64| f64::from(law.modulus * power((depth as f32).max(1e-6), law.n + 1.0) / (law.n + 1.0));
        with_underside!(kind, axes, |underside| self.total(|place| {
            let [x, z] = along(place, self.normal, -0.75 * texel);
            let height = f64::from(underside.at(x as f32, z as f32)[0]);
            let core = ground.core_at(self.before(place, middle, texel))?;
            let depth = core.top - (middle[1] + height).max(core.bare);
            (depth > core.print).then(|| [work(depth) - work(core.print), height + (depth - core.print) / 3.0])
        }))
    }

    /// Rankine's passive force (1857) of the soil that stands over a height. What is loose has no cohesion.
    pub fn passive(&self, ground: &SoftGround, middle: Vector3, underside: f64, soil: &Soil) -> Push {
        let [c, phi, _, density] = soil.strength().map(f64::from);
        let root = libm::tan((45.0 + phi / 2.0).to_radians());
        self.total(|place| {
            let core = ground.core_at(self.before(place, middle, ground.land.texel))?;
            let foot = underside.max(core.bare);
            let height = core.top - core.print - foot;
            let of_weight = density * GRAVITY * height * height * root * root / 2.0;
            let of_cohesion = 2.0 * c * 1e3 * (height - core.loose).max(0.0) * root;
            (height > 0.0).then_some([of_weight + of_cohesion, foot + height / 3.0 - middle[1]])
        })
    }
}
