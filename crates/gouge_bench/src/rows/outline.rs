//! Outlines after a blast. Times are for one update, without the carve.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gouge::{Brush, Outlines, PixelTerrain};

use crate::bench::Bench;
use crate::figure::Figure;
use crate::level::places;
use crate::timer::{clock, repeat};

const BLASTS: usize = 200;
pub(super) const RADIUS: u32 = 32;
pub(super) const TOLERANCE: f32 = 1.0;

/// Places on the level's land.
pub(super) fn blasts(level: &PixelTerrain) -> Result<Vec<[i32; 2]>> {
    ensure!(level.counts().destructible > 0, "the level has no destructible land");
    Ok(places(level.bounds(), 1).filter(|&at| level.is_solid(at)).take(BLASTS).collect())
}

pub fn after_blast(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (level, brush) = (bench.level.terrain()?, Brush::circle(RADIUS));
    let blasts = blasts(&level)?;
    let [loops, pieces] = repeat(|check| {
        let (mut terrain, mut outlines) = (level.clone(), Outlines::new(TOLERANCE)?);
        outlines.update(&terrain);
        let (mut changed, mut loops, mut pieces) = (Vec::new(), 0.0, 0.0);
        for &at in &blasts {
            terrain.carve(&brush, at);
            changed.clear();
            loops += clock(|| changed.extend_from_slice(outlines.update(&terrain))).1;
            let regions = changed.iter().filter_map(|&rect| outlines.region(rect));
            pieces += clock(|| black_box(regions.map(|region| region.pieces().count()).sum::<usize>())).1;
        }
        if check {
            let mut fresh = Outlines::new(TOLERANCE)?;
            fresh.update(&terrain);
            ensure!(outlines.loops() == fresh.loops(), "the loops differ from those of a fresh start");
        }
        Ok([loops, loops + pieces].map(|time| time / BLASTS as f64))
    })?;
    Ok(vec![Figure::new(name, loops), Figure::new(format!("{name}_pieces"), pieces)])
}
