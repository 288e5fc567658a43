//! Grounds in a level: turned, masked, many at once, and with makers' prints.

use glam::{Quat, Vec3Swizzles, vec2, vec3};
use gouge::{Brush, Cursor, Heightmap, Maker, Press, Shape, SoftGround, Soil};
use gouge_wgpu::GroundOptions;

use super::host::*;
use super::looks::place_of;

/// Holds each pixel of a view from above to the ground's height there, and gives how many show it.
fn assert_drawn_as_queried(host: &mut Host, middle: [f32; 2], side: f32, tolerance: f32) -> usize {
    let (picture, mut shown) = (host.look(overhead(middle, side, [middle[0], 1.0, middle[1]])), 0);
    for pixel in 0..SIDE * SIDE {
        let [x, z] = place_of(pixel, middle, side);
        let round = [[0.0, 0.0], [0.04, 0.0], [-0.04, 0.0], [0.0, 0.04], [0.0, -0.04]];
        match round.map(|[right, down]| host.ground.height([x + right, z + down])) {
            [Some(due), Some(_), Some(_), Some(_), Some(_)] => {
                assert!(
                    (picture.height(pixel) - due).abs() < tolerance,
                    "{}, not {due}, at {x}, {z}",
                    picture.height(pixel)
                );
                shown += 1;
            }
            [None, None, None, None, None] => assert_eq!(picture.colours[pixel], MAGENTA, "at {x}, {z}"),
            _ => {}
        }
    }
    shown
}

#[test]
fn a_turned_ground_is_captured_and_drawn_where_it_has_been_put() {
    let ramp = Heightmap::from_samples([2, 1], [0.0, 0.1]).unwrap();
    let mut ground = SoftGround::builder([1.2, 4.0]).origin([-0.6, 0.0, -2.0]).heights(ramp).build().unwrap();
    ground.set_placement([20.0, 0.5, 10.0], 0.7).unwrap();
    let mut host = Host::new(ground, [20.0, 0.8, 10.0]);
    let sole = vec3(20.0, 0.7, 10.0) + Quat::from_rotation_y(0.7) * vec3(0.0, 0.0, 0.4);
    host.capture(&[foot(sole)]);
    // The box is square to the world, and not to the ground.
    let is_pressed = |by: [f32; 2]| host.ground.depth(sole.xz() + vec2(by[0], by[1])) > Some(0.1);
    assert_eq!([[0.17, 0.17], [-0.17, 0.17], [0.25, 0.0], [0.0, -0.25]].map(is_pressed), [true, true, false, false]);
    assert!(assert_drawn_as_queried(&mut host, [20.0, 10.0], 2.0, 0.006) > 6000);
    host.ground.set_placement([20.3, 0.5, 10.0], -0.2).unwrap();
    assert!(assert_drawn_as_queried(&mut host, [20.0, 10.0], 2.0, 0.006) > 6000);
}

#[test]
fn a_masked_ground_has_its_outline_its_hole_and_sides_down_to_the_bare_ground() {
    let inset = |[x, z]: [u32; 2]| 0.3 - (vec2(x as f32, z as f32).distance(vec2(20.0, 20.0)) * 0.05 - 0.6).abs();
    let ring = Heightmap::from_fn([41, 41], |at| (0.5 + 5.0 * inset(at)).clamp(0.0, 1.0)).unwrap();
    let mut host = Host::new(SoftGround::builder([2.0, 2.0]).mask(ring).build().unwrap(), [1.0, 0.3, 1.0]);
    assert!(assert_drawn_as_queried(&mut host, [1.0, 1.0], 2.0, 0.006) > 7000);

    // From the side it is 1.8 m wide, and as high as the layer is deep.
    let look = glam::Mat4::look_to_rh(vec3(1.0, 0.0, 6.0), -glam::Vec3::Z, glam::Vec3::Y);
    let matrix = glam::Mat4::orthographic_rh(-1.0, 1.0, -0.1, 0.4, 10.0, 0.0) * look;
    let picture = host.look(gouge_wgpu::GroundView::new(matrix.to_cols_array_2d(), [1.0, 0.3, 1.0]));
    let width = |y: f32| {
        let row = &picture.colours[((0.4 - y) / 0.5 * SIDE as f32) as usize * SIDE..][..SIDE];
        row.iter().filter(|&&colour| colour != MAGENTA).count() as f32 * 2.0 / SIDE as f32
    };
    assert!([0.01, 0.12].iter().all(|&y| (width(y) - 1.8).abs() < 0.04) && width(-0.02) + width(0.32) == 0.0);
}

