//! One tyre and its track. The lugs are stamped by distance, not by frame, so no speed smears them.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use anyhow::Result;
use glam::{DVec2, DVec3, Quat, Vec2, Vec2Swizzles, Vec3};
use gouge::{Image, Load, Point, Pose, Presser, Shape, SoftGround};

use crate::footing::{floor, upright};
use crate::model::truck::{LUG, PITCH, RADIUS, RELIEF, SWEEP, WIDTH};

/// The length of a tyre's contact patch, in metres.
const CONTACT: f32 = 0.25;

/// A pitch of lugs, and a little of the next each way, to close the gap on the outside of a bend.
static LUGS: LazyLock<Shape> = LazyLock::new(|| lugs(1.2 * PITCH).relief(0.0));

/// One pitch, for a contact to repeat.
pub fn tread() -> Shape {
    lugs(PITCH).relief(0.022)
}

fn lugs(length: f32) -> Shape {
    let (pixels, size) = (Vec2::new(84.0, 56.0), Vec2::new(WIDTH, length));
    let pixel = |at: [u32; 2]| {
        let Vec2 { x, y: z } = ((Vec2::from(at.map(|v| v as f32)) + 0.5) / pixels - 0.5) * size;
        let pitches = (z + SWEEP * x.abs()) / PITCH + if x < 0.0 { 0.0 } else { 0.5 };
        [if (pitches + LUG / 2.0).rem_euclid(1.0) < LUG { 255 } else { 0 }; 4]
    };
    Shape::stamp(&Image::from_fn(pixels.as_uvec2(), pixel).expect("the size is in range"), size)
}

pub struct Tyre {
    pub hub: DVec3,
    /// Radians about its axle.
    pub spin: f32,
    load: Load,
    /// Metres by which it rides above its sinkage.
    raised: f32,
    casing: Presser,
    /// Where it touches the ground, and where it last stamped its lugs.
    trail: Option<[DVec2; 2]>,
}

impl Tyre {
    pub fn new(newtons: f32, raised: f32) -> Tyre {
        let load = Load::new(newtons, CONTACT * WIDTH, CONTACT);
        let casing = Presser::new(Shape::wheel(RADIUS - RELIEF, WIDTH));
        Tyre { hub: DVec3::ZERO, spin: 0.0, load, raised, casing, trail: None }
    }

    /// The lowest point of the lugs, and the tyre's axes there.
    fn contact(&self, ground: &SoftGround, place: DVec2, heading: f32) -> (DVec3, Quat) {
        let top = floor(ground, place, None);
        let height = (floor(ground, place, Some(self.load)) + f64::from(self.raised)).min(top);
        (DVec3::new(place.x, height, place.y), upright(ground, place) * Quat::from_rotation_y(heading))
    }

    /// Rolls less than a pitch.
    pub fn roll_to(&mut self, ground: &mut SoftGround, place: DVec2, heading: f32) -> Result<()> {
        let [last, mut stamped] = self.trail.unwrap_or([place; 2]);
        let forward = Vec2::from_angle(heading).yx();
        self.spin = (self.spin + (place - last).as_vec2().dot(forward) / RADIUS) % TAU;
        if self.trail.is_none() || stamped.distance(place) >= PITCH.into() {
            stamped = stamped.move_towards(place, PITCH.into());
            let (point, turn) = self.contact(ground, stamped, heading);
            ground.press(&LUGS, Pose::new(Point::precise(point)).rotated(turn))?;
        }
        self.trail = Some([place, stamped]);
        let (point, turn) = self.contact(ground, place, heading);
        self.hub = point + (turn * Vec3::Y * RADIUS).as_dvec3();
        Ok(self.casing.press(ground, Pose::new(Point::precise(self.hub)).rotated(turn))?)
    }
}
