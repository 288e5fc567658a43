//! Soft ground inside an engine that draws it with its own materials, culling and passes.

mod bindings;
mod layout;
mod mesh;
mod morph;
mod printer;
mod unsampled;
mod vertex;

pub use bindings::{binding_types, is_sampled, wgsl};
use gouge::{Captured, GroundChanges, Point};
pub use layout::{Layout, PatchId, patch_mesh};
pub use mesh::{Errand, PrintMesh, Printers};
use printer::Printer;
use unsampled::Unsampled;

pub use super::bindings::Binding;
use super::bindings::{SURFACE, UNSAMPLED};
use super::checks::usable_foci;
use super::draw::patterns::Patterns;
use super::flurry::GroundParticles;
use super::options::{GroundOptions, GroundView, Light};
use super::state::GroundState;
use crate::device::create;
use crate::{Error, ParticleOptions, Target};

/// What a material reads beside the ground's own state.
enum Extras {
    Sampled(Patterns),
    Unsampled(Unsampled),
}

/// The ground's state for an engine's materials to read. It draws its own captures.
pub struct HostedGround {
    state: GroundState,
    printer: Printer,
    extras: Extras,
}

impl HostedGround {
    /// From the first packet of a new cursor. It shares the pipelines and the textures of a `sibling`.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: GroundOptions,
        changes: GroundChanges,
        sibling: Option<&HostedGround>,
    ) -> Result<HostedGround, Error> {
        crate::ground::limits::require_compute(device)?;
        bindings::check(&device.limits())?;
        let state = GroundState::new(device, queue, options, changes, sibling.map(|sibling| &sibling.state))?;
        let printer = create(device, "the pipeline for captures", || {
            Printer::new(device, sibling.map(|sibling| &sibling.printer))
        })?;
        let mut extras = match sibling.map(|sibling| &sibling.extras) {
            Some(Extras::Sampled(patterns)) => Extras::Sampled(patterns.clone()),
            _ if is_sampled(&device.limits()) => {
                Extras::Sampled(create(device, "the soils' patterns", || Patterns::new(device, queue))?)
            }
            _ => Extras::Unsampled(Unsampled::new(device, queue, &state.level)?),
        };
        if let Extras::Sampled(patterns) = &mut extras {
            patterns.suit(device, queue, &state.level)?;
        }
        Ok(HostedGround { state, printer, extras })
    }

    /// Takes the next packet. One of the whole ground, or with new textures or its first wetness, brings new [`bindings`](Self::bindings).
    pub fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, changes: GroundChanges) -> Result<(), Error> {
        self.state.follow(device, queue, changes)?;
        match &mut self.extras {
            Extras::Sampled(patterns) => drop(patterns.suit(device, queue, &self.state.level)?),
            Extras::Unsampled(unsampled) => unsampled.follow(device, queue, &self.state.level)?,
        }
        Ok(())
    }

    /// Records a frame. If a printer's window is refused, the rest of the frame is still recorded.
    /// `towards_sun` is the unit vector that snow glints by, or zero for no glints, and `sun` is the light that glows through it.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        foci: &[Point],
        printers: &Printers,
        [towards_sun, sun]: [[f32; 3]; 2],
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let printed = self.printer.print(device, encoder, state, printers);
        state.update(device, encoder, usable_foci(foci))?;
        state.light = Light { towards_sun: towards_sun.into(), sun: sun.into(), ..Light::default() };
        state.send_uniforms(device, encoder, None)?;
        // The table changes only by what is uploaded.
        if let Extras::Unsampled(unsampled) = &self.extras
            && state.uploaded > 0
        {
            unsampled.copy_table(encoder);
        }
        printed
    }

    /// Particles over this ground, of the default capacity.
    pub fn particles(&self, device: &wgpu::Device, target: Target) -> Result<GroundParticles, Error> {
        GroundParticles::over(device, target, ParticleOptions::default(), &self.state)
    }

    /// As [`GroundParticles::prepare`], in the light of that view. Nothing falls unless it `falls`.
    pub fn step_particles(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        particles: &mut GroundParticles,
        (view, light, falls): (&GroundView, Light, bool),
        seconds: f32,
    ) -> Result<(), Error> {
        (self.state.light, particles.falls) = (light, falls);
        particles.prepare_over(device, encoder, &self.state, view, seconds)
    }

    /// Whether snow or rain is falling.
    pub fn is_falling(&self) -> bool {
        self.state.stir.is_falling()
    }

    /// Whether nothing has just been pressed that could throw particles.
    pub fn is_still(&self) -> bool {
        self.state.stir.is_still()
    }

    /// As [`GroundRenderer::take_captures`](crate::GroundRenderer::take_captures).
    pub fn take_captures(&mut self) -> Vec<Captured> {
        self.state.take_captures()
    }

    /// As [`GroundRenderer::pending_captures`](crate::GroundRenderer::pending_captures).
    pub fn pending_captures(&self) -> usize {
        self.state.captures.pending()
    }

    /// What [`wgsl`] reads, in order: the ground's own resources, and then the extras.
    pub fn bindings(&self) -> Vec<Binding> {
        let (rows, extras) = match &self.extras {
            Extras::Sampled(Patterns { grain, artwork, sampler, .. }) => (
                SURFACE,
                vec![
                    Binding::Texture(grain.clone()),
                    Binding::Texture(artwork.clone()),
                    Binding::Sampler(sampler.clone()),
                ],
            ),
            Extras::Unsampled(Unsampled { table, maps, .. }) => {
                (UNSAMPLED, vec![Binding::Texture(table.clone()), Binding::Texture(maps.clone())])
            }
        };
        self.state.surface.resources(rows, &self.state.level).into_iter().chain(extras).collect()
    }
}
