//! Worms: how they move, dig, fire, die and come back.

use glam::Vec2;
use gouge::{Brush, Collider, Edit, Filter, Material, Mover};

use super::{Button, Event, GRAVITY, Game, Input, STEP, Shot, ShotKind, Weapon, pixel};

pub const SIZE: [f32; 2] = [12.0, 20.0];
pub const FULL_HEALTH: u32 = 100;
/// Steps of jet.
pub const FULL_TANK: u16 = 54;
/// How far a step moves [`Worm::aim`].
pub const AIM_RATE: f32 = 0.022;
const WALK: f32 = 95.0;
const JUMP: f32 = 190.0;
const JET: f32 = 950.0;
/// How far from its rival a worm would best come back.
const SPAWN_GAP: f32 = 250.0;

#[derive(Clone, Copy, Debug)]
pub struct Worm {
    pub at: Vec2,
    pub velocity: Vec2,
    /// -1 to the left, 1 to the right.
    pub facing: f32,
    /// The tangent of half the angle below level: -1 is straight up, and 1 straight down.
    pub aim: f32,
    pub health: u32,
    pub weapon: Weapon,
    /// Steps until each weapon is ready.
    pub reloads: [u16; 6],
    pub fuel: u16,
    pub on_ground: bool,
    pub jetting: bool,
    /// Steps left in which it cannot be hurt.
    pub shield: u16,
    /// Steps since it was last hurt.
    pub unhurt: u16,
    pub(super) blocked: bool,
    held: Input,
}

impl Worm {
    pub(super) fn new(at: Vec2, weapon: Weapon) -> Worm {
        Worm {
            at,
            velocity: Vec2::ZERO,
            facing: 1.0,
            aim: -0.15,
            health: FULL_HEALTH,
            weapon,
            reloads: [20; 6],
            fuel: FULL_TANK,
            on_ground: false,
            jetting: false,
            shield: 70,
            unhurt: u16::MAX,
            blocked: false,
            held: Input::default(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Where it points: a unit vector, by the half-angle identities.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.facing * (1.0 - self.aim * self.aim), 2.0 * self.aim) / (1.0 + self.aim * self.aim)
    }

    fn steer(&mut self, input: Input) {
        let pressed = |button| input.holds(button) && !self.held.holds(button);
        self.weapon = self.weapon.along(
            usize::from(pressed(Button::Next)) + (Weapon::ALL.len() - 1) * usize::from(pressed(Button::Previous)),
        );
        self.aim = (self.aim + AIM_RATE * input.axis(Button::Up, Button::Down)).clamp(-1.0, 1.0);

        let walk = input.axis(Button::Left, Button::Right);
        if walk != 0.0 {
            self.facing = walk;
        }
        // Little grip in the air, so that a blast can throw it.
        let grip = if self.on_ground { 16.0 } else { 0.5 + 4.5 * walk.abs() };
        self.velocity.x += (walk * WALK - self.velocity.x).clamp(-grip, grip);

        self.jetting = input.holds(Button::Jump) && !self.on_ground && self.fuel > 0 && self.velocity.y > -150.0;
        if self.on_ground {
            self.fuel = (self.fuel + 2).min(FULL_TANK);
            if input.holds(Button::Jump) {
                self.velocity.y = self.velocity.y.min(-JUMP);
            }
        } else if self.jetting {
            self.fuel -= 1;
            self.velocity.y -= JET * STEP;
        }
        self.velocity.y += GRAVITY * STEP;
        self.held = input;
    }
}

impl Game {
    pub(super) fn control(&mut self, player: usize, input: Input) {
        let worm = &mut self.worms[player];
        worm.unhurt = worm.unhurt.saturating_add(1);
        if !worm.is_alive() {
            if worm.unhurt > 100 {
                self.spawn(player);
            }
            return;
        }
        worm.shield = worm.shield.saturating_sub(1);
        worm.reloads = worm.reloads.map(|steps| steps.saturating_sub(1));
        worm.steer(input);
        let moved = Mover::new(SIZE).step_up(5.0).step(
            self.terrain.query_with(Filter::ALL.without_falling()),
            worm.at,
            worm.velocity,
            STEP,
        );
        (worm.at, worm.velocity) = (moved.position().into(), moved.velocity().into());
        (worm.on_ground, worm.blocked) = (moved.on_ground(), moved.hit_wall());

        let (at, direction, weapon) = (worm.at, worm.direction(), worm.weapon);
        if input.holds(Button::Fire) && worm.reloads[weapon as usize] == 0 {
            worm.reloads = worm.reloads.map(|steps| steps.max(16));
            worm.reloads[weapon as usize] = weapon.reload();
            worm.velocity -= direction * 45.0;
            worm.shield = 0;
            self.shots.push(Shot::new(weapon.shot(), player, at, direction * weapon.speed()));
            self.events.push(Event::Fired { at: at + direction * 16.0, direction });
        }
        if input.holds(Button::Dig) && self.tick.is_multiple_of(4) {
            let at = at + direction * 7.0;
            let report = self.terrain.apply(&Edit::carve(Brush::circle(14), pixel(at)).specks(12).debris());
            self.events.push(Event::Dug { at: at + direction * 10.0, direction, report });
        }
    }

