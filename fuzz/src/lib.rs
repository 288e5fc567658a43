//! What the fuzz targets share: their seeds, the forms of their inputs, and the checks on what was read.

pub mod ground;
pub mod parts;
pub mod pictures;
pub mod pixel;
pub mod sections;

use std::path::Path;

/// Puts `seeds` in a target's corpus. Called as a target starts, which is before libFuzzer reads that.
pub fn sow(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.into_iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}
