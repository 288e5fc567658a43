//! The corners of carving that random edits seldom reach.

use gouge::{Brush, Cover, Cursor, Edit, Filter, Image, Layer, Material, PixelTerrain, Rect};

use super::{DIRT, dirt};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn a_carve_that_spares_everything_tells_no_reader() {
    let (mut terrain, mut cursor) = (dirt([128, 128]), Cursor::new());
    terrain.set_hardness(Material::PLAIN, 9);
    terrain.changes(&mut cursor);
    assert!(terrain.apply(&Edit::carve(Brush::circle(20), [64, 64]).strength(8)).is_empty());
    assert!(terrain.changes(&mut cursor).is_empty());
}

#[test]
fn a_huge_brush_just_outside_the_level_scorches_its_edge() {
    let mut terrain = dirt([100, 50]);
    // Its last column is -2, so its first ring is outside too.
    let report = terrain.apply(&Edit::carve(Brush::rectangle([5001, 5001]), [-2502, 0]).rim(4, RED));
    assert_eq!((report.removed(), report.bounds()), (0, Some(Rect::new([0, 0], [3, 50]))));
}

/// A hole of one pixel, with a red pixel on either side.
fn keyed() -> Brush {
    let image = Image::from_rgba([3, 1], [RED, [255, 0, 255, 255], RED].concat()).unwrap();
    Brush::from_image(&image, Cover::KEY).unwrap()
}

#[test]
fn a_keyed_rim_spares_indestructible_land() {
    let mut terrain = dirt([9, 9]);
    terrain.apply(&Edit::fill(Brush::circle(0), [3, 4], DIRT).layer(Layer::Indestructible).replace());
    assert_eq!(terrain.carve(&keyed(), [4, 4]).painted(), 1);
    assert_eq!([3, 4, 5].map(|x| terrain.colour([x, 4])), [DIRT, [0; 4], RED]);
}

#[test]
fn a_keyed_rim_keeps_to_the_land_that_its_edit_sees() {
    let mut terrain = dirt([9, 9]);
    terrain.apply(&Edit::convert(Brush::circle(0), [3, 4], Material::ICE));
    terrain.apply(&Edit::carve(keyed(), [4, 4]).only(Filter::ALL.without(Material::ICE)));
    assert_eq!([3, 4, 5].map(|x| terrain.colour([x, 4])), [DIRT, [0; 4], RED]);
}

/// A line of land, cut so as to leave its last `length` pixels loose.
fn cut_line(length: u32) -> (PixelTerrain, Edit) {
    let line = Image::from_fn([40, 1], |_| DIRT).unwrap();
    (PixelTerrain::from_image(&line), Edit::carve(Brush::circle(0), [39 - length as i32, 0]))
}

#[test]
fn a_speck_goes_up_to_exactly_its_size() {
    for (length, removed) in [(4, 5), (5, 6), (6, 1)] {
        let (mut terrain, cut) = cut_line(length);
        assert_eq!(terrain.apply(&cut.specks(5)).removed(), removed);
    }
}

#[test]
fn a_carve_that_removes_nothing_leaves_the_specks_beside_it() {
    let (mut terrain, cut) = cut_line(3);
    terrain.apply(&cut);
    assert!(terrain.apply(&cut.specks(5)).is_empty());
}

#[test]
fn a_speck_is_held_by_any_pixel_that_the_carve_could_not_remove() {
    let end = |edit: fn(Brush, [i32; 2]) -> Edit| edit(Brush::circle(0), [39, 0]);
    let rock = end(|brush, at| Edit::fill(brush, at, DIRT).layer(Layer::Indestructible).replace());
    let ice = end(|brush, at| Edit::convert(brush, at, Material::ICE));
    let not_ice = Filter::ALL.without(Material::ICE);
    for (holder, strength, only) in [(&rock, 255, Filter::ALL), (&ice, 8, Filter::ALL), (&ice, 255, not_ice)] {
        let (mut terrain, cut) = cut_line(3);
        terrain.set_hardness(Material::ICE, 9);
        terrain.apply(holder);
        assert_eq!(terrain.apply(&cut.specks(5).strength(strength).only(only)).removed(), 1);
    }
}

#[test]
fn a_carve_of_merely_drawn_pixels_is_not_empty_whichever_tile_they_are_in() {
    for drawn in [[63, 0], [64, 0]] {
        // Land out of the brush's reach keeps both tiles in being.
        let alpha = |at: [u32; 2]| if at[1] == 9 { 255 } else { 60 * u8::from(at == drawn) };
        let mut terrain = PixelTerrain::from_image(&Image::from_fn([128, 10], |at| [9, 9, 9, alpha(at)]).unwrap());
        let report = terrain.carve(&Brush::circle(3), [64, 0]);
        assert_eq!((report.removed(), report.is_empty()), (0, false));
    }
}
