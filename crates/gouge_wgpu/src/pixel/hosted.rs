//! Terrain inside an engine: many terrains that share their shaders, each drawn with its debris
//! into passes of several kinds, and hidden by what the engine has drawn nearer.

use gouge::{Debris, PixelChanges};
use rustc_hash::FxHashMap;
use wgpu::PrimitiveTopology;

use super::{Filter, MAX_VIEWS, PixelOptions, PixelRenderer, Shaders, View};
use crate::{Burst, Error, KindId, ParticleKind, PixelParticles, Target, particles};

/// The most debris that one terrain keeps in flight. It takes 6 MiB.
const MAX_DEBRIS: u32 = 1 << 18;

/// A kind of pass that the host draws terrain in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostPass {
    /// Its attachments. Depth is tested, and not written.
    pub target: Target,
    /// Whether it is given linear light or sRGB values. An engine decides this, whatever the format.
    pub linear: bool,
}

impl HostPass {
    fn pipeline(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        layout: &wgpu::BindGroupLayout,
        topology: PrimitiveTopology,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        let parts = (module, layout, topology);
        self.target.blended(device, "gouge hosted", parts, self.linear, self.target.nearer(), constants)
    }
}

/// The shaders and pipelines of every terrain on one device, each compiled at its first use.
#[derive(Default)]
pub struct HostedShaders {
    land: Option<Shaders>,
    debris: Option<particles::Shaders>,
    land_pipelines: FxHashMap<HostPass, [wgpu::RenderPipeline; 3]>,
    debris_pipelines: FxHashMap<HostPass, wgpu::RenderPipeline>,
}

impl HostedShaders {
    fn compile(&mut self, device: &wgpu::Device, pass: HostPass) {
        if let Some(land) = &self.land {
            let strip = PrimitiveTopology::TriangleStrip;
            let make =
                || Filter::pipelines(|constants| pass.pipeline(device, &land.draw, &land.layout, strip, constants));
            self.land_pipelines.entry(pass).or_insert_with(make);
        }
        if let Some(debris) = &self.debris {
            let make =
                || pass.pipeline(device, &debris.draw, &debris.draw_layout, PrimitiveTopology::TriangleList, &[]);
            self.debris_pipelines.entry(pass).or_insert_with(make);
        }
    }
}

/// The GPU's copy of one terrain, and its debris.
pub struct Hosted {
    renderer: PixelRenderer,
    debris: Option<(PixelParticles, KindId)>,
    /// One for each of the renderer's views.
    passes: Vec<HostPass>,
}

impl Hosted {
    /// A terrain that holds nothing until it is prepared with a whole level.
    pub fn new(device: &wgpu::Device, shaders: &mut HostedShaders) -> Hosted {
        let renderer = PixelRenderer::sharing(device, shaders.land.get_or_insert_with(|| Shaders::new(device)));
        Hosted { renderer, debris: None, passes: Vec::new() }
    }

    /// As [`PixelRenderer::prepare_views`]. Views after the 16th are not drawn.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        shaders: &mut HostedShaders,
        changes: PixelChanges,
        options: PixelOptions,
        views: impl IntoIterator<Item = (View, HostPass)>,
    ) -> Result<(), Error> {
        self.renderer.set_options(options);
        self.renderer.views.clear();
        self.passes.clear();
        for (view, pass) in views.into_iter().take(MAX_VIEWS) {
            self.renderer.views.push(view);
            self.passes.push(pass);
            shaders.compile(device, pass);
        }
        self.renderer.update(device, encoder, changes)
    }

    /// Throws what an edit removed from a point. The first call makes the particles' buffers.
    pub fn throw(
        &mut self,
        device: &wgpu::Device,
        shaders: &mut HostedShaders,
        debris: &Debris,
        from: [f32; 2],
    ) -> Result<(), Error> {
        let (particles, kind) = match &mut self.debris {
            Some(made) => made,
            unmade => {
                let [width, height] = self.renderer.land().ok_or(Error::MissedChanges)?.size;
                let capacity = (width * height).min(MAX_DEBRIS);
                particles::check_capacity(device, capacity)?;
                let shared = shaders.debris.get_or_insert_with(|| particles::Shaders::new(device));
                let mut particles = PixelParticles::sharing(device, shared, capacity);
                let kind = particles.add_kind(ParticleKind::debris())?;
                self.passes.iter().for_each(|&pass| shaders.compile(device, pass));
                unmade.insert((particles, kind))
            }
        };
        particles.debris(debris, &Burst::new(*kind, from))
    }

    /// Moves the debris on, after `prepare` and `throw`. Gravity is in the terrain's pixels.
    pub fn step(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        gravity: [f32; 2],
        seconds: f32,
    ) -> Result<(), Error> {
        let Some((particles, _)) = &mut self.debris else { return Ok(()) };
        let pulled = particles.set_gravity(gravity);
        particles.prepare(device, queue, encoder, &self.renderer, seconds).and(pulled)
    }

    /// Draws the land and then its debris, for the view at this index of the last `prepare`.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, shaders: &HostedShaders, view: usize) {
        let Some(kind) = self.passes.get(view) else { return };
        if let Some(pipelines) = shaders.land_pipelines.get(kind) {
            self.renderer.draw(pass, pipelines, view);
        }
        if let Some(((particles, _), pipeline)) = self.debris.as_ref().zip(shaders.debris_pipelines.get(kind)) {
            particles.draw(pass, pipeline, view);
        }
    }
}
