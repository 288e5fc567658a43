//! Faults that other terrain systems have shipped.

use gouge::internal::Random;
use gouge::{Brush, Cover, Edit, EditQueue, Image, Ink, Layer, PixelTerrain};

use super::{DIRT, dirt, pixels};

fn in_circle(at: [i32; 2], centre: [i32; 2], radius: u32) -> bool {
    (0..2).map(|i| (i128::from(at[i]) - i128::from(centre[i])).pow(2)).sum::<i128>() <= i128::from(radius).pow(2)
}

#[test]
fn brushes_are_clipped_exactly_at_every_edge_and_far_outside() {
    let places = |side: i32| [i32::MIN, -21, -20, 0, side - 1, side + 19, side + 20, i32::MAX];
    for radius in [20, (1 << 31) + 5] {
        let brush = Brush::circle(radius);
        for centre in places(70).into_iter().flat_map(|x| places(65).map(|y| [x, y])) {
            let (mut dug, mut built) = (dirt([70, 65]), PixelTerrain::blank([70, 65]).unwrap());
            let inside = pixels(dug.bounds()).filter(|&at| in_circle(at, centre, radius)).count() as u64;
            assert_eq!(dug.dry_run(&Edit::carve(&brush, centre).rim(70, DIRT).specks(1).debris()).removed(), inside);
            assert_eq!(dug.paint(&brush, centre, Ink::Picture).painted(), inside);
            assert_eq!(dug.carve(&brush, centre).removed(), inside);
            assert_eq!(built.fill(&brush, centre, DIRT).added(), inside);
            for at in pixels(dug.bounds()) {
                let inside = in_circle(at, centre, radius);
                assert_eq!((dug.is_solid(at), built.is_solid(at)), (!inside, inside), "{centre:?} at {at:?}");
            }
        }
    }
}

#[test]
fn thousands_of_blasts_in_one_frame_all_land() {
    let (mut terrain, queue, brush) = (dirt([1000, 1000]), EditQueue::new(), Brush::circle(4));
    (0..10_000).for_each(|i| queue.carve(&brush, [i % 100 * 10 + 5, i / 100 * 10 + 5]));
    let removed: Vec<_> = terrain.update(&queue).into_iter().map(|outcome| outcome.result.unwrap().removed()).collect();
    assert_eq!(removed, [49; 10_000]);
    assert!(pixels(terrain.bounds()).all(|at| terrain.is_solid(at) != in_circle(at.map(|v| v % 10), [5, 5], 4)));
}

#[test]
fn sprites_erase_and_build_at_every_quarter_turn() {
    let girder =
        Image::from_fn([41, 9], |[x, y]| [x as u8, y as u8, 7, if x > 30 && y > 4 { 0 } else { 255 }]).unwrap();
    for turns in 0..4 {
        let angle = turns as f32 * std::f32::consts::FRAC_PI_2;
        let brush = Brush::from_image(&girder, Cover::ALPHA).unwrap().rotated(angle).unwrap();
        let (mut dug, mut built) = (dirt([128, 128]), PixelTerrain::blank([128, 128]).unwrap());
        dug.carve(&brush, [64, 64]);
        built.apply(&Edit::fill(&brush, [64, 64], Ink::Picture).layer(Layer::Indestructible));
        assert_eq!(built.carve(&Brush::explosion(64), [64, 64]).removed(), 0);
        for at in pixels(dug.bounds()) {
            let [x, y] = (0..turns).fold(at.map(|v| v - 64), |[x, y], _| [y, -x]);
            let colour = girder.pixel([x + 20, y + 4].map(|v| v as u32)).filter(|colour| colour[3] > 0);
            assert_eq!(built.colour(at), colour.unwrap_or_default());
            assert_eq!((built.is_solid(at), dug.is_solid(at)), (colour.is_some(), colour.is_none()));
        }
    }
}

#[test]
fn overlapping_craters_scorch_only_solid_pixels() {
    let (mut terrain, centres) = (dirt([200, 130]), [[70, 64], [105, 70]]);
    for centre in centres {
        terrain.apply(&Edit::carve(Brush::circle(25), centre).rim(6, [0, 0, 0]));
    }
    for at in pixels(terrain.bounds()) {
        let (within, colour) = (|radius| centres.iter().any(|&c| in_circle(at, c, radius)), terrain.colour(at));
        if within(25) {
            assert_eq!((terrain.is_solid(at), colour), (false, [0; 4]));
        } else if within(29) {
            assert!(terrain.is_solid(at) && colour[0] < DIRT[0] && colour[3] == 255);
        } else if !within(33) {
            assert_eq!(colour, DIRT);
        }
    }
}

#[test]
fn speck_removal_leaves_no_lone_pixel_among_overlapping_holes() {
    let lone_pixels = |specks| {
        let (mut terrain, mut random) = (dirt([400, 400]), Random(3));
        for _ in 0..900 {
            let at = [400, 400].map(|side| random.below(side) as i32);
            terrain.apply(&Edit::carve(Brush::circle(4 + random.below(9)), at).specks(specks));
        }
        let alone = |&[x, y]: &[i32; 2]| {
            ![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().any(|&at| terrain.is_solid(at))
        };
        pixels(terrain.bounds()).filter(|&at| terrain.is_solid(at)).filter(alone).count()
    };
    assert!(lone_pixels(0) > 0);
    assert_eq!(lone_pixels(4), 0);
}
