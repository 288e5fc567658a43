//! All that the GPU holds of one ground, whoever draws it.
//!
//! A frame is `follow`, `update` and `send_uniforms`, with captures drawn at any time before `update`.

use glam::{DVec2, DVec3, IVec2};
use gouge::internal::{GroundParts, ground_parts};
use gouge::{Captured, GroundChanges, Point};

use super::capture::{Capture, CaptureWindow, Captures};
use super::constants::CLEAR_LEVEL;
use super::draw::lod::MIN_RANGE;
use super::flurry::{SharedPipelines, Stir};
use super::foci::Foci;
use super::jobs::WindowJob;
use super::level::Level;
use super::limits;
use super::options::{GroundOptions, Light};
use super::surface::{Surface, SurfaceUniform};
use super::update::Updater;
use crate::Error;
use crate::device::{create, out_of_step, require_same};
use crate::staging::Staging;

/// Water can be seen through for this share of the range of the patches that have a surface for it.
const CLEAR_SHARE: f64 = 0.95;
/// What is farther than this from every focus leaves no wake, in metres.
const WAKE_RANGE: f64 = 20.0;

/// Two buffers of a drawer's own, each with what it should hold in this frame.
pub(super) type DrawerContents<'a> = [(&'a wgpu::Buffer, &'a [u8]); 2];

pub(super) struct GroundState {
    pub device: wgpu::Device,
    pub options: GroundOptions,
    pub level: Level,
    pub surface: Surface,
    pub captures: Captures,
    pub stir: Stir,
    /// Those of particles over it, and over its siblings.
    pub particle_pipelines: SharedPipelines,
    /// Whether its drawer has a pass for the water near a focus.
    pub has_clear_water: bool,
    pub staging: Staging,
    /// The point that matrices and WGSL measure from.
    pub origin: DVec3,
    pub light: Light,
    pub foci: Foci,
    /// The bytes that the last update sent.
    pub uploaded: u64,
    updater: Updater,
    /// The surface's uniform and the drawer's contents, as the GPU has them.
    sent: [Vec<u8>; 3],
    broken: bool,
}

