//! How packets, submissions and views fit a host's frames.

use std::sync::mpsc;

use gouge::{Brush, Camera, Cursor, PixelChanges, PixelTerrain};
use gouge_harness::Canvas;
use gouge_wgpu::Error;

use super::levels::{Dice, edit, layered};
use super::screen::{Picture, Screen, UNORM};

#[test]
fn only_changed_tiles_are_uploaded() {
    let (mut terrain, mut screen, cameras) = (layered([640, 400]), Screen::new(), [Camera::new([640, 400])]);
    let mut upload = |terrain: &PixelTerrain| {
        screen.follow(terrain, &cameras).unwrap();
        screen.renderer.uploaded()
    };
    let (plane, page, tables) = (64 * 64 / 8, 64 * 64 * 4, 128);
    assert!(upload(&terrain) > 40 * page);
    assert_eq!(upload(&terrain), 0, "an idle frame");
    terrain.carve(&Brush::circle(10), [288, 288]);
    assert!((plane..3 * plane + tables).contains(&upload(&terrain)), "a carve sends one tile's bits");
    terrain.paint(&Brush::circle(20), [288, 288], [255, 0, 0]);
    assert!((page..page + 3 * plane + tables).contains(&upload(&terrain)), "paint sends one tile's colours");
    terrain.carve(&Brush::circle(10), [-50, -50]);
    assert_eq!(upload(&terrain), 0, "an edit that missed");
}

#[test]
fn a_renderer_on_another_thread_draws_one_frame_behind() {
    let camera = Camera::new([150, 130]);
    let (send, packets) = mpsc::channel::<PixelChanges>();
    let (reply, pictures) = mpsc::channel();
    let mut screen = Screen::new();
    let thread = std::thread::spawn(move || {
        for changes in packets {
            screen.prepare(changes, &[camera]).unwrap();
            reply.send(screen.view(0, camera.size())).unwrap();
        }
    });
    let (mut terrain, mut cursor, mut dice) = (layered([150, 130]), Cursor::new(), Dice(6));
    for _ in 0..20 {
        let (changes, then) = (terrain.changes(&mut cursor), terrain.clone());
        edit(&mut terrain, &mut dice);
        send.send(changes).unwrap();
        edit(&mut terrain, &mut dice);
        pictures.recv().unwrap().assert_shows(&then, camera);
    }
    drop(send);
    thread.join().unwrap();
}

#[test]
fn prepares_in_one_submission_each_draw_their_own_state() {
    let (gpu, mut screen, mut terrain, mut dice) = (crate::gpu(), Screen::new(), layered([260, 130]), Dice(7));
    let frames = gpu.submit(|encoder| {
        [60.0, 130.0, 200.0].map(|x| {
            (0..6).for_each(|_| edit(&mut terrain, &mut dice));
            let camera = Camera::new([200, 130]).with_centre([x, 65.0]);
            let (canvas, changes) =
                (Canvas::new(&gpu.device, camera.size(), UNORM), terrain.changes(&mut screen.cursor));
            screen.renderer.prepare(&gpu.device, &gpu.queue, encoder, changes, &camera).unwrap();
            screen.renderer.render(&mut canvas.pass(encoder, Default::default()));
            (canvas, terrain.clone(), camera)
        })
    });
    for (canvas, then, camera) in frames {
        Picture::read(gpu, &canvas).assert_shows(&then, camera);
    }
}

#[test]
fn several_views_each_follow_the_edits() {
    let (mut screen, mut terrain, mut dice) = (Screen::new(), layered([500, 300]), Dice(8));
    let near = Camera::new([120, 100]);
    let map = near.with_centre([250.0, 150.0]).with_zoom(0.2);
    let turned = near.with_centre([400.0, 220.0]).with_rotation(std::f32::consts::FRAC_PI_2);
    for _ in 0..10 {
        (0..4).for_each(|_| edit(&mut terrain, &mut dice));
        screen.follow(&terrain, &[near, map, turned]).unwrap();
        screen.view(0, near.size()).assert_shows(&terrain, near);
        screen.view(2, near.size()).assert_shows(&terrain, turned);
    }
    let alone = Screen::new().draw(&terrain, map);
    screen.view(1, map.size()).assert_near(0, |at| alone.at(at));
    screen.view(3, map.size()).assert_near(0, |_| [0; 4]);
    assert!(matches!(screen.follow(&terrain, &[near; 17]), Err(Error::TooLarge { found: 17, limit: 16, .. })));
}

#[test]
fn a_missed_packet_is_an_error_until_a_new_cursor() {
    let (mut screen, mut terrain, camera) = (Screen::new(), layered([130, 90]), Camera::new([130, 90]));
    screen.draw(&terrain, camera);
    terrain.carve(&Brush::circle(9), [20, 60]);
    drop(terrain.changes(&mut screen.cursor));
    terrain.carve(&Brush::circle(9), [100, 60]);
    assert!(matches!(screen.follow(&terrain, &[camera]), Err(Error::MissedChanges)));
    assert!(matches!(screen.follow(&terrain, &[camera]), Err(Error::MissedChanges)));
    screen.cursor = Cursor::new();
    screen.draw(&terrain, camera).assert_shows(&terrain, camera);
}

#[test]
fn a_bad_camera_is_named_and_costs_no_changes() {
    let (mut screen, mut terrain, good) = (Screen::new(), layered([130, 90]), Camera::new([130, 90]));
    screen.draw(&terrain, good);
    let nan = f32::NAN;
    let bad =
        [(good.with_zoom(0.0), "zoom"), (good.with_centre([nan; 2]), "centre"), (good.with_rotation(nan), "rotation")];
    for (x, (camera, setting)) in (1..).zip(bad) {
        terrain.carve(&Brush::circle(9), [30 * x, 60]);
        let error = screen.follow(&terrain, &[camera]).unwrap_err().to_string();
        assert!(error.contains(setting), "{error}");
        screen.view(0, good.size()).assert_near(0, |_| [0; 4]);
        screen.draw(&terrain, good).assert_shows(&terrain, good);
    }
}
