//! Things in flight, and what each does to the land.

use glam::Vec2;
use gouge::{Brush, Collider, Edit, Material, Projectile};

use super::{Event, GRAVITY, Game, STEP, pixel};

const SCORCH: [u8; 4] = [26, 14, 10, 215];
const BLOOD: [u8; 4] = [150, 8, 16, 190];
/// A shot this near a worm's middle has hit it.
const WORM_REACH: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotKind {
    Rocket,
    Grenade,
    Cluster,
    Bomblet,
    Drill,
    Dirt,
    Fire,
    Blood,
}

impl ShotKind {
    pub fn gravity(self) -> f32 {
        match self {
            ShotKind::Rocket => 0.35 * GRAVITY,
            ShotKind::Drill => 0.0,
            _ => GRAVITY,
        }
    }

    /// The age in steps at which it goes off by itself.
    pub fn fuse(self) -> u32 {
        match self {
            ShotKind::Grenade => 100,
            ShotKind::Cluster => 42,
            ShotKind::Drill => 62,
            _ => 300,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub kind: ShotKind,
    pub owner: usize,
    pub at: Vec2,
    pub velocity: Vec2,
    /// Steps.
    pub age: u32,
}

impl Shot {
    pub(super) fn new(kind: ShotKind, owner: usize, at: Vec2, velocity: Vec2) -> Shot {
        Shot { kind, owner, at, velocity, age: 0 }
    }
}

impl Game {
    pub(super) fn move_shots(&mut self) {
        for mut shot in std::mem::take(&mut self.shots) {
            shot.age += 1;
            let landed = if shot.kind == ShotKind::Drill { self.bore(&mut shot) } else { self.fly(&mut shot) };
            let rival = &self.worms[1 - shot.owner];
            let struck = shot.kind != ShotKind::Blood && rival.is_alive() && rival.at.distance(shot.at) < WORM_REACH;
            if landed || struck || shot.age >= shot.kind.fuse() {
                self.go_off(shot);
            } else {
                self.shots.push(shot);
            }
        }
    }

    /// Whether the land stopped it.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        let bounces = shot.kind == ShotKind::Grenade;
        let body =
            Projectile::new(2.0).bounce(if bounces { 0.55 } else { 0.0 }).friction(if bounces { 0.15 } else { 1.0 });
        shot.velocity.y += shot.kind.gravity() * STEP;
        let flight = body.step(self.terrain.query(), shot.at, shot.velocity, STEP);
        if bounces && shot.velocity.distance(flight.velocity().into()) > 120.0 {
            self.events.push(Event::Bounced { at: shot.at });
        }
        (shot.at, shot.velocity) = (flight.position().into(), flight.velocity().into());
        !bounces && (flight.hit().is_some() || flight.is_resting())
    }

    /// Whether it met something that it cannot drill.
    fn bore(&mut self, shot: &mut Shot) -> bool {
        shot.at += shot.velocity * STEP;
        let report = self.terrain.apply(&Edit::carve(Brush::circle(13), pixel(shot.at)).specks(8).debris());
        self.events.push(Event::Dug { at: shot.at, direction: shot.velocity.normalize_or_zero(), report });
        self.terrain.query().overlaps(Collider::circle(3.0), shot.at)
    }

    fn go_off(&mut self, Shot { kind, owner, at, velocity, .. }: Shot) {
        match kind {
            ShotKind::Rocket => self.blast(at, 64, 42.0),
            ShotKind::Grenade => self.blast(at, 96, 56.0),
            ShotKind::Bomblet => self.blast(at, 32, 15.0),
            ShotKind::Drill => self.blast(at, 48, 30.0),
            ShotKind::Cluster => {
                self.blast(at, 32, 15.0);
                for _ in 0..9 {
                    let velocity = velocity * 0.4 + self.scatter(110.0) - Vec2::Y * 110.0;
                    self.shots.push(Shot::new(ShotKind::Bomblet, owner, at, velocity));
                }
            }
            ShotKind::Dirt => {
                self.terrain.fill(&Brush::explosion(64), pixel(at), self.dirt.clone());
                self.events.push(Event::Built { at });
            }
            ShotKind::Fire => {
                self.blast(at, 32, 15.0);
                // Blobs of oil, each in a ball of flame.
                for _ in 0..7 {
                    let blob = pixel(at - Vec2::Y * 14.0 + self.scatter(20.0));
                    self.terrain.pour(&Brush::circle(6), blob, Material::OIL);
                    self.terrain.pour(&Brush::circle(8), blob, Material::FIRE);
                }
            }
            ShotKind::Blood => drop(self.terrain.paint(&Brush::circle(3 + self.random.u32(..3)), pixel(at), BLOOD)),
        }
    }

    /// A crater `side` across. `damage` is at its middle.
    fn blast(&mut self, at: Vec2, side: u32, damage: f32) {
        let crater = Edit::carve(Brush::explosion(side), pixel(at)).rim(6, SCORCH).specks(16).debris();
        // A large blast shakes its walls loose.
        let crater = crater.loosen((side / 32).saturating_sub(1) as u8, Material::SAND);
        let (report, radius) = (self.terrain.apply(&crater), side as f32 / 2.0);
        self.events.push(Event::Blast { at, radius, report });
        for player in 0..2 {
            let away = self.worms[player].at - at;
            let force = damage * (1.0 - (away.length() - WORM_REACH) / (1.3 * radius)).clamp(0.0, 1.0);
            self.hurt(player, force as u32, (away.normalize_or_zero() - Vec2::Y * 0.7) * force * 4.5);
        }
    }
}
