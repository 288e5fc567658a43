//! Captured prints, against the geometry of what was drawn.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec3};
use gouge::{Heightmap, Place, Point, SoftGround};
use gouge_wgpu::{Capture, Error};

use super::host::*;

/// Holds every depth within a metre of (2, 2) against the height of a shape's underside.
#[track_caller]
fn assert_print(ground: &SoftGround, tolerance: f32, underside: impl Fn(Vec2) -> Option<f32>) {
    let mut pressed = 0;
    for place in places(around([2.0, 2.0], 1.0)) {
        let top = ground.untouched_height(place).unwrap();
        let expected = underside(place.into()).map_or(0.0, |y| (top - y).clamp(0.0, LAYER));
        let depth = ground.depth(place).unwrap();
        assert!((depth - expected).abs() <= tolerance, "at {place:?}: {depth}, not {expected}");
        pressed += usize::from(depth > 0.0);
    }
    assert!(pressed > 200, "{pressed} texels");
}

fn under_sphere(centre: Vec3, radius: f32, place: Vec2) -> Option<f32> {
    Some(centre.y - (radius * radius - place.distance_squared(centre.xz())).sqrt()).filter(|y| y.is_finite())
}

/// Rises at 45° along x, through y = 0 at x = 2.
fn slope() -> SoftGround {
    let heights = Heightmap::from_samples([2, 2], [-2.0, 6.0, -2.0, 6.0]).unwrap();
    SoftGround::builder([8.0, 8.0]).heights(heights).build().unwrap()
}

#[test]
fn a_box_and_a_sphere_print_their_undersides_on_the_flat_and_on_a_slope() {
    for (ground, centre) in [(flat(8.0), vec3(2.003, 0.65, 1.9)), (slope(), vec3(2.003, 0.88, 1.9))] {
        let mut host = Host::new(ground, [2.0, 0.3, 2.0]);
        let sole = vec3(2.04, 0.2, 1.9);
        host.capture(&[foot(sole)]);
        assert_print(&host.ground, 1e-4, |place| ((place - sole.xz()).abs().max_element() < 0.2).then_some(sole.y));

        host.ground.clear();
        host.capture(&[(Capture::new([2.0, 0.3, 2.0], [1.5, 1.5]), sphere(centre, 0.5))]);
        assert_print(&host.ground, 4e-3, |place| under_sphere(centre, 0.5, place));
    }
}

#[test]
fn a_diagonal_sweep_leaves_an_unbroken_rut() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    let (near, far) = (vec3(1.5, 0.7, 2.3), vec3(2.5, 0.66, 1.7));
    for (from, to) in [(near, far), (far, near), (near.zyx(), far.zyx())] {
        host.ground.clear();
        host.capture(&[(
            Capture::new(to.to_array(), [1.1, 1.1]).planes(0.6, 0.1).swept_from(from.to_array()),
            sphere(to, 0.5),
        )]);
        assert_print(&host.ground, 6e-3, |place| {
            (0..=200).filter_map(|i| under_sphere(from.lerp(to, i as f32 / 200.0), 0.5, place)).reduce(f32::min)
        });
    }
}

#[test]
fn the_far_corner_of_the_largest_level_prints_as_the_origin_does() {
    let mut host = Host::new(flat(16384.0), [0.0; 3]);
    let [near, far] = [0.0, 16380.0].map(|corner| {
        let point = Point::precise(DVec3::new(corner + 2.0, 0.3, corner + 2.0));
        host.screen.renderer.set_origin(Point::precise([corner, 0.0, corner])).unwrap();
        host.screen.renderer.set_foci([point]).unwrap();
        host.capture(&[(Capture::new(point, [1.2, 1.2]), sphere(vec3(2.003, 0.65, 1.99), 0.5))]);
        let depth = |place: [f32; 2]| host.ground.depth(Place::precise(place.map(|v| corner + f64::from(v)))).unwrap();
        let mut depths: Vec<f32> = places(around([2.0, 2.0], 1.0)).map(depth).collect();
        let picture = host.look(overhead([2.0, 2.0], 2.0, point));
        depths.extend((0..SIDE * SIDE).map(|pixel| LAYER - picture.height(pixel)));
        depths
    });
    assert!(near.iter().any(|&depth| depth > 0.14));
    assert!(near.iter().zip(&far).all(|(a, b)| (a - b).abs() < 3e-4));
}

#[test]
fn sixty_four_characters_print_in_one_frame() {
    let mut host = Host::new(flat(200.0), [2.0, 0.3, 2.0]);
    let soles: Vec<_> =
        (0..64).map(|i| vec3(1.0 + (i % 8) as f32 * 21.3, 0.004 * i as f32, 1.0 + (i / 8) as f32 * 0.7)).collect();
    host.capture(&soles.iter().copied().map(foot).collect::<Vec<_>>());
    for sole in soles {
        assert!((host.ground.depth([sole.x, sole.z]).unwrap() - (LAYER - sole.y)).abs() < 1e-4);
        assert_eq!(host.ground.depth([sole.x + 0.25, sole.z]), Some(0.0));
    }
}

