//! Records that hold land: writes, copies, stamps and detached islands.

use gouge::{Anchors, Brush, Catalogue, Edit, Error, Image, Material, PixelRecord, PixelTerrain, Pixels, Rect, Report};

use super::sent;
use super::wire::pinned;

/// A slab with faint edges and a patch of ice, which floats across the borders of tiles.
fn level() -> PixelTerrain {
    let alpha = |x, y| match (x, y) {
        (40..150, 50..80) => 255,
        (39..151, 49..81) => 60,
        _ => 0,
    };
    let picture = Image::from_fn([200, 150], |[x, y]| [x as u8, y as u8, 9, alpha(x, y)]).unwrap();
    let mut level = PixelTerrain::from_image(&picture);
    level.apply(&Edit::convert(Brush::circle(9), [64, 64], Material::ICE));
    level.carve(&Brush::circle(5), [100, 64]);
    level
}

#[track_caller]
fn replays(before: &PixelTerrain, record: Result<PixelRecord, Error>, call: impl FnOnce(&mut PixelTerrain) -> Report) {
    let counted = |report: &Report| (report.removed(), report.added(), report.painted(), report.bounds());
    let mut here = before.clone();
    let report = call(&mut here);
    assert_ne!(here.hash(), before.hash());
    for record in sent(&record.unwrap()) {
        let mut there = before.clone();
        assert_eq!(counted(&there.replay(&record, &Catalogue::new()).unwrap()), counted(&report));
        assert_eq!(there.hash(), here.hash());
    }
}

#[test]
fn writes_copies_and_stamps_replay_to_the_same_hash() {
    let both = [level(), level().without_colour()];
    for terrain in &both {
        let (rect, pixels) = (Rect::new([63, 49], [2, 2]), Pixels::new().solidity(&[1, 2, 0, 1]).materials(&[5; 4]));
        replays(terrain, PixelRecord::write_pixels(rect, pixels), |t| t.write_pixels(rect, pixels).unwrap());
        for source in &both {
            for (rect, to) in [(Rect::new([-9, 40], [100, 50]), [20, 30]), (source.bounds(), [64, -64])] {
                replays(terrain, PixelRecord::copy_from(source, rect, to), |t| t.copy_from(source, rect, to));
            }
            replays(terrain, PixelRecord::stamp(source, [9.3, 0.1], 0.4), |t| {
                t.stamp(source, [9.3, 0.1], 0.4).unwrap()
            });
        }
    }
}

#[test]
fn a_detach_replays_and_gives_a_peer_the_same_piece() {
    let mut here = level();
    let island = here.islands(here.bounds(), Anchors::default()).remove(0);
    let piece = here.detach(&island).unwrap();
    for record in sent(&PixelRecord::detach(&island).unwrap()) {
        let mut there = level();
        let report = there.replay(&record, &Catalogue::new()).unwrap();
        assert_eq!(
            (there.hash(), report.removed(), report.bounds()),
            (here.hash(), piece.area(), Some(island.bounds()))
        );
        let theirs = level().detach(&record.island().unwrap().unwrap()).unwrap();
        assert_eq!((theirs.origin(), theirs.terrain().hash()), (piece.origin(), piece.terrain().hash()));
    }
}

#[test]
fn records_of_land_keep_their_wire_form() {
    let pixels = Pixels::new().solidity(&[1]).materials(&[7]).rgba(&[1, 2, 3, 4]);
    let (json, bytes) = (r#"[{"solidity":[1]},{"materials":[7]},{"rgba":[1,2,3,4]}]"#, "03 000101 010107 020401020304");
    pinned(
        PixelRecord::write_pixels(Rect::new([1, 2], [1, 1]), pixels).unwrap(),
        &format!(r#"{{"write_pixels":{{"rect":{{"min":[1,2],"max":[2,3]}},"pixels":{json}}}}}"#),
        &format!("03 0204 0406 {bytes}"),
    );
    let mut piece = PixelTerrain::blank([1, 1]).unwrap();
    piece.write_pixels(piece.bounds(), pixels).unwrap();
    pinned(
        PixelRecord::stamp(&piece, [1.0, 2.0], 0.5).unwrap(),
        &format!(r#"{{"stamp":{{"size":[1,1],"pixels":{json},"corner":["1.0","2.0"],"radians":"0.5"}}}}"#),
        &format!("04 0101 {bytes} 0000803f 00000040 0000003f"),
    );
    let mut terrain = PixelTerrain::blank([100, 100]).unwrap();
    terrain.fill(&Brush::rectangle([10, 2]), [64, 5], [0; 3]);
    pinned(
        PixelRecord::detach(&terrain.islands(terrain.bounds(), Anchors::default())[0]).unwrap(),
        r#"{"detach":{"runs":[[59,4,10],[59,5,10]]}}"#,
        "05 02 3b040a 3b050a",
    );
}

#[test]
fn bad_records_of_land_are_refused_and_change_nothing() {
    let rows: Vec<_> = (0..513).map(|y| [0, y, 32768]).collect();
    let mut terrain = level();
    for (text, culprit) in [
        (r#"{"write_pixels":{"rect":{"min":[60,60],"max":[62,61]},"pixels":[{"solidity":[0]}]}}"#, "solidity.len()"),
        (r#"{"write_pixels":{"rect":{"min":[0,0],"max":[9999,9999]},"pixels":[]}}"#, "too large"),
        (r#"{"stamp":{"size":[0,1],"pixels":[],"corner":[0,0],"radians":0}}"#, "size"),
        (r#"{"stamp":{"size":[32768,32768],"pixels":[],"corner":[0,0],"radians":0}}"#, "too large"),
        (r#"{"stamp":{"size":[1,1],"pixels":[{"solidity":[1]}],"corner":[0,0],"radians":"inf"}}"#, "radians"),
        (r#"{"detach":{"runs":[]}}"#, "at least one"),
        (r#"{"detach":{"runs":[[60,60,0]]}}"#, "a pixel long"),
        (r#"{"detach":{"runs":[[60,60,4294967295]]}}"#, "largest level"),
        (r#"{"detach":{"runs":[[60,60,5],[64,60,5]]}}"#, "reading order"),
        (&format!(r#"{{"detach":{{"runs":{rows:?}}}}}"#), "too large"),
    ] {
        let error = terrain.replay(&serde_json::from_str(text).unwrap(), &Catalogue::new()).unwrap_err();
        assert!(error.to_string().contains(culprit), "{error}");
    }
    assert_eq!(terrain.hash(), level().hash());
    let everything = Rect::new([i32::MIN; 2], [u32::MAX; 2]);
    assert!(matches!(PixelRecord::copy_from(&terrain, everything, [0, 0]), Err(Error::TooLarge { .. })));
}
