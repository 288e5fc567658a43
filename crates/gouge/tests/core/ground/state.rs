//! Clears, late captures and snowfall.

use gouge::internal::{captured, ground_parts};
use gouge::{Captured, Cursor, Rect, Shape, SoftGround};

use super::{depths, flat, middle, texels};

/// A square from 1 to 3 m, pressed 0.2 m deep, as a renderer would capture it now.
fn capture(ground: &SoftGround) -> Captured {
    let stamp = ground_parts(ground.changes(&mut Cursor::default())).stamp;
    captured(stamp, Rect::new([50, 50], [100, 100]), vec![2000; 10_000])
}

#[test]
fn a_late_capture_cannot_undo_a_clear() {
    let mut ground = flat();
    let late = capture(&ground);
    ground.merge([late.clone()]);
    ground.clear_region([2.0, 0.0], [1.5, 2.0]).unwrap();
    ground.merge([late.clone()]);
    for ([x, z], depth) in texels([50, 50], [100, 100]).map(middle).zip(depths(&ground, [50, 50], [100, 100])) {
        assert_eq!(depth, if (1.5..2.0).contains(&x) && z < 2.0 { 0.0 } else { 0.2 }, "at {x}, {z}");
    }
    ground.clear();
    ground.merge([late]);
    assert_eq!(ground.hash(), flat().hash());
    ground.merge([capture(&ground)]);
    assert_eq!(ground.depth([1.7, 1.7]), Some(0.2));
}

#[test]
fn snowfall_fills_prints_and_late_captures_at_any_frame_rate() {
    for frames in [1, 7, 1000] {
        let mut ground = flat();
        let late = capture(&ground);
        ground.press(&Shape::cuboid([0.5; 3]), [9.0, 0.7, 9.0]).unwrap();
        (0..frames).for_each(|_| ground.refill(0.03 / frames as f32).unwrap());
        ground.merge([late]);
        ground.press(&Shape::cuboid([0.1, 0.5, 0.1]), [9.3, 0.7, 9.3]).unwrap();
        assert_eq!([2.0, 9.0, 9.3].map(|v| ground.depth([v, v]).unwrap()), [0.17, 0.07, 0.1]);
    }
}

#[test]
fn bad_settings_are_refused() {
    let level = || SoftGround::builder([10.0, 10.0]);
    let bad = [level().texel(0.0), level().depth(-1.0), level().reach(f32::NAN), SoftGround::builder([20_000.0, 1.0])];
    assert!(bad.into_iter().all(|builder| builder.build().is_err()));
    let mut ground = flat();
    assert!(ground.refill(-1.0).is_err() && ground.set_blur(f32::NAN).is_err());
    assert!(ground.clear_region([f32::NAN, 0.0], [1.0, 1.0]).is_err());
}
