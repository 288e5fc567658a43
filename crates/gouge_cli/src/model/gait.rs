//! Poses the walker from its body's motion. Feet are kept in world space, so planted ones never slide.

use std::f32::consts::PI;

use glam::{DVec3, Mat3, Mat4, Quat, Vec3};

use super::walker::*;

const BONE: f32 = HIP.y - KNEE.y;
/// Metres from hip to ankle, short of straight so that the knee does not snap.
const REACH: f32 = 1.99 * BONE;
/// Metres behind the body by which a foot should have lifted, and from it at which one must.
const TRAIL: f32 = 0.43;
const STRAIN: f32 = 0.62;
/// Metres of unexplained movement in one step that count as a teleport.
const TELEPORT: f32 = 1.5;
/// Radians by which each foot turns from the heading.
const TOES_OUT: [f32; 2] = [0.1, -0.1];

/// The body at one instant.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    /// The point between the soles when standing.
    pub position: DVec3,
    /// Radians about y: the walker faces (sin, 0, cos).
    pub heading: f32,
    pub velocity: Vec3,
    pub airborne: bool,
}

#[derive(Clone, Copy, Default)]
struct Foot {
    /// The point of the sole under the ankle.
    sole: DVec3,
    turn: Quat,
    swing: Option<Swing>,
}

#[derive(Clone, Copy)]
struct Swing {
    from: DVec3,
    turn: Quat,
    progress: f32,
}

impl Foot {
    fn lift(&mut self) {
        self.swing.get_or_insert(Swing { from: self.sole, turn: self.turn, progress: 0.0 });
    }

    fn ankle(&self, body: &Motion) -> Vec3 {
        (self.sole - body.position).as_vec3() + self.turn * Vec3::Y * ANKLE.y
    }
}

pub struct Gait {
    /// Metres that a swinging foot rises.
    pub lift: f32,
    feet: [Foot; 2],
    /// The left foot lifts at 0, and the right at a half.
    phase: f32,
    last: Option<Motion>,
    /// Eased, so that the upper body does not jerk: speed, how airborne, and the hips' drop in metres.
    pace: f32,
    flight: f32,
    crouch: f32,
    palette: [Mat4; JOINTS],
}

impl Default for Gait {
    fn default() -> Gait {
        let (feet, palette) = (Default::default(), [Mat4::IDENTITY; JOINTS]);
        Gait { lift: 0.25, feet, phase: 0.99, last: None, pace: 0.0, flight: 0.0, crouch: 0.0, palette }
    }
}

fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn about(pivot: Vec3, turn: Quat) -> Mat4 {
    Mat4::from_rotation_translation(turn, pivot - turn * pivot)
}

/// From the body to where this foot stands at rest.
fn stance(body: &Motion, side: usize) -> Vec3 {
    Quat::from_rotation_y(body.heading) * mirror(Vec3::X * 0.125, side)
}

/// A foot lying on the floor's slope, toes a little out.
fn planted(point: DVec3, heading: f32, side: usize, floor: &impl Fn(f64, f64) -> f64) -> Foot {
    let fall = |x: f64, z: f64| ((floor(point.x - x, point.z - z) - floor(point.x + x, point.z + z)) / 0.2) as f32;
    let up = Vec3::new(fall(0.1, 0.0), 0.0, fall(0.0, 0.1)).clamp_length_max(0.7).with_y(1.0).normalize_or(Vec3::Y);
    let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(heading + TOES_OUT[side]);
    Foot { sole: point.with_y(floor(point.x, point.z)), turn, swing: None }
}

impl Gait {
    /// The joints, in world axes about the body's position: the instance's transform is only a translation.
    pub fn palette(&self) -> &[Mat4] {
        &self.palette
    }

