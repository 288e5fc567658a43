//! A frame of soft ground with figures on it: captures, shadows and the picture.

mod decks;
mod figure;
pub mod relief;
mod shot;
pub mod timings;

use anyhow::Result;
use decks::Follower;
pub use figure::{Figure, Kick, Prints};
use glam::{DVec3, Mat4, Vec3, Vec3Swizzles};
use gouge::{Cursor, Place, Point, SoftGround, Weather};
use gouge_harness::{Canvas, Gpu, depth_pass, texture};
use gouge_wgpu::wgpu::{self, TextureFormat};
use gouge_wgpu::{
    Capture, CaptureWindow, GroundOptions, GroundParticles, GroundRenderer, GroundView, ParticleOptions, Target,
};
pub use shot::Shot;
use timings::Timings;

use crate::model::mesh::{Bounds, Mesh};
use crate::model::renderer::{Instance, MAX_WINDOWS, MeshId, MeshRenderer, View};
use crate::sky::{SUN, Sky};

/// The most that the particles take in a frame.
const MAX_KICKS: usize = 128;
/// What white gives back a metre from a lantern.
const LANTERN: Vec3 = Vec3::new(9.0, 4.6, 1.4);

#[derive(Clone, Copy)]
pub struct Quality {
    pub samples: u32,
    /// As [`GroundOptions::detail`] takes it.
    pub detail: f32,
    pub shadow_side: u32,
}

impl Quality {
    pub const COARSEST: Quality = Quality { samples: 1, detail: 1.0, shadow_side: 2048 };
    pub const FINEST: Quality = Quality { samples: 4, detail: 2.5, shadow_side: 4096 };

    /// The finest on a real GPU, and the coarsest on a software driver.
    pub fn suiting(gpu: &Gpu) -> Quality {
        if gpu.is_software() { Quality::COARSEST } else { Quality::FINEST }
    }
}

pub struct Stage {
    gpu: Gpu,
    target: Target,
    options: GroundOptions,
    /// The main ground's, and then each deck's.
    grounds: Vec<Follower>,
    /// Where a lantern hangs, if it is dusk.
    pub lantern: Option<DVec3>,
    /// Made when there first are any.
    particles: Option<GroundParticles>,
    /// The seconds that the particles have yet to fly.
    flight: f32,
    meshes: MeshRenderer,
    bounds: Vec<(MeshId, Bounds)>,
    shadow_map: wgpu::TextureView,
    pub timings: Timings,
}

impl Stage {
    pub fn new(gpu: &Gpu, ground: &SoftGround, Quality { samples, detail, shadow_side }: Quality) -> Result<Stage> {
        let (device, queue, mut cursor) = (&gpu.device, &gpu.queue, Cursor::new());
        let target = Target::new(TextureFormat::Rgba8UnormSrgb)
            .depth(TextureFormat::Depth32Float)
            .reversed_depth()
            .samples(samples);
        let options = GroundOptions::default().detail(detail);
        let renderer = GroundRenderer::new(device, queue, target, options, ground.changes(&mut cursor))?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        Ok(Stage {
            gpu: gpu.clone(),
            target,
            options,
            grounds: vec![Follower { renderer, cursor }],
            lantern: None,
            particles: None,
            flight: 0.0,
            meshes: MeshRenderer::new(device, queue, samples),
            bounds: Vec::new(),
            shadow_map: texture(device, "shadows", [shadow_side; 2], TextureFormat::Depth32Float, usage),
            timings: Timings::new(gpu),
        })
    }

    pub fn target(&self) -> Target {
        self.target
    }

    pub fn renderer(&self) -> &GroundRenderer {
        &self.grounds[0].renderer
    }

    pub fn set_wireframe(&mut self, wireframe: bool) {
        self.grounds.iter_mut().for_each(|ground| ground.renderer.set_wireframe(wireframe));
    }

    pub fn add(&mut self, mesh: &Mesh) -> MeshId {
        let id = self.meshes.add(mesh);
        self.bounds.push((id, mesh.bounds.clone()));
        id
    }

    /// Removes every particle.
    pub fn clear_air(&mut self) {
        (self.particles, self.flight) = (None, 0.0);
    }

