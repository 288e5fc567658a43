//! Eight walkers and two cars on the hills, in weather that clears, snows and blows by turns.

use std::hint::black_box;

use anyhow::{Context, Result};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use gouge::{Cursor, Pose, Presser, Rect, Shape, SoftGround, Weather};
use gouge_harness::Gpu;
use gouge_wgpu::GroundOptions;

use super::log::{Log, SECONDS};
use crate::game::{Game, snowy_hills, third_person};
use crate::timer::cpu_clock;
use crate::walkers::{Boots, check_prints, crowd, tread};

const WALKERS: usize = 8;
const WHEELS: usize = 8;
const RADIUS: f32 = 0.4;
/// The walkers start again after this many frames, which is 280 m.
const LIFE: u64 = 12_000;
/// A tile of depths, and its share of the directory where trails are thin.
const BYTES_A_SQUARE: u64 = 2 * 64 * 64 + 512;

/// Each car laps the level's middle at 54 km/h, on a line that wanders by a few metres.
fn wheel(ground: &SoftGround, index: usize, frame: u64) -> Result<(Vec3, Pose)> {
    let (lap, gone) = (40.0 + 50.0 * (index / 4) as f64, 0.25 * frame as f64 + 2.6 * (index / 2 % 2) as f64);
    let (angle, out) =
        ((gone / lap % std::f64::consts::TAU) as f32, lap + 3.0 * (gone / 97.0).sin() + 1.6 * (index % 2) as f64);
    let at = Vec2::from(ground.size()) / 2.0 + Vec2::from_angle(angle) * out as f32;
    let hub = Vec3::new(at.x, ground.bare_height(at.to_array()).context("a car left the level")? + RADIUS + 0.03, at.y);
    Ok((hub, Pose::new(hub.to_array()).rotated(Quat::from_rotation_y(-angle).to_array())))
}

pub fn play(gpu: Option<&Gpu>, frames: u64) -> Result<Log> {
    let (mut alone, mut cursor, mut log) = (snowy_hills(1024.0)?, Cursor::new(), Log::new(BYTES_A_SQUARE));
    let drawn = gpu.map(|gpu| anyhow::Ok((Game::new(gpu, alone.clone(), GroundOptions::default())?, Boots::new(gpu))));
    let (mut drawn, mut tyres) = (drawn.transpose()?, [(); WHEELS].map(|()| Presser::new(Shape::wheel(RADIUS, 0.3))));
    let weathers = [Weather::CLEAR, Weather::CLEAR.snowfall(0.002), Weather::CLEAR.wind([12.0, 3.0]), Weather::CLEAR];
    let (sole, mut soles) = (Boots::shape(), Vec::new());

    for frame in 0..=frames {
        let (capturing, ground) = (drawn.is_some(), drawn.as_mut().map_or(&mut alone, |(game, _)| &mut game.ground));
        let walkers = crowd(ground, WALKERS, frame % LIFE)?;
        let wheels = (0..WHEELS).map(|index| wheel(ground, index, frame)).collect::<Result<Vec<_>>>()?;
        let places: Vec<_> =
            walkers.iter().map(|walker| walker.feet).chain(wheels.iter().map(|(hub, _)| *hub)).collect();
        for place in &places {
            log.touch(Rect::new((place.xz() / ground.texel()).as_ivec2().to_array(), [1, 1]).grown(40));
        }
        if frame + 60 > frames {
            soles.extend(walkers.iter().map(|walker| walker.planted));
        }

        let (played, mut time) = cpu_clock(|| {
            if frame.is_multiple_of(frames / 20) && frame < frames {
                ground.set_weather(weathers[(frame / (frames / 20) % 4) as usize])?;
            }
            ground.advance(SECONDS)?;
            tyres.iter_mut().zip(&wheels).try_for_each(|(tyre, (_, pose))| tyre.press(ground, *pose))?;
            for place in &places {
                black_box((ground.height(place.xz().to_array()), ground.normal(place.xz().to_array())));
            }
            black_box(ground.ray_cast((places[0] + Vec3::Y * 1.7).to_array(), [0.3, -0.2, 1.0], 100.0));
            if !capturing {
                tread(ground, &sole, &walkers)?;
                black_box(ground.changes(&mut cursor));
            }
            anyhow::Ok(())
        });
        played?;
        if let Some((game, boots)) = &mut drawn {
            game.renderer.set_foci([places[0], places[WALKERS]].map(<[f32; 3]>::from))?;
            game.capture(boots, &walkers)?;
            time += game.frame(&[third_person(places[0])])?;
            log.on_gpu = game.renderer.memory();
        }
        log.end_frame(frame, time, gpu, || drawn.as_ref().map_or(&alone, |(game, _)| &game.ground).memory())?;
    }

    if let Some((game, _)) = &mut drawn {
        game.settle(&[])?;
        game.check_surface(soles[soles.len() - WALKERS])?;
    }
    let ground = drawn.as_ref().map_or(&alone, |(game, _)| &game.ground);
    check_prints(ground, &soles, |place| ground.depth(place.to_array()))?;
    Ok(log)
}
