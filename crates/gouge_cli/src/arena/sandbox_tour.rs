//! What the sandbox does with no display: its level is left to run, and filmed.

use anyhow::Result;
use gouge::{Camera, PixelTerrain};
use gouge_harness::Gpu;

use super::game::STEP;
use super::painter::{self, Painter, backed};
use crate::output::Album;
use crate::progress;

const STEPS: usize = 540;
/// The step that the still picture is of.
const STILL: usize = 300;
const FILM_SIZE: [u32; 2] = [640, 360];

pub fn play(mut terrain: PixelTerrain, gpu: Option<&Gpu>, album: &Album) -> Result<()> {
    let (film, still) = (whole(&terrain, FILM_SIZE), whole(&terrain, [960, 540]));
    let Some(gpu) = gpu else {
        (0..STILL).for_each(|_| drop(terrain.step()));
        return album.picture("sandbox.png", still.size(), &painter::picture_on_cpu(&terrain, &still));
    };
    // Drawing and encoding take most of the time, so a software adapter films fewer frames.
    let steps_a_frame = if gpu.is_software() { 30 } else { 6 };
    let (mut painter, mut frames) = (Painter::new(gpu), Vec::new());
    let bar = progress::bar("Filming the sandbox", STEPS);
    for step in bar.wrap_iter(0..STEPS) {
        terrain.step();
        if step.is_multiple_of(steps_a_frame) {
            frames.push(backed(painter.picture(&terrain, &film)?));
        }
        if step == STILL {
            let picture = backed(painter.picture(&terrain, &still)?);
            bar.suspend(|| album.picture("sandbox.png", still.size(), &picture))?;
        }
    }
    drop(bar);
    album.animation("sandbox.gif", FILM_SIZE, &frames, 1.0 / (steps_a_frame as f32 * STEP))
}

/// A camera of this size that sees all of a level.
pub fn whole(terrain: &PixelTerrain, size: [u32; 2]) -> Camera {
    let level = terrain.size().map(|side| side as f32);
    let zoom = (size[0] as f32 / level[0]).min(size[1] as f32 / level[1]);
    Camera::new(size).with_centre(level.map(|side| side / 2.0)).with_zoom(zoom)
}