#[test]
fn a_jump_a_bridge_and_a_cave_leave_no_print() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    for y in [0.31, 4.0, -0.7, -3.0] {
        let (capture, mesh) = foot(vec3(2.0, y, 2.0));
        host.capture(&[(capture.planes(5.0, 5.0), mesh)]);
        assert_eq!(host.ground.hash(), flat(8.0).hash(), "at y = {y}");
        assert_eq!(host.screen.deepest(around([2.0, 2.0], 0.5)), 0.0);
    }
}

#[test]
fn what_is_outside_the_level_is_clipped() {
    let mut host = Host::new(flat(4.0), [2.0, 0.3, 2.0]);
    host.capture(&[vec3(-5.0, 0.1, 2.0), vec3(2.0, 0.1, 9.0), vec3(1e9, 0.1, -1e9)].map(foot));
    assert_eq!(host.ground.hash(), flat(4.0).hash());
    host.capture(&[vec3(0.0, 0.1, 0.0), vec3(4.0, 0.1, 4.0)].map(foot));
    let level = gouge::Rect::new([0, 0], [200, 200]);
    assert_eq!(places(level).filter(|&place| host.ground.depth(place) != Some(0.0)).count(), 2 * 10 * 10);
    host.assert_agrees(level);
}

/// At 4096 texels square, a window has more workgroups than one axis of a dispatch.
#[test]
fn the_largest_window_and_the_longest_sweep_print_at_both_ends() {
    let mut host = Host::with(small().capture_side(4096), flat(90.0), [2.0, 0.3, 2.0]);
    let soles = [vec3(1.0, 0.2, 1.0), vec3(82.0, 0.1, 82.2)];
    let whole = Capture::new([41.5, 0.3, 41.5], [81.89, 81.89]);
    host.capture(&[(whole, soles.into_iter().flat_map(|sole| foot(sole).1).collect())]);
    for sole in soles {
        let depth = |aside: f32| host.ground.depth([sole.x + aside, sole.z]).unwrap();
        assert!((depth(0.15) - (LAYER - sole.y)).abs() < 1e-3 && depth(0.25) == 0.0, "at {sole}");
    }

    host.ground.clear();
    let (from, to) = (vec3(2.0, 0.2, 2.0), vec3(87.0, 0.2, 87.0));
    let swept = Capture::new(to.to_array(), [0.06, 0.06]).swept_from(from.to_array());
    // Small windows share the frame, before it and after.
    host.capture(&[foot(vec3(5.0, 0.1, 2.0)), (swept, foot(to).1), foot(vec3(2.0, 0.1, 5.0))]);
    for along in (3..87).map(|metres| metres as f32) {
        let depth = |aside: f32| host.ground.depth([along + aside, along]).unwrap();
        assert!((depth(0.0) - 0.1).abs() < 1e-3 && depth(0.3) == 0.0, "{along} m along");
    }
    assert!([[5.0, 2.0], [2.0, 5.0]].iter().all(|&place| host.ground.depth(place) > Some(0.19)));
}

#[test]
fn bad_captures_are_refused_and_harm_nothing() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    let (good, mesh) = foot(vec3(2.0, 0.1, 2.0));
    let (nan, renderer) = ([f32::NAN, 0.0, 0.0], &mut host.screen.renderer);
    let sized = |side: f32| Capture::new([2.0, 0.0, 2.0], [side, 1.0]);
    for bad in
        [Capture::new(nan, [1.0, 1.0]), sized(0.0), sized(f32::NAN), good.planes(f32::NAN, 1.0), good.swept_from(nan)]
    {
        assert!(matches!(renderer.capture(&bad), Err(Error::Core(_))), "{bad:?}");
    }
    assert!(matches!(renderer.capture(&sized(50.0)), Err(Error::TooLarge { .. })));
    assert!(renderer.set_foci([nan]).is_err() && renderer.set_origin(nan).is_err());
    host.capture(&[(good, vec![Vec3::NAN; 3])]);
    assert_eq!(host.ground.hash(), flat(8.0).hash());
    host.capture(&[(good, mesh)]);
    assert!(host.ground.depth([2.0, 2.0]).unwrap() > 0.19);
}

#[test]
fn a_full_ring_refuses_captures_loses_none_and_recovers() {
    let mut host = Host::new(flat(20.0), [2.0, 0.3, 2.0]);
    let step = |i: i32| foot(vec3(1.0 + i as f32, 0.1, 2.0));
    (0..16).for_each(|i| host.frame(&[step(i)]));
    assert!(matches!(host.screen.renderer.capture(&step(16).0), Err(Error::CapturesPending)));
    host.collect();
    host.capture(&[step(16)]);
    assert!((0..17).all(|i| host.ground.depth([1.0 + i as f32, 2.0]).unwrap() > 0.19));
}

