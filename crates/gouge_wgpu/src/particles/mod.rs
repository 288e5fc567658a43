//! Particles that live on the GPU and collide with pixel terrain.
//!
//! The CPU never sees a particle. It describes a frame's `births` in runs and keeps the `ring` of places.
//! One dispatch then gives birth and moves them all, and `tally` reads back how many have gone.

mod births;
mod burst;
mod frame;
mod kind;
mod limits;
mod passes;
mod ring;
mod tally;

use births::{Births, Run};
pub use burst::Burst;
use bytemuck::Zeroable;
use frame::Frame;
use glam::{DVec2, IVec2, Vec2};
use gouge::internal::{SIDE, debris_tiles, require};
use gouge::{Colour, Debris};
pub use kind::{KindId, ParticleKind};
use limits::{CLOCK_RATE, MAX_KINDS, MAX_PUSHES, MAX_REACH, MAX_SPEED, ONE, check_within};
use passes::Passes;
pub(crate) use passes::{SHADERS, Shaders};
use ring::Ring;
pub use tally::ParticleCounts;
use tally::{Tally, Totals};

use crate::device::{create, require_same};
use crate::error::check_limit;
use crate::{Error, ParticleOptions, PixelRenderer, Target, binding};

const DEFAULT_CAPACITY: u32 = 1 << 20;
/// A frame is cut into steps no longer than this, and time past that many of them is dropped.
const LONGEST_STEP: f32 = 1.0 / 48.0;
const MAX_STEPS: f32 = 8.0;

fn check_capacity(device: &wgpu::Device, capacity: u32) -> Result<(), Error> {
    let groups = u64::from(device.limits().max_compute_workgroups_per_dimension.min(65535));
    require(capacity > 0, "capacity", capacity, "above 0")?;
    let most = (binding::storage_limit(device) / passes::MOTION_BYTES).min(u64::from(passes::GROUP) * groups);
    check_limit("particles", capacity.into(), most)
}

/// Debris, sparks, smoke and blood, born, moved and drawn on the GPU. They collide with the terrain
/// of a [`PixelRenderer`], and never change it. Lengths are terrain pixels, and times seconds.
///
/// Places are handed out in a ring. When it comes round, a new particle replaces the one born
/// `capacity` births before it, and [`counts`](Self::counts) says how many were still alive.
///
/// ```no_run
/// # use gouge::{Brush, Edit};
/// # use gouge_wgpu::{Burst, ParticleKind, ParticleOptions, PixelParticles, PixelRenderer, Target, wgpu};
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, target: Target,
/// #     pass: &mut wgpu::RenderPass, terrain: &mut gouge::PixelTerrain, renderer: &PixelRenderer) -> Result<(), gouge_wgpu::Error> {
/// let mut particles = PixelParticles::new(device, target, ParticleOptions::default())?;
/// let dirt = particles.add_kind(ParticleKind::debris())?;
///
/// let blast = terrain.apply(&Edit::carve(Brush::explosion(64), [300, 200]).debris());
/// particles.debris(blast.debris(), &Burst::new(dirt, [300.0, 200.0]))?;
///
/// // Each frame, after the renderer's own `prepare` and `render`:
/// particles.prepare(device, queue, encoder, renderer, 1.0 / 60.0)?;
/// particles.render(pass);
/// # Ok(()) }
/// ```
pub struct PixelParticles {
    device: wgpu::Device,
    passes: Passes,
    /// `None` where the host has one for each kind of pass.
    pipeline: Option<wgpu::RenderPipeline>,
    tally: Tally,
    totals: Totals,
    kinds: Vec<ParticleKind>,
    births: Births,
    upload_limit: u64,
    frame: Box<Frame>,
    views: usize,
    gravity: Vec2,
    wind: Vec2,
    ring: Ring,
}

impl PixelParticles {
    /// An empty system that draws into passes like `target`. It needs compute shaders, and fails if
    /// the device lacks a limit or cannot blend into the target.
    pub fn new(
        device: &wgpu::Device,
        target: impl Into<Target>,
        options: ParticleOptions,
    ) -> Result<PixelParticles, Error> {
        let capacity = options.capacity.unwrap_or(DEFAULT_CAPACITY);
        let (shaders, target, list) = (Shaders::new(device)?, target.into(), wgpu::PrimitiveTopology::TriangleList);
        let particles = PixelParticles::sharing(device, &shaders, capacity)?;
        let pipeline = || target.overlay(device, "gouge particles", &shaders.draw, &shaders.draw_layout, list, &[]);
        Ok(PixelParticles { pipeline: Some(target.create(device, pipeline)?), ..particles })
    }

