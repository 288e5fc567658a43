//! Saves and deltas of pixel terrain, altered inside their sections.
#![no_main]

use gouge_fuzz::{pixel, sections, sow};

libfuzzer_sys::fuzz_target!(init: sow("pixel_sections", pixel::seeds().into_iter().map(sections::open)), |input: &[u8]| {
    sections::seal(input, pixel::offer);
});
