//! Soft ground under a crowd, and with too little GPU memory.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use gouge::{Cursor, Presser, Shape, SoftGround};
use gouge_harness::Gpu;
use gouge_wgpu::GroundOptions;
use gouge_wgpu::internal::resident_bytes;

use crate::figure::{Figure, Spread};
use crate::game::{Game, snowy_hills, third_person};
use crate::timer::cpu_clock;
use crate::walkers::{Boots, check_prints, crowd, tread};

const FRAMES: u64 = 60;

/// A frame of walkers, whose boots are captured if there is a GPU and pressed if not.
pub fn walkers(gpu: Option<&Gpu>, count: usize) -> Result<Spread> {
    let mut ground = snowy_hills(1024.0)?;
    let frames = (0..FRAMES).map(|frame| crowd(&ground, count, frame)).collect::<Result<Vec<_>>>()?;
    let mut times = Vec::new();
    if let Some(gpu) = gpu {
        let (mut game, boots) = (Game::new(gpu, ground, GroundOptions::default())?, Boots::new(gpu));
        for walkers in &frames {
            game.capture(&boots, walkers)?;
            times.push(game.frame(&[third_person(walkers[8].feet)])?);
        }
        game.settle(&[third_person(frames[0][8].feet)])?;
        game.check_surface(frames[0][8].feet)?;
        ground = game.ground;
    } else {
        let (sole, mut cursor) = (Boots::shape(), Cursor::new());
        for walkers in &frames {
            let (trodden, time) =
                cpu_clock(|| tread(&mut ground, &sole, walkers).map(|()| ground.changes(&mut cursor)));
            times.push(trodden.map(|_| time)?);
        }
    }
    let soles = Vec::from_iter(frames.iter().flatten().map(|walker| walker.planted));
    check_prints(&ground, &soles, |place| ground.depth(place.to_array()))?;
    Ok(Spread::of(times.split_off(1)))
}

fn roll(ground: &mut SoftGround, ball: &mut Presser, place: Vec2) -> Result<Vec3> {
    let bare = ground.bare_height(place.to_array()).context("a ball left the level")?;
    ball.press(ground, [place.x, bare + 0.33, place.y])?;
    Ok(Vec3::new(place.x, bare, place.y))
}

/// Two players cross a field of ruts at 9 m/s. It gives a frame's time, and the most that the pages took.
fn cross(gpu: &Gpu, field: &SoftGround, budget: u64) -> Result<(Spread, u64)> {
    let mut game = Game::new(gpu, field.clone(), GroundOptions::default().capture_side(64).budget(budget))?;
    let (mut balls, mut times, mut most) = ([(); 2].map(|()| Presser::new(Shape::sphere(0.3))), Vec::new(), 0);
    for frame in 0..=2 * FRAMES {
        let mut foci = [Vec3::ZERO; 2];
        for ((focus, ball), z) in foci.iter_mut().zip(&mut balls).zip([480.0, 540.0]) {
            *focus = roll(&mut game.ground, ball, Vec2::new(500.0 + 0.15 * frame as f32, z))?;
        }
        game.renderer.set_foci(foci.map(<[f32; 3]>::from))?;
        match frame {
            0 => game.settle(&[])?,
            _ => times.push(game.frame(&[])?),
        }
        if frame.is_multiple_of(FRAMES / 2) {
            foci.into_iter().try_for_each(|focus| game.check_surface(focus))?;
        }
        most = most.max(resident_bytes(&game.renderer));
        ensure!(game.renderer.memory() <= budget, "the renderer takes {} of {budget} bytes", game.renderer.memory());
    }
    Ok((Spread::of(times), most))
}

pub fn budget(gpu: &Gpu, name: String) -> Result<Figure> {
    let mut field = snowy_hills(1024.0)?;
    for lane in 0..40 {
        let (mut ball, x) = (Presser::new(Shape::sphere(0.3)), 480.0 + 1.5 * lane as f32);
        (450..570).try_for_each(|z| roll(&mut field, &mut ball, Vec2::new(x, z as f32)).map(drop))?;
    }
    let (ample, needed) = cross(gpu, &field, 128_000_000)?;
    ensure!(needed < 120_000_000, "the trails do not fit the ample budget");
    Ok(Figure::new(name, cross(gpu, &field, needed / 10)?.0).counting("needed_bytes", needed).beside("ample", ample))
}