    pub(crate) fn sharing(device: &wgpu::Device, shaders: &Shaders, capacity: u32) -> Result<PixelParticles, Error> {
        check_capacity(device, capacity)?;
        // Births go up in one buffer with the frame.
        let upload_limit =
            binding::storage_limit(device).min(device.limits().max_buffer_size - size_of::<Frame>() as u64);
        let (passes, tally) =
            create(device, "the particles' buffers", || (Passes::new(device, shaders, capacity), Tally::new(device)))?;
        Ok(PixelParticles {
            device: device.clone(),
            passes,
            pipeline: None,
            tally,
            totals: Totals::default(),
            kinds: Vec::new(),
            births: Births::default(),
            upload_limit,
            frame: Box::new(Frame { capacity, ..Frame::zeroed() }),
            views: 0,
            gravity: Vec2::new(0.0, 500.0),
            wind: Vec2::ZERO,
            ring: Ring::default(),
        })
    }

    /// Adds a kind of particle, up to 63 of them. It fails if a setting is out of range.
    pub fn add_kind(&mut self, kind: ParticleKind) -> Result<KindId, Error> {
        kind.check()?;
        check_limit("kinds of particle", self.kinds.len() as u64 + 1, MAX_KINDS as u64)?;
        self.kinds.push(kind);
        Ok(KindId(self.kinds.len() as u8))
    }

    /// Sets gravity, which starts at 500 pixels a second squared, downwards.
    pub fn set_gravity(&mut self, gravity: impl Into<[f32; 2]>) -> Result<(), Error> {
        let gravity = gravity.into();
        check_within("gravity", gravity, 1e6)?;
        self.gravity = gravity.into();
        Ok(())
    }

    /// Sets the air's velocity, which particles take on through their drag.
    pub fn set_wind(&mut self, wind: impl Into<[f32; 2]>) -> Result<(), Error> {
        let wind = wind.into();
        check_within("wind", wind, MAX_SPEED)?;
        self.wind = wind.into();
        Ok(())
    }

    /// Checks that a burst of this many particles and bytes can join this frame's births.
    fn admit(&mut self, burst: &Burst, count: u64, bytes: u64) -> Result<(), Error> {
        burst.check()?;
        let kind = self.kinds.get(usize::from(burst.kind.0) - 1);
        require(kind.is_some(), "kind", burst.kind, "one that was added to these particles")?;
        check_limit("particles born in one frame", u64::from(self.births.count) + count, u32::MAX.into())?;
        check_limit("bytes of debris in one frame", self.births.bytes() + bytes, self.upload_limit)?;
        self.births.longest = kind.map_or(0.0, |kind| kind.lifetime[1]).max(self.births.longest);
        Ok(())
    }

    /// Turns a blast into particles: one at each pixel that it removed, in that pixel's colour. The
    /// blast also [`push`](Self::push)es those already about, out to twice its own reach.
    pub fn debris(&mut self, debris: &Debris, burst: &Burst) -> Result<(), Error> {
        let rows = debris_tiles(debris)
            .map(|(_, removed, _)| removed.iter().filter(|&&row| row != 0).count() as u64)
            .sum::<u64>();
        // As if every row were full, so that nothing can fail half way.
        self.admit(burst, rows * SIDE as u64, rows * (size_of::<Run>() + 4 * SIDE) as u64)?;
        let (before, mut spare) = (self.births.count, [[0; 4]; SIDE * SIDE]);
        for ([left, top], removed, tile) in debris_tiles(debris) {
            let colours = tile.stored_colours(&mut spare).chunks(SIDE);
            for ((y, &mask), colours) in (top..).zip(removed).zip(colours) {
                if mask != 0 {
                    self.births.row(burst, [left, y], mask, colours);
                }
            }
        }
        // The radius of a disc of as many pixels.
        let reach = ((self.births.count - before) as f32 / std::f32::consts::PI).sqrt();
        if reach > 0.0 && (self.frame.pushes as usize) < MAX_PUSHES {
            self.push(burst.centre, 2.0 * reach, burst.speed[1])?;
        }
        Ok(())
    }

    /// Emits particles of one colour. Call it in each frame for a trail or a fountain.
    pub fn emit(&mut self, count: u32, colour: impl Into<Colour>, burst: &Burst) -> Result<(), Error> {
        self.admit(burst, count.into(), size_of::<Run>() as u64)?;
        if count > 0 {
            self.births.emit(burst, count, colour.into().into());
        }
        Ok(())
    }

    /// Throws the particles within `radius` outwards, resting ones too, at up to `speed` in the
    /// middle. Those born in this frame are not pushed. A frame takes up to 256 pushes.
    pub fn push(&mut self, centre: impl Into<[f32; 2]>, radius: f32, speed: f32) -> Result<(), Error> {
        let [x, y] = centre.into();
        check_within("centre", [x, y], MAX_REACH)?;
        check_within("radius", [radius], MAX_REACH)?;
        check_within("speed", [speed], MAX_SPEED)?;
        check_limit("pushes in one frame", u64::from(self.frame.pushes) + 1, MAX_PUSHES as u64)?;
        self.frame.blasts[self.frame.pushes as usize] = [x, y, radius, speed];
        self.frame.pushes += 1;
        Ok(())
    }

