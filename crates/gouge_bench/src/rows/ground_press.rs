//! Pressing on the CPU. Times are for one frame of sixteen wheels.

use std::f32::consts::TAU;

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec2, Vec3};
use gouge::{Point, Pose, Press, Shape, SoftGround, samples};

use crate::bench::Bench;
use crate::classic::{FloatMap, MAP_SIDE, TEXEL, map_corner, map_places};
use crate::figure::Figure;
use crate::timer::{clock, repeat};

pub const WHEELS: usize = 16;
pub const FRAMES: usize = 60;
pub const RADIUS: f32 = 0.4;
pub const WIDTH: f32 = 0.3;
/// Metres a frame: 54 km/h at 60 Hz.
const STEP: f32 = 0.25;

/// A hub measured from the float map's corner, and the same as a pose. Wheels fan out from the middle.
pub fn hub(ground: &SoftGround, wheel: usize, frame: usize) -> Result<(Vec3, Pose)> {
    let (heading, gone) = (TAU * (wheel as f32 + 0.3) / WHEELS as f32, 3.0 + STEP * frame as f32);
    let place = MAP_SIDE as f32 * TEXEL / 2.0 + Vec2::new(heading.sin(), heading.cos()) * gone;
    let world = map_corner(ground).as_dvec2() + place.as_dvec2();
    let y = ground.bare_height(world.as_vec2().to_array()).context("a wheel left the level")? + RADIUS + 0.03;
    let rotation = Quat::from_rotation_y(heading) * Quat::from_rotation_x(gone / RADIUS);
    let pose = Pose::new(Point::precise([world.x, y.into(), world.y])).rotated(rotation.to_array());
    Ok((Vec3::new(place.x, y, place.y), pose))
}

pub fn wheels(_: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (mut ground, shape) = (samples::hills(), Shape::wheel(RADIUS, WIDTH));
    let (mut rolls, mut presses) = (Vec::new(), Vec::new());
    for (frame, wheel) in (0..FRAMES).flat_map(|frame| (0..WHEELS).map(move |wheel| (frame, wheel))) {
        let (from, to) = (hub(&ground, wheel, frame)?, hub(&ground, wheel, frame + 1)?);
        rolls.push((from.0, to.0));
        presses.push(Press::new(&shape, to.1).swept_from(from.1));
    }
    let mut map = FloatMap {
        depths: vec![0.0; MAP_SIDE * MAP_SIDE],
        corner: map_corner(&ground),
        level_size: ground.size().into(),
        bare: samples::hill_heights(),
        layer: samples::hill_depths(),
    };
    let [ours, plain] = repeat(|check| {
        ground.clear();
        let (pressed, ours) = clock(|| presses.iter().try_for_each(|press| ground.apply(press)));
        pressed?;
        map.depths.fill(0.0);
        let ((), plain) = clock(|| rolls.iter().for_each(|&(from, to)| map.roll(RADIUS, WIDTH, from, to)));
        if check {
            compare(&ground, &map)?;
        }
        Ok([ours, plain].map(|time| time / FRAMES as f64))
    })?;
    Ok(vec![Figure::new(name, ours).beside("float loop", plain).counting("trail_km_bytes", trail_bytes()?)])
}

/// Rounding decides a texel whose middle is on a rut's wall, so one in a thousand may differ.
fn compare(ground: &SoftGround, map: &FloatMap) -> Result<()> {
    let close =
        |&(place, &due): &(Vec2, &f32)| ground.depth(place.to_array()).is_some_and(|is| (is - due).abs() < 1e-3);
    let wrong = map_places(ground).zip(&map.depths).filter(|pair| !close(pair)).count();
    let marked = map.depths.iter().filter(|&&depth| depth > 0.01).count();
    ensure!(1000 * wrong < marked, "{wrong} texels differ from the float loop's, which marked {marked}");
    Ok(())
}

/// The most that a kilometre of trail 60 cm wide adds to the ground's memory, over four headings.
fn trail_bytes() -> Result<u64> {
    let mut most = 0;
    for degrees in [0.0_f32, 15.0, 30.0, 45.0] {
        let mut ground = SoftGround::new([1024.0; 2])?;
        // It starts on the corner of a tile, so that the trail along x straddles two rows of them.
        let (before, start) = (ground.memory(), Vec3::new(12.8, 0.0, 12.8));
        let end = start + Quat::from_rotation_y(-degrees.to_radians()) * Vec3::X * 1000.0;
        ground.apply(&Press::new(&Shape::sphere(0.3), end.to_array()).swept_from(start.to_array()))?;
        ensure!(ground.depth([end.x, end.z]) > Some(0.0), "the trail left no print");
        most = most.max(ground.memory() - before);
    }
    Ok(most as u64)
}
