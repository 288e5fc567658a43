//! Soils and water as they are drawn, held against the ground's queries.

use glam::vec3;
use gouge::{Heightmap, SoftGround, Soil, Weather};

use super::host::*;
use super::pages::rut;

/// The place that a pixel of an [`overhead`] view shows.
pub fn place_of(pixel: usize, [x, z]: [f32; 2], side: f32) -> [f32; 2] {
    let [across, down] = [pixel % SIDE, pixel / SIDE].map(|i| ((i as f32 + 0.5) / SIDE as f32 - 0.5) * side);
    [x + across, z + down]
}

#[test]
fn each_soil_has_its_own_colour_where_the_map_says_and_borders_are_ragged() {
    let colours = [[200, 20, 20], [20, 200, 20], [20, 20, 200]];
    let [red, green, blue] = [0, 1, 2].map(|i| [Soil::SNOW, Soil::SAND, Soil::MUD][i].colours(colours[i], colours[i]));
    let past = |axis: usize| Heightmap::from_fn([10, 10], move |at| f32::from(at[axis] >= 5)).unwrap();
    let ground = SoftGround::builder([9.0, 9.0]).soil(red).soil_where(green, past(0)).soil_where(blue, past(1));
    let mut host = Host::new(ground.build().unwrap(), [4.5, 0.3, 4.5]);
    let picture = host.look(overhead([4.5, 4.5], 4.0, [4.5, 3.0, 4.5]));
    let mut strays = 0;
    for (pixel, colour) in picture.colours.iter().enumerate() {
        let place = place_of(pixel, [4.5, 4.5], 4.0);
        let shown = [red, green, blue][(0..3).max_by_key(|&channel| colour[channel]).unwrap()];
        if Some(shown) != host.ground.soil(place) {
            assert!(place.iter().any(|v| (v - 4.5).abs() < 0.5), "{colour:?} at {place:?}");
            strays += 1;
        }
    }
    assert!((100..2000).contains(&strays), "{strays}");
}

#[test]
fn prints_wipe_out_the_ripples_in_sand() {
    let ground = SoftGround::builder([9.0, 9.0]).soil(Soil::SAND).build().unwrap();
    let mut host = Host::new(ground, [4.5, 0.3, 4.5]);
    let contrast = |host: &mut Host| {
        let reds = host.look(overhead([4.5, 4.5], 2.0, [4.5, 3.0, 4.5])).colours.into_iter().map(|c| c[0]);
        reds.collect::<Vec<_>>().windows(4).map(|run| u32::from(run[0].abs_diff(run[3]))).sum::<u32>()
    };
    let rippled = contrast(&mut host);
    host.ground.press(&gouge::Shape::cuboid([2.0, 1.0, 2.0]), [4.5, 1.27, 4.5]).unwrap();
    let pressed = contrast(&mut host);
    assert!(3 * pressed < 2 * rippled, "{pressed} against {rippled}");
}

#[test]
fn drawn_water_lies_as_deep_as_the_query_says() {
    for (slope, wetness, flood) in [(0.0, 0.6, None), (0.15, 1.0, None), (0.05, 0.0, Some(0.44)), (0.0, 0.3, Some(4.0))]
    {
        let heights = Heightmap::from_fn([2, 2], |[x, _]| x as f32 * 9.0 * slope).unwrap();
        let ground = SoftGround::builder([9.0, 9.0]).heights(heights).build().unwrap();
        let focus = [3.0, ground.height([3.0, 3.0]).unwrap(), 3.0];
        let mut host = Host::new(ground, focus);
        host.ground.press(&gouge::Shape::sphere(0.6), [3.0, focus[1] + 0.4, 3.0]).unwrap();
        let view = overhead([3.0, 3.0], 1.8, focus);
        let dry = host.look(view);
        host.ground.set_wetness(wetness).unwrap();
        host.ground.set_water_level(flood).unwrap();
        let (wet, mut deep) = (host.look(view), 0);
        for pixel in 0..SIDE * SIDE {
            let place = place_of(pixel, [3.0, 3.0], 1.8);
            let (drawn, depth) = (wet.height(pixel) - dry.height(pixel), host.ground.water_depth(place).unwrap());
            // The triangles that cross the shore cut its corner.
            assert!(
                (drawn - depth).abs() < if depth > 0.03 { 0.003 } else { 0.008 },
                "{drawn}, not {depth}, at {place:?}"
            );
            if depth > 0.08 {
                deep += 1;
                assert_ne!(wet.colours[pixel], dry.colours[pixel], "at {place:?}");
            }
        }
        assert!(deep > 200, "{deep} on a slope of {slope}");
    }
}

