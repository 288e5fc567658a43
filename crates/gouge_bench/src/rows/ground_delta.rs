//! Keeping a peer up to date with ten cars. Times are for making one delta.

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec2};
use gouge::{Pose, Press, Presser, Shape, SoftGround};

use crate::bench::Bench;
use crate::figure::Figure;
use crate::game::snowy_hills;
use crate::timer::{clock, repeat};

const CARS: usize = 10;
const RADIUS: f32 = 0.4;
const WIDTH: f32 = 0.3;
const NEWTONS: f32 = 4000.0;
/// Metres between a car's axles, and between the wheels on one.
const WHEELBASE: f32 = 2.6;
const TRACK: f32 = 1.6;
/// Metres a frame: 54 km/h at 60 Hz.
const STEP: f32 = 0.25;
const FRAMES_A_DELTA: usize = 3;
const DELTAS_A_SECOND: usize = 20;
const SECONDS: usize = 2;
/// The old trail is this many ruts of 500 m.
const OLD_RUTS: usize = 40;

/// Each car laps the level's middle on a circle of its own, with its tyres 3 cm over the bare ground.
fn pose(ground: &SoftGround, wheel: usize, frame: usize) -> Result<Pose> {
    let (car, axle, side) = ((wheel / 4) as f32, (wheel / 2 % 2) as f32, (wheel % 2) as f32);
    let lap = 40.0 + 30.0 * car;
    let angle = car + (STEP * frame as f32 + WHEELBASE * axle) / lap;
    let at = Vec2::from(ground.size()) / 2.0 + Vec2::from_angle(angle) * (lap + TRACK * side);
    let y = ground.bare_height(at.to_array()).context("a car left the level")? + RADIUS + 0.03;
    Ok(Pose::new([at.x, y, at.y]).rotated(Quat::from_rotation_y(-angle).to_array()))
}

/// The nanoseconds of a delta, and the bytes of a second's. A peer that takes them all must end as their sender.
fn drive(start: &SoftGround, load: Option<f32>, check: bool) -> Result<(f64, u64)> {
    let (mut ground, mut tyre) = (start.clone(), Presser::new(Shape::wheel(RADIUS, WIDTH)));
    tyre.set_load(load);
    let (mut tyres, mut cursor) = (vec![tyre; 4 * CARS], ground.cursor());
    let (mut deltas, mut time) = (Vec::new(), 0.0);
    for frame in 1..=SECONDS * DELTAS_A_SECOND * FRAMES_A_DELTA {
        for (wheel, tyre) in tyres.iter_mut().enumerate() {
            let pose = pose(&ground, wheel, frame)?;
            tyre.press(&mut ground, pose)?;
        }
        if frame.is_multiple_of(FRAMES_A_DELTA) {
            let (delta, taken) = clock(|| ground.delta(&mut cursor));
            deltas.push(delta?);
            time += taken;
        }
    }
    if check {
        let mut peer = start.clone();
        deltas.iter().rev().try_for_each(|delta| peer.apply_delta(delta))?;
        ensure!(peer.hash() == ground.hash() && peer.hash() != start.hash(), "the peer does not have the ruts");
    }
    let bytes: usize = deltas.iter().map(|delta| delta.as_bytes().len()).sum();
    Ok((time / deltas.len() as f64, (bytes / SECONDS) as u64))
}

/// A ground with old ruts, away from the cars.
fn rutted(fresh: &SoftGround) -> Result<SoftGround> {
    let (mut ground, ball) = (fresh.clone(), Shape::sphere(0.25));
    for z in (0..OLD_RUTS).map(|rut| 5.0 + 4.0 * rut as f32) {
        let over = |x: f32| fresh.bare_height([x, z]).map(|y| [x, y + 0.25, z]).context("a rut left the level");
        for x in (10..510).map(|x| x as f32) {
            ground.apply(&Press::new(&ball, over(x + 1.0)?).swept_from(over(x)?))?;
        }
    }
    Ok(ground)
}

fn figure(name: &str, fresh: &SoftGround, load: Option<f32>) -> Result<Figure> {
    let (rutted, mut bytes) = (rutted(fresh)?, 0);
    let [after_trail, on_fresh] = repeat(|check| {
        let (after_trail, on_fresh) = (drive(&rutted, load, check)?, drive(fresh, load, check)?);
        bytes = after_trail.1;
        Ok([after_trail.0, on_fresh.0])
    })?;
    Ok(Figure::new(name, after_trail).beside("with no old ruts", on_fresh).counting("bytes_a_second", bytes))
}

pub fn cars(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    let flat = figure(name, &SoftGround::new([1024.0; 2])?, None)?;
    Ok(vec![flat, figure(&format!("{name}_hills"), &snowy_hills(1024.0)?, Some(NEWTONS))?])
}
