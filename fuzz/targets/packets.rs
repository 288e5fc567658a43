//! Packets for a follower, and acknowledgements for a feed.
#![no_main]

use gouge::{Feed, Follower};
use gouge_fuzz::{pixel, sections, sow};

fn feed() -> Feed {
    Feed::new(0).level(&pixel::LEVEL)
}

fn seeds() -> [Vec<u8>; 2] {
    let packets = [pixel::LEVEL.packets(&mut feed()).unwrap().remove(0), Follower::new(0).acknowledgement()];
    packets.map(|bytes| bytes[..bytes.len() - 8].to_vec())
}

libfuzzer_sys::fuzz_target!(init: sow("packets", seeds()), |input: &[u8]| {
    let packet = sections::with_checksum(input);
    let (mut terrain, mut feed, mut follower) = (pixel::LEVEL.clone(), feed(), Follower::new(0));
    terrain.packets(&mut feed).unwrap();
    let _ = feed.acknowledge(&packet);
    terrain.packets(&mut feed).unwrap();
    let _ = terrain.receive(&mut follower, &packet);
    assert!(follower.acknowledgement().len() <= 85);
});
