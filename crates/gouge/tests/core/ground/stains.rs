//! Stains, against a plain array of colours.

use std::collections::HashMap;

use gouge::internal::{Random, ground_parts};
use gouge::{Brush, Cover, Cursor, Error, Image, Ink, Place, Shape, SoftGround};

use super::{flat, middle, texels};

/// Not a whole number of tiles either way.
const TEXELS: [i32; 2] = [150, 100];

fn at(texel: [i32; 2]) -> Place {
    Place::precise(middle(texel))
}

/// A colour, and the tenths of a millimetre of snow on it.
type Spot = ([u8; 4], u32);

fn shown((colour @ [r, g, b, alpha], snow): Spot) -> [u8; 4] {
    let left = (f64::from(alpha) * (500.0 - f64::from(snow)) / 500.0).ceil();
    if left <= 0.0 || colour[3] == 0 { [0; 4] } else { [r, g, b, left as u8] }
}

/// Porter and Duff's "over".
fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let [upper, lower] = [top[3], bottom[3]].map(|alpha| f64::from(alpha) / 255.0);
    let alpha = upper + lower * (1.0 - upper);
    let mix = |i: usize| (f64::from(top[i]) * upper + f64::from(bottom[i]) * lower * (1.0 - upper)) / alpha;
    [mix(0), mix(1), mix(2), 255.0 * alpha].map(|v| (v + 1e-9).round() as u8)
}

#[test]
fn stains_blend_fade_and_clear_as_an_array_does_and_a_cursor_follows() {
    let picture = Image::from_fn([41, 30], |[x, y]| [6 * x as u8, 8 * y as u8, 7, (x * y) as u8]).unwrap();
    let pixel = |[x, y]: [i32; 2]| picture.pixel([x as u32, y as u32]).unwrap();
    for seed in 0..6 {
        let (mut ground, mut random) = (SoftGround::new([3.0, 2.0]).unwrap(), Random(seed));
        let mut model = Vec::from_iter(texels([0, 0], TEXELS).map(|texel| (texel, Spot::default())));
        let (mut cursor, mut followed, mut past) = (Cursor::new(), HashMap::new(), (ground.snapshot(), model.clone()));
        for _ in 0..40 {
            let [a @ [x, z], b] = [(); 2].map(|()| TEXELS.map(|side| random.below(side as u32 + 20) as i32 - 10));
            let colour = (random.bits() as u32).to_le_bytes();
            let mut stain = |brush: Brush, ink: Ink, colour: &dyn Fn([i32; 2]) -> [u8; 4]| {
                ground.stain(&brush, at(a), ink).unwrap();
                for ([i, j], spot) in &mut model {
                    if brush.covers([*i - x, *j - z]) && colour([*i, *j])[3] > 0 {
                        *spot = (over(colour([*i, *j]), shown(*spot)), 0);
                    }
                }
            };
            match random.below(12) {
                0..=2 => stain(Brush::circle(random.below(60)), colour.into(), &|_| colour),
                3 => {
                    let brush = Brush::rectangle([90, 20]).rotated(0.5).unwrap();
                    stain(brush, picture.clone().into(), &|[i, j]| pixel([i % 41, j % 30]));
                }
                4 | 5 => {
                    let brush = Brush::from_image(&picture, Cover::ALPHA.threshold(9)).unwrap();
                    stain(brush, Ink::Picture, &|[i, j]| pixel([i - x + 20, j - z + 15]));
                }
                6 => {
                    let [low, high] = [i32::min, i32::max].map(|pick| [0, 1].map(|i| pick(a[i], b[i])));
                    let corner = |texel: [i32; 2]| Place::precise(middle(texel).map(|v| v - 0.01));
                    ground.clear_region(corner(low), corner(high)).unwrap();
                    let inside = |texel: &[i32; 2]| (0..2).all(|i| (low[i]..high[i]).contains(&texel[i]));
                    model.iter_mut().filter(|(texel, _)| inside(texel)).for_each(|(_, spot)| *spot = Spot::default());
                }
                7 => past = (ground.snapshot(), model.clone()),
                8 => {
                    ground.restore(&past.0);
                    model.clone_from(&past.1);
                }
                _ => {
                    let snow = random.below(300);
                    ground.refill(snow as f32 * 1e-4).unwrap();
                    model.iter_mut().for_each(|(_, spot)| spot.1 += snow);
                }
            }
            let parts = ground_parts(ground.changes(&mut cursor));
            followed.extend(parts.layers.stains.tiles.iter().cloned());
            let mut drawn = [[[[0; 4]; 4096]; 3]; 2];
            for ([i, j], tile) in &followed {
                tile.iter().for_each(|tile| tile.colours(parts.stamp.fallen, &mut drawn[*j as usize][*i as usize]));
            }
            for &(texel, spot) in &model {
                let [i, j] = texel.map(|v| v as usize);
                assert_eq!(ground.stain_at(at(texel)), Some(shown(spot)), "at {texel:?}");
                assert_eq!(drawn[j / 64][i / 64][j % 64 * 64 + i % 64], shown(spot), "at {texel:?}");
            }
        }
    }
}

