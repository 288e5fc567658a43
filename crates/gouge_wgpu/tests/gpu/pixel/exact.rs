//! At 1:1 the picture is the terrain, pixel for pixel.

use gouge::{Brush, Camera, Image, PixelTerrain};
use gouge_wgpu::{PixelOptions, Target};
use wgpu::TextureFormat::{Depth32Float, Rgba8UnormSrgb};

use super::levels::{Dice, edit, layered, noise};
use super::screen::{Screen, UNORM};

/// Edits and pans for many frames, checking the colours and the bits in each.
pub fn follows_random_edits(mut screen: Screen) {
    for size in [[1, 1], [63, 65], [333, 201]] {
        let (mut terrain, mut dice) = (layered(size), Dice(size[0].into()));
        for _ in 0..24 {
            let camera = Camera::new([171, 133]).with_centre(size.map(|side| dice.below(side) as f32 + 0.5));
            screen.draw(&terrain, camera).assert_shows(&terrain, camera);
            (0..3).for_each(|_| edit(&mut terrain, &mut dice));
            screen.draw(&terrain, camera).assert_shows(&terrain, camera);
            screen.assert_bits(&terrain);
            edit(&mut terrain, &mut dice);
        }
    }
}

#[test]
fn a_unorm_target_is_exact() {
    follows_random_edits(Screen::new());
}

#[test]
fn an_srgb_target_is_exact() {
    follows_random_edits(Screen::on(crate::gpu(), Rgba8UnormSrgb));
}

#[test]
fn a_multisampled_target_with_depth_is_exact() {
    follows_random_edits(Screen::on(crate::gpu(), Target::new(UNORM).samples(4).depth(Depth32Float)));
}

#[test]
fn faint_land_blends_with_the_background() {
    let mut dice = Dice(3);
    let land = Image::from_fn([256, 70], |[x, _]| dice.colour(x as u8)).unwrap();
    let terrain = PixelTerrain::builder().destructible(land).background(noise([9, 7], 4)).build().unwrap();
    Screen::new().draw(&terrain, Camera::new([256, 70])).assert_near(1, |at| terrain.composite(at));
}

#[test]
fn a_background_of_any_size_is_tiled() {
    let mut screen = Screen::new();
    for size in [[1, 1], [2, 3], [64, 64], [70, 129], [400, 300]] {
        let image = noise(size, 5);
        let terrain = PixelTerrain::builder().size([200, 150]).background(image.clone()).build().unwrap();
        let due = |[x, y]: [i32; 2]| image.pixel([x as u32 % size[0], y as u32 % size[1]]).unwrap();
        screen.draw(&terrain, Camera::new([200, 150])).assert_near(0, due);
    }
}

#[test]
fn a_parallax_background_lags_the_land_and_fills_the_screen() {
    let (terrain, start) = (layered([200, 160]), Camera::new([200, 160]));
    let image = terrain.background().unwrap();
    for (factor, [dx, dy]) in [(0.0, [0, 0]), (0.5, [-40, 20]), (2.0, [-160, 80])] {
        let mut screen = Screen::with(PixelOptions::default().parallax(factor));
        screen.draw(&terrain, start).assert_shows(&terrain, start);
        screen.draw(&terrain, start.with_centre([20.0, 120.0])).assert_near(0, |[x, y]| {
            let behind = image.pixel([(x + dx).rem_euclid(75) as u32, (y + dy).rem_euclid(41) as u32]).unwrap();
            if terrain.is_solid([x - 80, y + 40]) { terrain.colour([x - 80, y + 40]) } else { behind }
        });
    }
}

#[test]
fn without_the_background_empty_pixels_are_left_alone() {
    let mut terrain = layered([130, 90]);
    terrain.carve(&Brush::circle(20), [64, 64]);
    let mut screen = Screen::with(PixelOptions::default().background(false));
    screen.draw(&terrain, Camera::new([130, 90])).assert_near(0, |at| terrain.colour(at));
}

#[test]
fn square_pixels_are_magnified_exactly() {
    let (terrain, camera) = (layered([130, 90]), Camera::new([160, 120]).with_zoom(4.0).with_centre([64.0, 40.0]));
    Screen::with(PixelOptions::default().square_pixels(true)).draw(&terrain, camera).assert_shows(&terrain, camera);
}

#[test]
fn the_picture_and_the_bits_follow_a_restore() {
    let (mut screen, mut terrain, mut dice) = (Screen::new(), layered([333, 201]), Dice(8));
    let (camera, mut history) = (Camera::new([333, 201]), Vec::new());
    for _ in 0..6 {
        history.push(terrain.snapshot());
        (0..4).for_each(|_| edit(&mut terrain, &mut dice));
        screen.draw(&terrain, camera);
    }
    for snapshot in [4, 0, 5, 2].map(|step| &history[step]) {
        terrain.restore(snapshot);
        screen.draw(&terrain, camera).assert_shows(snapshot, camera);
        screen.assert_bits(snapshot);
    }
}

#[test]
fn every_whole_zoom_and_phase_of_square_pixels_is_exact() {
    let (terrain, mut screen) = (layered([130, 90]), Screen::with(PixelOptions::default().square_pixels(true)));
    for (zoom, size) in [(1, [160, 120]), (2, [161, 120]), (3, [90, 71]), (5, [64, 64]), (16, [75, 50])] {
        // The screen's corner lies a whole number of its pixels from the level's.
        for corner in [[-7, -20], [58 * zoom + 1, 61 * zoom + 2], [130 * zoom - 40, 90 * zoom - 33]] {
            let centre = [0, 1].map(|axis| (corner[axis] as f32 + size[axis] as f32 / 2.0) / zoom as f32);
            let camera = Camera::new(size).with_zoom(zoom as f32).with_centre(centre);
            screen.draw(&terrain, camera).assert_shows(&terrain, camera);
        }
    }
}

#[test]
fn rounded_land_looks_the_same_wherever_the_tiles_meet() {
    let mut dice = Dice(5);
    let art = Image::from_fn([30, 30], |_| if dice.below(3) == 0 { [0; 4] } else { dice.colour(255) }).unwrap();
    let [inside, across] = [10, 50].map(|corner: u32| {
        let pixel = |at: [u32; 2]| art.pixel(at.map(|v| v.wrapping_sub(corner))).unwrap_or_default();
        let terrain = PixelTerrain::from_image(&Image::from_fn([128, 128], pixel).unwrap());
        Screen::new().draw(&terrain, Camera::new([100, 100]).with_zoom(3.0).with_centre([corner as f32 + 15.0; 2]))
    });
    assert!(inside.pixels == across.pixels && inside.pixels.iter().any(|pixel| pixel[3] == 255));
}
