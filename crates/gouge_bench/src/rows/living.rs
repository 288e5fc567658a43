//! Living land, beside a plain grid with the same rule.

use anyhow::{Result, ensure};
use gouge::internal::hash2;
use gouge::{Brush, Cover, Edges, Edit, Image, Material, PixelTerrain, Stepping, Substance};

use crate::bench::Bench;
use crate::classic::SandGrid;
use crate::figure::{Figure, Spread};
use crate::timer::{clock, repeat};

const GRID: &str = "byte grid";
const THREADS: usize = 8;

/// Grains at random, one in two of the pixels at the top of an empty level, with room to fall for 100 steps.
fn cloud([width, height]: [u32; 2]) -> Result<PixelTerrain> {
    let mut terrain = PixelTerrain::blank([width, height + 704])?;
    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    let specks = Image::from_fn([width, height], |[x, y]| [0, 0, 0, 255 * (hash2(x as i32, y as i32, 1) & 1) as u8])?;
    let (brush, middle) = (Brush::from_image(&specks, Cover::ALPHA)?, [width, height].map(|side| side as i32 / 2));
    terrain.apply(&Edit::fill(brush, middle, Substance::SAND.ink()).material(Material::SAND));
    Ok(terrain)
}

/// A copy that shares no tile, as a terrain in play does not, after one step.
fn started(level: &PixelTerrain) -> PixelTerrain {
    let mut terrain = level.clone();
    terrain.step();
    terrain
}

/// The mean time of some steps.
fn time_steps(count: usize, mut step: impl FnMut()) -> f64 {
    clock(|| (0..count).for_each(|_| step())).1 / count as f64
}

/// Ours and the grid's, from the second step on.
fn beside_grid(level: &PixelTerrain, steps: usize, repetitions: usize) -> Result<[Spread; 2]> {
    let (mut first, mut times) = (SandGrid::new(level), Vec::new());
    first.step();
    for repetition in 0..repetitions {
        let mut terrain = started(level);
        let ours = time_steps(steps, || drop(terrain.step()));
        let mut grid = first.clone();
        times.push([ours, time_steps(steps, || grid.step())]);
        ensure!(repetition > 0 || grid.is(&terrain), "the pixels differ from the grid's");
    }
    Ok([0, 1].map(|side| Spread::of(times.iter().map(|pair| pair[side]))))
}

pub fn avalanche(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    let level = cloud([2048, 1024])?;
    let ([ours, grid], mut terrain) = (beside_grid(&level, 60, 7)?, started(&level));
    let grains = level.counts().destructible;
    ensure!((0..60).all(|_| terrain.step().moved() >= grains), "not all of the grains are falling");
    Ok(vec![Figure::new(name, ours).beside(GRID, grid).counting("grains", grains)])
}

/// The level at 4096x2048, with blobs of sand, water and burning oil in its open air.
fn flooded(bench: &Bench) -> Result<PixelTerrain> {
    let mut terrain = PixelTerrain::blank([4096, 2048])?;
    let [width, height] = bench.original.size().map(|side| side as usize);
    for [x, y] in (0..2048).step_by(height).flat_map(|y| (0..4096).step_by(width).map(move |x| [x, y])) {
        terrain.stamp(&bench.original, [x as f32, y as f32], 0.0)?;
    }
    terrain.apply(&Edit::convert(Brush::rectangle([4096, 2048]), [2048, 1024], Material::PLAIN));
    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    let land = terrain.clone();
    let in_air = crate::level::places(land.bounds(), 3).take(100_000).filter(|&at| !land.is_solid(at));
    for (at, material) in in_air.take(120).zip([Material::SAND, Material::WATER, Material::OIL].into_iter().cycle()) {
        terrain.pour(&Brush::circle(40), at, material);
        if material == Material::OIL {
            terrain.pour(&Brush::circle(6), [at[0], at[1] + 44], Material::FIRE);
        }
    }
    Ok(terrain)
}

pub fn mixed(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    const STEPS: usize = 240;
    let level = flooded(bench)?;
    let [ours, grid] = beside_grid(&level, STEPS, 5)?;

    let (pool, mut alone) = (rayon::ThreadPoolBuilder::new().num_threads(THREADS).build()?, started(&level));
    let moved: u64 = (0..STEPS).map(|_| alone.step().moved()).sum();
    let mut threaded = Vec::new();
    for _ in 0..5 {
        let (mut terrain, stepping) = (started(&level), || Stepping::new().threads(&pool));
        threaded.push(pool.install(|| time_steps(STEPS, || drop(terrain.step_with(&stepping())))));
        ensure!(terrain.hash() == alone.hash(), "the hash differs on {THREADS} threads");
    }

    let steps_to_sleep = (0..100_000).take_while(|_| (alone.step(), alone.awake() > 0).1).count();
    ensure!(alone.awake() == 0, "it never came to rest");
    let asleep = Spread::of((0..21).map(|_| time_steps(1000, || drop(alone.step()))));
    Ok(vec![
        Figure::new(name, ours).beside(GRID, grid).counting("moves_a_step", moved / STEPS as u64),
        Figure::new(format!("{name}_threads"), Spread::of(threaded)).beside("one thread", ours),
        Figure::new(format!("{name}_asleep"), asleep).counting("after_steps", (STEPS + steps_to_sleep) as u64),
    ])
}

pub fn rollback(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    const FRAMES: usize = 8;
    let mut level = cloud([640, 320])?;
    (0..20).for_each(|_| drop(level.step()));
    let play = |terrain: &mut PixelTerrain| (0..FRAMES).for_each(|_| drop(terrain.step()));
    let [again, alone] = repeat(|_| {
        let (mut unshared, mut terrain) = (started(&level), started(&level));
        let ((), alone) = clock(|| play(&mut unshared));
        let snapshot = terrain.snapshot();
        play(&mut terrain);
        let ((), again) = clock(|| {
            terrain.restore(&snapshot);
            play(&mut terrain);
        });
        ensure!(terrain.hash() == unshared.hash(), "the steps came out differently the second time");
        Ok([again, alone])
    })?;
    Ok(vec![Figure::new(name, again).beside("the steps alone", alone).counting("grains", level.counts().destructible)])
}
