//! What a host with its own renderer or physics uses: bulk reads, changed rectangles, captures and soils' constants.

use gouge::internal::Random;
use gouge::{Brush, Cursor, Error, Heightmap, Rect, Shape, SoftGround, Soil};

use super::derived::{change, levels, roll_a_ball};
use super::{flat, texels};

fn every(rect: Rect, spacing: u32) -> Vec<[i32; 2]> {
    let along = |axis: usize| (rect.min()[axis]..rect.max()[axis]).step_by(spacing as usize);
    along(1).flat_map(|z| along(0).map(move |x| [x, z])).collect()
}

fn read(ground: &SoftGround, rect: Rect, spacing: u32) -> Vec<(f32, [f32; 3], f32)> {
    let count = rect.size().iter().map(|side| side.div_ceil(spacing) as usize).product();
    let (mut heights, mut normals, mut depths) =
        (vec![f32::NAN; count], vec![[f32::NAN; 3]; count], vec![f32::NAN; count]);
    ground.read_heights(rect, spacing, &mut heights).unwrap();
    ground.read_normals(rect, spacing, &mut normals).unwrap();
    ground.read_depths(rect, spacing, &mut depths).unwrap();
    (0..count).map(|index| (heights[index], normals[index], depths[index])).collect()
}

fn refused<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Invalid { name, .. }) => name,
        other => panic!("{other:?}"),
    }
}

#[test]
fn bulk_reads_equal_single_queries() {
    let mut random = Random(4);
    for mut ground in levels() {
        (0..12).for_each(|_| roll_a_ball(&mut ground, &mut random));
        let rects =
            [ground.bounds(), Rect::new([37, 61], [131, 70]), Rect::new([200, 0], [1, 9]), Rect::new([5, 5], [0, 9])];
        for (rect, spacing) in rects.into_iter().flat_map(|rect| [1, 2, 8, 16, 1 << 31].map(|spacing| (rect, spacing)))
        {
            let single = |texel: [i32; 2]| {
                let place = ground.texel_middle(texel);
                (ground.height(place).unwrap(), ground.normal(place).unwrap(), ground.depth(place).unwrap())
            };
            let due: Vec<_> = every(rect, spacing).into_iter().map(single).collect();
            assert!(read(&ground.clone(), rect, spacing) == due, "{rect:?} at {spacing}");
        }
    }
}

#[test]
fn a_bad_read_is_refused_and_writes_nothing() {
    let (ground, rect, mut values) = (flat(), Rect::new([0, 0], [4, 4]), [7.0; 16]);
    assert_eq!(refused(ground.read_heights(rect, 2, &mut values)), "heights.len()");
    assert_eq!(refused(ground.read_depths(rect, 1, &mut values[1..])), "depths.len()");
    assert_eq!(refused(ground.read_normals(rect, 1, &mut [])), "normals.len()");
    for spacing in [0, 3] {
        assert_eq!(refused(ground.read_heights(rect, spacing, &mut values)), "spacing");
    }
    for corner in [[-1, 0], [0, 3197], [i32::MAX - 4, i32::MIN]] {
        assert_eq!(refused(ground.read_heights(Rect::new(corner, [4, 4]), 1, &mut values)), "texels");
    }
    assert_eq!(values, [7.0; 16]);
}

#[test]
fn a_copy_that_reads_only_the_changed_rectangles_stays_true() {
    let mut random = Random(5);
    for mut ground in levels() {
        let (mut cursor, mut snapshot, level) = (Cursor::new(), ground.snapshot(), ground.bounds());
        let mut copy = read(&ground, level, 1);
        for step in 0..25 {
            let kind = change(&mut ground, &mut snapshot, &mut random);
            let changes = ground.changes(&mut cursor);
            assert_eq!(changes.is_whole(), step == 0);
            let mut seen = vec![false; copy.len()];
            for rect in changes.rects() {
                for ([x, z], values) in every(rect, 1).into_iter().zip(read(&ground, rect, 1)) {
                    let index = (z * level.max()[0] + x) as usize;
                    assert!(!std::mem::replace(&mut seen[index], true), "rectangles overlap");
                    copy[index] = values;
                }
            }
            assert!(copy == read(&ground, level, 1), "step {step}, of kind {kind}");
        }
    }
}

#[test]
fn rectangles_keep_to_what_changed() {
    let (mut ground, mut cursor) = (flat(), Cursor::new());
    let mut near = |ground: &SoftGround| {
        let rects: Vec<_> = ground.changes(&mut cursor).rects().collect();
        assert!(rects.iter().map(|rect| rect.size()[0] * rect.size()[1]).sum::<u32>() < 30_000);
        [[100, 100], [2000, 2000]].map(|texel| rects.iter().any(|rect| rect.contains(texel)))
    };
    ground.press(&Shape::sphere(0.2), [2.0, 0.3, 2.0]).unwrap();
    assert_eq!([near(&ground), near(&ground)], [[true, false], [false; 2]]);
    ground.stain(&Brush::circle(4), [40.0, 40.0], [200, 0, 0]).unwrap();
    assert_eq!(near(&ground), [false, true]);
    ground.refill(0.001).unwrap();
    assert_eq!([near(&ground), near(&ground)], [[true; 2], [false; 2]]);
}

