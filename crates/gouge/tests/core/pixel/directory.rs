//! Levels of every shape keep their tiles apart, and pay only for a directory of their own size.

use gouge::{Brush, Cursor, Image, PixelTerrain, Rect};

use super::dirt;

#[test]
fn changes_and_restores_find_their_tiles_in_levels_of_any_shape() {
    for size in [[100, 100], [1600, 600], [600, 1600], [20_000, 1100], [1100, 20_000], [17_000, 17_000]] {
        let (mut terrain, mut cursor) = (dirt(size), Cursor::new());
        let (before, hash) = (terrain.snapshot(), terrain.hash());
        terrain.changes(&mut cursor);
        let [right, bottom] = size.map(|side| side as i32 - 1);
        for at in [[0, 0], [right, 0], [0, bottom], [right, bottom], [right / 2, bottom / 2]] {
            let tile = [Rect::new(at.map(|v| v / 64 * 64), [64, 64]).intersection(terrain.bounds())];
            assert_eq!(terrain.carve(&Brush::circle(0), at).removed(), 1);
            assert_eq!(Vec::from_iter(terrain.changes(&mut cursor).rects()), tile, "{size:?}");
            assert_eq!(terrain.differences(&before.region_hashes()).unwrap(), tile, "{size:?}");
            terrain.restore(&before);
            assert_eq!(Vec::from_iter(terrain.changes(&mut cursor).rects()), tile, "{size:?}");
            assert!(terrain.is_solid(at) && terrain.hash() == hash);
        }
    }
}

#[test]
fn a_carve_that_takes_nothing_changes_and_copies_nothing() {
    let (mut terrain, mut cursor) = (dirt([256, 256]), Cursor::new());
    terrain.carve(&Brush::circle(30), [128, 128]);
    terrain.changes(&mut cursor);
    let small = Brush::circle(20);
    assert_eq!(terrain.carve(&small, [128, 128]).bounds(), None);
    let _shared = terrain.snapshot();
    assert_eq!(allocation_counter::measure(|| _ = terrain.carve(&small, [128, 128])).count_total, 0);
    assert!(terrain.changes(&mut cursor).is_empty());
}

#[test]
fn small_levels_keep_within_the_limits_of_memory() {
    // Liero's size, and a small one of LieroX's. Every tile has dirt, and two rows in three have rock.
    for size in [[504, 350], [320, 191]] {
        let dirt = Image::from_fn(size, |[x, y]| [x as u8, y as u8, 0, if (x + y) % 5 > 0 { 255 } else { 0 }]);
        let rock = Image::from_fn(size, |[x, y]| [9, 9, 9, if x % 9 == 0 && y / 64 % 3 > 0 { 255 } else { 0 }]);
        let terrain =
            PixelTerrain::builder().destructible(dirt.unwrap()).indestructible(rock.unwrap()).build().unwrap();
        let pixels: f64 = size.iter().map(|side| f64::from(side.next_multiple_of(64))).product();
        let [coloured, plain] =
            [terrain.memory(), terrain.without_colour().memory()].map(|bytes| bytes as f64 / pixels);
        assert!(coloured <= 5.5 && plain <= 0.3, "{size:?}: {coloured} and {plain}");
    }
}
