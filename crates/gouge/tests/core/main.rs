//! The core, tested through its public API.

mod defaults;
mod ground;
#[cfg(feature = "all-formats")]
mod levels;
mod living;
mod network;
mod peers;
#[cfg(feature = "all-formats")]
mod pictures;
mod pixel;
#[cfg(feature = "serde")]
mod replay;
mod soil;

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}
