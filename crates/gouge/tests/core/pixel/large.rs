//! Edits and queries that are large beside the tiles, or beside the level.

use gouge::{Brush, Collider, Edges, Edit, Material, Mover, PixelTerrain};

use super::{DIRT, dirt, pixels};

#[test]
fn a_uniform_level_that_is_changed_whole_is_still_stored_once() {
    let (mut terrain, all) = (dirt([2048, 2048]), Brush::circle(4000));
    let before = terrain.memory();
    terrain.paint(&all, [0, 0], [10, 20, 30]);
    terrain.paint(&all, [0, 0], [110, 120, 130, 51]);
    terrain.apply(&Edit::convert(&all, [0, 0], Material::ICE));
    assert_eq!((terrain.colour([900, 2047]), terrain.material([5, 5])), ([30, 40, 50, 255], Some(Material::ICE)));
    assert_eq!(terrain.memory(), before);

    let mut copy = PixelTerrain::blank([512, 512]).unwrap();
    copy.stamp(&terrain, [0.0, 0.0], 0.0).unwrap();
    assert_eq!(copy.memory(), dirt([512, 512]).memory());
}

#[test]
fn paint_that_alters_no_colour_stores_none() {
    let mut terrain = dirt([64, 64]);
    let before = terrain.memory();
    assert_eq!(terrain.paint(&Brush::rectangle([9, 9]), [30, 30], DIRT).painted(), 81);
    assert_eq!(terrain.memory(), before);
}

#[test]
fn a_long_rim_has_no_seams() {
    let mut terrain = dirt([1300, 700]);
    terrain.apply(&Edit::carve(Brush::rectangle([1000, 500]), [600, 260]).rim(9, [0, 0, 0, 255]));
    for [x, y] in pixels(terrain.bounds()) {
        // How far it is from the hole along each axis, and the first octagon that reaches so far.
        let [dx, dy] = [(100 - x).max(x - 1099).max(0), (10 - y).max(y - 509).max(0)];
        let ring = (0..=9).find(|k| dx.max(dy) <= *k && dx + dy <= k + k / 2);
        let red = ring.map_or(120, |k| if k == 0 { 0 } else { (120 * (255 - 255 * (10 - k) / 9) + 127) / 255 });
        assert_eq!(i32::from(terrain.colour([x, y])[0]), red, "at {x}, {y}");
    }
}

#[test]
fn a_mover_far_larger_than_the_level_lands_on_its_one_pixel() {
    let mut terrain = PixelTerrain::blank([300, 200]).unwrap();
    terrain.fill(&Brush::circle(0), [170, 130], DIRT);
    let giant = Mover::new([f32::INFINITY; 2]);
    let moved = giant.step(terrain.query(), [100.0, -5000.0], [0.0, 1e9], 1.0);
    assert_eq!((moved.position(), moved.on_ground()), ([100.0, 130.0 - 4096.0], true));

    terrain.set_edges(Edges::OPEN.right(true));
    let moved = giant.step(terrain.query(), [-9000.0, -5000.0], [1e9, 0.0], 1.0);
    assert_eq!((moved.position(), moved.hit_wall()), ([300.0 - 4096.0, -5000.0], true));
    assert_eq!(terrain.query().count(Collider::rectangle([1000.0, 1000.0]), [-198.0, 0.0]), 1 + 2 * 1000);
}