#[test]
fn a_print_is_drawn_in_its_own_frame_and_reaches_the_cpu_once_the_gpu_is_done() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    host.screen.frame(
        host.ground.changes(&mut host.cursor),
        &[foot(vec3(2.0, 0.1, 2.0))],
        &[overhead([2.0, 2.0], 2.0, [2.0, 1.0, 2.0])],
    );
    let picture = host.screen.picture(|pass| host.screen.renderer.render(pass));
    assert!((picture.height(SIDE * SIDE / 2 + SIDE / 2) - 0.1).abs() < 1e-3);
    assert_eq!((host.ground.depth([2.0, 2.0]), host.screen.renderer.pending_captures()), (Some(0.0), 1));
    host.collect();
    host.screen.assert_shows(&host.ground, around([2.0, 2.0], 0.5));
}

#[test]
fn a_late_capture_cannot_undo_a_clear() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    let (feet, texels) = ([foot(vec3(2.0, 0.1, 2.0))], around([2.0, 2.0], 0.5));
    host.frame(&feet);
    host.ground.clear();
    host.frame(&[]);
    assert_eq!(host.screen.deepest(texels), 0.0);
    host.collect();
    assert_eq!(host.ground.hash(), flat(8.0).hash());
    host.assert_agrees(texels);

    host.frame(&feet);
    host.ground.clear_region([0.0, 0.0], [2.0, 8.0]).unwrap();
    host.frame(&[]);
    host.collect();
    assert_eq!([1.9, 2.1].map(|x| host.ground.depth([x, 2.0]).unwrap() > 0.0), [false, true]);
    host.assert_agrees(texels);
}

#[test]
fn a_foot_that_stands_still_sends_nothing_back() {
    let mut host = Host::new(flat(10.0), [2.0, 0.3, 2.0]);
    let mut sent = |height: f32| {
        host.frame(&[foot(vec3(2.5, height, 2.6))]);
        let mut captures = Vec::new();
        while host.screen.renderer.pending_captures() > 0 {
            host.screen.gpu.wait();
            captures.extend(host.screen.renderer.take_captures());
        }
        let count = captures.len();
        host.ground.merge(captures);
        count
    };
    assert_eq!([0.2, 0.2, 0.25, 0.1, 0.1].map(&mut sent), [1, 0, 0, 1, 0]);
    assert!((host.ground.depth([2.5, 2.6]).unwrap() - 0.2).abs() < 1e-3);
}

#[test]
fn a_capture_shows_at_once_wherever_its_soil_carries_it() {
    for soil in [gouge::Soil::SNOW, gouge::Soil::SAND] {
        let mut host = Host::new(gouge::SoftGround::builder([10.0; 2]).soil(soil).build().unwrap(), [2.0, 0.3, 2.0]);
        // One foot stands, and the other steps across blocks and pages in a window far wider than both.
        for step in 0..7 {
            let sole = vec3(1.9 + 0.23 * step as f32, 0.05, 2.2 + 0.11 * step as f32);
            let feet = [foot(vec3(1.6, 0.1, 3.2)).1, foot(sole).1].concat();
            host.frame(&[(Capture::new([2.5, 0.1, 2.5], [3.0, 3.0]), feet)]);
            let texels = around([2.5, 2.5], 1.9);
            let at_once = host.screen.sunk(texels);
            host.collect();
            let changes = host.ground.changes(&mut gouge::Cursor::new());
            if step % 3 == 0 {
                let mut fresh = Screen::new(crate::gpu(), small(), changes);
                fresh.renderer.set_foci([[2.0, 0.3, 2.0]]).unwrap();
                fresh.frame(host.ground.changes(&mut gouge::Cursor::new()), &[], &[]);
                assert!(at_once == fresh.sunk(texels), "step {step} in {soil:?}");
            }
        }
    }
}

#[test]
fn a_foot_prints_again_where_its_last_print_was_filled_or_cleared() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    let feet = [foot(vec3(2.0, 0.1, 2.0))];
    let assert_whole = |host: &Host| assert!((host.ground.depth([2.0, 2.0]).unwrap() - 0.2).abs() < 1e-3);
    host.capture(&feet);
    host.ground.refill(0.05).unwrap();
    host.capture(&feet);
    assert_whole(&host);
    host.ground.clear();
    host.capture(&feet);
    assert_whole(&host);
}

#[test]
fn a_window_that_no_pass_was_begun_for_prints_nothing() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    // This leaves a foot in the capture target.
    host.capture(&[foot(vec3(2.0, 0.1, 2.0))]);
    let Screen { gpu, renderer, .. } = &mut host.screen;
    renderer.capture(&foot(vec3(4.0, 0.1, 2.0)).0).unwrap();
    let changes = host.ground.changes(&mut host.cursor);
    gpu.submit(|encoder| renderer.prepare_views(&gpu.device, &gpu.queue, encoder, changes, &[]).unwrap());
    host.collect();
    assert_eq!(host.ground.depth([4.0, 2.0]), Some(0.0));
}

#[test]
fn a_window_that_was_opened_on_the_last_level_is_dropped() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    host.ground = flat(9.0);
    host.capture(&[foot(vec3(2.0, 0.1, 2.0))]);
    assert_eq!(host.ground.hash(), flat(9.0).hash());
}
