//! A match with eight players who dig, shoot and throw dirt, under a camera that never rests.

use std::hint::black_box;

use anyhow::{Result, ensure};
use glam::Vec2;
use gouge::internal::Random;
use gouge::{Brush, Cursor, Edges, Edit, Mover, Outlines, Rect};
use gouge_harness::{Gpu, read_solidity};

use super::log::{Log, SECONDS};
use crate::bench::Bench;
use crate::level::places;
use crate::rows::pixel_gpu::Viewer;
use crate::timer::cpu_clock;

const PLAYERS: usize = 8;
const RAYS_EACH: usize = 4;

pub fn play(bench: &Bench, gpu: Option<&Gpu>, frames: u64) -> Result<Log> {
    let (mut terrain, mut log) = (bench.level.terrain()?, Log::new(11 * 64 * 64 / 2));
    terrain.set_edges(Edges::SOLID);
    let (mut viewer, mut cursor) = (gpu.map(|gpu| Viewer::new(gpu, [0, 0], 1.0)), Cursor::new());
    let (mut outlines, mover, mut random) = (Outlines::new(1.0)?, Mover::new([8.0, 14.0]), Random(1));
    let (blasts, dirt) = ([32, 64, 64, 128].map(Brush::explosion), Brush::circle(48));
    let (mut spots, size) = (places(terrain.bounds(), 2), terrain.size().map(|side| side as f32));
    let mut spot = move || spots.next().unwrap_or_default();
    let mut players = [(); PLAYERS].map(|()| (spot().map(|v| v as f32), [60.0, 0.0]));
    let (mut edits, mut land) = (Vec::new(), terrain.counts().destructible);

    for frame in 0..=frames {
        // Fifteen shots a second, a cluster of ten every five seconds, and enough dirt for the land to last.
        let shots = if frame % 300 == 150 { 10 } else { usize::from(frame % 4 == 1) };
        edits.clear();
        edits.extend((0..shots).map(|_| Edit::carve(&blasts[random.below(4) as usize], spot()).rim(3, [30, 20, 10])));
        edits.extend((frame % 8 == 3).then(|| Edit::fill(&dirt, spot(), [140, 95, 50])));
        for edit in &edits {
            log.touch(Rect::new(edit.position().pixel(), [1, 1]).grown(68).intersection(terrain.bounds()));
        }
        let aims = [(); PLAYERS * RAYS_EACH].map(|()| Vec2::from_angle(random.between(0.0, 6.3)).to_array());
        let pan = [0, 1].map(|axis| size[axis] * (0.5 + 0.4 * (frame as f32 / [190.0, 310.0][axis]).sin()));

        let ((), mut time) = cpu_clock(|| {
            for edit in &edits {
                let report = terrain.apply(edit);
                land = land + report.added() - report.removed();
            }
            for ((at, velocity), aims) in players.iter_mut().zip(aims.chunks(RAYS_EACH)) {
                let moved = mover.step(terrain.query(), *at, [velocity[0], velocity[1] + 500.0 * SECONDS], SECONDS);
                let fall = if moved.on_ground() && frame % 45 == 0 { -220.0 } else { moved.velocity()[1] };
                (*at, *velocity) =
                    (moved.position(), [if moved.hit_wall() { -velocity[0] } else { velocity[0] }, fall]);
                if moved.is_buried() {
                    *at = spot().map(|v| v as f32);
                }
                aims.iter().for_each(|&aim| _ = black_box(terrain.ray_cast(*at, aim, 1000.0)));
            }
            black_box(outlines.update(&terrain));
            if viewer.is_none() {
                black_box(terrain.changes(&mut cursor));
            }
        });
        if let Some((gpu, viewer)) = gpu.zip(viewer.as_mut()) {
            viewer.camera = viewer.camera.with_centre(pan);
            let (prepared, more) = gpu.submit(|encoder| cpu_clock(|| viewer.prepare(encoder, &terrain)));
            prepared?;
            (time, log.on_gpu) = (time + more, viewer.renderer.memory());
        }
        log.end_frame(frame, time, gpu, || terrain.memory())?;
    }

    ensure!(terrain.counts().destructible == land, "the edits' counts do not add up to the land that is left");
    let mut fresh = Outlines::new(1.0)?;
    fresh.update(&terrain);
    ensure!(outlines.loops() == fresh.loops(), "the outlines differ from those of a fresh start");
    if let Some((gpu, viewer)) = gpu.zip(viewer) {
        let width = terrain.size()[0] as i32;
        let agrees = |(index, kind): (i32, u8)| (kind != 0) == terrain.is_solid([index % width, index / width]);
        ensure!(
            (0..).zip(read_solidity(gpu, &viewer.renderer, terrain.size())).all(agrees),
            "the GPU's copy has drifted"
        );
    }
    Ok(log)
}
