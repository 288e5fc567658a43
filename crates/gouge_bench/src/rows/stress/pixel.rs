//! Pixel terrain under a barrage, and at its largest.

use anyhow::{Result, ensure};
use gouge::{Brush, Cursor, PixelTerrain};
use gouge_harness::{Gpu, read_solidity};

use crate::bench::Bench;
use crate::classic::{self, Arrays};
use crate::figure::Spread;
use crate::level::{SOLID, colours, places};
use crate::rows::pixel_gpu::Viewer;
use crate::timer::cpu_clock;

/// One frame of 32 px explosions on a 4096x4096 level, as far as the GPU's copy if there is one.
pub fn blasts(bench: &Bench, gpu: Option<&Gpu>, count: usize) -> Result<Spread> {
    let (level, brush) = (bench.level.square(4096)?, Brush::explosion(32));
    let (mut terrain, mut arrays, mask) = (level.terrain()?, Arrays::new(&level), classic::mask(&brush, 32)?);
    let (start, blasts) = (terrain.snapshot(), Vec::from_iter(places(terrain.bounds(), 7).take(count)));
    let due: Vec<_> = blasts.iter().map(|&at| arrays.carve(&mask, at)).collect();
    let (mut viewer, mut cursor) = (gpu.map(|gpu| Viewer::new(gpu, [2048; 2], 1.0)), Cursor::new());
    let mut follow = |terrain: &PixelTerrain| match gpu.zip(viewer.as_mut()) {
        Some((gpu, viewer)) => {
            gpu.wait();
            let (prepared, time) = gpu.submit(|encoder| cpu_clock(|| viewer.prepare(encoder, terrain)));
            prepared.map(|()| time)
        }
        None => Ok(cpu_clock(|| terrain.changes(&mut cursor)).1),
    };
    let mut times = Vec::new();
    for _ in 0..7 {
        terrain.restore(&start);
        follow(&terrain)?;
        let (removed, time) =
            cpu_clock(|| Vec::from_iter(blasts.iter().map(|&at| terrain.carve(&brush, at).removed())));
        times.push(time + follow(&terrain)?);
        ensure!(removed == due, "the blasts' counts differ from the classic method's");
    }
    ensure!(colours(&terrain, terrain.bounds())? == arrays.land(), "the pixels differ from the classic method's");
    if let Some((gpu, viewer)) = gpu.zip(viewer) {
        let solid = read_solidity(gpu, &viewer.renderer, terrain.size()).into_iter().map(|kind| kind != 0);
        ensure!(solid.eq(arrays.land().chunks(4).map(|pixel| pixel[3] >= SOLID)), "the GPU's copy differs");
    }
    Ok(Spread::of(times))
}

/// Builds a solid collision-only square of about this many tiles, carves a 32 px disc for each, and hashes it.
pub fn vast(tiles: usize) -> Result<Spread> {
    let (side, brush) = (64 * tiles.isqrt(), Brush::circle(16));
    let discs = Vec::from_iter(places(gouge::Rect::new([0, 0], [side as u32; 2]), 9).take(tiles));
    let run = || {
        let mut terrain = PixelTerrain::builder().size([side as u32; 2]).solid([0, 0, 0]).collision_only().build()?;
        let removed = Vec::from_iter(discs.iter().map(|&at| terrain.carve(&brush, at).removed()));
        std::hint::black_box(terrain.hash());
        anyhow::Ok((terrain, removed))
    };
    let times = (0..3).map(|_| cpu_clock(run)).map(|(done, time)| done.map(|_| time)).collect::<Result<Vec<_>>>()?;

    // The same, a pixel at a time, in one flat array of bits.
    let ((terrain, removed), mut dug) = (run()?, vec![0u64; side * side / 64]);
    let disc = Vec::from_iter((-17..=17).flat_map(|y| (-17..=17).map(move |x| [x, y])).filter(|&at| brush.covers(at)));
    let bit = |[x, y]: [i32; 2]| ((y as usize * side + x as usize) / 64, 1 << (x % 64));
    for (at, &count) in discs.iter().zip(&removed) {
        let mut due = 0;
        let pixels = disc.iter().map(|offset| crate::level::moved(*at, *offset));
        for (word, mask) in pixels.filter(|pixel| pixel.iter().all(|&v| (v as usize) < side)).map(bit) {
            due += u64::from(dug[word] & mask == 0);
            dug[word] |= mask;
        }
        ensure!(count == due, "the disc at {at:?} removed {count} pixels, and not {due}");
    }
    for at in places(terrain.bounds(), 10).take(1_000_000) {
        let (word, mask) = bit(at);
        ensure!(terrain.is_solid(at) == (dug[word] & mask == 0), "pixel {at:?} is wrong");
    }
    let (area, memory) = (side * side, terrain.memory());
    ensure!(terrain.counts().destructible + removed.iter().sum::<u64>() == area as u64, "the counts do not add up");
    ensure!(10 * memory <= 3 * area, "{area} pixels take {memory} bytes, which is over 0.3 each");
    Ok(Spread::of(times))
}
