//! `PixelParticles`, read back and held against the terrain's CPU copy and against mechanics.

mod births;
mod motion;

use gouge::{Brush, Camera, Cursor, PixelTerrain};
use gouge_harness::Canvas;
use gouge_wgpu::internal::{ReadParticle, read_particles};
use gouge_wgpu::{Burst, KindId, ParticleKind, ParticleOptions, PixelParticles, PixelRenderer, wgpu};

use crate::gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const WHITE: [u8; 3] = [255; 3];
const DEBRIS: ParticleKind = ParticleKind::debris();

struct Scene {
    terrain: PixelTerrain,
    cursor: Cursor,
    camera: Camera,
    renderer: PixelRenderer,
    particles: PixelParticles,
}

impl Scene {
    fn new(terrain: PixelTerrain, capacity: u32) -> Scene {
        let device = &gpu().device;
        let particles = PixelParticles::new(device, FORMAT, ParticleOptions::default().capacity(capacity)).unwrap();
        let (renderer, camera) = (PixelRenderer::new(device, FORMAT), Camera::new([64, 64]));
        Scene { terrain, cursor: Cursor::new(), camera, renderer, particles }
    }

    /// Land from row 200 down, in a level 600 wide.
    fn on_a_floor() -> Scene {
        let mut terrain = PixelTerrain::blank([600, 400]).unwrap();
        terrain.fill(&Brush::rectangle([600, 200]), [300, 300], [90, 60, 30]);
        Scene::new(terrain, 4096)
    }

    /// Adds a kind that outlives the test.
    fn kind(&mut self, kind: ParticleKind) -> KindId {
        self.particles.add_kind(kind.lifetime(100.0, 100.0)).unwrap()
    }

    /// Gives birth to one particle.
    fn throw(&mut self, kind: ParticleKind, from: [f32; 2], velocity: [f32; 2]) {
        let burst = Burst::new(self.kind(kind), from).speed(0.0, 0.0).velocity(velocity);
        self.particles.emit(1, WHITE, &burst).unwrap();
        self.step(0.0);
    }

    fn step(&mut self, seconds: f32) {
        let (device, queue, changes) = (&gpu().device, &gpu().queue, self.terrain.changes(&mut self.cursor));
        gpu().submit(|encoder| {
            self.renderer.prepare(device, queue, encoder, changes, &self.camera).unwrap();
            self.particles.prepare(device, queue, encoder, &self.renderer, seconds).unwrap();
        });
    }

    fn run(&mut self, seconds: f32, fps: f32) -> Vec<ReadParticle> {
        (0..(seconds * fps).round() as u32).for_each(|_| self.step(1.0 / fps));
        self.read()
    }

    fn read(&self) -> Vec<ReadParticle> {
        read_particles(&self.particles, |buffer| gpu().read_buffer(buffer))
    }

    /// The particles alone, as the camera sees them.
    fn picture(&self) -> Vec<[u8; 4]> {
        let canvas = Canvas::new(&gpu().device, self.camera.size(), FORMAT);
        gpu().submit(|encoder| self.particles.render(&mut canvas.pass(encoder, wgpu::Color::TRANSPARENT)));
        gpu().read_texture(&canvas.texture).as_chunks().0.to_vec()
    }

    /// Alive, spawned and replaced, once the latest have come back.
    fn counts(&mut self) -> [u64; 3] {
        for _ in 0..3 {
            gpu().wait();
            self.step(0.0);
        }
        let counts = self.particles.counts();
        [counts.alive, counts.spawned, counts.replaced]
    }
}

fn pixel(particle: &ReadParticle) -> [i32; 2] {
    particle.position.map(|v| v.floor() as i32)
}
