//! One step of a projectile.
//!
//! The ball is swept against the pixels, so it passes through none. But it answers to the smooth
//! [`Surface`] that they stand for: after each leg of the step it is put back on that surface, and its
//! velocity is turned by that surface's normal.
//!
//! The caller adds gravity, so a ball on the ground arrives at every step with a little speed into it, and
//! more of it the longer the step. Such a contact is rolling, not a bounce: it gives nothing back, and its
//! friction is charged by the second. That is what makes the step rate not matter.

use super::super::contact::Contact;
use super::super::plane::{FAR, Path, Vector, split};
use super::super::{Collider, Hit, Query};
use super::settings::Projectile;
use super::surface::Surface;
use crate::vector::{add, along, dot, narrow, sub, wide};

/// The gap left after a contact, in pixels. It is wider than a float's rounding in any level.
const SKIN: f64 = 1.0 / 256.0;
/// A ball this near a surface touches it.
const TOUCHING: f64 = 4.0 * SKIN;
/// A ball rolls while it is within this many pixels of the ground, and leaves or nears it no faster than
/// this many pixels a second. The hops that a rough outline causes are smaller.
const ROLLING_GAP: f64 = 0.35;
const ROLLING_HOP: f64 = 20.0;
/// The strongest gravity that is told from a throw, in pixels a second squared.
const STRONGEST_GRAVITY: f64 = 2000.0;
/// How often in a second rolling takes the share of speed that one bounce takes.
const ROLLING_RATE: f64 = 60.0;
/// A ball that nears the land slower than this, in pixels a second, meets the smooth surface even where it
/// touches no pixel. A faster one would reach the pixels within a step or two.
const SLOW_APPROACH: f64 = 60.0;
/// The sine of the sharpest bend that a rolling ball follows without loss: 20°.
const GENTLE_BEND: f64 = 0.34;
/// A ball rests only where the normal's y is below this: on slopes up to about 45°.
const LEVEL: f64 = -0.7;

/// The most bounces in one step. Time left after them is dropped.
const BOUNCES: u32 = 8;
/// Beside land a leg is this many pixels, so that curves are followed, or this share of a fast step.
const LEG: f64 = 4.0;
const LEG_SHARE: f64 = 1.0 / 24.0;
/// Enough legs for the whole step, and for the contacts that cut some of them short.
const LEGS: u32 = 96;
/// How far back along its leg a ball looks for where it crossed the surface, in pixels.
const LOOK_BACK: f64 = 8.0;
/// A ball whose bounces all fall within this many pixels is jammed.
const JAMMED: f64 = 0.5;
/// The furthest that a ball is let down as it comes to rest, in pixels.
const LONGEST_DROP: f64 = 16.0;

/// A projectile part way through a step. It never overlaps land.
pub(super) struct Ball<'a> {
    kind: &'a Projectile,
    query: Query<'a>,
    shape: Collider,
    /// The whole step, had nothing been in the way. A hit is measured along it.
    aim: Path,
    seconds: f64,
    seconds_left: f64,
    bounces: u32,
    has_touched: bool,
    /// Set if it began the step rolling.
    drag: Option<Drag>,
    /// The part of the velocity whose move for this step has been made already. See [`Ball::rise`].
    spent: Vector,
    pub at: Vector,
    pub velocity: Vector,
    pub hit: Option<Hit>,
    pub is_resting: bool,
}

/// What a step's rolling leaves of the speed, which decays exponentially.
#[derive(Clone, Copy)]
struct Drag {
    on_average: f64,
    at_the_end: f64,
}

/// A straight part of a step.
struct Leg {
    path: Path,
    speed: f64,
    /// How far along the path the ball got.
    gone: f64,
    /// What stopped it short.
    stop: Option<Contact>,
}