    /// Advances by `dt` seconds. `floor` gives the height at which a sole rests at (x, z).
    pub fn step(&mut self, body: Motion, dt: f32, floor: impl Fn(f64, f64) -> f64) {
        let surprise = |last: &Motion| ((body.position - last.position).as_vec3() - body.velocity * dt).length();
        let last = self.last.replace(body).filter(|last| surprise(last) < TELEPORT).unwrap_or_else(|| {
            self.feet =
                [0, 1].map(|side| planted(body.position + stance(&body, side).as_dvec3(), body.heading, side, &floor));
            body
        });
        let settle = |rate: f32| 1.0 - (-rate * dt).exp();
        self.pace += (body.velocity.with_y(0.0).length() - self.pace) * settle(8.0);
        self.flight += (f32::from(body.airborne) - self.flight) * settle(10.0);
        if body.airborne {
            self.fly(&body, body.position - last.position, settle(10.0));
        } else if last.airborne {
            self.feet = [0, 1].map(|side| planted(self.feet[side].sole, body.heading, side, &floor));
        } else {
            self.stride(&body, dt, &floor);
        }
        let landing = if body.airborne { 0.0 } else { 0.3 * self.flight };
        let wanted = self.needed_crouch(&body).max(0.01 + 0.05 * ease(0.0, 2.0, self.pace) + landing);
        self.crouch += (wanted - self.crouch) * settle(20.0);
        self.pose(&body);
    }

    /// Stands on skis, which slide to and fro with the metres `travelled`.
    pub fn glide(&mut self, body: Motion, travelled: f64, floor: impl Fn(f64, f64) -> f64) {
        let lead = Quat::from_rotation_y(body.heading) * Vec3::Z * 0.22 * (2.2 * travelled).sin() as f32;
        self.feet = [0, 1].map(|side| {
            let sole = body.position + (1.2 * stance(&body, side) + lead * [1.0, -1.0][side]).as_dvec3();
            planted(sole, body.heading - TOES_OUT[side], side, &floor)
        });
        (self.pace, self.crouch) = (2.4, 0.1);
        self.pose(&body);
    }

    fn fly(&mut self, body: &Motion, moved: DVec3, blend: f32) {
        let facing = Quat::from_rotation_y(body.heading);
        let tuck = ease(-4.0, 1.0, body.velocity.y);
        for (side, foot) in self.feet.iter_mut().enumerate() {
            let tucked = stance(body, side) + facing * Vec3::new(0.0, [0.28, 0.2][side] * tuck, [0.2, -0.18][side]);
            foot.sole = (foot.sole + moved).lerp(body.position + tucked.as_dvec3(), blend.into());
            foot.turn = foot.turn.slerp(facing * Quat::from_rotation_x(0.4 * tuck), blend);
            foot.swing = None;
        }
    }

