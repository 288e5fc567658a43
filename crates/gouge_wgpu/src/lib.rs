//! Draws Gouge's terrain in any wgpu program.
//!
//! Each renderer follows wgpu's middleware convention: `new` once, then in each frame `prepare`
//! before the pass and `render` inside it. The host owns the device, the encoder, the pass and the
//! submission. Nothing here submits or waits, and all of it works within `Limits::default()` with
//! no optional feature.
//!
//! A renderer never borrows the terrain. It is fed owned packets of changes, so it can run on
//! another thread, a frame behind. Every encoder given to `prepare` must be submitted, in order.
//!
//! | To draw | Use |
//! | --- | --- |
//! | [`gouge::PixelTerrain`] | [`PixelRenderer`] |
//! | [`gouge::SoftGround`] | [`GroundRenderer`] |
//! | Debris, sparks and smoke in pixel terrain | [`Particles`] |
//! | Snow, rain and powder over soft ground | [`GroundParticles`] |

mod binding;
mod error;
mod ground;
mod harness;
#[cfg(test)]
mod layout_test;
mod particles;
mod pixel;
mod staging;
mod target;

pub use error::Error;
pub use ground::{Capture, CaptureWindow, GroundOptions, GroundParticles, GroundRenderer, GroundView, Light};
pub use particles::{Burst, KindId, ParticleCounts, ParticleKind, ParticleOptions, Particles};
pub use pixel::{PixelOptions, PixelRenderer};
pub use target::Target;
pub use wgpu;

/// What Gouge's own crates need of each other. It is outside the compatibility promise, and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::binding::{bind, buffer, filled_texture, shader, texture};
    pub use crate::ground::{Speck, SpeckKind, hosted, read_specks, read_surface, resident_bytes};
    pub use crate::harness::{Canvas, Gpu, NoAdapter};
    pub use crate::particles::{ReadParticle, read_particles};
    pub use crate::pixel::{HostPass, Hosted, HostedShaders, View as PixelView, read_solidity};
}
