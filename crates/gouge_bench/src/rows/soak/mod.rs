//! Both terrains through half an hour of play. Times are the thread's CPU time for one frame.

mod ground;
mod log;
mod pixel;

use anyhow::Result;

use crate::bench::Bench;
use crate::figure::Figure;

const FRAMES: u64 = 100_000;
const SOFTWARE_FRAMES: u64 = 1_000;

pub fn both(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let mut figures = vec![
        pixel::play(bench, None, FRAMES)?.figure(format!("{name}_pixel_cpu")),
        ground::play(None, FRAMES)?.figure(format!("{name}_ground_cpu")),
    ];
    if let Some(gpu) = bench.gpu()? {
        let frames = if gpu.is_software() { SOFTWARE_FRAMES } else { FRAMES };
        if frames < FRAMES {
            eprintln!(
                "The adapter is a software one, so the ground's renderer soaks for {frames} frames and not {FRAMES}"
            );
        }
        figures.push(pixel::play(bench, Some(gpu), FRAMES)?.figure(format!("{name}_pixel")));
        figures.push(ground::play(Some(gpu), frames)?.figure(format!("{name}_ground")));
    }
    Ok(figures)
}
