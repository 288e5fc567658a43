//! Saves and deltas as they are stored, with and without a right envelope and checksum.
#![no_main]

use gouge_fuzz::{ground, pixel, sections, sow};

fn seeds() -> Vec<Vec<u8>> {
    let files = [pixel::seeds(), ground::seeds()].concat();
    files.iter().cloned().map(sections::body).chain(files.clone()).collect()
}

libfuzzer_sys::fuzz_target!(init: sow("files", seeds()), |input: &[u8]| {
    for file in [input, &sections::enclose(input)] {
        pixel::offer(file).or_else(|_| ground::offer(file)).ok();
    }
});