#[test]
fn a_flood_is_drawn_where_the_ground_under_it_is_out_of_view() {
    let mut host = Host::new(flat(20.0), [10.0, 0.3, 10.0]);
    let (_, view) = camera(vec3(10.0, 31.0, 4.0), vec3(10.0, 30.0, 10.0), 0.2);
    let middle = SIDE * SIDE / 2 + SIDE / 2;
    assert_eq!(host.look(view).colours[middle], MAGENTA);
    host.ground.set_water_level(Some(30.0)).unwrap();
    assert_ne!(host.look(view).colours[middle], MAGENTA);
}

#[test]
fn rain_rings_the_puddles_and_drying_gives_back_the_plain_ground() {
    let mut host = Host::new(flat(9.0), [3.0, 0.3, 3.0]);
    host.ground.apply(&rut([2.0, 3.0], [4.0, 3.0])).unwrap();
    let (_, view) = camera(vec3(2.2, 0.8, 3.0), vec3(3.0, 0.3, 3.0), 0.6);
    let (plain, memory) = (host.look(view).colours, host.screen.renderer.memory());
    host.ground.set_wetness(1.0).unwrap();
    let calm = host.look(view).colours;
    host.ground.set_weather(Weather::CLEAR.rain(0.001)).unwrap();
    let ringed = host.look(view).colours;
    host.ground.advance(0.2).unwrap();
    let later = host.look(view).colours;
    let differing = |a: &[[u8; 4]], b: &[[u8; 4]]| a.iter().zip(b).filter(|(a, b)| a[0].abs_diff(b[0]) > 3).count();
    assert!(differing(&calm, &ringed) > 300 && differing(&ringed, &later) > 300);
    host.ground.set_weather(Weather::CLEAR).unwrap();
    host.ground.set_wetness(0.0).unwrap();
    assert!(host.look(view).colours == plain && host.screen.renderer.memory() == memory);
}

#[test]
fn what_is_drawn_first_shows_through_shallow_water_and_not_through_deep() {
    // The picture is cleared to magenta at a depth just under the water, as if something stood there.
    let seen = |depth: f32| {
        let mut host = Host::new(flat(9.0), [3.0, 0.3, 3.0]);
        host.ground.set_water_level(Some(LAYER + depth)).unwrap();
        host.settle(&[overhead([3.0, 3.0], 1.0, [3.0, 3.0, 3.0])]);
        let picture =
            host.screen.picture_over((LAYER + depth - 0.02 + 10.0) / 20.0, |pass| host.screen.renderer.render(pass));
        let [red, green, ..] = picture.colours[SIDE * SIDE / 2];
        red.saturating_sub(green)
    };
    let [shallow, deep] = [0.1, 2.0].map(seen);
    assert!((120..250).contains(&shallow) && deep < 10, "{shallow} and {deep}");
}

#[test]
fn wading_leaves_rings_that_spread_and_die() {
    let mut host = Host::new(flat(9.0), [3.0, 0.3, 3.0]);
    host.ground.set_water_level(Some(0.5)).unwrap();
    let (_, view) = camera(vec3(1.6, 1.1, 3.0), vec3(3.0, 0.5, 3.0), 0.9);
    let calm = host.look(view).colours;
    host.capture(&[foot(vec3(3.0, 0.31, 3.0))]);
    let stirred = [20, 100].map(|frames| {
        (0..frames).for_each(|_| host.frame(&[]));
        host.look(view).colours.iter().zip(&calm).filter(|(a, b)| a[2].abs_diff(b[2]) > 2).count()
    });
    assert!(stirred[0] > 300 && stirred[1] == 0, "{stirred:?}");
}

#[test]
fn a_lamp_lights_the_ground_by_the_inverse_square() {
    let mut host = Host::new(flat(9.0), [3.0, 0.3, 3.0]);
    let dark = gouge_wgpu::Light::default().sun([0.0, 1.0, 0.0], [0.0; 3]).sky([0.0; 3]).fog([0.0; 3], 0.0);
    let [near, far] = [2.0, 4.0].map(|height| {
        host.screen.renderer.set_light(dark.lamp([3.0, LAYER + height, 3.0], [2.0, 0.0, 0.0]));
        let [red, green, ..] = host.look(overhead([3.0, 3.0], 0.1, [3.0, 1.0, 3.0])).colours[0];
        assert_eq!(green, 0);
        // Back through sRGB and the tone curve.
        -(1.0 - ((f32::from(red) / 255.0 + 0.055) / 1.055).powf(2.4)).ln()
    });
    assert!((near / far - 4.0).abs() < 0.3 && (near - 0.46).abs() < 0.05, "{near} and {far}");
}