#[test]
fn a_stain_counts_in_hashes_and_memory_until_it_is_cleared() {
    let (mut ground, mut other) = (flat(), flat());
    other.set_author(7);
    other.stain(&Brush::circle(5), [0.5, 0.5], [1, 2, 3]).unwrap();
    for ground in [&mut ground, &mut other] {
        ground.stain(&Brush::circle(5), [0.5, 0.5], [90, 0, 0]).unwrap();
    }
    assert!(ground.hash() == other.hash() && ground.hash() != flat().hash());
    let regions = ground.differences(&flat().region_hashes()).unwrap();
    assert!(regions.len() == 1 && regions[0].contains([25, 25]));
    assert!(ground.memory() > flat().memory() + 4 * 4096);
    ground.clear();
    assert_eq!((ground.stain_at([0.5, 0.5]), ground.hash()), (Some([0; 4]), flat().hash()));
}

#[test]
fn a_cursor_is_given_only_the_kind_that_changed_and_a_new_one_everything() {
    let (mut ground, mut cursor) = (flat(), Cursor::new());
    let counts = |ground: &SoftGround, cursor: &mut Cursor| {
        let parts = ground_parts(ground.changes(cursor));
        [parts.layers.prints.tiles.len(), parts.layers.stains.tiles.len()]
    };
    assert_eq!(counts(&ground, &mut cursor), [0, 0]);
    ground.stain(&Brush::circle(5), [0.5, 0.5], [90, 0, 0]).unwrap();
    assert_eq!(counts(&ground, &mut cursor), [0, 1]);
    ground.press(&Shape::sphere(0.2), [0.5, 0.4, 0.5]).unwrap();
    assert_eq!(counts(&ground, &mut cursor), [1, 0]);
    assert_eq!(counts(&ground.clone(), &mut cursor), [1, 1]);
}

#[test]
fn a_stain_that_is_nowhere_clear_or_too_large_changes_nothing() {
    let mut ground = SoftGround::new([16_000.0; 2]).unwrap();
    let before = (ground.hash(), ground.memory());
    let nowhere = ground.stain(&Brush::circle(5), [f32::NAN, 1.0], [9, 9, 9]);
    assert!(matches!(nowhere, Err(Error::Invalid { name: "place", .. })));
    for brush in [Brush::circle(u32::MAX), Brush::rectangle([800_000, 1])] {
        assert!(matches!(ground.stain(&brush, [8000.0; 2], [9, 9, 9]), Err(Error::TooLarge { .. })));
    }
    ground.stain(&Brush::circle(5), [1e30, -1e30], [9, 9, 9]).unwrap();
    ground.stain(&Brush::circle(5), [1.0, 1.0], [9, 9, 9, 0]).unwrap();
    assert_eq!((ground.hash(), ground.memory()), before);
    assert_eq!(ground.stain_at([-1.0, 1.0]), None);

    let mut garden = SoftGround::new([3.0, 2.0]).unwrap();
    garden.stain(&Brush::circle(u32::MAX), [1.0, 1.0], [9, 9, 9]).unwrap();
    assert_eq!(garden.stain_at([3.0, 2.0]), Some([9, 9, 9, 255]));
}
