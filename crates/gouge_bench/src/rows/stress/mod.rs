//! Far more work than a game asks for, each time beside a tenth of it. Times are the thread's CPU time.

mod ground;
mod pixel;

use anyhow::Result;

use crate::bench::Bench;
use crate::figure::{Figure, Spread};

pub fn all(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let gpu = bench.gpu()?;
    let scaled = |what: &str, work: usize, run: &dyn Fn(usize) -> Result<Spread>| {
        anyhow::Ok(Figure::new(format!("{name}_{what}"), run(work)?).beside("a tenth", run(work.div_ceil(10))?))
    };
    let mut figures = vec![
        scaled("blasts", 10_000, &|blasts| pixel::blasts(bench, gpu, blasts))?,
        scaled("32768", 512 * 512, &pixel::vast)?,
        scaled("walkers", 256, &|walkers| ground::walkers(gpu, walkers))?,
    ];
    figures.extend(gpu.map(|gpu| ground::budget(gpu, format!("{name}_budget"))).transpose()?);
    Ok(figures)
}
