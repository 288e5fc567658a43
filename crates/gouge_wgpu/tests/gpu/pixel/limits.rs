//! Large levels, small budgets and lesser devices.

use gouge::{Brush, Camera, PixelTerrain};
use gouge_harness::shader;
use gouge_wgpu::PixelOptions;

use super::levels::{Dice, edit, layered, noise};
use super::screen::{Screen, UNORM};

const SOIL: [u8; 4] = [120, 80, 40, 255];

fn tall() -> PixelTerrain {
    PixelTerrain::builder().size([2048, 32768]).solid(SOIL).background(noise([75, 41], 9)).build().unwrap()
}

/// Digs down the level and back, over more pages than the smallest budget holds.
fn travel(screen: &mut Screen, terrain: &mut PixelTerrain) {
    let mut dice = Dice(10);
    for step in (0..=16).chain((0..16).rev()) {
        let at = [128 * step, 2048 * step];
        terrain.carve(&Brush::circle(5 + dice.below(30)), at);
        terrain.paint(&Brush::circle(90), at, dice.colour(128));
        let camera = Camera::new([256, 192]).with_centre(at.map(|v| v as f32));
        screen.draw(terrain, camera).assert_shows(terrain, camera);
    }
}

#[test]
fn the_tallest_level_fits_the_default_limits() {
    let (mut screen, mut terrain) = (Screen::new(), tall());
    assert_eq!(screen.gpu.device.limits().max_texture_dimension_2d, 8192);
    travel(&mut screen, &mut terrain);
    let whole = screen.draw(&terrain, Camera::new([32, 256]).with_centre([1024.0, 16384.0]).with_zoom(1.0 / 128.0));
    assert_eq!([[7, 10], [8, 200], [23, 10], [24, 200]].map(|at| whole.at(at)), [[0; 4], SOIL, SOIL, [0; 4]]);
}

#[test]
fn a_tiny_colour_budget_is_kept_and_leaves_no_holes() {
    let (mut screen, mut terrain) = (Screen::with(PixelOptions::default().colour_budget(0)), tall());
    travel(&mut screen, &mut terrain);
    // At full detail this view would need 200 pages, and 128 fit.
    let wide = screen.draw(&terrain, Camera::new([600, 300]).with_centre([1024.0, 1024.0]).with_zoom(0.51));
    wide.assert_near(0, |_| SOIL);
    // The bit planes are outside the budget, and are the same in both renderers.
    let mut roomy = Screen::with(PixelOptions::default().colour_budget(10 << 20));
    roomy.follow(&terrain, &[]).unwrap();
    assert_eq!(roomy.renderer.memory() - screen.renderer.memory(), 8 << 20, "the least budget is 2 MiB");
    assert!(screen.renderer.memory() < 5 << 20, "{} bytes", screen.renderer.memory());
}

#[test]
fn a_device_whose_buffers_hold_a_megabyte_draws_the_same() {
    let limits = wgpu::Limits { max_buffer_size: (1 << 20) + 2, ..Default::default() };
    let mut screen = Screen::on(&crate::gpu_with(limits, wgpu::Features::empty()), UNORM);
    let (terrain, camera) = (layered([333, 201]), Camera::new([333, 201]));
    screen.draw(&terrain, camera).assert_shows(&terrain, camera);
    screen.assert_bits(&terrain);
    travel(&mut screen, &mut tall());
}

/// Compute only speeds up uploads.
#[test]
fn a_device_with_two_storage_buffers_and_no_compute_draws_the_same() {
    let limits = wgpu::Limits {
        max_storage_buffers_per_shader_stage: 2,
        max_storage_buffer_binding_size: 128 << 20,
        ..wgpu::Limits::downlevel_webgl2_defaults()
    };
    let gpu = crate::gpu_with(limits, wgpu::Features::empty());
    let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    _ = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &shader(&gpu.device, "nothing", &["@compute @workgroup_size(1) fn main() {}"]),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    assert!(pollster::block_on(scope.pop()).is_some(), "the device can compute");
    // So every write below is a plain copy: whole pages and planes first, then the narrow blocks of shrunk pages.
    super::exact::follows_random_edits(Screen::on(&gpu, UNORM));

    let (mut screen, mut terrain, mut dice) = (Screen::on(&gpu, UNORM), layered([333, 201]), Dice(11));
    let far = Camera::new([90, 60]).with_centre([160.0, 100.0]).with_zoom(0.25);
    screen.draw(&terrain, far);
    (0..20).for_each(|_| edit(&mut terrain, &mut dice));
    let due = Screen::new().draw(&terrain, far);
    screen.draw(&terrain, far).assert_near(0, |at| due.at(at));
    assert!(screen.renderer.uploaded() > 0, "the edits changed nothing in view");
}

fn webgl2() -> Screen {
    Screen::on(&crate::gpu_with(wgpu::Limits::downlevel_webgl2_defaults(), wgpu::Features::empty()), UNORM)
}

#[test]
fn webgl2s_limits_draw_the_same_pixels_at_every_zoom_and_in_living_land() {
    let (mut screens, mut terrain, mut dice) = ([webgl2(), Screen::new()], layered([1333, 801]), Dice(5));
    terrain.add_presets();
    for (round, zoom) in (0..).zip([1.0, 0.11, 0.3, 0.6, 2.0, 3.7]) {
        (0..10).for_each(|_| edit(&mut terrain, &mut dice));
        let at = [500 + 60 * round, 400];
        terrain.apply(&gouge::Edit::erase(gouge::Brush::circle(50), at));
        terrain.pour(
            &gouge::Brush::circle(20),
            at,
            [gouge::Material::WATER, gouge::Material::LAVA][round as usize % 2],
        );
        (0..5).for_each(|_| drop(terrain.step()));
        let camera = Camera::new([500, 300]).with_centre(at.map(|v| v as f32)).with_zoom(zoom);
        let camera = camera.with_rotation(if round == 3 { 0.4 } else { 0.0 });
        let [drawn, due] = screens.each_mut().map(|screen| screen.draw(&terrain, camera));
        drawn.assert_near(0, |at| due.at(at));
    }
    let refusal = screens[0].renderer.bind_group().map(drop).unwrap_err();
    assert!(matches!(refusal, gouge_wgpu::Error::NeedsCompute { .. }), "{refusal}");
}

#[test]
fn with_webgl2s_limits_the_planes_keep_their_bits_as_they_grow() {
    let (mut screen, camera) = (webgl2(), Camera::new([200, 100]).with_centre([100.0, 50.0]));
    let mut terrain = gouge::PixelTerrain::builder().size([6400, 4096]).solid(SOIL).build().unwrap();
    terrain.carve(&gouge::Brush::circle(20), [64, 50]);
    screen.draw(&terrain, camera);
    let before = screen.renderer.memory();
    for at in (2..64).flat_map(|y| (0..100).map(move |x| [64 * x + 9, 64 * y + 9])) {
        terrain.carve(&gouge::Brush::circle(2), at);
    }
    screen.draw(&terrain, camera).assert_shows(&terrain, camera);
    let far_corner = camera.with_centre([6300.0, 4046.0]);
    screen.draw(&terrain, far_corner).assert_shows(&terrain, far_corner);
    assert!(screen.renderer.memory() > before, "the planes did not grow");
}
