//! Turns the game's events into flashes and shake, and into particles where the device has them.

use anyhow::Result;
use glam::{Vec2, vec2};
use gouge::Report;
use gouge_wgpu::PixelParticles;

use super::game::{Event, Game, STEP};
use super::spray::Spray;
use super::sprites::{Finish, Sprite};

/// Seconds.
const FLASH: f32 = 0.3;

struct Flash {
    at: Vec2,
    radius: f32,
    /// From 0 to 1.
    age: f32,
}

pub struct Effects {
    spray: Option<Spray>,
    flashes: Vec<Flash>,
    /// Terrain pixels.
    shake: f32,
    seconds: f32,
}

impl Effects {
    pub fn new(particles: Option<&mut PixelParticles>) -> Result<Effects> {
        Ok(Effects { spray: particles.map(Spray::new).transpose()?, flashes: Vec::new(), shake: 0.0, seconds: 0.0 })
    }

    /// Shows one step of the game.
    pub fn step(&mut self, game: &Game, events: &[Event], particles: Option<&mut PixelParticles>) -> Result<()> {
        self.seconds += STEP;
        self.shake *= 0.88;
        self.flashes.iter_mut().for_each(|flash| flash.age += STEP / FLASH);
        self.flashes.retain(|flash| flash.age < 1.0);
        for event in events {
            match *event {
                Event::Fired { at, .. } => self.flashes.push(Flash { at, radius: 7.0, age: 0.2 }),
                Event::Blast { at, radius, .. } => {
                    self.flashes.push(Flash { at, radius, age: 0.0 });
                    self.shake = self.shake.max(radius / 10.0);
                }
                Event::Died { .. } => self.shake = 7.0,
                _ => {}
            }
        }
        self.spray.as_ref().zip(particles).map_or(Ok(()), |(spray, particles)| spray.step(game, events, particles))
    }

    /// Throws what an edit removed.
    pub fn throw(&self, report: &Report, from: Vec2, particles: Option<&mut PixelParticles>) -> Result<()> {
        self.spray.as_ref().zip(particles).map_or(Ok(()), |(spray, particles)| spray.throw(report, from, particles))
    }

    pub fn shake(&self) -> Vec2 {
        vec2((self.seconds * 83.0).sin(), (self.seconds * 61.0).cos()) * self.shake
    }

    pub fn draw(&self, out: &mut Vec<Sprite>) {
        for &Flash { at, radius, age } in &self.flashes {
            let left = 1.0 - age;
            out.extend([
                Sprite::disc(at, radius * 2.8, [255, 120, 30]).finish(Finish::Glow).alpha(0.7 * left * left),
                Sprite::disc(at, radius * (0.5 + 1.3 * age.sqrt()), [255, 240, 210])
                    .finish(Finish::Ring)
                    .alpha(0.5 * left * left),
                Sprite::disc(at, radius * 1.2 * left, [255, 250, 220]).finish(Finish::Glow).alpha(2.0 * left * left),
            ]);
        }
    }
}
