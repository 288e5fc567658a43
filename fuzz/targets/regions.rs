//! Lists of region hashes, and the repairs that answer them.
#![no_main]

use gouge::RegionHashes;
use gouge_fuzz::{ground, pixel, sections, sow};

fn seeds() -> [Vec<u8>; 2] {
    let lists = [pixel::LEVEL.region_hashes(), ground::LEVEL.region_hashes()].map(|list| list.to_bytes());
    lists.map(|bytes| bytes[..bytes.len() - 8].to_vec())
}

libfuzzer_sys::fuzz_target!(init: sow("regions", seeds()), |input: &[u8]| {
    let Ok(theirs) = RegionHashes::from_bytes(&sections::with_checksum(input)) else { return };
    assert_eq!(RegionHashes::from_bytes(&theirs.to_bytes()).unwrap(), theirs);
    if let Ok(regions) = pixel::LEVEL.differences(&theirs) {
        pixel::LEVEL.clone().apply_delta(&pixel::LEVEL.delta_of(&regions).unwrap()).unwrap();
    }
    if let Ok(regions) = ground::LEVEL.differences(&theirs) {
        ground::LEVEL.clone().apply_delta(&ground::LEVEL.delta_of(&regions).unwrap()).unwrap();
    }
});
