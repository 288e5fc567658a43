//! The drawn ground: its depth, its levels of detail and its shadows.

use glam::{Mat4, Vec3, vec3};
use gouge::internal::Random;
use gouge::{Heightmap, Shape, SoftGround};
use gouge_wgpu::{GroundView, Light};

use super::host::*;
use super::pages::rut;

fn hills(side: f32, height: f32) -> SoftGround {
    let hill = |[x, z]: [u32; 2]| height * (x as f32 * 0.31).sin() * (z as f32 * 0.23 + 1.0).cos();
    SoftGround::builder([side, side]).heights(Heightmap::from_fn([129, 129], hill).unwrap()).build().unwrap()
}

/// The greatest gap between the height query and what is drawn within 0.9 m of a place.
fn drawn_error(host: &mut Host, centre: [f32; 2], eye: [f32; 3]) -> f32 {
    let picture = host.look(overhead(centre, 1.8, eye));
    let gap = |pixel: usize| {
        let [x, z] = [pixel % SIDE, pixel / SIDE].map(|i| ((i as f32 + 0.5) / SIDE as f32 - 0.5) * 1.8);
        (picture.height(pixel) - host.ground.height([centre[0] + x, centre[1] + z]).unwrap()).abs()
    };
    (0..SIDE * SIDE).map(gap).fold(0.0, f32::max)
}

fn stand(ground: &mut SoftGround, [x, z]: [f32; 2]) -> [f32; 3] {
    let y = ground.untouched_height([x, z]).unwrap();
    ground.press(&Shape::sphere(0.35), [x + 0.3, y + 0.2, z]).unwrap();
    ground.press(&Shape::cuboid([0.06, 0.1, 0.15]), [x - 0.4, y - 0.05, z + 0.2]).unwrap();
    [x, y, z]
}

#[test]
fn the_drawn_depth_is_within_5_mm_of_the_height_query_near_a_focus() {
    let mut ground = hills(200.0, 3.0);
    let focus = stand(&mut ground, [81.3, 120.7]);
    let error = drawn_error(&mut Host::new(ground, focus), [81.3, 120.7], focus);
    assert!(error < 0.005, "{error}");
}

#[test]
fn detail_follows_two_distant_foci_under_a_distant_camera() {
    let (mut host, eye) = (Host::new(hills(1000.0, 5.0), [0.0; 3]), [500.0, 400.0, 500.0]);
    let foci = [[20.0, 30.0], [950.0, 870.0]].map(|place| stand(&mut host.ground, place));
    host.screen.renderer.set_foci(foci).unwrap();
    for [x, _, z] in foci {
        let error = drawn_error(&mut host, [x, z], eye);
        assert!(error < 0.005, "{error} at {x}");
    }
    host.screen.renderer.set_foci([foci[0]]).unwrap();
    assert!(drawn_error(&mut host, [950.0, 870.0], eye) > 0.05);
}

#[test]
fn a_trail_neither_pops_nor_swims_as_the_eye_moves_slowly() {
    let mut host = Host::new(flat(100.0), [40.0, 0.3, 20.0]);
    host.screen.renderer.set_foci::<[f32; 3]>([]).unwrap();
    host.ground.apply(&rut([18.0, 19.5], [22.0, 20.5])).unwrap();
    let mut heights = |x: f32| {
        let picture = host.look(overhead([20.0, 20.0], 1.0, [x, 1.0, 20.0]));
        (0..SIDE * SIDE).map(|pixel| picture.height(pixel)).collect::<Vec<_>>()
    };
    let change = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    let first = heights(20.0);
    assert!(change(&first, &heights(20.513)) < 1e-5, "within the finest level, nothing moves");
    // This passes through three levels, and the place where the shaders' anchor moves.
    let (mut last, mut x) = (first.clone(), 20.513);
    while x < 32.0 {
        x += 0.01 * (x - 20.0_f32).max(2.0);
        let next = heights(x);
        assert!(change(&last, &next) < 0.008, "{} at {x}", change(&last, &next));
        last = next;
    }
    assert!(change(&first, &last) > 0.025, "the mesh did coarsen");
}

#[test]
fn no_sky_shows_through_steep_hills() {
    let (mut host, mut random) = (Host::new(hills(500.0, 25.0), [250.0, 0.0, 250.0]), Random(5));
    for _ in 0..16 {
        let [x, z] = [0; 2].map(|_| 150.0 + random.below(20_000) as f32 / 100.0);
        let focus = stand(&mut host.ground, [x + 2.0, z]);
        host.screen.renderer.set_foci([focus]).unwrap();
        let eye = vec3(x, host.ground.height([x, z]).unwrap() + 2.0 + random.below(20) as f32, z);
        let turn = random.below(628) as f32 / 100.0;
        let picture = host.look(camera(eye, eye + vec3(turn.cos(), -0.5, turn.sin()), 1.2).1);
        assert!(picture.colours[SIDE * (SIDE - 1)..].iter().all(|&colour| colour != MAGENTA));
        // Sky may show beside a leaning hill, but not low in the view, nor with ground on three sides.
        let sky = |pixel: usize| picture.colours[pixel] == MAGENTA;
        let holes = (SIDE..SIDE * (SIDE - 1))
            .filter(|&i| sky(i) && (!sky(i - SIDE) && (i / SIDE > SIDE * 2 / 3 || !sky(i - 1) && !sky(i + 1))));
        assert_eq!(holes.count(), 0, "from {eye}");
        // Nothing is behind the ground here, so the slightest crack shows.
        assert!(!host.look(camera(eye, eye + vec3(0.01, -1.0, 0.0), 1.9).1).colours.contains(&MAGENTA), "under {eye}");
    }
}

