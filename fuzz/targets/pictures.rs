//! PNG, DDS, TGA, BMP, JPEG and WebP, used as brushes.
#![no_main]

use gouge::{Brush, Cover, Image};
use gouge_fuzz::{parts, pictures, pixel, sow};

libfuzzer_sys::fuzz_target!(init: sow("pictures", pictures::seeds()), |input: &[u8]| {
    let Ok(image) = Image::decode(&parts::file(input)) else { return };
    let [width, height] = image.size().map(|side| side as usize);
    assert_eq!(image.as_rgba().len(), 4 * width * height);
    if width * height <= 1 << 16 {
        for brush in [Cover::ALPHA, Cover::KEY].into_iter().flat_map(|cover| Brush::from_image(&image, cover)) {
            pixel::LEVEL.clone().carve(&brush, [64, 30]);
        }
    }
});
