//! Turns the game's events into particles.

use anyhow::Result;
use glam::{Vec2, vec2};
use gouge::Report;
use gouge_wgpu::{Burst, KindId, ParticleKind, PixelParticles};

use super::figures::TEAMS;
use super::game::{Event, Game, ShotKind};

const FIRE: [u8; 4] = [255, 104, 24, 190];
const SPARK: [u8; 4] = [255, 200, 70, 255];
const BLOOD: [u8; 4] = [196, 14, 26, 255];

pub struct Spray {
    debris: KindId,
    crumbs: KindId,
    sparks: KindId,
    smoke: KindId,
    trail: KindId,
    fire: KindId,
    blood: KindId,
}

impl Spray {
    pub fn new(particles: &mut PixelParticles) -> Result<Spray> {
        Ok(Spray {
            debris: particles.add_kind(ParticleKind::debris().lifetime(1.0, 3.0).size(1.5, 1.1))?,
            crumbs: particles.add_kind(ParticleKind::debris().lifetime(0.2, 0.8))?,
            sparks: particles.add_kind(ParticleKind::sparks().glow(false))?,
            smoke: particles.add_kind(ParticleKind::smoke().lifetime(0.5, 1.3).size(8.0, 24.0))?,
            trail: particles.add_kind(ParticleKind::smoke().lifetime(0.3, 0.8).size(3.0, 10.0))?,
            fire: particles.add_kind(ParticleKind::smoke().lifetime(0.15, 0.5).size(17.0, 5.0).drag(6.0).glow(true))?,
            blood: particles.add_kind(ParticleKind::blood())?,
        })
    }

    /// Shows one step of the game.
    pub fn step(&self, game: &Game, events: &[Event], particles: &mut PixelParticles) -> Result<()> {
        for shot in &game.shots {
            let behind = shot.at - shot.velocity.normalize_or_zero() * 6.0;
            let (puffs, sparks) = match shot.kind {
                ShotKind::Rocket => (4, 2),
                ShotKind::Drill | ShotKind::Fire => (0, 3),
                ShotKind::Grenade | ShotKind::Cluster => (1, 0),
                ShotKind::Bomblet => (0, 1),
                ShotKind::Dirt | ShotKind::Blood => continue,
            };
            particles.emit(
                puffs,
                [236, 232, 226, 130],
                &Burst::new(self.trail, behind).speed(0.0, 14.0).radius(2.5),
            )?;
            particles.emit(sparks, SPARK, &Burst::new(self.sparks, behind).speed(5.0, 50.0))?;
        }
        for worm in game.worms.iter().filter(|worm| worm.is_alive() && worm.jetting) {
            let jet = |kind| {
                Burst::new(kind, worm.at + vec2(-7.0 * worm.facing, 6.0)).speed(0.0, 30.0).velocity([0.0, 130.0])
            };
            particles.emit(1, [236, 232, 226, 130], &jet(self.trail))?;
            particles.emit(3, FIRE, &jet(self.sparks))?;
        }
        events.iter().try_for_each(|event| self.show(event, particles))
    }

    /// Throws what an edit removed.
    pub fn throw(&self, report: &Report, from: Vec2, particles: &mut PixelParticles) -> Result<()> {
        Ok(particles
            .debris(report.debris(), &Burst::new(self.debris, from).speed(30.0, 330.0).velocity([0.0, -70.0]))?)
    }

    fn show(&self, event: &Event, particles: &mut PixelParticles) -> Result<()> {
        match *event {
            Event::Fired { at, direction } => {
                particles.emit(14, SPARK, &Burst::new(self.sparks, at).speed(0.0, 70.0).velocity(direction * 150.0))?;
            }
            Event::Blast { at, radius, ref report } => {
                let ball = |kind, speed: f32| Burst::new(kind, at).speed(0.0, speed * radius).radius(radius * 0.4);
                particles.emit(radius as u32 * 2 / 3, [64, 56, 54, 120], &ball(self.smoke, 2.5))?;
                // From under the crater, so that most of it flies out and not into the walls.
                self.throw(report, at + Vec2::Y * radius, particles)?;
                particles.emit(radius as u32, FIRE, &ball(self.fire, 5.0))?;
                particles.emit(radius as u32 * 2, SPARK, &ball(self.sparks, 12.0))?;
            }
            Event::Dug { at, direction, ref report } => {
                particles.debris(
                    report.debris(),
                    &Burst::new(self.crumbs, at).speed(10.0, 80.0).velocity(direction * -130.0),
                )?;
            }
            Event::Built { at } => {
                particles.emit(90, [190, 140, 90, 140], &Burst::new(self.smoke, at).speed(20.0, 70.0).radius(36.0))?;
            }
            Event::Bounced { at } => particles.emit(8, SPARK, &Burst::new(self.sparks, at).speed(20.0, 110.0))?,
            Event::Hurt { at, damage, push } => {
                let spray = Burst::new(self.blood, at).speed(10.0, 150.0).velocity(push * 0.4).radius(5.0);
                particles.emit(damage * 5, BLOOD, &spray)?;
            }
            Event::Died { at, player } => {
                let burst = Burst::new(self.blood, at).speed(20.0, 260.0).velocity([0.0, -90.0]).radius(7.0);
                particles.emit(120, TEAMS[player], &burst)?;
                particles.emit(700, BLOOD, &burst)?;
            }
            Event::Spawned { at, player } => {
                particles.emit(120, TEAMS[player], &Burst::new(self.sparks, at).speed(60.0, 160.0))?;
            }
        }
        Ok(())
    }
}
