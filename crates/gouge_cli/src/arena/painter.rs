//! Draws pixel terrain with its particles and sprites, for the window and for pictures.

use anyhow::{Result, anyhow};
use gouge::{Camera, Cursor, PixelTerrain};
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::{Error, ParticleOptions, PixelOptions, PixelParticles, PixelRenderer, wgpu};

use super::sprites::{Sprite, SpriteRenderer};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const BEYOND_THE_LEVEL: wgpu::Color = wgpu::Color { r: 0.09, g: 0.11, b: 0.16, a: 1.0 };

/// A picture is drawn in pieces of this side, so that one of any size fits the colour budget.
const PIECE: u32 = 2048;

pub struct Painter {
    gpu: Gpu,
    renderer: PixelRenderer,
    cursor: Cursor,
    /// A device with no compute has none.
    particles: Result<PixelParticles, Error>,
    sprite_renderer: SpriteRenderer,
    sprites: Vec<Sprite>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Painter {
        Painter {
            gpu: gpu.clone(),
            renderer: PixelRenderer::new(&gpu.device, FORMAT),
            cursor: Cursor::new(),
            particles: PixelParticles::new(&gpu.device, FORMAT, ParticleOptions::default()),
            sprite_renderer: SpriteRenderer::new(&gpu.device, FORMAT),
            sprites: Vec::new(),
        }
    }

    pub fn renderer(&self) -> &PixelRenderer {
        &self.renderer
    }

    pub fn set_options(&mut self, options: PixelOptions) {
        self.renderer.set_options(options);
    }

    pub fn particles(&mut self) -> Result<&mut PixelParticles> {
        self.particles.as_mut().map_err(|error| anyhow!("{error}"))
    }

    /// What to draw over the terrain and the particles from now on.
    pub fn set_sprites(&mut self, sprites: Vec<Sprite>) {
        self.sprites = sprites;
    }

    /// Brings the GPU's copy up to date and moves the particles on by `dt` seconds, without drawing.
    pub fn advance(&mut self, terrain: &PixelTerrain, camera: &Camera, dt: f32) -> Result<()> {
        self.prepare(terrain, &[*camera], dt)
    }

    fn prepare(&mut self, terrain: &PixelTerrain, views: &[Camera], dt: f32) -> Result<()> {
        let (gpu, changes) = (&self.gpu, terrain.changes(&mut self.cursor));
        Ok(gpu.submit(|encoder| {
            self.renderer.prepare_views(&gpu.device, &gpu.queue, encoder, changes, views)?;
            let Ok(particles) = &mut self.particles else { return Ok(()) };
            particles.prepare(&gpu.device, &gpu.queue, encoder, &self.renderer, dt)
        })?)
    }

    pub fn draw(&mut self, terrain: &PixelTerrain, camera: &Camera, canvas: &Canvas, clear: wgpu::Color) -> Result<()> {
        self.play(terrain, &[*camera], 0.0, canvas, clear)
    }

    /// Advances by `dt` seconds, and draws the views side by side.
    pub fn play(
        &mut self,
        terrain: &PixelTerrain,
        views: &[Camera],
        dt: f32,
        canvas: &Canvas,
        clear: wgpu::Color,
    ) -> Result<()> {
        self.prepare(terrain, views, dt)?;
        self.gpu.submit(|encoder| {
            let (mut pass, mut left) = (canvas.pass(encoder, clear), 0);
            for (index, camera) in views.iter().enumerate() {
                let [width, height] = camera.size();
                pass.set_viewport(left as f32, 0.0, width as f32, height as f32, 0.0, 1.0);
                pass.set_scissor_rect(left, 0, width, height);
                self.renderer.render_view(&mut pass, index);
                self.particles.iter().for_each(|particles| particles.render_view(&mut pass, index));
                self.sprite_renderer.render(&mut pass, &self.sprites, camera);
                left += width;
            }
        });
        Ok(())
    }

    /// What the camera sees, as RGBA in straight alpha.
    pub fn picture(&mut self, terrain: &PixelTerrain, camera: &Camera) -> Result<Vec<u8>> {
        let [width, height] = camera.size();
        let mut picture = vec![[0; 4]; width as usize * height as usize];
        for top in (0..height).step_by(PIECE as usize) {
            for left in (0..width).step_by(PIECE as usize) {
                let size = [PIECE.min(width - left), PIECE.min(height - top)];
                let middle = camera.to_terrain([left as f32 + size[0] as f32 / 2.0, top as f32 + size[1] as f32 / 2.0]);
                let canvas = Canvas::new(&self.gpu.device, size, FORMAT);
                self.draw(terrain, &camera.with_size(size).with_centre(middle), &canvas, wgpu::Color::TRANSPARENT)?;
                let piece = self.gpu.read_texture(&canvas.texture);
                for (y, row) in (top..).zip(piece.as_chunks().0.chunks(size[0] as usize)) {
                    let out = &mut picture[y as usize * width as usize + left as usize..];
                    out.iter_mut().zip(row).for_each(|(out, &pixel)| *out = straight(pixel));
                }
            }
        }
        Ok(picture.into_flattened())
    }
}

fn straight([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    let divide =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha / 2)) / u32::from(alpha.max(1))).min(255) as u8;
    [divide(r), divide(g), divide(b), alpha]
}

/// What the camera sees, drawn by the core alone: the nearest pixel, with no smoothing.
pub fn picture_on_cpu(terrain: &PixelTerrain, camera: &Camera) -> Vec<u8> {
    let [width, height] = camera.size().map(|side| side as i32);
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for y in crate::progress::bar("Drawing", height as usize).wrap_iter(0..height) {
        pixels.extend((0..width).map(|x| terrain.composite(camera.at([x, y]).pixel())));
    }
    pixels.into_flattened()
}

/// Over what the window shows where a level has no background.
pub fn backed(mut picture: Vec<u8>) -> Vec<u8> {
    let back = BEYOND_THE_LEVEL;
    for pixel in picture.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        let (alpha, back) = (f64::from(pixel[3]) / 255.0, [back.r, back.g, back.b]);
        let over = |i: usize| (f64::from(pixel[i]) * alpha + back[i] * 255.0 * (1.0 - alpha)).round() as u8;
        *pixel = [over(0), over(1), over(2), 255];
    }
    picture
}
