//! One rollback: a snapshot, ten blasts, a hash, a restore and a hash. A rollback game hashes every state.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gouge::{Brush, Layer, PixelTerrain};

use crate::bench::Bench;
use crate::classic::{self, Arrays};
use crate::figure::Figure;
use crate::level::{colours, places};
use crate::timer::{clock, repeat};

const SIDE: u32 = 4096;
const BLASTS: usize = 10;
/// Rollbacks in one repetition of ours, each with other blasts.
const ROUNDS: usize = 20;

pub fn beside_copying(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (level, brush) = (bench.level.square(SIDE)?, Brush::explosion(64));
    let (mut terrain, mask) = (level.terrain()?, classic::mask(&brush, 64)?);
    let (mut arrays, mut spare, hash) = (Arrays::new(&level), Arrays::new(&level), terrain.hash());
    let land = terrain.clone();
    let mut on_land = places(land.bounds(), 1).filter(|&at| land.layer(at) == Some(Layer::Destructible));
    ensure!(land.counts().destructible > 0, "the level has no land to blast");

    let mut row = |hash_blasts: bool| {
        repeat(|check| {
            let blasts: Vec<_> = on_land.by_ref().take(BLASTS * ROUNDS).collect();
            let round = |blasts| roll_back(&mut terrain, &brush, blasts, hash_blasts);
            let (results, ours) = clock(|| Vec::from_iter(blasts.chunks(BLASTS).map(round)));
            let (removed, copying) = clock(|| {
                spare.copy_land(&arrays);
                let removed: u64 = blasts[..BLASTS].iter().map(|&at| arrays.carve(&mask, at)).sum();
                arrays.copy_land(&spare);
                removed
            });
            ensure!(results[0].0 == removed, "the counts differ from the classic method's");
            ensure!(results.iter().all(|result| result.1 == hash), "a restore did not bring back the hash");
            ensure!(!check || colours(&terrain, terrain.bounds())? == arrays.land(), "the pixels differ");
            Ok([ours / ROUNDS as f64, copying])
        })
    };
    let figure = |name: &str, [ours, copying]: [_; 2]| Figure::new(name, ours).beside("copying", copying);
    Ok(vec![figure(name, row(true)?), figure(&format!("{name}_unhashed"), row(false)?)])
}

/// Returns the pixels removed, and the hash after the restore.
fn roll_back(terrain: &mut PixelTerrain, brush: &Brush, blasts: &[[i32; 2]], hash_blasts: bool) -> (u64, u64) {
    let snapshot = terrain.snapshot();
    let removed = blasts.iter().map(|&at| terrain.carve(brush, at).removed()).sum();
    if hash_blasts {
        black_box(terrain.hash());
    }
    terrain.restore(&snapshot);
    (removed, terrain.hash())
}
