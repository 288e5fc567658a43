//! Brushes, held against geometry.

use gouge::{Brush, Cover, Error, Image};
use proptest::prelude::*;

use super::{dirt, pixels};

/// Carves with `brush`, and compares with a signed distance. Pixels within `slack` of the edge may
/// go either way, since brushes round to a 256th of a pixel.
fn assert_shape(brush: &Brush, slack: f64, distance: impl Fn([f64; 2]) -> f64) {
    let mut terrain = dirt([200, 200]);
    terrain.carve(brush, [100, 100]);
    for at in pixels(terrain.bounds()) {
        let offset = at.map(|v| v - 100);
        let (distance, gone) = (distance(offset.map(f64::from)), !terrain.is_solid(at));
        assert!(distance.abs() < slack || gone == (distance <= 0.0), "{brush:?} at {offset:?}: {distance}");
        assert!(!gone || brush.bounds().contains(offset));
    }
}

fn to_segment([x, y]: [f64; 2], a: [f64; 2], b: [f64; 2]) -> f64 {
    let (x, y, dx, dy) = (x - a[0], y - a[1], b[0] - a[0], b[1] - a[1]);
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

fn to_rectangle(point: [f64; 2], size: [u32; 2]) -> f64 {
    let along = |i: usize| (point[i] + f64::from(size[i] / 2) + 0.5 - f64::from(size[i]) / 2.0).abs();
    (along(0) - f64::from(size[0]) / 2.0).max(along(1) - f64::from(size[1]) / 2.0)
}

fn undo([x, y]: [f64; 2], angle: f32, scale: f32) -> [f64; 2] {
    let (sin, cos) = f64::from(angle).sin_cos();
    [x * cos + y * sin, y * cos - x * sin].map(|v| v / f64::from(scale))
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn circles_and_rectangles_are_exact(radius in 0..120u32, size in [0..220u32, 0..220]) {
        assert_shape(&Brush::circle(radius), 0.0, |[x, y]| x * x + y * y - f64::from(radius * radius));
        assert_shape(&Brush::rectangle(size), 0.0, |point| to_rectangle(point, size));
    }

    #[test]
    fn a_capsule_is_what_lies_near_its_line(
        a in [-60..60, -60..60], b in [-60..60, -60..60], radius in 0..20u32, angle in -7f32..7.0, scale in 0.5f32..2.0,
    ) {
        let distance = |point| to_segment(point, a.map(f64::from), b.map(f64::from)) - f64::from(radius);
        let brush = Brush::capsule(a, b, radius);
        assert_shape(&brush, 1e-9, distance);
        assert_shape(&brush.rotated(angle).unwrap().scaled(scale).unwrap(), 0.02, |p| distance(undo(p, angle, scale)));
    }

    #[test]
    fn a_polygon_follows_the_even_odd_rule(corners in prop::collection::vec([-110f32..110.0, -110f32..110.0], 3..8)) {
        let points: Vec<_> = corners.iter().map(|corner| corner.map(f64::from)).collect();
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        assert_shape(&Brush::polygon(corners).unwrap(), 0.01, |[x, y]| {
            let below = edges().filter(|(a, b)| {
                (a[0] < x) != (b[0] < x) && y < a[1] + (x - a[0]) * (b[1] - a[1]) / (b[0] - a[0])
            });
            let near = edges().map(|(a, b)| to_segment([x, y], *a, *b)).fold(f64::MAX, f64::min);
            if below.count() % 2 == 1 { -near } else { near }
        });
    }

    #[test]
    fn rectangles_and_images_turn_and_scale_alike(size in [1..70u32, 1..70], angle in -7f32..7.0, scale in 0.3f32..4.0) {
        let image = Image::from_fn(size, |_| [255; 4]).unwrap();
        for brush in [Brush::rectangle(size), Brush::from_image(&image, Cover::ALPHA).unwrap()] {
            let brush = brush.scaled(scale).unwrap().rotated(angle).unwrap();
            assert_shape(&brush, 0.02, |point| to_rectangle(undo(point, angle, scale), size));
        }
    }
}

#[test]
fn an_image_is_cut_by_its_rule_and_threshold() {
    let ramps = Image::from_fn([256, 256], |[grey, alpha]| [grey, grey, grey, alpha].map(|v| v as u8)).unwrap();
    let check = |cover, expected: &dyn Fn(i32, i32) -> bool| {
        let mut terrain = dirt([256, 256]);
        terrain.carve(&Brush::from_image(&ramps, cover).unwrap(), [128, 128]);
        assert!(pixels(terrain.bounds()).all(|[x, y]| terrain.is_solid([x, y]) != expected(x, y)), "{cover:?}");
    };
    check(Cover::default(), &|_, alpha| alpha >= 128);
    for threshold in [1, 77, 128, 255] {
        let least = i32::from(threshold);
        check(Cover::ALPHA.threshold(threshold), &|_, alpha| alpha >= least);
        check(Cover::LIGHT.threshold(threshold), &|grey, alpha| alpha >= 128 && grey >= least);
        check(Cover::DARK.threshold(threshold), &|grey, alpha| alpha >= 128 && grey < least);
    }
}

#[test]
fn huge_brushes_are_exact_where_they_meet_the_level() {
    let far = 2_000_000_000;
    assert_shape(&Brush::circle(u32::MAX), 0.0, |_| -1.0);
    assert_shape(&Brush::rectangle([u32::MAX, 7]), 0.0, |[_, y]| y.abs() - 3.0);
    assert_shape(&Brush::capsule([-far, -far], [far, far], 10), 0.0, |[x, y]| (x - y).powi(2) - 200.0);
    assert_shape(&Brush::capsule([5000, 0], [5000, 0], 5000), 0.0, |[x, y]| (x - 5e3).powi(2) + y * y - 25e6);
    assert_shape(&Brush::explosion(128).scaled(256.0).unwrap(), 0.0, |_| -1.0);
}

#[test]
fn explosions_are_ragged_and_fill_most_of_their_square() {
    for side in [32, 64, 128] {
        let (brush, half) = (Brush::explosion(side), f64::from(side / 2));
        let radii = |covered| {
            let offsets = pixels(brush.bounds()).filter(|&at| brush.covers(at) == covered);
            offsets.map(|[x, y]| f64::from(x).hypot(y.into())).collect::<Vec<_>>()
        };
        let inner = radii(false).into_iter().fold(f64::MAX, f64::min);
        let outer = radii(true).into_iter().fold(0.0, f64::max);
        assert!(0.6 * half < inner && inner + 1.0 < outer && outer <= half, "{side}: {inner} to {outer}");
    }
}

#[test]
fn brushes_that_make_no_sense_are_refused() {
    let opaque = Image::from_fn([4, 4], |_| [255; 4]).unwrap();
    assert!(matches!(Brush::from_image(&opaque, Cover::default()), Err(Error::AmbiguousBrush { magenta: false, .. })));
    assert!(Brush::polygon([[0.0, 0.0], [1.0, 1.0]]).is_err());
    assert!(Brush::polygon([[0.0, 0.0], [1.0, 1.0], [f32::NAN, 0.0]]).is_err());
    assert!(Brush::circle(3).rotated(f32::INFINITY).is_err());
    assert!([0.0, -1.0, 300.0, f32::NAN].iter().all(|&scale| Brush::circle(3).scaled(scale).is_err()));
}
