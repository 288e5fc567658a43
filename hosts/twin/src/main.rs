//! Native Rust, for the hosts' tests and benchmarks to compare themselves with. `LEVEL` is a save.
//!
//! ```text
//! gouge_twin LEVEL caves         saves the sample level there
//! gouge_twin LEVEL hash          prints a pixel terrain's hash
//! gouge_twin LEVEL depth X Z     prints the deepest print within 40 cm
//! ```
//!
//! These print the nanoseconds of one call, and the level's hash afterwards:
//!
//! ```text
//! gouge_twin LEVEL carve RADIUS PLACES    PLACES is a file of x and y, as little-endian i32
//! gouge_twin LEVEL rays PLACES            a ray from each place to the next
//! gouge_twin LEVEL steps COUNT            after one step that is not timed
//! ```

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, bail};
use gouge::{Brush, PixelTerrain, SoftGround};

/// The time is the median of these, each on the level loaded afresh.
const REPETITIONS: usize = 5;

fn places(path: &str) -> Result<Vec<[i32; 2]>> {
    let numbers = Vec::from_iter(std::fs::read(path)?.as_chunks().0.iter().copied().map(i32::from_le_bytes));
    Ok(numbers.as_chunks().0.to_vec())
}

/// The mean nanoseconds of the calls.
fn time<T>(calls: impl ExactSizeIterator<Item = T>) -> f64 {
    let (count, start) = (calls.len(), Instant::now());
    calls.for_each(|result| _ = black_box(&result));
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

fn once(terrain: &mut PixelTerrain, work: &[&str]) -> Result<f64> {
    Ok(match *work {
        ["carve", radius, file] => {
            let (brush, places) = (Brush::circle(radius.parse()?), places(file)?);
            // A brush works out its pixels when it is first used.
            terrain.carve(&brush, places[0]);
            time(places.iter().map(|&at| terrain.carve(&brush, at)))
        }
        ["rays", file] => {
            let points = Vec::from_iter(places(file)?.into_iter().map(|at| at.map(|v| v as f32)));
            time(
                points
                    .array_windows()
                    .map(|&[from, to]| terrain.ray_cast(from, [to[0] - from[0], to[1] - from[1]], 1e4)),
            )
        }
        ["steps", count] => {
            terrain.step();
            time((0..count.parse::<u32>()?).map(|_| terrain.step()))
        }
        _ => bail!("there is no such work: {work:?}"),
    })
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [level, work @ ..] = &Vec::from_iter(arguments.iter().map(String::as_str))[..] else { bail!("name a level") };
    match work {
        ["caves"] => gouge::samples::caves().save(level)?,
        ["hash"] => println!("{:016x}", PixelTerrain::load(level)?.hash()),
        ["depth", x, z] => println!("{}", deepest(&SoftGround::load(level)?, [x.parse()?, z.parse()?])),
        _ => repeat(level, work)?,
    }
    Ok(())
}

fn deepest(ground: &SoftGround, [x, z]: [f32; 2]) -> f32 {
    let offsets = || (-20..=20).map(|step| 0.02 * step as f32);
    offsets().flat_map(|dx| offsets().filter_map(move |dz| ground.depth([x + dx, z + dz]))).fold(0.0, f32::max)
}

fn repeat(level: &str, work: &[&str]) -> Result<()> {
    let (mut times, mut hash) = (Vec::new(), 0);
    for _ in 0..REPETITIONS {
        let mut terrain = PixelTerrain::load(level)?;
        times.push(once(&mut terrain, work)?);
        hash = terrain.hash();
    }
    times.sort_by(f64::total_cmp);
    println!("{} {hash:016x}", times[REPETITIONS / 2]);
    Ok(())
}
