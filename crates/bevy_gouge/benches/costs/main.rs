//! What the plugin costs a game. `docs/performance.md` describes the two parts.
//!
//! `cargo bench -p bevy_gouge --all-features -- [colliders] [walkers]`

mod colliders;
#[path = "../../tests/app/log.rs"]
#[expect(dead_code, reason = "the tests also read the log back")]
mod log;
#[path = "../../tests/app/screen.rs"]
#[expect(dead_code, reason = "the tests also read pictures back")]
mod screen;
mod stopwatch;
mod walkers;

use std::time::Instant;

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for (name, run) in [("colliders", colliders::run as fn()), ("walkers", walkers::run)] {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}

fn microseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