    fn stride(&mut self, body: &Motion, dt: f32, floor: &impl Fn(f64, f64) -> f64) {
        let velocity = body.velocity.with_y(0.0);
        let speed = velocity.length();
        let offsets =
            [0, 1].map(|side| ((self.feet[side].sole - body.position).as_vec3() - stance(body, side)).with_y(0.0));
        let forward = Quat::from_rotation_y(body.heading) * Vec3::Z;
        let settled = |side: usize| {
            let toes = (self.feet[side].turn * Vec3::Z).with_y(0.0).normalize_or_zero();
            self.feet[side].swing.is_none() && offsets[side].length() < 0.12 && toes.dot(forward) > 0.85
        };
        if speed < 0.05 && settled(0) && settled(1) {
            return;
        }
        // The share of a cycle that a foot is down, and the metres the body covers meanwhile.
        let duty = 0.55 - 0.27 * ease(1.6, 3.6, speed);
        let travel = (0.35 + 0.3 * speed).min(0.74);
        let steady = (duty * speed / travel).max(1.05);
        let next = usize::from(self.phase < 0.5);
        let until = 0.5 - self.phase % 0.5;
        // Setting off, the cycle hurries, to reach the standing foot's turn before it is left behind.
        let room = (TRAIL + offsets[next].dot(velocity.normalize_or_zero())).max(0.01);
        let hurry = if self.feet[next].swing.is_none() { until * speed / room } else { 0.0 };
        let advance = (hurry.clamp(steady, 2.0 * steady) * dt).min(0.49);
        self.phase = (self.phase + advance).fract();
        for (side, foot) in self.feet.iter_mut().enumerate() {
            if (side == next && advance >= until) || offsets[side].length() > STRAIN {
                foot.lift();
            }
            let Some(mut swing) = foot.swing else { continue };
            swing.progress = (swing.progress + advance / (1.0 - duty)).min(1.0);
            let t = swing.progress;
            let ahead = velocity * ((1.0 - t) * (1.0 - duty) + 0.45 * duty) / steady;
            *foot = planted(body.position + (stance(body, side) + ahead).as_dvec3(), body.heading, side, floor);
            if t < 1.0 {
                // The foot rises before it travels and stops before it falls, so its prints stay apart.
                let (along, arc) = (ease(0.08, 0.92, t), (PI * t).sin().max(0.0));
                foot.sole = swing.from.lerp(foot.sole, along.into()) + DVec3::Y * f64::from(self.lift * arc.powf(0.55));
                foot.turn = swing.turn.slerp(foot.turn, along) * Quat::from_rotation_x(0.9 * arc * arc * (0.8 - t));
                let hip = stance(body, side) + Vec3::Y * (HIP.y - self.crouch);
                let leg = foot.ankle(body) - hip;
                let highest = (REACH * REACH - leg.with_y(0.0).length_squared()).max(0.16).sqrt();
                let reached = leg.with_y(leg.y.max(-highest)).clamp_length_max(REACH);
                foot.sole += (reached - leg).as_dvec3();
                foot.swing = Some(swing);
            }
        }
    }

    /// How far the hips must drop to reach the planted feet.
    fn needed_crouch(&self, body: &Motion) -> f32 {
        let drop = |side: usize| {
            let ankle = self.feet[side].ankle(body) - stance(body, side);
            HIP.y - ankle.y - (REACH * REACH - ankle.with_y(0.0).length_squared()).max(0.0).sqrt()
        };
        (0..2).filter(|&side| self.feet[side].swing.is_none()).map(drop).fold(0.0, f32::max).min(0.35)
    }

    fn pose(&mut self, body: &Motion) {
        let facing = Quat::from_rotation_y(body.heading);
        let ankles = self.feet.map(|foot| foot.ankle(body));
        // How far the left foot leads, which the hips follow and the shoulders and arms oppose.
        let lead = (ankles[0] - ankles[1]).dot(facing * Vec3::Z).clamp(-0.8, 0.8);
        let run = ease(1.6, 3.6, self.pace);
        let lean = 0.055 * self.pace.min(5.0) + 0.02;
        let root = Mat4::from_rotation_translation(facing, Vec3::NEG_Y * self.crouch);
        let waist = HIP.with_x(0.0);
        let pelvis = root * about(waist, Quat::from_rotation_y(-0.12 * lead));
        let chest = root * about(waist, Quat::from_rotation_x(lean) * Quat::from_rotation_y(0.2 * lead));
        self.palette[PELVIS] = pelvis;
        self.palette[CHEST] = chest;
        self.palette[HEAD] =
            chest * about(NECK, Quat::from_rotation_y(-0.2 * lead) * Quat::from_rotation_x(-0.7 * lean));
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let (foot, ankle) = (self.feet[side], ankles[side]);
            let hip = pelvis.transform_point3(mirror(HIP, side));
            let up = (hip - ankle).normalize_or(Vec3::Y);
            let front = (facing * Vec3::X).cross(up).normalize_or(facing * Vec3::Z);
            let knee = hip.midpoint(ankle) + front * (BONE * BONE - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
            self.palette[THIGH + side] = bone(mirror(HIP, side), hip, knee, up.cross(front));
            self.palette[SHIN + side] = bone(mirror(KNEE, side), knee, ankle, up.cross(front));
            self.palette[FOOT + side] =
                Mat4::from_rotation_translation(foot.turn, ankle - foot.turn * mirror(ANKLE, side));

            let swing = Quat::from_rotation_x(sign * lead * (0.7 + 0.3 * run));
            let spread = Quat::from_rotation_z(sign * (0.2 + 0.6 * self.flight));
            let bend = Quat::from_rotation_x(-0.3 - 0.15 * self.pace.min(1.5) - 0.9 * run + 0.25 * sign * lead);
            self.palette[ARM + side] = chest * about(mirror(SHOULDER, side), swing * spread);
            self.palette[FOREARM + side] = self.palette[ARM + side] * about(mirror(ELBOW, side), bend);
        }
    }
}

