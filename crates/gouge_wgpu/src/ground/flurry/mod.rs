//! Particles over soft ground: falling snow and rain, and what is kicked up.

mod passes;
mod pools;
mod probe;
mod roofs;
mod stir;

use bytemuck::{bytes_of, cast_slice};
use glam::{DMat4, DVec3, Mat4};
use gouge::Point;
use gouge::internal::require;
pub(super) use passes::{DRAW, STEP, SharedPipelines};
use passes::{Frame, Kick, MAX_KICKS, Particle, Passes};
use pools::Pool;
pub use probe::{Speck, SpeckKind, read_specks};
pub(super) use stir::Stir;
use stir::Throw;

use super::checks::{check_matrix, check_point};
use super::options::GroundView;
use super::renderer::GroundRenderer;
use super::state::GroundState;
use crate::device::require_same;
use crate::error::check_limit;
use crate::staging::Staging;
use crate::{Error, ParticleOptions, Target, binding};

const DEFAULT_CAPACITY: u32 = 1 << 16;
/// One dispatch holds a little under twice this.
const MAX_CAPACITY: u64 = 1 << 21;
/// Homes lie on a grid of this many metres, so that moving between them is exact.
const HOME_STEP: f64 = 16.0;
/// The longest step, in seconds.
const MAX_STEP: f32 = 0.1;
/// The radius of the disc that a kick's particles start in, in metres.
const KICK_RADIUS: f32 = 0.06;

/// Snow and rain round a camera, and the powder, grains and spray that are kicked up from the ground.
///
/// Snow and rain follow the ground's [`Weather`](gouge::Weather), and land on its prints and its
/// water. A ground that was given a [`Soil`](gouge::Soil) throws some up by itself, wherever it has
/// just been pressed deeper. Particles are only looks: they never change the ground.
///
/// ```no_run
/// # use gouge_wgpu::{GroundParticles, GroundRenderer, GroundView, ParticleOptions, Target, wgpu};
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, target: Target,
/// #     renderer: &GroundRenderer, pass: &mut wgpu::RenderPass, view: GroundView, seconds: f32) -> Result<(), gouge_wgpu::Error> {
/// let mut particles = GroundParticles::new(device, target, ParticleOptions::default(), renderer)?;
///
/// // Each frame, after the renderer's `prepare`:
/// particles.kick([12.0, 0.3, 40.0], [-2.0, 3.0, 0.0], 50)?;
/// particles.prepare(device, queue, encoder, renderer, &view, seconds)?;
/// // After everything opaque:
/// particles.render(pass);
/// # Ok(()) }
/// ```
pub struct GroundParticles {
    /// Whether it has snow and rain. Of several grounds round one camera, only one should.
    pub(super) falls: bool,
    device: wgpu::Device,
    passes: Passes,
    staging: Staging,
    /// Flakes, drops and kicked particles.
    pools: [Pool; 3],
    throws: Vec<Throw>,
    kicks: Vec<Kick>,
    /// The point near the eye that positions are measured from.
    home: DVec3,
    seed: u32,
    /// The last packet whose dents were thrown.
    serial: u64,
}

impl GroundParticles {
    /// Particles for passes like `target`. Three eighths of their capacity is for snow, as much for
    /// rain, and a quarter for kicks. It fails if the device cannot blend into the target.
    pub fn new(
        device: &wgpu::Device,
        target: impl Into<Target>,
        options: ParticleOptions,
        renderer: &GroundRenderer,
    ) -> Result<GroundParticles, Error> {
        GroundParticles::over(device, target.into(), options, &renderer.state)
    }

    pub(super) fn over(
        device: &wgpu::Device,
        target: Target,
        options: ParticleOptions,
        ground: &GroundState,
    ) -> Result<GroundParticles, Error> {
        let capacity = options.capacity.unwrap_or(DEFAULT_CAPACITY);
        require(capacity >= 8, "capacity", capacity, "at least 8")?;
        let most = MAX_CAPACITY.min(binding::storage_limit(device) / size_of::<Particle>() as u64);
        check_limit("ground particles", capacity.into(), most)?;
        require_same(&ground.device, device)?;
        let falling = capacity / 8 * 3;
        Ok(GroundParticles {
            falls: true,
            device: device.clone(),
            passes: Passes::new(device, target, (&ground.surface.layout, &ground.particle_pipelines), capacity)?,
            staging: Staging::default(),
            pools: [falling, falling, capacity - 2 * falling].map(Pool::new),
            throws: Vec::new(),
            kicks: Vec::new(),
            home: DVec3::ZERO,
            seed: 0,
            serial: 0,
        })
    }