impl<'a> Ball<'a> {
    /// `at` must be clear of land.
    pub fn new(kind: &'a Projectile, query: Query<'a>, at: Vector, velocity: Vector, seconds: f64) -> Ball<'a> {
        let (direction, speed) = split(velocity);
        Ball {
            kind,
            query,
            shape: Collider::circle(kind.radius),
            aim: Path { from: at, direction, length: (speed * seconds).min(FAR) },
            seconds,
            seconds_left: seconds,
            bounces: 0,
            has_touched: false,
            drag: None,
            spent: [0.0; 2],
            at,
            velocity,
            hit: None,
            is_resting: false,
        }
    }

    pub fn fly(&mut self) {
        let mut near = Surface::near(self.query, self.at, self.radius());
        if let Some(surface) = near {
            if self.stays_at_rest() || self.seconds == 0.0 {
                return;
            }
            self.drag = self.rolling_drag(&surface);
            // Moving at the full speed for less time covers the same ground as slowing down does.
            self.seconds_left *= self.drag.map_or(1.0, |drag| drag.on_average);
            let standing = Leg { path: self.aim, speed: split(self.velocity).1, gone: 0.0, stop: None };
            self.meet(surface, &standing);
        }

        let beside_land = LEG.max(self.aim.length * LEG_SHARE);
        for _ in 0..LEGS {
            let (direction, speed) = split(sub(self.velocity, self.spent));
            let way_left = (speed * self.seconds_left).min(FAR);
            if self.is_resting || self.bounces == BOUNCES || way_left == 0.0 {
                break;
            }
            let length = if near.is_some() { way_left.min(beside_land) } else { way_left };
            let path = Path { from: self.at, direction, length };
            let found = self.query.cast_from_air(&self.shape, &path);
            let stop = found.map(|(contact, _)| contact);
            let leg = Leg { path, speed, gone: stop.map_or(length, |contact| contact.distance), stop };
            self.seconds_left = if leg.gone == way_left { 0.0 } else { self.seconds_left - leg.gone / speed };
            self.move_along(&path, leg.gone);
            near = match found {
                Some((_, pixel)) => Some(Surface::at(self.query, path.at(leg.gone), self.radius(), pixel)),
                None => Surface::near(self.query, path.at(leg.gone), self.radius()),
            };
            if let Some(surface) = near {
                self.meet(surface, &leg);
            }
        }
        // A narrow crack turns the ball from side to side without end, and takes little of its speed each time.
        let is_jammed = self.seconds_left > 0.0 && self.bounces > 1 && split(sub(self.at, self.aim.from)).1 < JAMMED;
        if is_jammed && self.kind.bounce < 1.0 && !self.is_resting {
            self.velocity = [0.0; 2];
            self.try_to_rest(LONGEST_DROP);
        }
        self.velocity = self.velocity.map(|v| v * self.drag.map_or(1.0, |drag| drag.at_the_end));
    }

    fn radius(&self) -> f64 {
        self.kind.radius.into()
    }

    /// The most speed that gravity can have added for this step.
    fn step_of_gravity(&self) -> f64 {
        STRONGEST_GRAVITY * self.seconds
    }

    /// Moves to a place on a path that is clear up to there.
    fn move_along(&mut self, path: &Path, distance: f64) {
        // The caller keeps a float, so it is the rounded position that must be clear.
        let mut places = [distance, (distance - TOUCHING).max(0.0)].into_iter().map(|gone| wide(narrow(path.at(gone))));
        self.at = places.find(|&place| self.query.blocker(&self.shape, place).is_none()).unwrap_or(self.at);
    }

    /// The step's friction, if the ball rolls on `surface`.
    fn rolling_drag(&self, surface: &Surface) -> Option<Drag> {
        let approach = -dot(self.velocity, surface.normal);
        let hugs =
            surface.gap < ROLLING_GAP && (-ROLLING_HOP..ROLLING_HOP.max(self.step_of_gravity())).contains(&approach);
        let is_held = surface.normal[1] < 0.0 || (surface.gap < TOUCHING && approach > 0.0);
        if !(hugs && is_held) {
            return None;
        }
        // A steep slope bears little of the ball's weight, and a wall only what pushes the ball against it.
        let load =
            if surface.normal[1] < 0.0 { -surface.normal[1] } else { (approach / self.step_of_gravity()).min(1.0) };
        let at_the_end = libm::pow(1.0 - f64::from(self.kind.friction), ROLLING_RATE * self.seconds * load);
        let on_average = if at_the_end < 1.0 { (at_the_end - 1.0) / libm::log(at_the_end) } else { 1.0 };
        Some(Drag { on_average, at_the_end })
    }

    /// Answers the surface at the end of a leg, if the ball has reached it.
    fn meet(&mut self, surface: Surface, leg: &Leg) {
        let approach = -dot(self.velocity, surface.normal);
        let is_gentle = self.drag.is_some() || approach < SLOW_APPROACH.max(self.step_of_gravity());
        // Rounding leaves a ball that was just turned along a surface with a trace of speed into it.
        let is_arriving = approach > 1e-9 * leg.speed && surface.gap < TOUCHING;
        let reaches = is_arriving && (is_gentle || surface.pixel_gap < TOUCHING);
        if leg.stop.is_none() && !reaches {
            if self.drag.is_some() {
                self.try_to_rest(drop_to_pixels(&surface));
            }
            return;
        }

        let follows_bend = self.drag.is_some() && self.has_touched && approach < GENTLE_BEND * leg.speed;
        let surface = if self.put_on(&surface, leg, !follows_bend) {
            surface
        } else if leg.stop.is_some() || surface.pixel_gap < TOUCHING {
            // There is no room to rise over the stairs, so here they are real.
            let pixel = Surface::of_pixel(leg.path.at(leg.gone), self.radius(), surface.pixel);
            self.put_on(&pixel, leg, false);
            pixel
        } else {
            return;
        };
        if self.hit.is_none() {
            let distance = split(sub(leg.path.at(leg.gone), self.aim.from)).1.min(self.aim.length);
            let contact = Contact { distance, point: surface.point, normal: surface.normal };
            self.hit = Some(self.query.hit(&self.aim, (contact, surface.pixel)));
        }
        self.turn(surface.normal, leg);
        self.has_touched = true;
        self.try_to_rest(drop_to_pixels(&surface));
    }

    /// Puts the ball on the smooth surface: back where its leg crossed that if it `rewinds`, and then straight
    /// out. Returns whether there was room.
    fn put_on(&mut self, surface: &Surface, leg: &Leg, rewinds: bool) -> bool {
        let sinking = -dot(leg.path.direction, surface.normal);
        let depth = (-surface.gap).max(0.0);
        let back = if rewinds && sinking > 0.0 { (depth / sinking).min(leg.gone).min(LOOK_BACK) } else { 0.0 };
        let length = (SKIN - surface.gap - back * sinking).max(0.0);
        let out = Path { from: leg.path.at(leg.gone - back), direction: surface.normal, length };
        let has_room = self.query.cast_from_air(&self.shape, &out).is_none();
        if has_room {
            self.move_along(&out, length);
            self.seconds_left += if back > 0.0 { back / leg.speed } else { 0.0 };
        }
        has_room
    }

    /// Takes the speed into a surface out of the velocity, as a bend, a roll or a bounce does.
    fn turn(&mut self, normal: Vector, leg: &Leg) {
        let approach = -dot(self.velocity, normal);
        if approach <= 0.0 {
            // It only caught on a stair, and has been lifted over.
            return;
        }
        let speed = split(self.velocity).1;
        let sliding = along(self.velocity, normal, approach);
        let is_rolling = self.drag.is_some();
        self.spent = [0.0; 2];
        if is_rolling && self.has_touched && approach < GENTLE_BEND * speed {
            // Gravity's part went at the first contact, so this is the ground curving, which takes no speed.
            self.velocity = split(sliding).0.map(|v| v * speed);
            return;
        }
        let is_rolling = is_rolling && approach < ROLLING_HOP.max(self.step_of_gravity());
        let lay_on_it = is_rolling && !self.has_touched && leg.gone == 0.0 && self.kind.bounce < 1.0;
        // A contact that hardly presses hardly rubs.
        let pressure = if is_rolling { 0.0 } else { (approach / ROLLING_HOP).min(1.0) };
        let rebound = if lay_on_it && normal[1] < 0.0 { 0.0 } else { approach * f64::from(self.kind.bounce) };
        let sliding = sliding.map(|v| v * (1.0 - pressure * f64::from(self.kind.friction)));
        self.velocity = along(sliding, normal, rebound);
        self.bounces += 1;
        if rebound > 0.0 && self.could_hop_for_ever(normal, approach) {
            self.rise(normal, rebound);
        }
    }

    /// A whole step's gravity was added at its start, so a ball that bounces early in the step rises on speed
    /// that it never had. In a slow bounce that can outweigh what the bounce loses.
    fn could_hop_for_ever(&self, normal: Vector, approach: f64) -> bool {
        let lost = 1.0 - f64::from(self.kind.bounce);
        normal[1] < 0.0 && lost > 0.0 && approach * lost.max(0.25) < self.step_of_gravity()
    }

    /// Makes the rest of this step's rise from a bounce at once. Rising for `1/2 + bounce * (elapsed - 1/2)` of
    /// the step gives the ball the height that it would reach with no steps at all, whatever the gravity is.
    fn rise(&mut self, normal: Vector, rebound: f64) {
        let elapsed = 1.0 - self.seconds_left / self.seconds;
        let share = 0.5 + f64::from(self.kind.bounce) * (elapsed - 0.5);
        let out = Path { from: self.at, direction: normal, length: (rebound * self.seconds * share).clamp(0.0, FAR) };
        if self.query.cast_from_air(&self.shape, &out).is_none() {
            self.move_along(&out, out.length);
            self.spent = normal.map(|v| v * rebound);
        }
    }

    fn can_rest(&self) -> bool {
        self.kind.bounce < 1.0 && self.kind.rest_speed > 0.0
    }

    /// Keeps a ball that lies on the ground, and has only gravity's speed, exactly where it is.
    fn stays_at_rest(&mut self) -> bool {
        let [across, down] = self.velocity;
        let is_slow = split(self.velocity).1 < self.kind.rest_speed.into();
        let only_falls = across == 0.0 && down < self.step_of_gravity();
        if self.can_rest()
            && down >= 0.0
            && (is_slow || only_falls)
            && let Some((_, ground)) = self.support(2.0 * TOUCHING)
        {
            self.rest(ground);
        }
        self.is_resting
    }

    /// Stops a slow ball, and lets it down from the smooth surface onto the pixels.
    fn try_to_rest(&mut self, reach: f64) {
        let speed = split(self.velocity).1 * self.drag.map_or(1.0, |drag| drag.on_average);
        if !self.can_rest() || speed >= self.kind.rest_speed.into() {
            return;
        }
        if let Some((fall, ground)) = self.support(reach) {
            self.move_along(&fall, fall.length);
            self.rest(ground);
        }
    }

    fn rest(&mut self, ground: Hit) {
        self.velocity = [0.0; 2];
        self.hit = self.hit.or(Some(ground));
        self.is_resting = true;
    }

    /// The fall to land within `reach` below that would hold the ball, and the contact there.
    fn support(&self, reach: f64) -> Option<(Path, Hit)> {
        let down = Path { from: self.at, direction: [0.0, 1.0], length: reach };
        let (contact, pixel) = self.query.cast_from_air(&self.shape, &down)?;
        let place = down.at(contact.distance);
        let normal = Surface::at(self.query, place, self.radius(), pixel).normal;
        // A ball in a crack is held by steep land on both sides.
        let is_wedged =
            || [-2.0, 2.0].iter().all(|&x| self.query.blocker(&self.shape, add(place, [x, -SKIN])).is_some());
        (normal[1] < LEVEL || is_wedged()).then(|| {
            let fall = Path { length: (contact.distance - SKIN).max(0.0), ..down };
            (fall, self.query.hit(&down, (Contact { normal, ..contact }, pixel)))
        })
    }
}

/// How far below a smooth surface its pixels can lie: 1.5, which is further when measured down a steep one.
fn drop_to_pixels(surface: &Surface) -> f64 {
    if surface.normal[1] < 0.0 { (1.5 / -surface.normal[1]).min(LONGEST_DROP) } else { 0.0 }
}
