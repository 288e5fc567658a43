//! A device that is lost in mid-game, and the recovery from it.

use gouge::Rect;
use gouge_harness::{Canvas, Gpu, read_surface};
use gouge_wgpu::Error;

use super::games::*;

fn open() -> Gpu {
    crate::gpu_with(Default::default(), wgpu::Features::empty())
}

#[track_caller]
fn assert_lost<T>(result: Result<T, Error>) {
    let error = result.err();
    assert!(matches!(error, Some(Error::DeviceLost)), "{error:?}");
}

/// Loses the device at each awkward moment, and goes on playing. Gives the world as it then is.
fn survives<G: Game>() -> G::World {
    let mut last = None;
    // Work may be on its way or just back, and wgpu frees a lost device's buffers only when it is next polled.
    for (drained, freed) in [(false, false), (true, false), (true, true)] {
        let gpu = open();
        let (mut game, mut world) = G::play(&gpu, plain()).unwrap();
        let canvas = Canvas::new(&gpu.device, [SIDE; 2], plain());
        if drained {
            gpu.wait();
        }
        // The first of these frames began before the loss.
        let mut early = Some(encoder(&gpu));
        gpu.device.destroy();
        for frame in 3..24 {
            if freed || frame > 4 {
                gpu.wait();
            }
            G::edit(&mut world, frame % 10);
            let mut encoder = early.take().unwrap_or_else(|| encoder(&gpu));
            assert_lost(game.prepare(&gpu, &mut encoder, &mut world));
            game.render(&mut canvas.pass(&mut encoder, wgpu::Color::BLACK));
            gpu.queue.submit([encoder.finish()]);
        }
        assert_lost(G::play(&gpu, plain()));
        last = Some(world);
    }
    last.unwrap()
}

/// What a new game on a new device draws of a world.
fn recovered<G: Game>(world: &mut G::World) -> Vec<u8> {
    let gpu = open();
    let mut game = G::new(&gpu, plain(), world).unwrap();
    game.frame(&gpu, encoder(&gpu), world).unwrap();
    game.picture(&gpu)
}

/// The same edits, on a device that is never lost.
fn undisturbed<G: Game>() -> Vec<u8> {
    let gpu = crate::gpu();
    let (mut game, mut world) = G::play(gpu, plain()).unwrap();
    (3..24).for_each(|frame| G::edit(&mut world, frame % 10));
    game.frame(gpu, encoder(gpu), &mut world).unwrap();
    game.picture(gpu)
}

fn shows_something(picture: &[u8]) -> bool {
    picture.iter().any(|&byte| byte != 0)
}

#[test]
fn pixel_terrain_outlives_its_device() {
    let picture = recovered::<Pixels>(&mut survives::<Pixels>());
    assert!(shows_something(&picture) && picture == undisturbed::<Pixels>());
}

#[test]
fn ground_outlives_its_device() {
    let picture = recovered::<Ground>(&mut survives::<Ground>());
    assert!(shows_something(&picture));
    assert!(picture.iter().zip(undisturbed::<Ground>()).all(|(a, b)| a.abs_diff(b) <= 2));
}

#[test]
fn particles_start_again_on_a_new_device() {
    assert!(shows_something(&recovered::<Sparks>(&mut survives::<Sparks>())));
    assert!(shows_something(&recovered::<Flurry>(&mut survives::<Flurry>())));
}

#[test]
fn hosted_terrain_and_ground_outlive_their_device() {
    assert!(shows_something(&recovered::<HostedPixels>(&mut survives::<HostedPixels>())));
    let mut ground = survives::<HostedGround>();
    recovered::<HostedGround>(&mut ground);
    assert!(ground.depth([0.5, 0.77]) > Some(0.05), "a print that had been merged is gone");
}

fn is_lost_after_prepare<G: Game>() {
    for finished in [false, true] {
        let gpu = open();
        let (mut game, mut world) = G::play(&gpu, plain()).unwrap();
        let (canvas, mut recording) = (Canvas::new(&gpu.device, [SIDE; 2], plain()), encoder(&gpu));
        G::edit(&mut world, 3);
        game.prepare(&gpu, &mut recording, &mut world).unwrap();
        let lose = || {
            gpu.device.destroy();
            gpu.wait();
        };
        if !finished {
            lose();
        }
        game.render(&mut canvas.pass(&mut recording, wgpu::Color::BLACK));
        let commands = recording.finish();
        lose();
        gpu.queue.submit([commands]);
        G::edit(&mut world, 4);
        assert_lost(game.frame(&gpu, encoder(&gpu), &mut world));
    }
}

#[test]
fn a_frame_that_was_prepared_before_the_loss_can_be_drawn_and_submitted_after_it() {
    is_lost_after_prepare::<Pixels>();
    is_lost_after_prepare::<Sparks>();
    is_lost_after_prepare::<Ground>();
}

#[test]
fn a_wait_for_captures_ends_and_a_probe_reads_nothing() {
    let gpu = open();
    let (Ground(mut renderer, _), _) = Ground::play(&gpu, plain()).unwrap();
    let texels = Rect::new([0, 0], [9, 9]);
    assert_eq!([texels, Rect::default()].map(|texels| read_surface(&gpu, &renderer, texels).len()), [81, 0]);
    assert!(renderer.pending_captures() > 0);
    gpu.device.destroy();
    gpu.wait();
    assert!(renderer.take_captures().is_empty() && renderer.pending_captures() == 0);
    assert!(read_surface(&gpu, &renderer, texels).is_empty());
}

#[test]
fn what_was_made_on_the_old_device_is_refused_on_the_new_one() {
    let (old, new) = (open(), open());
    let (mut sparks, mut terrain) = Sparks::play(&old, plain()).unwrap();
    let (mut flurry, mut ground) = Flurry::play(&old, plain()).unwrap();
    assert_lost(sparks.land.frame(&new, encoder(&new), &mut terrain));
    assert!(!shows_something(&sparks.land.picture(&new)));
    assert_lost(flurry.frame(&new, encoder(&new), &mut ground));

    // The renderers are made again, and their particles are forgotten.
    sparks.land = Pixels::new(&new, plain(), &terrain).unwrap();
    flurry.ground = Ground::new(&new, plain(), &ground).unwrap();
    assert_lost(sparks.frame(&new, encoder(&new), &mut terrain));
    assert_lost(flurry.frame(&new, encoder(&new), &mut ground));
    assert!(!shows_something(&sparks.picture(&new)) && !shows_something(&flurry.picture(&new)));
}