    /// Throws `count` particles from a point in the next `prepare`, in a fan round `velocity`, which
    /// is in metres a second. They are powder, grains or spray, by the soil and water there, and start
    /// on the surface if the point is under it. When there is no room, they replace the oldest.
    ///
    /// A frame takes 128 kicks.
    pub fn kick(&mut self, at: impl Into<Point>, velocity: impl Into<[f32; 3]>, count: u32) -> Result<(), Error> {
        let (at, velocity) = (at.into(), velocity.into());
        check_point("at", at)?;
        require(velocity.iter().all(|v| v.abs() <= 1e3), "velocity", velocity, "within 1000 m/s of zero")?;
        check_limit("kicks in a frame", self.throws.len() as u64 + 1, MAX_KICKS as u64)?;
        self.throws.push(Throw { at: at.to_array().into(), velocity, radius: KICK_RADIUS, count });
        Ok(())
    }

    /// Records a step of `seconds`, of which at most 0.1 count, for a camera's view. Call it after the
    /// renderer's `prepare`. With nothing to show, it records nothing.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        _queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        renderer: &GroundRenderer,
        view: &GroundView,
        seconds: f32,
    ) -> Result<(), Error> {
        self.prepare_over(device, encoder, &renderer.state, view, seconds)
    }

    pub(super) fn prepare_over(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        ground: &GroundState,
        view: &GroundView,
        seconds: f32,
    ) -> Result<(), Error> {
        require(seconds >= 0.0 && seconds.is_finite(), "seconds", seconds, "0 or more, and finite")?;
        require(view.eye.is_some(), "view", "a light's", "a camera's")?;
        let (eye, seconds) = (view.eye.unwrap_or_default(), seconds.min(MAX_STEP));
        check_matrix(&view.matrix).and(check_point("eye", eye))?;
        let advanced = self.advance(device, encoder, ground, (view, eye), seconds);
        // Nothing is left to draw.
        advanced.inspect_err(|_| self.pools.iter_mut().for_each(|pool| *pool = Pool::new(pool.slots)))
    }

    fn advance(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        ground: &GroundState,
        (view, eye): (&GroundView, Point),
        seconds: f32,
    ) -> Result<(), Error> {
        require_same(&self.device, device).and(require_same(&ground.device, device))?;
        let (eye, stir) = (DVec3::from(eye.to_array()), &ground.stir);
        // Positions are `f32`s from a home that follows the eye, so they are as precise anywhere in the level.
        let home = (eye / HOME_STEP).round() * HOME_STEP;
        let shift = self.home - home;
        self.home = home;

        // A packet's dents are thrown once, in what room the host's own kicks leave.
        if self.serial != stir.serial {
            self.serial = stir.serial;
            let room = MAX_KICKS - self.throws.len();
            self.throws.extend(stir.throws(&ground.level.land, eye, seconds).take(room));
        }
        let [flakes, drops, kicked] = &mut self.pools;
        let mut end = 0u32;
        self.kicks.clear();
        // Each kick carries the running total, from which a newborn particle finds its own.
        for Throw { at, velocity, radius, count } in self.throws.drain(..) {
            end = end.saturating_add(count).min(kicked.slots);
            self.kicks.push(Kick { position: (at - home).as_vec3().into(), end, velocity, radius });
        }
        flakes.fall(stir.weather.snowfall_rate() * f32::from(self.falls), seconds);
        drops.fall(stir.weather.rain_rate() * f32::from(self.falls), seconds);
        let head = kicked.throw(end, seconds);
        if self.active() == 0 {
            return Ok(());
        }

        self.seed = self.seed.wrapping_add(1);
        let ([flakes, drops, kicked], light) = (&self.pools, &ground.light);
        let from_home = DMat4::from_translation(home - ground.origin);
        let ((roofs, roof_count), (lamps, lamp_count)) =
            (roofs::near(&ground.level.land, eye, home), light.lamps(|at| at - home));
        let frame = Frame {
            to_clip: (Mat4::from_cols_array_2d(&view.matrix).as_dmat4() * from_home).as_mat4().to_cols_array(),
            eye: (eye - home).as_vec3().into(),
            seconds,
            home: (home - ground.origin).as_vec3().into(),
            seed: self.seed,
            shift: shift.as_vec3().into(),
            kick_count: self.kicks.len() as u32,
            // A tumbling speck shows the sun about half of itself.
            light: (light.sky + 0.55 * light.sun).into(),
            head,
            used: [flakes.used, drops.used, kicked.used],
            kick_slots: kicked.slots,
            first: [0, flakes.slots, flakes.slots + drops.slots],
            fog_density: light.fog_density,
            wanted: [flakes.mark, drops.mark],
            wind: stir.weather.wind_velocity(),
            roof_count,
            lamp_count,
            spares: [0; 2],
            roofs,
            lamps,
            kicks: [],
        };
        self.staging.write(device, encoder, &self.passes.frame, &[bytes_of(&frame), cast_slice(&self.kicks)])?;
        self.passes.step(encoder, &ground.surface.group, self.active());
        Ok(())
    }

    /// Draws them over what is already there, testing depth and writing none.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if self.active() > 0 {
            self.passes.draw(pass, self.active());
        }
    }

    /// How many slots the last `prepare` stepped, and `render` draws. It is 0 within 3 seconds of the
    /// last flake, drop or kick.
    pub fn active(&self) -> u32 {
        self.pools.iter().map(|pool| pool.used).sum()
    }
}
