//! Plays a pixel scene.

use std::path::Path;

use anyhow::Result;
use gouge::{Camera, EditQueue, Layer, PixelTerrain};
use gouge_wgpu::internal::{Gpu, read_solidity};
use image::ExtendedColorType::L8;

use crate::arena::painter::{self, Painter};
use crate::output::Output;
use crate::scene::PixelScene;

pub fn play(scene: &PixelScene, folder: &Path, gpu: Option<&Gpu>) -> Result<Output> {
    let mut terrain = scene.terrain(folder)?;
    let camera = scene.camera(&terrain)?;
    let cues = scene.cues(folder, &camera)?;
    let mut painter = gpu.map(Painter::new);
    let (queue, mut removed) = (EditQueue::new(), vec![0; cues.len()]);

    // The untouched level goes up first, so that even the first frame's edits arrive as changes.
    let mut upload = |terrain: &PixelTerrain| {
        let corner = Camera::new(camera.size().map(|side| side.min(2048))).with_zoom(camera.zoom());
        painter.as_mut().map_or(Ok(()), |painter| painter.follow(terrain, &corner.with_centre(camera.centre())))
    };
    upload(&terrain)?;
    for frame in cues.chunk_by(|a, b| a.frame == b.frame) {
        frame.iter().for_each(|cue| queue.push_tagged(cue.edit.clone(), cue.index as u64));
        for outcome in terrain.update(&queue) {
            removed[outcome.tag as usize] = outcome.result?.removed();
        }
        upload(&terrain)?;
    }

    let mut output = Output::default();
    output.png("solid.png", terrain.size(), L8, &solidity(&terrain))?;
    let frame = match (gpu, &mut painter) {
        (Some(gpu), Some(painter)) => {
            output.png("solid-gpu.png", terrain.size(), L8, &read_solidity(gpu, painter.renderer()))?;
            painter.picture(&terrain, &camera)?
        }
        _ => painter::picture_on_cpu(&terrain, &camera),
    };
    output.picture("frame.png", camera.size(), &frame)?;
    let hash = format!("{:016x}", terrain.hash());
    output.json("report.json", &serde_json::json!({ "removed": removed, "hash": hash }));
    Ok(output)
}

fn solidity(terrain: &PixelTerrain) -> Vec<u8> {
    let [width, height] = terrain.bounds().max();
    let shade = |x, y| match terrain.layer([x, y]) {
        None => 0,
        Some(Layer::Indestructible) => 255,
        Some(_) => 128,
    };
    (0..height).flat_map(|y| (0..width).map(move |x| shade(x, y))).collect()
}
