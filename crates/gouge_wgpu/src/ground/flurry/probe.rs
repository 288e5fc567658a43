//! Reads the particles back, for Gouge's own tests.

use glam::{DVec3, Vec3};

use super::GroundParticles;
use super::passes::Particle;

/// The kinds that are drawn, in the order of `shared.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant is its name")]
pub enum SpeckKind {
    Flake,
    Drop,
    Powder,
    Grain,
    Spray,
    Resting,
    Ripple,
}

/// A particle that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speck {
    /// It keeps this while it lives.
    pub slot: usize,
    /// What it is now.
    pub kind: SpeckKind,
    /// In the world.
    pub position: [f64; 3],
    /// sRGB.
    pub colour: [u8; 3],
}

/// Every particle in the buffer, as the last `prepare` left it. `read` copies a buffer from the GPU.
pub fn read_specks(particles: &GroundParticles, read: impl Fn(&wgpu::Buffer) -> Vec<u32>) -> Vec<Speck> {
    use SpeckKind::*;
    let speck = |(slot, particle): (usize, Particle)| {
        let [r, g, b, kind] = particle.look.to_le_bytes();
        let kind = [Flake, Drop, Powder, Grain, Spray, Resting, Ripple][usize::from(kind.checked_sub(2)?)];
        let position = particles.home + DVec3::from(Vec3::from(particle.position));
        Some(Speck { slot, kind, position: position.into(), colour: [r, g, b] })
    };
    bytemuck::cast_slice(&read(&particles.passes.particles)).iter().copied().enumerate().filter_map(speck).collect()
}
