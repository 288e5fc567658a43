//! Saves and deltas of soft ground, altered inside their sections.
#![no_main]

use gouge_fuzz::{ground, sections, sow};

libfuzzer_sys::fuzz_target!(init: sow("ground_sections", ground::seeds().into_iter().map(sections::open)), |input: &[u8]| {
    sections::seal(input, ground::offer);
});
