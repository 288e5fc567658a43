//! A small game for each renderer, which in every frame gives it something to upload and to draw.

use glam::{Mat4, Vec3, vec3};
use gouge::{Brush, Camera, Cursor, Edit, PixelTerrain, Press, Shape, SoftGround, Soil, Weather};
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::internal::{HostPass, HostedShaders, HostedTerrain, hosted};
use gouge_wgpu::{
    Burst, Capture, Error, GroundOptions, GroundParticles, GroundRenderer, GroundView, KindId, ParticleKind,
    ParticleOptions, PixelParticles, PixelRenderer, Target,
};
use wgpu::{CommandEncoder, RenderPass, TextureFormat};

pub const SIDE: u32 = 32;
pub const CAPACITY: u32 = 512;

pub fn plain() -> Target {
    Target::new(TextureFormat::Rgba8Unorm).depth(TextureFormat::Depth32Float).reversed_depth()
}

pub trait Game: Sized {
    /// What lives on the CPU, and outlasts a device.
    type World;

    fn world() -> Self::World;
    fn new(gpu: &Gpu, target: Target, world: &Self::World) -> Result<Self, Error>;
    /// Changes the world in a way of the frame's own.
    fn edit(world: &mut Self::World, frame: i32);
    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, world: &mut Self::World) -> Result<(), Error>;
    fn render(&self, pass: &mut RenderPass);

    fn frame(&mut self, gpu: &Gpu, mut encoder: CommandEncoder, world: &mut Self::World) -> Result<(), Error> {
        let prepared = self.prepare(gpu, &mut encoder, world);
        gpu.queue.submit([encoder.finish()]);
        prepared
    }

    /// What it draws into a [`plain`] target.
    fn picture(&self, gpu: &Gpu) -> Vec<u8> {
        let canvas = Canvas::new(&gpu.device, [SIDE; 2], plain());
        gpu.submit(|encoder| self.render(&mut canvas.pass(encoder, wgpu::Color::TRANSPARENT)));
        gpu.read_texture(&canvas.texture)
    }

    /// A new game, after three frames.
    fn play(gpu: &Gpu, target: Target) -> Result<(Self, Self::World), Error> {
        let mut world = Self::world();
        let mut game = Self::new(gpu, target, &world)?;
        for frame in 0..3 {
            // As a window would pace it. What is read back then comes in the same frame on every run.
            gpu.wait();
            Self::edit(&mut world, frame);
            game.frame(gpu, encoder(gpu), &mut world)?;
        }
        Ok((game, world))
    }
}

pub fn encoder(gpu: &Gpu) -> CommandEncoder {
    gpu.device.create_command_encoder(&Default::default())
}

fn soil() -> PixelTerrain {
    PixelTerrain::builder().size([SIDE; 2]).solid([200, 120, 40]).build().unwrap()
}

fn dig(terrain: &mut PixelTerrain, frame: i32) {
    terrain.carve(&Brush::circle(2), [3 * frame + 2, 16]);
}

pub struct Pixels(PixelRenderer, Cursor);

impl Game for Pixels {
    type World = PixelTerrain;

    fn world() -> PixelTerrain {
        soil()
    }

    fn new(gpu: &Gpu, target: Target, _: &PixelTerrain) -> Result<Self, Error> {
        Ok(Pixels(PixelRenderer::new(&gpu.device, target), Cursor::new()))
    }

    fn edit(terrain: &mut PixelTerrain, frame: i32) {
        dig(terrain, frame);
    }

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, terrain: &mut PixelTerrain) -> Result<(), Error> {
        let cameras = [Camera::new([SIDE; 2]); 2];
        self.0.prepare_views(&gpu.device, &gpu.queue, encoder, terrain.changes(&mut self.1), &cameras)
    }

    fn render(&self, pass: &mut RenderPass) {
        self.0.render_view(pass, 1);
    }
}

pub struct Sparks {
    pub land: Pixels,
    particles: PixelParticles,
    kind: KindId,
}

impl Game for Sparks {
    type World = PixelTerrain;