    /// Records this frame's births, and moves the particles on by `seconds`, of which a sixth of a
    /// second counts at most. Call it after the renderer's `prepare`: it uses that terrain and those
    /// cameras. With no particles it records nothing. If it fails, the births keep waiting,
    /// unless the device refused them.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        _queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        renderer: &PixelRenderer,
        seconds: f32,
    ) -> Result<(), Error> {
        require(seconds >= 0.0, "seconds", seconds, "0 or more")?;
        self.advance(device, encoder, renderer, seconds).inspect_err(|_| self.views = 0)
    }

    fn advance(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        renderer: &PixelRenderer,
        seconds: f32,
    ) -> Result<(), Error> {
        require_same(&self.device, device)?;
        let land = renderer.prepared(device)?;
        let seconds = seconds.min(LONGEST_STEP * MAX_STEPS);
        // The counters are copied beside this frame's upload. A copy after the pass would make the GPU wait again.
        self.tally.update(device, encoder, self.totals)?;
        self.place_births(seconds);
        let frame = &mut *self.frame;
        if frame.count > 0 {
            frame.steps = (seconds / LONGEST_STEP).ceil().min(MAX_STEPS) as u32;
            frame.step = seconds / frame.steps.max(1) as f32;
            for (uniform, kind) in frame.kinds[1..].iter_mut().zip(&self.kinds) {
                *uniform = kind.uniform(self.gravity.into(), self.wind.into(), frame.step.into());
            }
            for (uniform, view) in frame.views.iter_mut().zip(land.views) {
                *uniform = view.into();
            }
            self.views = land.views.len();
            frame.level = land.size;
            frame.edges = land.edges;
            // A particle rests on the neighbouring pixel that gravity most nearly points to.
            let pull = self.gravity.abs();
            frame.down = (self.gravity.signum().as_ivec2() * if pull.x > pull.y { IVec2::X } else { IVec2::Y }).into();
            self.totals.steps += 1;
            frame.seed = (self.totals.steps as u32).wrapping_mul(0x85eb_ca77);
            self.passes.step(device, encoder, frame, &self.births, [land.planes, &self.tally.counters])?;
        }
        frame.pushes = 0;
        self.births.clear();
        Ok(())
    }

    /// Moves the clock on, and works out which part of the ring is in use.
    fn place_births(&mut self, seconds: f32) {
        let frame = &mut *self.frame;
        // If one frame asks for more than there is room for, its first births are skipped.
        frame.newborn = self.births.count.min(frame.capacity);
        frame.skipped = self.births.count - frame.newborn;
        frame.runs = self.births.runs.len() as u32;
        self.totals.spawned += u64::from(self.births.count);
        self.totals.skipped += u64::from(frame.skipped);

        self.ring.advance(seconds, frame.newborn, self.births.longest);
        (frame.first, frame.count) = self.ring.trim(frame.capacity);
        frame.clock = (self.ring.seconds * CLOCK_RATE) as u64 as u32;
    }

    /// Draws the particles, oldest first, as the renderer's first camera sees them.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_view(pass, 0);
    }

    /// Draws them as the renderer's camera at this index sees them.
    pub fn render_view(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        if let Some(pipeline) = &self.pipeline {
            self.draw(pass, pipeline, view);
        }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline, view: usize) {
        if self.frame.count > 0 && view < self.views {
            self.passes.draw(pass, pipeline, self.frame.count, view as u32);
        }
    }

    /// The counts as of a few frames ago. They come back from the GPU through `prepare`.
    pub fn counts(&self) -> ParticleCounts {
        self.tally.counts()
    }
}

/// One living particle, read back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadParticle {
    /// Exact, in terrain pixels.
    pub position: [f64; 2],
    /// In pixels a second.
    pub velocity: [f32; 2],
    /// As it was born.
    pub colour: [u8; 4],
}

/// Reads the living particles back, in the order of their places. `read` copies a buffer from the GPU.
pub fn read_particles(particles: &PixelParticles, read: impl Fn(&wgpu::Buffer) -> Vec<u32>) -> Vec<ReadParticle> {
    let motions: Vec<[[i32; 2]; 2]> = bytemuck::cast_slice(&read(&particles.passes.motions)).to_vec();
    let looks: Vec<[u32; 2]> = bytemuck::cast_slice(&read(&particles.passes.looks)).to_vec();
    let read = |([position, velocity], [colour, _]): ([[i32; 2]; 2], [u32; 2])| ReadParticle {
        position: (DVec2::from(IVec2::from(position)) / ONE).into(),
        velocity: bytemuck::cast(velocity),
        colour: colour.to_le_bytes(),
    };
    motions.into_iter().zip(looks).filter(|(_, [_, tag])| tag & MAX_KINDS as u32 != 0).map(read).collect()
}
