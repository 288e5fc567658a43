//! Pictures at other zooms and angles: seams, shimmer and shrunk pages.

use gouge::{Brush, Camera, Edit, Image, PixelTerrain};

use super::levels::{Dice, edit, layered};
use super::screen::{Screen, points};

#[test]
fn no_zoom_or_angle_shows_a_seam_or_an_edge_line() {
    let (size, colour, mut screen) = ([333, 201], [200, 120, 40, 255], Screen::new());
    let plain = |size, colour| Image::from_fn(size, |_| colour).unwrap();
    // The red background would show through any gap in the land.
    let land = PixelTerrain::builder().size(size).solid(colour).background(plain([7, 5], [255, 0, 0, 255]));
    let sky = PixelTerrain::builder().size(size).background(plain([75, 41], colour));
    for terrain in [land.build().unwrap(), sky.build().unwrap()] {
        for zoom in [0.01, 0.07, 0.25, 0.33, 0.5, 0.77, 1.0, 1.5, 3.7, 40.0, 900.0] {
            for (angle, centre) in
                [(0.0, [332.7, 200.4]), (0.3, [0.2, 0.9]), (0.785, [128.0, 64.0]), (4.0, [320.3, 192.1])]
            {
                let camera = Camera::new([97, 80]).with_zoom(zoom).with_rotation(angle).with_centre(centre);
                let picture = screen.draw(&terrain, camera);
                for at in points(picture.size) {
                    let ([x, y], got) = (camera.to_terrain(at.map(|v| v as f32 + 0.5)), picture.at(at));
                    // In screen pixels, from the nearest edge.
                    let depth = x.min(y).min(size[0] as f32 - x).min(size[1] as f32 - y) * zoom;
                    let alpha = if depth.abs() < 0.51 { got[3] } else { 255 * u8::from(depth > 0.0) };
                    let due = colour.map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
                    assert!((0..4).all(|i| got[i].abs_diff(due[i]) <= 1), "{got:?} at {at:?}, not {due:?}: {camera:?}");
                }
            }
        }
    }
}

#[test]
fn scorched_craters_pan_without_shimmer() {
    let mut terrain = PixelTerrain::builder().size([700, 700]).solid([200, 160, 120]).build().unwrap();
    for at in [[310, 320], [335, 328]] {
        terrain.apply(&Edit::carve(Brush::circle(20), at).rim(6, [10, 10, 10]));
    }
    let (mut screen, start) = (Screen::new(), Camera::new([180, 140]).with_centre([322.0, 324.0]));
    screen.draw(&terrain, start).assert_near(0, |at| {
        let at = start.at(at).pixel();
        if terrain.is_solid(at) { terrain.colour(at) } else { [0; 4] }
    });
    for zoom in [0.3, 0.6, 1.0, 1.7] {
        let mut panned =
            |pixels: f32| screen.draw(&terrain, start.with_zoom(zoom).with_centre([322.0 + pixels / zoom, 324.0]));
        let pictures: Vec<_> = (0..=8).map(|eighths| panned(eighths as f32 / 8.0)).collect();
        let darkness = |i: usize| pictures[i].pixels.iter().map(|p| 200.0 - f64::from(p[0])).sum::<f64>();
        for step in 1..=8 {
            assert!((darkness(step) / darkness(0) - 1.0).abs() < 0.01, "the craters pulse at zoom {zoom}");
            // An eighth of a pixel may change a pixel by an eighth of the range, and a contour by a little more.
            pictures[step].assert_near(40, |at| pictures[step - 1].at(at));
        }
        pictures[8].assert_near(2, |[x, y]| pictures[0].at([(x + 1).min(179), y]));
    }
}

#[test]
fn a_zoomed_out_view_is_the_area_average_after_edits() {
    let (mut terrain, mut dice) = (layered([512, 320]), Dice(12));
    let mut screen = Screen::with(gouge_wgpu::PixelOptions::default().background(false));
    for step in [2, 4, 8, 16, 32, 64, 2, 16] {
        let camera = Camera::new([512 / step, 320 / step]).with_centre([256.0, 160.0]).with_zoom(1.0 / step as f32);
        for _ in 0..3 {
            (0..3).for_each(|_| edit(&mut terrain, &mut dice));
            screen.draw(&terrain, camera).assert_near(1, |[x, y]| {
                let square = points([step; 2]).map(|[i, j]| terrain.colour([x * step as i32 + i, y * step as i32 + j]));
                let sum = square.fold([0; 4], |sum, colour| [0, 1, 2, 3].map(|i| sum[i] + u32::from(colour[i])));
                sum.map(|channel| (channel / (step * step)) as u8)
            });
        }
    }
}

#[test]
fn a_renderer_that_followed_the_edits_equals_a_fresh_one() {
    let (mut terrain, mut dice, mut followed, mut fresh) =
        (layered([701, 455]), Dice(13), Screen::new(), Screen::new());
    let mut camera = Camera::new([120, 90]);
    for frame in 0..90 {
        if frame % 3 == 0 {
            let centre = terrain.size().map(|side| dice.below(side) as f32);
            camera = camera
                .with_centre(centre)
                .with_zoom(2.0 * 0.7f32.powi(dice.below(12) as i32))
                .with_rotation(frame as f32);
        }
        (0..2).for_each(|_| edit(&mut terrain, &mut dice));
        fresh.cursor = gouge::Cursor::new();
        let due = fresh.draw(&terrain, camera);
        followed.draw(&terrain, camera).assert_near(0, |at| due.at(at));
    }
}