/// Lays a leg bone that hangs from `rest` between two points. It stretches before it lets a foot slip.
fn bone(rest: Vec3, top: Vec3, bottom: Vec3, across: Vec3) -> Mat4 {
    let along = (top - bottom) / BONE;
    let axes = Mat3::from_cols(across, along, across.cross(along).normalize_or_zero());
    Mat4::from_mat3_translation(axes, top - axes * rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(x: f64, z: f64) -> f64 {
        0.4 * (0.3 * x).sin() + 0.3 * (0.4 * z).cos()
    }

    #[test]
    fn soles_on_the_floor_never_slide_and_bounds_hold_every_pose() {
        let mesh = mesh();
        assert!(mesh.indices.len() / 3 <= 3300, "{} triangles", mesh.indices.len() / 3);
        for (speed, turning) in [(0.0, 1.5), (0.6, 0.0), (1.4, 0.4), (5.0, -0.5)] {
            let (mut gait, dt) = (Gait::default(), 1.0 / 60.0);
            let mut body = Motion { position: DVec3::new(15_000.0, 0.0, -9_000.0), ..Motion::default() };
            let mut prints: [Option<Vec<DVec3>>; 2] = [None, None];
            let (mut steps, mut held, mut highest) = (0, 0, 0f64);
            for frame in 0..480 {
                body.heading += turning * dt;
                body.velocity = Quat::from_rotation_y(body.heading) * Vec3::Z * if frame < 400 { speed } else { 0.0 };
                body.position += (body.velocity * dt).as_dvec3();
                body.airborne = (200..230).contains(&frame);
                body.position.y = floor(body.position.x, body.position.z) + if body.airborne { 0.4 } else { 0.0 };
                gait.step(body, dt, floor);
                let [low, high] = mesh.bounds.posed(gait.palette(), Mat4::IDENTITY);
                let mut posed = mesh.vertices.iter().map(|vertex| vertex.posed(gait.palette()));
                assert!(posed.all(|point| point.clamp(low, high).distance(point) < 1e-5));
                for (side, print) in prints.iter_mut().enumerate() {
                    let sole =
                        mesh.vertices.iter().filter(|v| v.position.y == 0.0 && usize::from(v.joints[0]) == FOOT + side);
                    let sole: Vec<_> =
                        sole.map(|vertex| body.position + vertex.posed(gait.palette()).as_dvec3()).collect();
                    let clearance = sole.iter().map(|p| (p.y - floor(p.x, p.z)).abs()).fold(0.0, f64::max);
                    highest = highest.max(if body.airborne { 0.0 } else { clearance });
                    if clearance > 0.003 {
                        *print = None;
                    } else if let Some(first) = print {
                        held += 1;
                        assert!(
                            first.iter().zip(&sole).all(|(a, b)| a.distance(*b) < 1e-5),
                            "{speed} m/s, frame {frame}"
                        );
                    } else {
                        steps += 1;
                        *print = Some(sole);
                    }
                }
            }
            assert!(steps >= 10 && held > 150 && highest > 0.24, "{speed} m/s: {steps}, {held}, {highest}");
        }
    }
}
