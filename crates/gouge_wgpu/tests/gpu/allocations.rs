//! A steady frame allocates nothing of its own but tiles. What wgpu allocates to record a copy or a
//! pass is the same however much they hold, so that frames of different sizes can be compared.

use gouge::{Brush, Camera, Cursor, Mover, PixelTerrain, Press, Shape, SoftGround, Soil, Weather};
use gouge_harness::Gpu;
use gouge_wgpu::{GroundOptions, GroundRenderer, PixelRenderer, Target};
use wgpu::TextureFormat::Rgba8Unorm;

fn count<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let mut result = None;
    let total = allocation_counter::measure(|| result = Some(work())).count_total;
    (result.unwrap(), total)
}

/// The least that `record` allocates in the last 10 of 30 frames. On a shared device, a staging
/// buffer can come back late.
fn steady(gpu: &Gpu, mut record: impl FnMut(&mut wgpu::CommandEncoder, u32) -> u64) -> u64 {
    let counts = (0..30).map(|frame| {
        gpu.wait();
        gpu.submit(|encoder| record(encoder, frame))
    });
    counts.collect::<Vec<_>>()[20..].iter().copied().min().unwrap()
}

#[test]
fn a_pixel_frame_allocates_only_the_tiles_that_it_writes() {
    let gpu @ Gpu { device, queue, .. } = crate::gpu();
    let [idle, one, many] = [0, 1, 30].map(|blasts| {
        let mut terrain = PixelTerrain::builder().size([2048, 256]).solid([90, 60, 30]).build().unwrap();
        let (mut renderer, mut cursor, brush) =
            (PixelRenderer::new(device, Rgba8Unorm), Cursor::new(), Brush::circle(3));
        steady(gpu, |encoder, frame| {
            let y = 8 * frame as i32 + 4;
            let ((), carved) = count(|| (0..blasts).for_each(|tile| _ = terrain.carve(&brush, [64 * tile + 32, y])));
            assert!(frame == 0 || carved <= blasts as u64, "{carved} allocations for {blasts} tiles");
            let (changes, read) = count(|| {
                std::hint::black_box(terrain.ray_cast([32.0, 4.0], [1.0, 2.0], 500.0));
                _ = std::hint::black_box(Mover::new([2.0, 2.0]).step(terrain.query(), [32.0, 4.0], [9.0, 90.0], 0.1));
                terrain.changes(&mut cursor)
            });
            assert!(frame == 0 || read == 0, "{read} allocations for queries and changes");
            count(|| renderer.prepare(device, queue, encoder, changes, &Camera::new([300, 200])).unwrap()).1
        })
    });
    assert_eq!((idle, many), (0, one));
}

#[test]
fn a_ground_frame_allocates_only_the_tiles_that_it_writes() {
    let gpu @ Gpu { device, queue, .. } = crate::gpu();
    let [idle, one, many] = [0, 1, 6].map(|balls| {
        let (mut ground, mut cursor) =
            (SoftGround::builder([20.0; 2]).soil(Soil::SNOW).build().unwrap(), Cursor::new());
        ground.set_weather(Weather::CLEAR.wind([2.0, 0.0])).unwrap();
        let (options, ball) = (GroundOptions::default().budget(8_000_000).capture_side(64), Shape::sphere(0.1));
        let changes = ground.changes(&mut cursor);
        let mut renderer = GroundRenderer::new(device, queue, Target::new(Rgba8Unorm), options, changes).unwrap();
        steady(gpu, |encoder, frame| {
            let at = |tile: u32, frame: u32| [1.28 * tile as f32 + 0.64, 0.3, 0.2 + 0.025 * frame as f32];
            let press = |tile| Press::new(&ball, at(tile, frame + 1)).swept_from(at(tile, frame));
            let ((), pressed) = count(|| (0..balls).for_each(|tile| ground.apply(&press(tile)).unwrap()));
            assert!(frame < 2 || pressed <= balls.into(), "{pressed} allocations for {balls} tiles");
            let (changes, read) = count(|| {
                ground.advance(1.0 / 60.0).unwrap();
                std::hint::black_box((ground.height([0.64, 0.3]), ground.normal([0.64, 0.3])));
                ground.merge(renderer.take_captures());
                ground.changes(&mut cursor)
            });
            assert!(frame < 2 || read == 0, "{read} allocations for weather, queries and changes");
            count(|| {
                // Leaping from end to end makes it choose the resident pages afresh.
                renderer.set_foci([[if balls == 6 && frame % 2 == 1 { 6.0 } else { 1.0 }, 0.3, 1.0]]).unwrap();
                renderer.prepare_views(device, queue, encoder, changes, &[]).unwrap();
            })
            .1
        })
    });
    assert_eq!(idle, 0);
    assert!(many <= 2 * one, "{many} allocations for two uploads, and {one} for one and a pass");
}
