//! One swept step of a cloud of particles in the level's open air.

use anyhow::{Result, ensure};
use gouge::{Camera, Cursor};
use gouge_wgpu::internal::read_particles;
use gouge_wgpu::{Burst, ParticleKind, ParticleOptions, PixelParticles, PixelRenderer};

use crate::bench::Bench;
use crate::figure::Figure;
use crate::game::FORMAT;
use crate::level;

const BURSTS: u32 = 1024;

pub fn step(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    [(name.to_owned(), 1 << 20), (format!("{name}_8m"), 8 << 20)]
        .into_iter()
        .map(|(name, count)| cloud(bench, name, count))
        .collect()
}

fn cloud(bench: &Bench, name: String, count: u32) -> Result<Figure> {
    let (timer, terrain) = (bench.timer()?, bench.level.terrain()?);
    let (device, queue) = (&timer.gpu.device, &timer.gpu.queue);
    let (mut renderer, changes) = (PixelRenderer::new(device, FORMAT), terrain.changes(&mut Cursor::new()));
    let mut particles = PixelParticles::new(device, FORMAT, ParticleOptions::default().capacity(count))?;
    // They keep their speed, so that the timed steps are of flight and bounces rather than of rest.
    let kind = particles.add_kind(ParticleKind::debris().bounce(0.9).friction(0.0).drag(0.0).lifetime(100.0, 100.0))?;
    let open = level::places(terrain.bounds(), 9).take(1 << 20).filter(|&at| !terrain.is_solid(at));
    for at in open.take(BURSTS as usize) {
        particles.emit(count / BURSTS, [255; 3], &Burst::new(kind, at.map(|v| v as f32 + 0.5)))?;
    }
    timer.gpu.submit(|encoder| {
        renderer.prepare(device, queue, encoder, changes, &Camera::new([64, 64]))?;
        particles.prepare(device, queue, encoder, &renderer, 0.0)
    })?;
    let timing = timer
        .measure(|_| timer.sample(|encoder| Ok(particles.prepare(device, queue, encoder, &renderer, 1.0 / 60.0)?)))?;

    let after = read_particles(&particles, |buffer| timer.gpu.read_buffer(buffer));
    ensure!(after.len() == count as usize, "only {} of {count} particles are alive", after.len());
    ensure!(
        after.iter().all(|p| !terrain.is_solid(p.position.map(|v| v.floor() as i32))),
        "a particle is inside the land"
    );
    let moving = after.iter().filter(|particle| particle.velocity != [0.0; 2]).count();
    Ok(Figure::new(name, timing).counting("moving", moving as u64))
}