    pub(super) fn spawn(&mut self, player: usize) {
        let rival = self.worms[1 - player].at;
        let land = self.terrain.query();
        // A fight digs itself ever deeper, and places under the sky bring it back up.
        let cost = |at: &Vec2| {
            let roofed = !land.line_of_sight(*at, [at.x, 0.0]);
            (at.distance(rival) - SPAWN_GAP).abs() as u32 + 150 * u32::from(roofed)
        };
        let places = land.spawn_places(SIZE, self.random.u64(..)).take(400).map(Vec2::from);
        let middle = Vec2::from(self.terrain.size().map(|side| side as f32 / 2.0));
        let at = places.min_by_key(cost).unwrap_or(middle);
        let facing = if rival.x < at.x { -1.0 } else { 1.0 };
        self.worms[player] = Worm { facing, ..Worm::new(at, self.worms[player].weapon) };
        self.events.push(Event::Spawned { at, player });
    }

    /// A worm under new dirt hollows out a cell, and must dig its own way from there.
    pub(super) fn unbury(&mut self, player: usize) {
        let (worm, body) = (&mut self.worms[player], Collider::rectangle(SIZE));
        if worm.is_alive() && self.terrain.query().overlaps(body, worm.at) {
            self.terrain.carve(&Brush::circle(14), pixel(worm.at));
            worm.at = self.terrain.query().nearest_free(body, worm.at, 128.0).map_or(worm.at, Vec2::from);
        }
    }

    /// Liquid slows a worm and bears it up, and fire, lava and acid hurt.
    pub(super) fn soak(&mut self, player: usize) {
        for part in self.terrain.query().immersion(Collider::rectangle(SIZE), self.worms[player].at) {
            let worm = &mut self.worms[player];
            if matches!(part.material, Material::WATER | Material::OIL | Material::LAVA | Material::ACID) {
                worm.velocity *= 1.0 - 0.06 * part.share;
                worm.velocity.y -= 1.3 * GRAVITY * STEP * part.share;
                worm.fuel = (worm.fuel + 1).min(FULL_TANK);
            }
            let burns = matches!(part.material, Material::FIRE | Material::LAVA | Material::ACID);
            if burns && part.pixels > 4 && self.tick.is_multiple_of(6) {
                self.hurt(player, 3, Vec2::ZERO);
            }
        }
    }

    /// A death scores for the other worm, whoever caused it.
    pub(super) fn hurt(&mut self, player: usize, damage: u32, push: Vec2) {
        let worm = &mut self.worms[player];
        worm.velocity += push;
        if !worm.is_alive() || worm.shield > 0 || damage == 0 {
            return;
        }
        (worm.health, worm.unhurt) = (worm.health.saturating_sub(damage), 0);
        let (at, died) = (worm.at, !worm.is_alive());
        self.events.push(Event::Hurt { at, damage, push });
        if died {
            self.scores[1 - player] += 1;
            self.events.push(Event::Died { at, player });
        }
        for _ in 0..damage.div_ceil(4) + 36 * u32::from(died) {
            let velocity = self.scatter(if died { 200.0 } else { 120.0 }) + push * 0.3;
            self.shots.push(Shot::new(ShotKind::Blood, player, at, velocity));
        }
    }
}