#[test]
fn a_trail_is_visible_at_250_m() {
    let mut host = Host::new(flat(400.0), [50.0, 0.3, 50.0]);
    let view = camera(vec3(50.0, 30.0, 50.0), vec3(300.0, 0.3, 50.0), 0.1).1;
    let before = host.look(view);
    host.ground.apply(&rut([280.0, 50.0], [320.0, 50.0])).unwrap();
    let after = host.look(view);
    let darkening = |column: usize| {
        let pixel = SIDE * SIDE / 2 + column;
        i32::from(before.colours[pixel][0]) - i32::from(after.colours[pixel][0])
    };
    assert!(darkening(SIDE / 2) >= 8, "{}", darkening(SIDE / 2));
    assert_eq!(darkening(SIDE / 4), 0);
}

#[test]
fn a_trenchs_wall_shades_its_floor_under_a_low_sun() {
    let mut host = Host::new(flat(20.0), [10.0, 0.3, 10.0]);
    // A floor 0.2 m down from x = 9.2 to 10.8. The sun rises 1 in 4, so the shadow ends at x = 10.
    host.ground.press(&Shape::cuboid([0.8, 0.5, 3.0]), [10.0, 0.6, 10.0]).unwrap();
    let (sun, middle) = (vec3(-4.0, 1.0, 0.0).normalize(), vec3(10.0, 0.0, 10.0));
    host.screen.renderer.set_light(Light::default().sun(sun, [3.0; 3]).sky([0.2; 3]));
    let view = overhead([10.0, 10.0], 2.56, [10.0, 1.0, 10.0]);
    let plain = host.look(view);

    let light = Mat4::orthographic_rh(-2.0, 2.0, -2.0, 2.0, 10.0, -10.0) * Mat4::look_to_rh(middle, -sun, Vec3::Y);
    let map = attachment(&host.screen.gpu, 1024, wgpu::TextureFormat::Depth32Float);
    host.screen.renderer.set_shadow_map(&map, light.to_cols_array_2d()).unwrap();
    host.settle(&[view, GroundView::shadow(light.to_cols_array_2d())]);
    draw(&host.screen.gpu, None, &map, |pass| host.screen.renderer.render_depth(pass, 1));
    let shaded = host.screen.picture(|pass| host.screen.renderer.render(pass));
    let kept = |x: f32| {
        let column = ((x - 8.72) / TEXEL) as usize;
        let red =
            |picture: &Picture| (0..SIDE).map(|row| f32::from(picture.colours[row * SIDE + column][0])).sum::<f32>();
        red(&shaded) / red(&plain)
    };
    for x in [9.4, 9.6, 9.85] {
        assert!(kept(x) < 0.85, "{} at {x}", kept(x));
    }
    for x in [8.9, 10.1, 10.6, 11.1] {
        assert!(kept(x) > 0.99, "{} at {x}", kept(x));
    }
}

#[test]
fn nothing_is_culled_early_at_the_screens_edge() {
    let mut ground = SoftGround::builder([20.0, 20.0]).depth(2.0).build().unwrap();
    ground.press(&Shape::cuboid([1.5, 2.0, 1.5]), [10.0, 2.1, 10.0]).unwrap();
    let (mut host, eye) = (Host::new(ground, [10.0, 0.1, 10.0]), vec3(10.0, 0.8, 10.0));
    // Inside a pit 1.9 m deep, bounds that ignored the displacement would miss what is in view.
    for target in [vec3(0.3, -1.0, 0.1), vec3(1.0, -0.4, 0.3), vec3(-1.0, 0.0, 1.0), vec3(0.1, 1.5, -1.0)] {
        let (matrix, view) = camera(eye, eye + target, 0.8);
        let picture = host.look(view);
        let on_edge = |pixel: &usize| [pixel % SIDE, pixel / SIDE].iter().any(|&i| i == 0 || i == SIDE - 1);
        let mut hits = 0;
        for pixel in (0..SIDE * SIDE).filter(on_edge) {
            let [x, y] = [pixel % SIDE, pixel / SIDE].map(|i| (i as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
            let ray = matrix.inverse().project_point3(vec3(x, -y, 0.05)) - eye;
            if host.ground.ray_cast(eye.to_array(), ray, 10.0).is_some_and(|hit| hit.point().to_array()[1] < 1.9) {
                assert_ne!(picture.colours[pixel], MAGENTA, "pixel {pixel} towards {target}");
                hits += 1;
            }
        }
        assert!(hits > 50, "{hits} towards {target}");
    }
}

#[test]
fn a_moving_camera_gets_the_triangles_that_a_fresh_renderer_chooses() {
    let hills = |phase: f32| {
        let height = |[x, z]: [u32; 2]| 4.0 * (0.4 * x as f32 + phase).sin() * (0.3 * z as f32).cos();
        gouge::SoftGround::builder([100.0; 2])
            .heights(gouge::Heightmap::from_fn([65, 65], height).unwrap())
            .build()
            .unwrap()
    };
    let (mut followed, mut fresh) =
        (Host::new(hills(0.0), [50.0, 0.0, 50.0]), Host::new(hills(0.0), [50.0, 0.0, 50.0]));
    for step in 0..12 {
        if step == 6 {
            (followed.ground, fresh.ground) = (hills(2.0), hills(2.0));
        }
        let view = camera(vec3(48.0 + 0.3 * step as f32, 5.0, 46.0), vec3(44.0 + step as f32, 1.0, 55.0), 0.6).1;
        fresh.cursor = gouge::Cursor::new();
        let [a, b] = [&mut followed, &mut fresh].map(|host| {
            host.settle(&[view]);
            host.screen.renderer.triangles(0)
        });
        assert!(a == b && a > 0, "{a} and {b} triangles at step {step}");
    }
}
