//! Snapshots, and the readers that follow a restore.

use gouge::{Brush, Cursor, Edges, Image, Material, Outlines, PixelTerrain, Rect};
use proptest::prelude::*;

use super::edits::{assert_same, level, steps};
use super::{DIRT, dirt, pixels};

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn any_snapshot_comes_back_and_readers_follow(mut model in level(), steps in steps(), picks: [usize; 6]) {
        let mut terrain = model.build();
        let mut history = vec![(terrain.snapshot(), model.clone())];
        for step in &steps {
            terrain.apply(&step.edit());
            model.apply(step);
            history.push((terrain.snapshot(), model.clone()));
        }
        let (mut cursor, mut outlines) = (Cursor::new(), Outlines::new(0.0).unwrap());
        let mut copy: Vec<_> = model.cells.iter().map(|cell| cell.colour).collect();
        terrain.changes(&mut cursor);
        outlines.update(&terrain);
        for pick in picks {
            let (snapshot, model) = &history[pick % history.len()];
            terrain.restore(snapshot);
            assert_same(&terrain, model);
            assert_eq!(terrain.hash(), model.build().hash());

            let changes = terrain.changes(&mut cursor);
            assert!(!changes.is_whole());
            changes.rects().flat_map(pixels).for_each(|at| copy[model.index(at).unwrap()] = terrain.colour(at));
            assert!(model.cells.iter().map(|cell| cell.colour).eq(copy.iter().copied()));

            let mut afresh = Outlines::new(0.0).unwrap();
            afresh.update(&model.build());
            outlines.update(&terrain);
            assert_eq!(outlines.loops(), afresh.loops());
            // Play goes on from there, and must not reach the snapshot.
            terrain.apply(&steps[pick % steps.len()].edit());
        }
    }
}

#[test]
fn a_restore_changes_only_the_tiles_that_differ() {
    let (mut terrain, mut cursor) = (dirt([1000, 1000]), Cursor::new());
    let before = terrain.snapshot();
    terrain.carve(&Brush::circle(5), [100, 930]);
    terrain.changes(&mut cursor);
    terrain.restore(&before);
    assert_eq!(Vec::from_iter(terrain.changes(&mut cursor).rects()), [Rect::new([64, 896], [64, 64])]);
    terrain.restore(&before);
    assert!(terrain.changes(&mut cursor).is_empty());
}

#[test]
fn readers_start_over_for_another_size_or_background() {
    let sky = Image::from_fn([4, 4], |_| [0, 0, 200, 255]).unwrap();
    let under_sky = PixelTerrain::builder().size([100, 100]).solid(DIRT).background(sky).build().unwrap();
    for other in [dirt([100, 300]), under_sky] {
        let (mut terrain, mut cursor) = (dirt([100, 100]), Cursor::new());
        terrain.changes(&mut cursor);
        terrain.restore(&other);
        assert!(terrain.changes(&mut cursor).is_whole());
        assert_eq!((terrain.size(), terrain.background()), (other.size(), other.background()));
    }
}

#[test]
fn hardness_and_edges_are_hashed_and_restored_and_the_name_is_only_restored() {
    let mut terrain = dirt([100, 100]);
    let before = terrain.snapshot();
    terrain.set_name("quarry");
    assert_eq!(terrain.hash(), before.hash());
    terrain.set_hardness(Material::ICE, 3);
    let hardened = terrain.hash();
    terrain.set_edges(Edges::SOLID);
    assert!(hardened != before.hash() && hardened != terrain.hash());
    terrain.restore(&before);
    assert_eq!((terrain.name(), terrain.hardness(Material::ICE), terrain.edges()), ("", 0, Edges::OPEN));
}