impl GroundState {
    /// From the first packet of a new cursor. It shares the pipelines of a `sibling`.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: GroundOptions,
        changes: GroundChanges,
        sibling: Option<&GroundState>,
    ) -> Result<GroundState, Error> {
        let parts = ground_parts(changes);
        if !parts.layers.prints.span.is_whole() {
            return Err(Error::MissedChanges);
        }
        limits::check(device)?;
        sibling.map_or(Ok(()), |sibling| require_same(&sibling.device, device))?;
        let captures = create(device, "the capture target", || Captures::new(device, &options))?;
        let stir = Stir::new(&parts);
        let level = Level::new(device, queue, parts, &options, captures.reserved)?;
        let (surface, updater) = create(device, "the ground's shaders", || {
            let layout = sibling.map_or_else(|| Surface::layout(device), |sibling| sibling.surface.layout.clone());
            (Surface::new(device, layout, &level), Updater::new(device, sibling.map(|sibling| &sibling.updater)))
        })?;
        Ok(GroundState {
            device: device.clone(),
            options,
            level,
            surface,
            captures,
            stir,
            particle_pipelines: sibling.map(|sibling| sibling.particle_pipelines.clone()).unwrap_or_default(),
            has_clear_water: true,
            staging: Staging::default(),
            origin: DVec3::ZERO,
            light: Light::default(),
            foci: Foci::default(),
            uploaded: 0,
            updater,
            sent: Default::default(),
            broken: false,
        })
    }

    /// Whether a step failed part way, so that nothing may be drawn, and only a whole level can follow.
    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// Within how many texels of a focus the mesh is at its finest.
    pub fn mesh_range(&self) -> f64 {
        MIN_RANGE * f64::from(self.options.detail)
    }

    pub fn capture(&mut self, capture: &Capture) -> Result<CaptureWindow, Error> {
        self.captures.open(&self.level.land, self.origin, capture)
    }

    pub fn take_captures(&mut self) -> Vec<Captured> {
        self.captures.receive(&self.device, &self.level)
    }

    /// Runs a step of the frame. A packet out of order is ignored, but any other failure can leave the
    /// GPU's copy half written, and so breaks the state.
    pub fn attempt<T>(
        &mut self,
        device: &wgpu::Device,
        step: impl FnOnce(&mut GroundState) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let result = require_same(&self.device, device).map_err(Error::from).and_then(|()| step(self));
        if result.as_ref().is_err_and(|error| !matches!(error, Error::MissedChanges)) {
            self.broken = true;
            self.uploaded = 0;
            self.updater.jobs = Default::default();
            self.sent = Default::default();
            self.captures.forget();
        }
        result
    }

    /// Takes the next packet, and says whether it was a whole level.
    pub fn follow(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        changes: GroundChanges,
    ) -> Result<bool, Error> {
        self.attempt(device, |state| state.take(device, queue, ground_parts(changes)))
    }

    fn take(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, mut parts: GroundParts) -> Result<bool, Error> {
        let is_whole = parts.layers.prints.span.is_whole();
        if !is_whole && (self.broken || !parts.layers.prints.span.follows(Some(self.level.span))) {
            return Err(out_of_step(device));
        }
        // It compares the packet with the tiles that the level is about to let go of.
        self.stir.follow(&parts, &self.level.layers.prints);
        let old_words = self.level.layers.words.buffer.clone();
        if is_whole {
            // This frame's windows were laid out on the old level's texels.
            if !parts.land.is_copy_of(&self.level.land) {
                self.captures.forget();
            }
            self.level = Level::new(device, queue, parts, &self.options, self.captures.reserved)?;
            self.broken = false;
        } else {
            self.level.follow(device, queue, &mut parts)?;
        }
        // Whenever anything that shaders read is replaced, so are the words.
        if self.level.layers.words.buffer != old_words {
            let surface = || Surface::new(device, self.surface.layout.clone(), &self.level);
            self.surface = create(device, "the ground's bindings", surface)?;
            self.sent[0].clear();
        }
        Ok(is_whole)
    }

    /// Records the paging in of what these foci need, and the merging of this frame's captures.
    pub fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        foci: impl Iterator<Item = Point>,
    ) -> Result<(), Error> {
        self.foci.set(&self.level.land, foci);
        self.attempt(device, |state| {
            let GroundState { level, captures, updater, staging, foci, stir, .. } = state;
            if state.broken {
                captures.forget();
                return Err(out_of_step(device));
            }
            captures.drop_undrawn();
            captures.make_room(device)?;
            if level.is_wet() {
                let middle = |job: &WindowJob| {
                    (IVec2::from(job.anchor.texel) + IVec2::from(job.offset) + IVec2::from(job.size) / 2).as_dvec2()
                };
                let is_near = |at: &DVec2| foci.distance(*at, 0.0) * level.land.texel < WAKE_RANGE;
                for at in captures.windows.iter().map(middle).chain(stir.dents()).filter(is_near) {
                    level.wakes.disturb(at, level.land.texel);
                }
            }
            let fallen = level.stamp.fallen;
            level.layers.plan(foci, &mut captures.windows, fallen, &mut updater.jobs);
            let copied = level.layers.send(device, encoder, staging, fallen)?;
            state.uploaded = copied + updater.run(device, encoder, staging, level, captures)?;
            Ok(captures.send(device, encoder, level.stamp)?)
        })
    }

    /// Records the upload of the surface's uniform, and of a drawer's buffers with it, so that all are
    /// staged together. What the GPU has already is left out.
    pub fn send_uniforms(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        drawer: Option<DrawerContents>,
    ) -> Result<(), Error> {
        self.attempt(device, |state| {
            let clear_range =
                f64::from(u32::from(state.has_clear_water) << CLEAR_LEVEL) * CLEAR_SHARE * state.mesh_range();
            let uniform = SurfaceUniform::new(
                &state.level,
                &state.foci,
                state.origin,
                [state.mesh_range(), clear_range],
                &state.light,
            );
            let [views, patches] = drawer.unwrap_or([(&state.surface.uniform, &[]); 2]);
            let uploads = [(&state.surface.uniform, bytemuck::bytes_of(&uniform)), views, patches];
            let contents = uploads.map(|(_, content)| content);
            if contents == state.sent {
                return Ok(());
            }
            let staged = state.staging.stage(device, encoder, &contents)?;
            let mut offset = 0;
            for ((target, content), sent) in uploads.into_iter().zip(&mut state.sent) {
                if content != sent {
                    encoder.copy_buffer_to_buffer(&staged, offset, target, 0, content.len() as u64);
                    content.clone_into(sent);
                }
                offset += content.len() as u64;
            }
            Ok(())
        })
    }
}