    fn world() -> PixelTerrain {
        PixelTerrain::blank([SIDE; 2]).unwrap()
    }

    fn new(gpu: &Gpu, target: Target, terrain: &PixelTerrain) -> Result<Self, Error> {
        let mut particles = PixelParticles::new(&gpu.device, target, ParticleOptions::default().capacity(CAPACITY))?;
        Ok(Sparks {
            land: Pixels::new(gpu, target, terrain)?,
            kind: particles.add_kind(ParticleKind::sparks())?,
            particles,
        })
    }

    fn edit(_: &mut PixelTerrain, _: i32) {}

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, terrain: &mut PixelTerrain) -> Result<(), Error> {
        let land = self.land.prepare(gpu, encoder, terrain);
        self.particles.emit(20, [255; 3], &Burst::new(self.kind, [16.0, 16.0]))?;
        land.and(self.particles.prepare(&gpu.device, &gpu.queue, encoder, &self.land.0, 0.01))
    }

    fn render(&self, pass: &mut RenderPass) {
        self.particles.render(pass);
    }
}

pub struct HostedPixels {
    shaders: HostedShaders,
    hosted: HostedTerrain,
    pass: HostPass,
    cursor: Cursor,
}

impl Game for HostedPixels {
    type World = PixelTerrain;

    fn world() -> PixelTerrain {
        soil()
    }

    fn new(gpu: &Gpu, target: Target, _: &PixelTerrain) -> Result<Self, Error> {
        let (mut shaders, pass) = (HostedShaders::default(), HostPass { target, linear: false });
        Ok(HostedPixels { hosted: HostedTerrain::new(&gpu.device, &mut shaders), shaders, pass, cursor: Cursor::new() })
    }

    fn edit(terrain: &mut PixelTerrain, frame: i32) {
        dig(terrain, frame);
    }

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, terrain: &mut PixelTerrain) -> Result<(), Error> {
        let HostedPixels { shaders, hosted, pass, cursor } = self;
        let views = [((&Camera::new([SIDE; 2])).into(), *pass)];
        let prepared =
            hosted.prepare(&gpu.device, encoder, shaders, terrain.changes(cursor), Default::default(), views);
        let blast = soil().apply(&Edit::carve(Brush::circle(2), [2, 16]).debris());
        let thrown = hosted.throw(&gpu.device, shaders, blast.debris(), [2.0, 16.0]);
        prepared.and(thrown).and(hosted.step(&gpu.device, &gpu.queue, encoder, [0.0, 9.0], 0.01))
    }

    fn render(&self, pass: &mut RenderPass) {
        self.hosted.render(pass, &self.shaders, 0);
    }
}

pub fn options() -> GroundOptions {
    GroundOptions::default().budget(0).capture_side(64)
}

fn sand() -> SoftGround {
    SoftGround::builder([1.0, 1.0]).soil(Soil::SAND).build().unwrap()
}

fn tread(ground: &mut SoftGround, frame: i32) {
    let x = 0.1 * frame as f32;
    ground.apply(&Press::new(&Shape::sphere(0.1), [x, 0.35, 0.5])).unwrap();
    if frame > 0 {
        ground.stain(&Brush::circle(4), [x, 0.3], [150, 0, 0, 255]).unwrap();
    }
}

pub fn view() -> GroundView {
    let eye = vec3(0.5, 1.5, 0.5);
    let matrix = Mat4::perspective_infinite_reverse_rh(0.6, 1.0, 0.05) * Mat4::look_to_rh(eye, -Vec3::Y, -Vec3::Z);
    GroundView::new(matrix.to_cols_array_2d(), eye.to_array())
}

pub struct Ground(pub GroundRenderer, pub Cursor);

impl Ground {
    pub fn with(gpu: &Gpu, target: Target, options: GroundOptions, ground: &SoftGround) -> Result<Ground, Error> {
        let mut cursor = Cursor::new();
        Ok(Ground(GroundRenderer::new(&gpu.device, &gpu.queue, target, options, ground.changes(&mut cursor))?, cursor))
    }
}

impl Game for Ground {
    type World = SoftGround;

