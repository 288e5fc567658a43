//! What the 2D demo does with no display.

use anyhow::Result;
use gouge::{Camera, PixelTerrain};
use gouge_wgpu::internal::Gpu;

use super::painter::{self, Painter};
use super::tools::{Shape, Tool, Tools};
use crate::output::Output;

/// A tool, a brush, its size and turn, and where it is used, from the middle of the view.
const STROKES: [(Tool, Shape, u32, f32, [i32; 2]); 12] = [
    (Tool::Dig, Shape::Explosion, 128, 0.0, [-380, -50]),
    (Tool::Dig, Shape::Explosion, 64, 40.0, [-310, 0]),
    (Tool::Dig, Shape::Explosion, 64, 90.0, [-275, 36]),
    (Tool::Dig, Shape::Explosion, 32, 0.0, [-240, 60]),
    (Tool::Dig, Shape::Explosion, 128, 120.0, [150, -30]),
    (Tool::Dig, Shape::Explosion, 128, 200.0, [230, 10]),
    (Tool::Dig, Shape::Face, 130, -12.0, [-60, 120]),
    (Tool::Dig, Shape::Star, 90, 15.0, [440, 150]),
    (Tool::Steel, Shape::Girder, 90, 8.0, [190, -70]),
    (Tool::Build, Shape::Circle, 70, 0.0, [-120, -190]),
    (Tool::Build, Shape::Face, 72, 14.0, [400, -210]),
    (Tool::Paint, Shape::Explosion, 56, 0.0, [-430, 16]),
];

pub fn play(mut terrain: PixelTerrain, gpu: Option<&Gpu>, output: &mut Output) -> Result<()> {
    let camera = super::opening_view(&terrain).with_size([1280, 720]);
    let mut tools = Tools::new();
    for (tool, shape, size, degrees, [x, y]) in STROKES {
        (tools.tool, tools.shape, tools.size, tools.degrees) = (tool, shape, size, degrees);
        terrain.apply(&tools.edit(camera.at([640 + x, 360 + y]))?);
    }
    let size = terrain.size().map(|side| side as f32);
    let zoom = (1024.0 / size[0].max(size[1])).min(1.0);
    let whole = Camera::new(size.map(|side| (side * zoom).ceil() as u32)).with_centre(size.map(|side| side / 2.0));
    let views =
        [("arena.png", camera), ("arena-close.png", camera.with_zoom(3.0)), ("arena-level.png", whole.with_zoom(zoom))];
    let mut painter = gpu.map(Painter::new);
    for (name, camera) in views {
        let picture = match &mut painter {
            Some(painter) => painter.picture(&terrain, &camera)?,
            None => painter::picture_on_cpu(&terrain, &camera),
        };
        output.picture(name, camera.size(), &picture)?;
    }
    Ok(())
}
