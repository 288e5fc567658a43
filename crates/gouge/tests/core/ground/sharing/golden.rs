//! Files of format version 1, which every later Gouge must read. Never write them again.

use gouge::{Delta, Save};

use super::*;

pub const FILES: [&str; 4] = ["whole", "difference", "delta", "repair"];

fn path(name: &str) -> String {
    format!("{}/tests/core/golden/ground-{name}-v1.gouge", env!("CARGO_MANIFEST_DIR"))
}

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

pub fn level() -> SoftGround {
    let heights = Heightmap::from_samples([3, 2], [0.0, 0.125, -0.125, 0.25, 0.0, 0.0625]).unwrap();
    SoftGround::builder([4.0, 3.0]).origin([10.0, 0.0, 0.0]).heights(heights).depth(0.5).reach(0.75).build().unwrap()
}

/// The first print, which covers 40x30 texels from (50, 50).
fn bowl([x, z]: [i32; 2]) -> u16 {
    (3000 - 7 * (x - 70) * (x - 70) - 11 * (z - 65) * (z - 65)).max(0) as u16
}

/// The second, in the last 20x10 texels.
fn ramp([x, z]: [i32; 2]) -> u16 {
    (9 * x + 13 * z) as u16
}

/// The bowl was pressed, 2 cm of snow fell, the first 60 columns were cleared, and the ramp was pressed.
#[track_caller]
fn assert_golden(ground: &SoftGround) {
    for ([x, z], depth) in texels([0, 0], TEXELS).zip(all_depths(ground)) {
        let due = match (x, z) {
            (60..90, 50..80) => bowl([x, z]).saturating_sub(200),
            (180.., 140..) => ramp([x, z]),
            _ => 0,
        };
        assert_eq!((depth * 1e4).round() as u16, due, "at {x}, {z}");
    }
    assert_eq!(ground.hash(), 4_253_614_607_591_738_696);
}

#[test]
fn the_saves_of_version_1_still_load() {
    let whole = SoftGround::from_save(&Save::from_bytes(&bytes("whole")).unwrap()).unwrap();
    assert_eq!((whole.bare_height([12.0, 0.0]), whole.untouched_height([10.0, 3.0])), (Some(0.125), Some(0.75)));
    for mut ground in [whole.clone(), level()] {
        ground.resume(&Save::from_bytes(&bytes("difference")).unwrap()).unwrap();
        assert_golden(&ground);
        assert_eq!((ground.name(), ground.blur()), ("Golden", 0.1));
    }
    assert_golden(&whole);
    assert_eq!((whole.name(), whole.blur()), ("Golden", 0.1));
}

#[test]
fn the_deltas_of_version_1_still_apply() {
    // The delta's clear removes the one print, and only the repair the other.
    for (name, stray) in [("delta", [10.5, 0.5]), ("repair", [13.0, 0.5])] {
        let mut ground = level();
        step(&mut ground, stray);
        assert!(ground.depth(stray) > Some(0.1));
        ground.apply_delta(&Delta::from_bytes(&bytes(name)).unwrap()).unwrap();
        assert_golden(&ground);
    }
}