#[test]
fn after_snowfall_a_rectangle_of_any_size_is_touched_if_a_changed_one_meets_it() {
    let (mut ground, mut random) = (SoftGround::new([3000.0, 900.0]).unwrap(), Random(6));
    for _ in 0..40 {
        let [x, z] = [3000, 900].map(|side| random.below(side) as f32);
        ground.press(&Shape::sphere(0.2), [x, 0.3, z]).unwrap();
    }
    let mut cursor = ground.cursor();
    ground.refill(0.001).unwrap();
    let changes = ground.changes(&mut cursor);
    let changed = Vec::from_iter(changes.rects());
    let mut touched = 0;
    for i in 0..2000 {
        // Near a print, and from a few texels wide to more than the level.
        let size = [0; 2].map(|_| 1 + random.below(64 << (i % 13)));
        let corner =
            [0, 1].map(|axis| changed[i % changed.len()].min()[axis] - random.below(2 * size[axis] + 99) as i32);
        let rect = Rect::new(corner, size);
        let meets = |margin| changed.iter().any(|other| !other.intersection(rect.grown(margin)).is_empty());
        assert!(if changes.touches(rect) { meets(64) } else { !meets(0) }, "{rect:?}");
        touched += u32::from(changes.touches(rect));
    }
    assert!((200..1800).contains(&touched), "{touched}");
}

#[test]
fn a_hosts_capture_leaves_the_print_of_the_same_press() {
    let slope = Heightmap::from_samples([2, 1], [0.0, 1.0]).unwrap();
    let mut pressed = SoftGround::builder([8.0; 2]).origin([0.0, 5.0, 0.0]).heights(slope).build().unwrap();
    let (mut captured, rect) = (pressed.clone(), Rect::new([100, 100], [60, 60]));
    pressed.press(&Shape::sphere(0.5), [2.6, 5.9, 2.6]).unwrap();
    let underside = |texel: [i32; 2]| {
        let [x, z] = captured.texel_middle(texel).to_array().map(|v| v - 2.6);
        let room = 0.25 - x * x - z * z;
        if room > 0.0 { (5.9 - room.sqrt()) as f32 } else { f32::INFINITY }
    };
    let heights: Vec<f32> = texels([100; 2], [60; 2]).map(underside).collect();
    let capture = captured.begin_capture(rect).unwrap();
    // In a tunnel it presses nothing.
    captured.merge([capture.with_undersides(&[4.0; 3600]).unwrap(), capture.with_undersides(&heights).unwrap()]);
    let [found, due] = [&captured, &pressed].map(|ground| super::depths(ground, [100; 2], [60; 2]));
    assert!(super::largest_difference(&due, &found) < 1.5e-4);
}

#[test]
fn a_late_capture_loses_what_was_cleared_or_filled_meanwhile() {
    let mut ground = flat();
    let capture = ground.begin_capture(Rect::new([10, 10], [4, 1])).unwrap();
    ground.refill(0.05).unwrap();
    ground.clear_region([0.0, 0.0], [0.22, 1.0]).unwrap();
    ground.merge([capture.with_depths(&[0.2, 0.2, f32::INFINITY, -1.0]).unwrap()]);
    assert_eq!(super::depths(&ground, [10, 10], [4, 1]), [0.0, 0.15, 0.25, 0.0]);

    assert_eq!(refused(capture.with_depths(&[0.1; 5])), "depths");
    assert_eq!(refused(capture.with_undersides(&[0.1, f32::NAN, 0.1, 0.1])), "heights");
    assert_eq!(refused(ground.begin_capture(Rect::new([3199, 0], [2, 2]))), "texels");
}

#[test]
fn a_soil_tells_what_it_was_given() {
    let soil =
        Soil::MUD.bekker(1.0, 2.0, 3.0).rim(0.25).repose_degrees(40.0).roughness(0.75).colours([1, 2, 3], [4, 5, 6]);
    assert_eq!(soil.bekker_constants(), [1.0, 2.0, 3.0]);
    assert_eq!([soil.rim_share(), soil.repose_angle_degrees(), soil.edge_roughness()], [0.25, 40.0, 0.75]);
    assert_eq!([soil.untouched_colour(), soil.pressed_colour()], [[1, 2, 3], [4, 5, 6]]);
}
