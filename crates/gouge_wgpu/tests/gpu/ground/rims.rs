//! Rims and slumped walls on the GPU, against the CPU's, and however the pages came to be there.

use glam::vec3;
use gouge::{Cursor, Heightmap, Press, Rect, Shape, SoftGround, SoftGroundBuilder, Soil};

use super::host::*;
use super::pages::rut;

fn of(soil: Soil) -> SoftGroundBuilder {
    SoftGround::builder([40.0, 40.0]).soil(soil)
}

/// Snow, then sand from x = 1.5 to 2, and mud over both from z = 2 to 2.5.
fn mixed() -> SoftGroundBuilder {
    let from = |axis: usize, first| Heightmap::from_fn([81, 81], |at| f32::from(at[axis] >= first)).unwrap();
    of(Soil::SNOW).soil_where(Soil::SAND, from(0, 4)).soil_where(Soil::MUD, from(1, 5))
}

/// Prints across the borders and corners of pages, off the level's edge, and just short of a page.
fn trodden(ground: SoftGroundBuilder) -> Host {
    let mut host = Host::new(ground.build().unwrap(), [2.0, 0.3, 2.0]);
    let pit = Press::new(&Shape::cuboid([0.45, 0.2, 0.45]), [3.33, 0.2, 0.75]);
    for press in [rut([0.0, 0.0], [3.0, 3.0]), rut([0.5, 2.82], [3.5, 2.82]), pit] {
        host.settle(&[]);
        host.ground.apply(&press).unwrap();
    }
    host.capture(&[foot(vec3(0.6, 0.25, 1.4))]);
    host.settle(&[]);
    host
}

fn trails() -> Rect {
    Rect::new([0, 0], [221, 181])
}

#[track_caller]
fn assert_twins(host: &mut Host) {
    host.settle(&[]);
    let (sunk, ground) = (host.screen.sunk(trails()), &host.ground);
    assert!(sunk.iter().any(|&sunk| sunk < -0.002), "there is no rim");
    // Every fifth texel, which falls on other columns in each row: the query is slow unoptimised.
    for (place, sunk) in places(trails()).zip(sunk).step_by(5) {
        let expected = LAYER - ground.height(place).unwrap();
        assert!((sunk - expected).abs() < 2.5e-3, "at {place:?} the GPU has {sunk} and the CPU {expected}");
    }
}

#[test]
fn each_soils_surface_equals_the_height_query() {
    let loose = Soil::SAND.rim(1.0).roughness(1.0).repose_degrees(15.0);
    for soil in [Soil::SNOW, Soil::MUD, Soil::SAND, loose] {
        assert_twins(&mut trodden(of(soil)));
    }
}

#[test]
fn mixed_soils_equal_the_height_query_through_blurs_snowfall_and_clears() {
    let mut host = trodden(mixed());
    for blur in [0.0, 0.32, 0.06] {
        host.ground.set_blur(blur).unwrap();
        assert_twins(&mut host);
    }
    host.ground.refill(0.08).unwrap();
    host.ground.clear_region([1.28, 0.5], [3.0, 2.56]).unwrap();
    assert_twins(&mut host);
    host.ground.clear();
    host.assert_agrees(trails());
}

#[test]
fn a_surface_built_print_by_print_has_the_bits_of_one_loaded_whole() {
    for ground in [of(Soil::SNOW), of(Soil::SAND), mixed()] {
        let mut host = trodden(ground);
        // Each deepens the last by a little, so that the fewest blocks are derived again.
        for step in 0..12 {
            let at = [3.0 + 0.09 * step as f32, 0.21, 1.25 + 0.03 * step as f32];
            host.ground.apply(&Press::new(&Shape::cuboid([0.3, 0.2, 0.3]), at)).unwrap();
            host.frame(&[]);
        }
        let before = host.screen.sunk(trails());
        host.cursor = Cursor::new();
        host.settle(&[]);
        assert!(before == host.screen.sunk(trails()));
    }
}

#[test]
fn an_old_rim_neither_fades_nor_spreads_beside_a_standing_character() {
    let (mut host, feet) = (trodden(of(Soil::SAND)), [foot(vec3(2.0, 0.2, 1.4))]);
    host.capture(&feet);
    host.settle(&[]);
    let before = host.screen.sunk(trails());
    (0..30).for_each(|_| host.capture(&feet));
    assert!(before == host.screen.sunk(trails()));
}

#[test]
fn a_rim_at_the_screens_edge_is_not_culled() {
    let mut host = trodden(of(Soil::MUD));
    // From the side, with the screen's lower edge 1.5 cm over the untouched top.
    let look = glam::Mat4::look_to_rh(vec3(2.0, LAYER + 0.015, 6.0), -glam::Vec3::Z, glam::Vec3::Y);
    let matrix = glam::Mat4::orthographic_rh(-2.0, 2.0, 0.0, 0.5, 10.0, 0.0) * look;
    let picture = host.look(gouge_wgpu::GroundView::new(matrix.to_cols_array_2d(), [2.0, 0.3, 2.0]));
    assert!(picture.colours.iter().filter(|&&colour| colour != MAGENTA).count() > 500);
}

#[test]
fn coarser_levels_keep_a_ruts_hole_and_its_rim() {
    for soil in [Soil::MUD, Soil::SAND] {
        let mut host = Host::new(of(soil).build().unwrap(), [2.0, 0.3, 2.0]);
        let tyre = Press::new(&Shape::cuboid([1.5, 0.2, 0.16]), [2.0, 0.42, 2.0]);
        host.ground.apply(&tyre).unwrap();
        // The mesh is a level coarser for each doubling of 96 texels from the focus.
        let [near, middle, far] = [0.0, 3.6, 6.6].map(|away| {
            let eye = [2.0, 0.3, 2.0 + away];
            host.screen.renderer.set_foci([eye]).unwrap();
            let picture = host.look(overhead([2.0, 2.0], 1.6, eye));
            let rises = || (0..SIDE * SIDE).map(|pixel| picture.height(pixel) - LAYER);
            [rises().map(|rise| rise.min(0.0)).sum::<f32>(), rises().map(|rise| rise.max(0.0)).sum()]
        });
        for coarse in [middle, far] {
            let [hole, rim] = [0, 1].map(|i| coarse[i] / near[i]);
            assert!((0.6..1.4).contains(&hole) && (0.5..1.5).contains(&rim), "{soil:?}: {near:?} {middle:?} {far:?}");
        }
    }
}
