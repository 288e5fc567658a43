//! Draws pixel terrain, for the window and for pictures.

use anyhow::Result;
use gouge::{Camera, Cursor, PixelTerrain};
use gouge_wgpu::internal::{Canvas, Gpu};
use gouge_wgpu::{PixelOptions, PixelRenderer, wgpu};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A picture is drawn in pieces of this side, so that one of any size fits the colour budget.
const PIECE: u32 = 2048;

pub struct Painter {
    gpu: Gpu,
    renderer: PixelRenderer,
    cursor: Cursor,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Painter {
        Painter { gpu: gpu.clone(), renderer: PixelRenderer::new(&gpu.device, FORMAT), cursor: Cursor::new() }
    }

    pub fn renderer(&self) -> &PixelRenderer {
        &self.renderer
    }

    pub fn set_options(&mut self, options: PixelOptions) {
        self.renderer.set_options(options);
    }

    /// Brings the GPU's copy up to date, without drawing.
    pub fn follow(&mut self, terrain: &PixelTerrain, camera: &Camera) -> Result<()> {
        let (gpu, changes) = (&self.gpu, terrain.changes(&mut self.cursor));
        Ok(gpu.submit(|encoder| self.renderer.prepare(&gpu.device, &gpu.queue, encoder, changes, camera))?)
    }

    pub fn draw(&mut self, terrain: &PixelTerrain, camera: &Camera, canvas: &Canvas, clear: wgpu::Color) -> Result<()> {
        self.follow(terrain, camera)?;
        self.gpu.submit(|encoder| self.renderer.render(&mut canvas.pass(encoder, clear)));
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
    (0..height).flat_map(|y| (0..width).flat_map(move |x| terrain.composite(camera.at([x, y]).pixel()))).collect()
}
