//! Draws Gouge's terrain in any wgpu program.
//!
//! Each renderer follows wgpu's middleware convention: `new` once, then in each frame `prepare`
//! before the pass and `render` inside it. The host owns the device, the encoder, the pass and the
//! submission. Nothing here submits or waits, and all of it works within `Limits::default()` with
//! no optional feature. A device or a target that will not do is an [`Error`] that names the cause.
//!
//! A renderer never borrows the terrain. It is fed owned packets of changes, so it can run on
//! another thread, a frame behind. Every encoder given to `prepare` must be submitted, in order.
//!
//! ```
//! use gouge::{Camera, Cursor, PixelTerrain};
//! use gouge_wgpu::{Error, PixelRenderer, wgpu};
//!
//! fn frame(
//!     (device, queue): (&wgpu::Device, &wgpu::Queue),
//!     (renderer, cursor): (&mut PixelRenderer, &mut Cursor),
//!     terrain: &PixelTerrain,
//!     pass: &wgpu::RenderPassDescriptor,
//! ) -> Result<(), Error> {
//!     let mut encoder = device.create_command_encoder(&Default::default());
//!     renderer.prepare(device, queue, &mut encoder, terrain.changes(cursor), &Camera::new([1280, 720]))?;
//!     renderer.render(&mut encoder.begin_render_pass(pass));
//!     queue.submit([encoder.finish()]);
//!     Ok(())
//! }
//! ```
//!
//! | To draw | Use |
//! | --- | --- |
//! | [`gouge::PixelTerrain`] | [`PixelRenderer`] |
//! | [`gouge::SoftGround`] | [`GroundRenderer`] |
//! | Debris, sparks and smoke in pixel terrain | [`PixelParticles`] |
//! | Snow, rain and powder over soft ground | [`GroundParticles`] |
//!
//! | To | Use |
//! | --- | --- |
//! | Match your pass's formats, depth direction and samples | [`Target`] |
//! | Split the screen | [`PixelRenderer::prepare_views`], [`GroundRenderer::prepare_views`] |
//! | Draw many terrains, each moved and turned | [`PixelRenderer::sibling`], [`gouge::Camera::for_piece`] |
//! | Let any mesh leave prints | [`Capture`], [`GroundRenderer::capture`], [`GroundRenderer::take_captures`] |
//! | Light the ground, and cast shadows on it | [`Light`], [`GroundView::shadow`], [`GroundRenderer::set_shadow_map`] |
//! | Read the terrain in your own shader | [`PixelRenderer::wgsl`], [`GroundRenderer::wgsl`] |
//! | Bound the GPU's memory | [`PixelOptions::colour_budget`], [`GroundOptions::budget`] |
//! | Recover from [`Error::DeviceLost`] or [`Error::MissedChanges`] | A new renderer and a new [`gouge::Cursor`] |
//!
//! Depend on `gouge` as well, with the features that you need. [`wgpu`] is re-exported. The default
//! feature, `backends`, turns on its Vulkan, Metal and DirectX 12; leave it off to choose your own.

// In a browser, wgpu's objects cannot be sent between threads.
#![cfg_attr(target_family = "wasm", allow(clippy::arc_with_non_send_sync))]

mod binding;
mod device;
mod error;
mod ground;
mod hosted_terrain;
#[cfg(test)]
mod layout_test;
mod particle_options;
mod particles;
mod pixel;
mod shader;
mod staging;
mod target;

pub use error::Error;
pub use ground::{Capture, CaptureWindow, GroundOptions, GroundParticles, GroundRenderer, GroundView, Light};
pub use particle_options::ParticleOptions;
pub use particles::{Burst, KindId, ParticleCounts, ParticleKind, PixelParticles};
pub use pixel::{PixelOptions, PixelRenderer};
pub use target::Target;
pub use wgpu;

/// What Gouge's own crates need of each other. It is outside the compatibility promise, and may
/// change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::ground::{Speck, SpeckKind, hosted, read_specks, resident_bytes};
    pub use crate::hosted_terrain::{HostPass, HostedShaders, HostedTerrain};
    pub use crate::particles::{ReadParticle, read_particles};
    pub use crate::pixel::{LOOKUP_BINDINGS, View as PixelView, lookup_wgsl};
    pub use crate::shader::Shader;

    /// Every shader that the renderers put together from pieces, or compile in a way of their own.
    pub fn shaders() -> impl Iterator<Item = Shader> {
        use crate::{ground, particles, pixel};
        pixel::SHADERS.into_iter().chain(particles::SHADERS).chain(ground::SHADERS)
    }
}
