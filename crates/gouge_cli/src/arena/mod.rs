//! `gouge arena`: the 2D demo.

pub mod painter;
mod sandbox;
mod tools;
pub mod tour;

use std::path::Path;

use anyhow::Result;
use eframe::egui;
use gouge::{Camera, PixelTerrain};
use gouge_wgpu::internal::{Canvas, Gpu};
use gouge_wgpu::{PixelOptions, Target, wgpu};
use painter::Painter;
use sandbox::Sandbox;

use crate::window::{Demo, Screen};

const BEYOND_THE_LEVEL: wgpu::Color = wgpu::Color { r: 0.09, g: 0.11, b: 0.16, a: 1.0 };

pub fn load(level: Option<&Path>) -> Result<PixelTerrain> {
    Ok(level.map_or_else(|| Ok(gouge::samples::caves()), PixelTerrain::open)?)
}

/// Looks at the first land under the middle of the top edge.
fn opening_view(terrain: &PixelTerrain) -> Camera {
    let [width, height] = terrain.bounds().max();
    let surface = (0..height).find(|&y| terrain.is_solid([width / 2, y])).unwrap_or(height / 2);
    let y = (surface + 60).max(360.min(height / 2)).min((height - 360).max(height / 2));
    Camera::new([1280, 720]).with_centre([width / 2, y].map(|v| v as f32))
}

pub struct Arena {
    level: PixelTerrain,
    terrain: PixelTerrain,
    camera: Camera,
    painter: Painter,
    sandbox: Sandbox,
    square_pixels: bool,
    parallax: f32,
}

impl Arena {
    pub fn new(gpu: &Gpu, level: PixelTerrain) -> Arena {
        Arena {
            terrain: level.clone(),
            camera: opening_view(&level),
            level,
            painter: Painter::new(gpu),
            sandbox: Sandbox::new(),
            square_pixels: false,
            parallax: 1.0,
        }
    }
}

impl Demo for Arena {
    fn target(&self) -> Target {
        painter::FORMAT.into()
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.sandbox.panel(ui);
        ui.separator();
        ui.checkbox(&mut self.square_pixels, "Square pixels");
        ui.add(egui::Slider::new(&mut self.parallax, 0.0..=1.0).text("parallax"));
        if ui.button("Start again").clicked() {
            self.terrain = self.level.clone();
        }
        ui.label(format!("{} bytes uploaded this frame", self.painter.renderer().uploaded()));
    }

    fn frame(&mut self, screen: &Screen, canvas: &Canvas) -> Result<()> {
        self.camera = self.camera.with_size(screen.size);
        self.sandbox.update(&mut self.terrain, &mut self.camera, screen)?;
        self.painter.set_options(PixelOptions::default().square_pixels(self.square_pixels).parallax(self.parallax));
        self.painter.draw(&self.terrain, &self.camera, canvas, BEYOND_THE_LEVEL)
    }
}
