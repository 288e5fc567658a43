//! The input and the answers of the carve and outline rows, as files for `peers.py`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gouge::{Brush, Layer, Outlines, PixelTerrain, Rect};
use serde_json::{Value, json};

use super::{carve, outline};
use crate::level::Level;

/// Writes `edits.json`, `level.layers`, and the layers that each carve row leaves.
pub fn export(level: &Level, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let write = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).with_context(|| format!("cannot write {name} in {}", folder.display()))
    };
    let level = level.terrain()?;
    write("level.layers", &layers(&level))?;
    let mut carves = Vec::new();
    for side in [32, 64, 128] {
        let brush = carve::disc(side)?;
        for (suffix, blasts) in carve::blasts(&level)? {
            let (name, mut terrain) = (format!("carve_{side}{suffix}"), level.clone());
            let counts: Vec<_> = blasts.iter().map(|&at| terrain.carve(&brush, at).removed()).collect();
            write(&format!("{name}.layers"), &layers(&terrain))?;
            carves.push(json!({ "name": name, "brush": mask(&brush, side), "blasts": blasts, "counts": counts }));
        }
    }
    let edits = json!({ "size": level.size(), "carves": carves, "outline": outlines(level)? });
    write("edits.json", edits.to_string().as_bytes())
}

/// The outline row's blasts, and the loops of each region that each one changes.
fn outlines(mut terrain: PixelTerrain) -> Result<Value> {
    let (brush, blasts) = (Brush::circle(outline::RADIUS), outline::blasts(&terrain)?);
    let (mut outlines, mut changes) = (Outlines::new(outline::TOLERANCE)?, Vec::new());
    outlines.update(&terrain);
    for &at in &blasts {
        terrain.carve(&brush, at);
        let changed = outlines.update(&terrain).to_vec();
        let region = |rect: Rect| {
            let loops: Vec<_> = outlines.region(rect).into_iter().flat_map(|region| region.loops()).collect();
            json!({ "min": rect.min(), "max": rect.max(), "loops": loops })
        };
        changes.push(Vec::from_iter(changed.into_iter().map(region)));
    }
    let brush = mask(&brush, 2 * outline::RADIUS + 1);
    Ok(json!({ "brush": brush, "blasts": blasts, "tolerance": outline::TOLERANCE, "changes": changes }))
}

/// A byte a pixel, row by row: 0 where it is empty, 1 destructible and 2 indestructible.
fn layers(terrain: &PixelTerrain) -> Vec<u8> {
    let [width, height] = terrain.bounds().max();
    let code = |at| terrain.layer(at).map_or(0, |layer| if layer == Layer::Destructible { 1 } else { 2 });
    (0..height).flat_map(|y| (0..width).map(move |x| code([x, y]))).collect()
}

/// The rows of a square whose pixel (side / 2, side / 2) is the brush's origin.
fn mask(brush: &Brush, side: u32) -> Vec<Vec<u8>> {
    let offsets = || (0..side as i32).map(move |v| v - side as i32 / 2);
    offsets().map(|y| offsets().map(|x| brush.covers([x, y]).into()).collect()).collect()
}
