//! The arena's rules: a fixed-step simulation that knows nothing of drawing, keys or clocks.
//!
//! It uses only arithmetic that IEEE 754 fixes, so one level, seed and list of inputs give one game
//! on every machine. Lengths are terrain pixels, and y is down.

pub mod bot;
mod shot;
#[cfg(test)]
mod tests;
mod weapon;
mod worm;

use crate::dice::between;
use fastrand::Rng;
use glam::Vec2;
use gouge::{Edges, Image, PixelTerrain, Report, samples};
pub use shot::{Shot, ShotKind};
pub use weapon::Weapon;
pub use worm::{FULL_HEALTH, FULL_TANK, Worm};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Seconds.
pub const STEP: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 520.0;
pub const WINNING_SCORE: u32 = 5;
/// Steps for which play goes on after a win.
const CHEER: u32 = 240;

/// The buttons that one player holds during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Input(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Fire,
    Dig,
    Previous,
    Next,
}

impl Input {
    pub fn with(self, button: Button, held: bool) -> Input {
        Input(self.0 | u16::from(held) << button as u16)
    }

    pub fn holds(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    fn axis(self, less: Button, more: Button) -> f32 {
        f32::from(self.holds(more)) - f32::from(self.holds(less))
    }
}

/// Something to show. Nothing in the rules depends on what becomes of it.
#[derive(Clone, Debug)]
pub enum Event {
    Fired { at: Vec2, direction: Vec2 },
    Blast { at: Vec2, radius: f32, report: Report },
    Dug { at: Vec2, direction: Vec2, report: Report },
    Built { at: Vec2 },
    Bounced { at: Vec2 },
    Hurt { at: Vec2, damage: u32, push: Vec2 },
    Died { at: Vec2, player: usize },
    Spawned { at: Vec2, player: usize },
}

#[derive(Clone)]
pub struct Game {
    pub terrain: PixelTerrain,
    pub worms: [Worm; 2],
    pub shots: Vec<Shot>,
    pub scores: [u32; 2],
    pub tick: u32,
    /// The winner, and the tick of the win.
    pub won: Option<(usize, u32)>,
    random: Rng,
    dirt: Image,
    /// Empty between steps.
    events: Vec<Event>,
}

impl Game {
    pub fn new(mut terrain: PixelTerrain, seed: u64) -> Game {
        terrain.set_edges(Edges::SOLID.top(false));
        terrain.add_presets();
        let start = Worm::new(surface(&terrain), Weapon::Rocket);
        let mut game = Game {
            terrain,
            worms: [start; 2],
            shots: Vec::new(),
            scores: [0; 2],
            tick: 0,
            won: None,
            random: Rng::with_seed(seed),
            dirt: samples::dirt(),
            events: Vec::new(),
        };
        (0..2).for_each(|player| game.spawn(player));
        game.worms.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        (game.worms[0].facing, game.worms[1].facing) = (1.0, -1.0);
        game.events.clear();
        game
    }

    pub fn step(&mut self, inputs: [Input; 2]) -> Vec<Event> {
        self.tick += 1;
        (0..2).for_each(|player| self.control(player, inputs[player]));
        self.move_shots();
        self.terrain.step();
        (0..2).for_each(|player| self.unbury(player));
        (0..2).for_each(|player| self.soak(player));
        self.won = self.won.or(self.winner().map(|winner| (winner, self.tick)));
        std::mem::take(&mut self.events)
    }

    pub fn snapshot(&self) -> Game {
        Game { terrain: self.terrain.snapshot(), ..self.clone() }
    }

    /// Goes back to a snapshot. A renderer sees only the tiles that differ.
    pub fn restore(&mut self, snapshot: &Game) {
        self.terrain.restore(&snapshot.terrain);
        let Game { terrain: _, worms, shots, scores, tick, won, random, dirt: _, events: _ } = snapshot;
        (self.worms, self.scores, self.tick, self.won) = (*worms, *scores, *tick, *won);
        (self.shots, self.random) = (shots.clone(), random.clone());
    }

    /// Starts again on `level`, from new places.
    pub fn rematch(&mut self, level: &PixelTerrain) {
        self.restore(&Game::new(level.clone(), self.hash()));
    }

    pub fn is_over(&self) -> bool {
        self.won.is_some_and(|(_, tick)| self.tick > tick + CHEER)
    }

    fn winner(&self) -> Option<usize> {
        (0..2).find(|&player| self.scores[player] >= WINNING_SCORE.max(self.scores[1 - player] + 1))
    }

    /// Of everything that later steps depend on.
    pub fn hash(&self) -> u64 {
        let state = format!("{:?}", (&self.worms, &self.shots, self.scores, self.tick, self.won, &self.random));
        xxh3_64_with_seed(state.as_bytes(), self.terrain.hash())
    }

    /// A velocity of up to `speed` along each axis.
    fn scatter(&mut self, speed: f32) -> Vec2 {
        Vec2::new(between(&mut self.random, -speed, speed), between(&mut self.random, -speed, speed))
    }
}

/// The first land under the top edge a third of the way across, or else half way down there.
fn surface(terrain: &PixelTerrain) -> Vec2 {
    let [width, height] = terrain.bounds().max();
    let y = (0..height).find(|&y| terrain.is_solid([width / 3, y])).unwrap_or(height / 2);
    Vec2::new((width / 3) as f32, y as f32)
}

fn pixel(point: Vec2) -> gouge::Position {
    gouge::Position::point(point)
}