    /// Has the next step throw up `kicks`, and move all that is in the air on by `seconds`.
    pub fn stir(&mut self, ground: &SoftGround, kicks: impl IntoIterator<Item = Kick>, seconds: f32) -> Result<()> {
        let mut kicks = kicks.into_iter().filter(|kick| kick.count > 0).take(MAX_KICKS).peekable();
        if self.particles.is_none() && (kicks.peek().is_some() || ground.weather() != Weather::CLEAR) {
            let options = ParticleOptions::default();
            self.particles = Some(GroundParticles::new(&self.gpu.device, self.target, options, self.renderer())?);
        }
        let Some(particles) = &mut self.particles else { return Ok(()) };
        self.flight += seconds;
        Ok(kicks.try_for_each(|kick| particles.kick(Point::precise(kick.at), kick.velocity, kick.count))?)
    }

    /// Captures the figures' prints, merges those that have come back, and draws if given a canvas.
    pub fn step(
        &mut self,
        ground: &mut SoftGround,
        figures: &[Figure],
        shot: &Shot,
        canvas: Option<&Canvas>,
    ) -> Result<()> {
        self.step_among(ground, &mut [], figures, shot, canvas)
    }

    /// The same, with other grounds that lie over that one.
    pub fn step_among(
        &mut self,
        ground: &mut SoftGround,
        decks: &mut [SoftGround],
        figures: &[Figure],
        shot: &Shot,
        canvas: Option<&Canvas>,
    ) -> Result<()> {
        // With no display to pace it, a run would outstrip the GPU and fill the read-back ring.
        if canvas.is_none() {
            self.gpu.wait();
        }
        decks::follow(&mut self.grounds, &self.gpu, self.options, decks)?;
        let (origin, sky) = (shot.origin(), if self.lantern.is_some() { Sky::DUSK } else { Sky::over(ground) });
        let mut grounds = Vec::from_iter([ground].into_iter().chain(decks));
        for (ground, Follower { renderer, .. }) in grounds.iter_mut().zip(&mut self.grounds) {
            ground.merge(renderer.take_captures());
            renderer.set_origin(Point::precise(origin))?;
            renderer.set_foci([Point::precise(shot.target)])?;
        }
        let instances = figures.iter().map(|f| Instance {
            mesh: f.mesh,
            posture: &f.posture,
            tint: f.tint,
            transform: f.transform(origin),
        });
        self.meshes.set_instances(&instances.collect::<Vec<_>>());

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.timings.mark(&mut encoder);
        self.capture(&mut encoder, &grounds, figures)?;
        self.timings.mark(&mut encoder);
        let views = canvas.map(|canvas| self.look(shot, canvas.size(), sky)).transpose()?;
        let views = views.as_slice().as_flattened();
        for (ground, Follower { renderer, cursor }) in grounds.iter().zip(&mut self.grounds) {
            renderer.prepare_views(&self.gpu.device, &self.gpu.queue, &mut encoder, ground.changes(cursor), views)?;
        }
        if let Some(particles) = self.particles.as_mut().filter(|_| canvas.is_some() || self.flight > 0.0) {
            let view = views.first().copied().unwrap_or_else(|| shot.view([16, 9]));
            particles.prepare(
                &self.gpu.device,
                &self.gpu.queue,
                &mut encoder,
                &self.grounds[0].renderer,
                &view,
                std::mem::take(&mut self.flight),
            )?;
        }
        self.timings.mark(&mut encoder);
        if let Some(canvas) = canvas {
            self.draw(&mut encoder, canvas);
        }
        self.timings.finish(&mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Waits until every capture is in the CPU copy, and all that the shot needs is paged in.
    pub fn settle(&mut self, ground: &mut SoftGround, decks: &mut [SoftGround], shot: &Shot) -> Result<()> {
        loop {
            self.step_among(ground, decks, &[], shot, None)?;
            if self
                .grounds
                .iter()
                .all(|Follower { renderer, .. }| renderer.pending_captures() == 0 && renderer.is_settled())
            {
                return Ok(());
            }
        }
    }

    /// The window under a figure, if it leaves prints.
    fn window_of(&self, figure: &Figure) -> Option<Capture> {
        let (_, bounds) =
            self.bounds.iter().find(|(id, _)| *id == figure.mesh && !matches!(figure.prints, Prints::None))?;
        // The bounds of this pose, not of the rest pose: a foot can reach far outside those.
        let [low, high] = figure.posture.extent(bounds, figure.transform(figure.position));
        let feet = low.midpoint(high).with_y(low.y).as_dvec3();
        let mut capture = Capture::new(Point::precise(figure.position + feet), (high - low).xz() + 0.01);
        if let Prints::SweptFrom(last) = figure.prints {
            capture = capture.swept_from(Point::precise(last + feet));
        }
        capture = figure.maker.into_iter().fold(figure.load.into_iter().fold(capture, Capture::load), Capture::by);
        Some(capture.planes(0.05, high.y - low.y + 0.05))
    }

    fn capture(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        grounds: &[&mut SoftGround],
        figures: &[Figure],
    ) -> Result<()> {
        // Each window's ground and figure. A deck gets only those who are over or under it.
        let mut windows: Vec<(usize, usize, CaptureWindow)> = Vec::new();
        for (which, ground) in grounds.iter().enumerate() {
            for (index, figure) in figures.iter().enumerate() {
                let is_near = which == 0 || ground.bare_height(Place::precise(figure.position.xz())).is_some();
                if let Some(capture) = self.window_of(figure).filter(|_| is_near) {
                    match self.grounds[which].renderer.capture(&capture) {
                        // A browser cannot wait for its GPU, so after a slow frame some steps leave no prints.
                        Err(gouge_wgpu::Error::CapturesPending) if cfg!(target_family = "wasm") => {}
                        window => windows.push((which, index, window?)),
                    }
                }
            }
        }
        anyhow::ensure!(windows.len() <= MAX_WINDOWS, "at most {MAX_WINDOWS} figures can leave prints by capture");
        self.meshes.set_windows(&Vec::from_iter(
            windows.iter().map(|(.., window)| Mat4::from_cols_array_2d(&window.matrix())),
        ));
        let mut slots = 0..;
        for windows in windows.chunk_by(|one, next| one.0 == next.0) {
            let mut pass = self.grounds[windows[0].0].renderer.begin_captures(encoder);
            for ((_, figure, window), slot) in windows.iter().zip(&mut slots) {
                window.aim(&mut pass);
                self.meshes.draw_capture(&mut pass, *figure, slot);
            }
        }
        Ok(())
    }

    /// Tells every renderer of the camera and the sun, and returns the views of those two.
    fn look(&mut self, shot: &Shot, size: [u32; 2], sky: Sky) -> Result<[GroundView; 2]> {
        let (camera, sun) = (shot.camera(size), shot.sun(self.shadow_map.texture().width()));
        let light = self.lantern.map_or(sky.light(), |at| sky.light().lamp(Point::precise(at), LANTERN));
        for Follower { renderer, .. } in &mut self.grounds {
            renderer.set_light(light);
            renderer.set_shadow_map(&self.shadow_map, sun.to_cols_array_2d())?;
        }
        self.meshes.set_view(&View {
            world_to_clip: camera,
            eye: (shot.eye - shot.origin()).as_vec3(),
            sun: SUN.normalize(),
            sky,
            lamp: self.lantern.map(|at| [(at - shot.origin()).as_vec3(), LANTERN]),
            shadow: Some((&self.shadow_map, sun)),
        });
        Ok([shot.view(size), GroundView::shadow(sun.to_cols_array_2d())])
    }

    fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, canvas: &Canvas) {
        let mut pass = depth_pass(encoder, &self.shadow_map, 0.0, None);
        self.grounds.iter().for_each(|ground| ground.renderer.render_depth(&mut pass, 1));
        self.meshes.draw_shadow(&mut pass);
        drop(pass);
        self.timings.mark(encoder);

        let mut pass = canvas.pass(encoder, wgpu::Color::BLACK);
        self.meshes.draw(&mut pass);
        self.grounds.iter().rev().for_each(|ground| ground.renderer.render(&mut pass));
        self.meshes.draw_sky(&mut pass);
        self.particles.iter().for_each(|particles| particles.render(&mut pass));
        drop(pass);
        self.timings.mark(encoder);
    }
}
