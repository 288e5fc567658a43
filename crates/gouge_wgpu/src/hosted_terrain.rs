//! Terrain inside an engine: many terrains that share their shaders, each drawn with its debris
//! into passes of several kinds, and hidden by what the engine has drawn nearer.

use gouge::{Debris, PixelChanges};
use rustc_hash::FxHashMap;
use wgpu::PrimitiveTopology;

use crate::error::Refusal;
use crate::pixel::{Filter, MAX_VIEWS, Shaders, View};
use crate::{Burst, Error, KindId, ParticleKind, PixelOptions, PixelParticles, PixelRenderer, Target, particles};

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
    land: Option<Result<Shaders, Refusal>>,
    debris: Option<Result<particles::Shaders, Refusal>>,
    land_pipelines: FxHashMap<HostPass, Result<[wgpu::RenderPipeline; 3], Refusal>>,
    debris_pipelines: FxHashMap<HostPass, Result<wgpu::RenderPipeline, Refusal>>,
}

impl HostedShaders {
    fn compile(&mut self, device: &wgpu::Device, pass: HostPass) -> Result<(), Refusal> {
        if let Some(Ok(land)) = &self.land {
            let strip = PrimitiveTopology::TriangleStrip;
            let make =
                || Filter::pipelines(|constants| pass.pipeline(device, &land.draw, &land.layout, strip, constants));
            let made = self.land_pipelines.entry(pass).or_insert_with(|| pass.target.create(device, make));
            made.as_ref().map_err(Refusal::clone)?;
        }
        if let Some(Ok(debris)) = &self.debris {
            let make =
                || pass.pipeline(device, &debris.draw, &debris.draw_layout, PrimitiveTopology::TriangleList, &[]);
            let made = self.debris_pipelines.entry(pass).or_insert_with(|| pass.target.create(device, make));
            made.as_ref().map_err(Refusal::clone)?;
        }
        Ok(())
    }
}

/// The GPU's copy of one terrain, and its debris.
pub struct HostedTerrain {
    renderer: PixelRenderer,
    debris: Option<(PixelParticles, KindId)>,
    views: Vec<(View, HostPass)>,
}

impl HostedTerrain {
    /// A terrain that holds nothing until it is prepared with a whole level.
    pub fn new(device: &wgpu::Device, shaders: &mut HostedShaders) -> HostedTerrain {
        let land = shaders.land.get_or_insert_with(|| Shaders::new(device)).as_ref().map_err(Refusal::clone);
        let renderer = PixelRenderer::sharing(device, land);
        HostedTerrain { renderer, debris: None, views: Vec::new() }
    }

    /// As [`PixelRenderer::prepare_views`]. Views after the 16th are not drawn, nor are those whose pass is refused.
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
        self.views.clear();
        self.views.extend(views.into_iter().take(MAX_VIEWS));
        // One pass that is refused must not keep the others from being compiled, or the land from being updated.
        let mut compiled = Ok(());
        for &(_, pass) in &self.views {
            compiled = compiled.and(shaders.compile(device, pass));
        }
        self.renderer.update(device, encoder, changes, self.views.iter().map(|&(view, _)| view))?;
        Ok(compiled?)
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
                let [width, height] = self.renderer.prepared(device)?.size;
                let capacity = (width * height).min(MAX_DEBRIS);
                let shared = shaders.debris.get_or_insert_with(|| particles::Shaders::new(device));
                let mut particles =
                    PixelParticles::sharing(device, shared.as_ref().map_err(Refusal::clone)?, capacity)?;
                let kind = particles.add_kind(ParticleKind::debris())?;
                self.views.iter().try_for_each(|&(_, pass)| shaders.compile(device, pass))?;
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

    /// What a material binds to read the land, one for each of `LOOKUP_BINDINGS`. Ask after each `prepare`.
    pub fn lookup_buffers(&self) -> Result<&[wgpu::Buffer; 3], Error> {
        self.renderer.lookup_buffers()
    }

    /// Draws the land and then its debris, for the view at this index of the last `prepare`.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, shaders: &HostedShaders, view: usize) {
        let Some((_, kind)) = self.views.get(view) else { return };
        if let Some(Ok(pipelines)) = shaders.land_pipelines.get(kind) {
            self.renderer.draw(pass, pipelines, view);
        }
        if let Some(((particles, _), Ok(pipeline))) = self.debris.as_ref().zip(shaders.debris_pipelines.get(kind)) {
            particles.draw(pass, pipeline, view);
        }
    }
}