    fn world() -> SoftGround {
        sand()
    }

    fn new(gpu: &Gpu, target: Target, ground: &SoftGround) -> Result<Self, Error> {
        Ground::with(gpu, target, options(), ground)
    }

    fn edit(ground: &mut SoftGround, frame: i32) {
        tread(ground, frame);
    }

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, ground: &mut SoftGround) -> Result<(), Error> {
        let Ground(renderer, cursor) = self;
        ground.merge(renderer.take_captures());
        let window = renderer.capture(&Capture::new([0.5, 0.3, 0.5], [0.2, 0.2]))?;
        window.aim(&mut renderer.begin_captures(encoder));
        renderer.prepare_views(&gpu.device, &gpu.queue, encoder, ground.changes(cursor), &[view(); 2])
    }

    fn render(&self, pass: &mut RenderPass) {
        self.0.render_view(pass, 1);
    }
}

pub struct Flurry {
    pub ground: Ground,
    particles: GroundParticles,
}

impl Flurry {
    pub fn over(gpu: &Gpu, target: Target, ground: Ground) -> Result<Flurry, Error> {
        let options = ParticleOptions::default().capacity(CAPACITY);
        Ok(Flurry { particles: GroundParticles::new(&gpu.device, target, options, &ground.0)?, ground })
    }
}

impl Game for Flurry {
    type World = SoftGround;

    fn world() -> SoftGround {
        let mut ground = SoftGround::new([1.0, 1.0]).unwrap();
        ground.set_weather(Weather::CLEAR.snowfall(0.01)).unwrap();
        ground
    }

    fn new(gpu: &Gpu, target: Target, ground: &SoftGround) -> Result<Self, Error> {
        Flurry::over(gpu, target, Ground::new(gpu, target, ground)?)
    }

    fn edit(_: &mut SoftGround, _: i32) {}

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, ground: &mut SoftGround) -> Result<(), Error> {
        let Ground(renderer, cursor) = &mut self.ground;
        let prepared = renderer.prepare_views(&gpu.device, &gpu.queue, encoder, ground.changes(cursor), &[]);
        self.particles.kick([0.5, 0.3, 0.5], [0.0, 1.0, 0.0], 40)?;
        prepared.and(self.particles.prepare(&gpu.device, &gpu.queue, encoder, renderer, &view(), 0.1))
    }

    fn render(&self, pass: &mut RenderPass) {
        self.particles.render(pass);
    }
}

/// Its engine would draw it.
pub struct HostedGround(hosted::HostedGround, Cursor);

impl Game for HostedGround {
    type World = SoftGround;

    fn world() -> SoftGround {
        SoftGround::new([1.0, 1.0]).unwrap()
    }

    fn new(gpu: &Gpu, _: Target, ground: &SoftGround) -> Result<Self, Error> {
        let mut cursor = Cursor::new();
        Ok(HostedGround(
            hosted::HostedGround::new(&gpu.device, &gpu.queue, options(), ground.changes(&mut cursor), None)?,
            cursor,
        ))
    }

    fn edit(ground: &mut SoftGround, frame: i32) {
        tread(ground, frame);
    }

    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, ground: &mut SoftGround) -> Result<(), Error> {
        let HostedGround(hosted, cursor) = self;
        ground.merge(hosted.take_captures());
        let followed = hosted.follow(&gpu.device, &gpu.queue, ground.changes(cursor));
        let triangle = [[0.4, 0.2, 0.7], [0.6, 0.2, 0.7], [0.5, 0.3, 0.9]];
        let mesh = std::sync::Arc::new(hosted::PrintMesh::new(&triangle, None, &[0, 1, 2]).unwrap());
        let mut printers = hosted::Printers::default();
        printers.begin_body();
        printers.add(&mesh, [Mat4::IDENTITY.to_cols_array()].into_iter(), &[]);
        followed.and(hosted.prepare(&gpu.device, encoder, &[[0.5, 0.3, 0.5].into()], &printers, [[0.0; 3]; 2]))
    }

    fn render(&self, _: &mut RenderPass) {}
}
