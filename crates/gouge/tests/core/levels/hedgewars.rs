//! Hedgewars folders.

use gouge::{Error, Layer, Material};

use super::{HARD, SOFT, assert_refused, folder, noted, png, rgba_png, substance};

const PAINT: [u8; 4] = [120, 80, 40, 1];

pub fn mask() -> Vec<u8> {
    let colours = [[255; 4], [255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255], [0; 4], [255, 0, 0, 254]];
    rgba_png([6, 1], |[x, _]| colours[x as usize])
}

#[test]
fn a_mask_gives_layers_and_materials_and_leaves_the_picture_alone() {
    let picture = rgba_png([6, 1], |_| PAINT);
    assert_eq!(folder(&[("map.png", &picture)]).unwrap().value.counts().destructible, 6);
    let level = folder(&[("Map.PNG", &picture), ("MASK.png", &mask())]).unwrap();
    let [ice, bouncy] = [Material::ICE, Material::BOUNCY].map(|material| Some((Layer::Destructible, material)));
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| substance(&level, [x, 0])), [SOFT, HARD, ice, bouncy, None, SOFT]);
    assert!((0..6).all(|x| level.value.colour([x, 0]) == PAINT) && level.notes.is_empty());
}

#[test]
fn a_smaller_mask_is_centred_on_the_bottom_edge() {
    let level = folder(&[("map.png", &rgba_png([10, 3], |_| PAINT)), ("mask.png", &mask())]).unwrap();
    assert_eq!((level.value.counts().indestructible, substance(&level, [3, 2])), (1, HARD));
}

#[test]
fn a_mask_with_no_picture_is_land_that_can_be_seen() {
    let level = folder(&[("mask.png", &mask())]).unwrap();
    let expected = [(SOFT, 255), (HARD, 255), (None, 0)];
    assert_eq!([0, 1, 4].map(|x| (substance(&level, [x, 0]), level.value.colour([x, 0])[3])), expected);
    assert!(level.value.colour([0, 0]) != level.value.colour([1, 0]) && noted(&level, "no map.png"));
}

#[test]
fn a_mask_that_is_not_four_bytes_a_pixel_is_ignored() {
    let (picture, red) = (rgba_png([1, 1], |_| PAINT), [255, 0, 0]);
    let indexed = |alpha| png([1, 1], png::ColorType::Indexed, 8, &[(b"PLTE", &red.repeat(3)), (b"tRNS", alpha)], &[0]);
    for mask in [png([1, 1], png::ColorType::Rgb, 8, &[], &red), indexed(&[255, 0])] {
        let level = folder(&[("map.png", &picture), ("mask.png", &mask)]).unwrap();
        assert!(substance(&level, [0, 0]) == SOFT && noted(&level, "ignored"));
        assert_refused(folder(&[("mask.png", &mask)]), "not RGBA");
    }
    assert_eq!(substance(&folder(&[("mask.png", &indexed(&[255, 0, 9]))]).unwrap(), [0, 0]), HARD);
}

#[test]
fn two_thin_pictures_cannot_make_a_huge_level() {
    let [wide, tall] = [[32768, 1], [1, 32768]].map(|size| rgba_png(size, |_| PAINT));
    assert!(matches!(folder(&[("map.png", &wide), ("mask.png", &tall)]), Err(Error::TooLarge { .. })));
}