#[test]
fn a_captured_walker_is_tracked_and_his_clumps_are_drawn_as_queried() {
    let mut ground = SoftGround::builder([6.0, 6.0]).soil(Soil::SNOW).build().unwrap();
    ground.start_tracking();
    let mut host = Host::new(ground, [3.0, 0.3, 3.0]);
    for (id, throws) in [(1, true), (2, false)] {
        let ((capture, mesh), maker) = (foot(vec3(2.6, 0.1, 3.0)), Maker::new(id).heading([1.0, 0.0]));
        host.capture(&[(capture.by(if throws { maker.throws_clumps() } else { maker }), mesh)]);
        // The second deepens nothing.
        let trace = host.ground.trace_at([2.6, 3.0]).unwrap();
        assert_eq!((trace.maker(), trace.heading()), (id, Some([1.0, 0.0])));
        host.ground.advance(1.0).unwrap();
    }
    let ahead = around([3.4, 3.0], 0.45);
    assert!(places(ahead).filter(|&place| host.ground.height(place) > Some(LAYER + 0.01)).count() > 50);
    host.ground.press(&Shape::sphere(0.3), [3.4, 0.56, 3.2]).unwrap();
    host.settle(&[]);
    for (place, sunk) in places(ahead).zip(host.screen.sunk(ahead)) {
        assert!((LAYER - sunk - host.ground.height(place).unwrap()).abs() < 2.5e-3, "at {place:?}");
    }
}

#[test]
fn fifty_small_grounds_and_a_large_one_keep_to_one_budget() {
    let decks =
        (0..50).map(|index| SoftGround::builder([10.0, 4.0]).origin([0.0, 0.0, 5.0 * index as f32]).build().unwrap());
    let mut grounds = Vec::from_iter(decks.chain([flat(1000.0)]));
    let options = GroundOptions::default().shared_among(&grounds);
    let (gpu, first) = (crate::gpu(), Host::new(flat(1.0), [0.0; 3]));
    let mut memory = 0;
    for (index, (ground, options)) in grounds.iter_mut().zip(options).enumerate() {
        let mut cursor = Cursor::new();
        let mut renderer =
            first.screen.renderer.sibling(&gpu.device, &gpu.queue, options, ground.changes(&mut cursor)).unwrap();
        if index == 7 {
            ground.apply(&Press::new(&Shape::sphere(0.3), [8.0, 0.4, 37.0]).swept_from([2.0, 0.4, 37.0])).unwrap();
            let view = overhead([5.0, 37.0], 1.0, [5.0, 1.0, 37.0]);
            gpu.submit(|encoder| {
                renderer.capture(&foot(vec3(5.0, 0.2, 37.0)).0).unwrap();
                drop(renderer.begin_captures(encoder));
                renderer.prepare(&gpu.device, &gpu.queue, encoder, ground.changes(&mut cursor), &view).unwrap();
            });
            let picture = first.screen.picture(|pass| renderer.render(pass));
            assert!((picture.height(SIDE * SIDE / 2 + SIDE / 2) - 0.1).abs() < 0.005);
        }
        memory += renderer.memory();
    }
    assert!((60_000_000..=128_000_000).contains(&memory), "{memory}");
}

#[test]
fn the_first_stain_uploads_only_itself_and_keeps_the_bindings() {
    let mut host = Host::new(flat(40.0), [8.0, 0.3, 8.0]);
    host.ground.press(&Shape::cuboid([3.0, 0.5, 3.0]), [8.0, 0.7, 8.0]).unwrap();
    host.settle(&[]);
    let group = host.screen.renderer.bind_group().clone();
    host.ground.stain(&Brush::circle(5), [8.3, 8.3], [150, 0, 0]).unwrap();
    host.frame(&[]);
    // A page for each level, of 16 kB.
    assert!(host.screen.renderer.uploaded() < 110_000 && *host.screen.renderer.bind_group() == group);
}
