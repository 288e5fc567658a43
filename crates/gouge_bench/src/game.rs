//! A ground with a renderer and a camera, as the rows that draw one play it.

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3};
use gouge::{Cursor, Place, Rect, SoftGround, Soil, samples};
use gouge_harness::{Gpu, read_surface};
use gouge_wgpu::{Capture, GroundOptions, GroundRenderer, GroundView, Target, wgpu};

use crate::depth;
use crate::level::moved;
use crate::timer::cpu_clock;
use crate::walkers::{Boots, WINDOW, Walker};

pub const SCREEN: [u32; 2] = [1920, 1080];
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// A ground, and a renderer that follows it.
pub struct Game<'a> {
    gpu: &'a Gpu,
    pub ground: SoftGround,
    cursor: Cursor,
    pub renderer: GroundRenderer,
}

impl Game<'_> {
    pub fn new(gpu: &Gpu, ground: SoftGround, options: GroundOptions) -> Result<Game<'_>> {
        let (mut cursor, target) = (Cursor::new(), Target::new(FORMAT).depth(depth::FORMAT));
        let changes = ground.changes(&mut cursor);
        let renderer = GroundRenderer::new(&gpu.device, &gpu.queue, target, options, changes)?;
        Ok(Game { gpu, ground, cursor, renderer })
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, views: &[GroundView]) -> Result<()> {
        self.ground.merge(self.renderer.take_captures());
        let changes = self.ground.changes(&mut self.cursor);
        Ok(self.renderer.prepare_views(&self.gpu.device, &self.gpu.queue, encoder, changes, views)?)
    }

    /// Opens a window under each walker, and draws its boots there.
    pub fn capture(&mut self, boots: &Boots, walkers: &[Walker]) -> Result<()> {
        let gpu = self.gpu;
        let captures = walkers.iter().map(|walker| Capture::new(walker.feet.to_array(), [WINDOW; 2]));
        let windows = captures.map(|capture| self.renderer.capture(&capture)).collect::<Result<Vec<_>, _>>()?;
        gpu.submit(|encoder| {
            let mut pass = self.renderer.begin_captures(encoder);
            for (index, (walker, window)) in walkers.iter().zip(&windows).enumerate() {
                window.aim(&mut pass);
                boots.draw(gpu, &mut pass, index, walker.boots, Mat4::from_cols_array_2d(&window.matrix()));
            }
        });
        Ok(())
    }

    /// Submits a frame and waits for it. It gives the CPU time that preparing it took.
    pub fn frame(&mut self, views: &[GroundView]) -> Result<f64> {
        let gpu = self.gpu;
        let (prepared, time) = gpu.submit(|encoder| cpu_clock(|| self.prepare(encoder, views)));
        gpu.wait();
        prepared.map(|()| time)
    }

    /// Holds the GPU's surface, for 60 cm round a point near a focus, against the CPU's queries.
    pub fn check_surface(&self, point: Vec3) -> Result<()> {
        let (ground, texel) = (&self.ground, f64::from(self.ground.texel()));
        let texels = Rect::new([point.x, point.z].map(|v| (f64::from(v) / texel) as i32 - 30), [60; 2]);
        let heights = read_surface(self.gpu, &self.renderer, texels);
        ensure!(heights.iter().any(|&height| height < -0.01), "no print is drawn near {point}");
        for (index, drawn) in (0..).zip(heights) {
            let place =
                Place::precise(moved(texels.min(), [index % 60, index / 60]).map(|v| (f64::from(v) + 0.5) * texel));
            let (top, height) =
                ground.untouched_height(place).zip(ground.height(place)).context("it left the level")?;
            ensure!((drawn - (height - top)).abs() < 1e-3, "{place:?} is drawn at {drawn} m, and not {}", height - top);
        }
        Ok(())
    }

    /// Runs frames until no page or capture is on its way.
    pub fn settle(&mut self, views: &[GroundView]) -> Result<()> {
        for _ in 0..100 {
            self.frame(views)?;
            if self.renderer.is_settled() && self.renderer.pending_captures() == 0 {
                return Ok(());
            }
        }
        anyhow::bail!("the ground did not settle in 100 frames")
    }
}

/// A camera 4 m behind and 2 m above someone who is heading along z. The horizon is a third of the way down.
pub fn third_person(feet: Vec3) -> GroundView {
    let (eye, aspect) = (feet + Vec3::new(0.0, 2.0, -4.0), SCREEN[0] as f32 / SCREEN[1] as f32);
    let view = Mat4::look_at_rh(eye, feet + Vec3::Y * 1.2, Vec3::Y);
    GroundView::new((Mat4::perspective_rh(1.0, aspect, 0.1, 2000.0) * view).to_cols_array_2d(), eye.to_array())
}

/// The sample hills in snow, stretched to this many metres a side.
pub fn snowy_hills(side: f32) -> Result<SoftGround> {
    let hills = SoftGround::builder([side; 2]).heights(samples::hill_heights()).depths(samples::hill_depths());
    Ok(hills.soil(Soil::SNOW).build()?)
}
