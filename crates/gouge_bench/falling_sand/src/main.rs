//! `living_avalanche` beside bevy_falling_sand, on one thread. It prints a row as `gouge_bench --json` does.
//!
//! The two have different rules, so the check is that both keep every grain, and that the grains fall.

use std::time::Instant;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_falling_sand::prelude::{
    ChunkLoader, Density, FallingSandPlugin, GridPosition, Movement, ParticleType, SpawnParticleSignal, Speed,
};
use gouge::internal::hash2;
use gouge::{Brush, Cover, Edges, Edit, Image, Material, PixelTerrain, Substance};

const CLOUD: [i32; 2] = [2048, 1024];
const LEVEL: [u32; 2] = [2048, 2048];
const STEPS: u32 = 60;

fn has_grain([x, y]: [i32; 2]) -> bool {
    hash2(x, y, 1) & 1 == 1
}

fn pixels([width, height]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// The mean nanoseconds of a step.
fn time_steps(mut step: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..STEPS).for_each(|_| step());
    start.elapsed().as_nanos() as f64 / f64::from(STEPS)
}

/// The time of a step, and each grain's row at the end.
fn ours() -> Result<(f64, Vec<i32>), gouge::Error> {
    let mut terrain = PixelTerrain::blank(LEVEL)?;
    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    let speck = |at: [u32; 2]| [0, 0, 0, 255 * u8::from(has_grain(at.map(|v| v as i32)))];
    let cloud = Brush::from_image(&Image::from_fn(CLOUD.map(|side| side as u32), speck)?, Cover::ALPHA)?;
    terrain.apply(&Edit::fill(cloud, CLOUD.map(|side| side / 2), Substance::SAND.ink()).material(Material::SAND));
    terrain.step();
    let time = time_steps(|| drop(terrain.step()));
    Ok((time, pixels(terrain.bounds().max()).filter(|&at| terrain.is_solid(at)).map(|[_, y]| y).collect()))
}

/// The same. Its grains have no colour, which needs its renderer.
fn theirs() -> (f64, Vec<i32>) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, FallingSandPlugin::default().with_chunk_size(64).with_map_size(32)));
    let sand = ParticleType::new();
    let id = sand.id();
    let falls = Movement::from(vec![vec![IVec2::NEG_Y], vec![IVec2::NEG_ONE, IVec2::new(1, -1)]]);
    app.world_mut().spawn((sand, falls, Density::new(1600), Speed::new(4, 7)));
    // It steps only the chunks round one of these.
    app.world_mut().spawn((ChunkLoader, GlobalTransform::IDENTITY));
    app.finish();
    app.update();
    // Its level is centred on the origin, with y up.
    let top = LEVEL[1] as i32 / 2 - 1;
    for [x, y] in pixels(CLOUD).filter(|&at| has_grain(at)) {
        app.world_mut().write_message(SpawnParticleSignal::new(id, IVec2::new(x - CLOUD[0] / 2, top - y)));
    }
    app.update();
    let time = time_steps(|| app.update());
    let world = app.world_mut();
    (time, world.query::<&GridPosition>().iter(world).map(|at| top - at.0.y).collect())
}

fn main() -> Result<(), gouge::Error> {
    let start = Vec::from_iter(pixels(CLOUD).filter(|&at| has_grain(at)).map(|[_, y]| y));
    let ((ours, our_rows), (theirs, their_rows)) = (ours()?, theirs());
    assert_eq!([our_rows.len(), their_rows.len()], [start.len(); 2], "grains were lost");
    let mean = |rows: &[i32]| rows.iter().copied().map(f64::from).sum::<f64>() / rows.len() as f64;
    let [we_fell, they_fell] = [our_rows, their_rows].map(|rows| mean(&rows) - mean(&start));
    eprintln!("{} grains fell {we_fell:.0} px on average in Gouge, and {they_fell:.0} in the peer", start.len());
    assert!(they_fell > 0.0, "the peer's grains did not fall");
    println!(
        r#"[{{"name": "living_avalanche", "ours_ns": {ours}, "other": "bevy_falling_sand", "other_ns": {theirs}}}]"#
    );
    Ok(())
}
