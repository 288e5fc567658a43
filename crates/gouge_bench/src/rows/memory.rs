//! What a level takes in memory, with colour and without. The time is that of building it.

use anyhow::Result;
use gouge::{Cursor, PixelTerrain};

use crate::bench::Bench;
use crate::figure::{Figure, Spread};
use crate::timer::{clock, repeat};

/// The limits, in tenths of a byte for each pixel of a tile that holds anything.
const COLOURED: usize = 55;
const COLLISION_ONLY: usize = 3;

pub fn level(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let [building, stripping] = repeat(|_| {
        let (terrain, building) = clock(|| bench.level.terrain());
        let terrain = terrain?;
        Ok([building, clock(|| terrain.without_colour()).1])
    })?;
    Ok(vec![
        figure(name, building, &bench.original, COLOURED),
        figure(&format!("{name}_collision"), stripping, &bench.original.without_colour(), COLLISION_ONLY),
    ])
}

fn figure(name: &str, time: Spread, terrain: &PixelTerrain, tenths: usize) -> Figure {
    let pixels = terrain.changes(&mut Cursor::new()).rects().count() * gouge::internal::SIDE.pow(2);
    let limit = pixels * tenths / 10 + terrain.background().map_or(0, |image| image.as_rgba().len());
    Figure::new(name, time).counting("bytes", terrain.memory() as u64).counting("limit_bytes", limit as u64)
}
