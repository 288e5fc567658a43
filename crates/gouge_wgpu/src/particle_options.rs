//! What both kinds of particles are made with.

/// The sizes that [`PixelParticles`](crate::PixelParticles) and [`GroundParticles`](crate::GroundParticles)
/// are made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ParticleOptions {
    pub(crate) capacity: Option<u32>,
}

impl ParticleOptions {
    /// How many particles there is room for.
    ///
    /// | Particles | Default | Within wgpu's default limits | Bytes each |
    /// | --- | --- | --- | --- |
    /// | `PixelParticles` | 1,048,576 | 1 to 8,388,608 | 24 |
    /// | `GroundParticles` | 65,536 | 8 to 2,097,152 | 32 |
    pub fn capacity(self, particles: u32) -> Self {
        Self { capacity: Some(particles) }
    }
}
