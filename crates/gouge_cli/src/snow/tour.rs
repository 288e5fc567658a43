//! What the 3D demo does with no display: the same short journey over each material, and a visit to the hamlet.

use anyhow::Result;
use glam::{DVec2, DVec3, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::{Point, Pose, Shape, samples};
use gouge_harness::{Canvas, Gpu};

use super::character::WALK;
use super::driver::{Driver, Pedals};
use super::guest::Guest;
use super::hamlet_tour;
use super::setting::{Forecast, Material, START};
use super::world::{BLOOD, Controls, Orbit, Props, World};
use crate::footing::floor;
use crate::output::Album;
use crate::progress;
use crate::stage::relief::relief;
use crate::stage::{Quality, Shot, Stage};

const FPS: u32 = 30;
const DT: f32 = 1.0 / FPS as f32;
const FRAMES: u32 = 7 * FPS + 4;
/// What the driver asks for. The soil gives a little less.
const TRUCK_SPEED: f32 = 4.4;
/// Prints are captured in one frame of so many, since a foot is down for longer than that.
const CAPTURED: u32 = 4;

/// How finely the tour is played.
#[derive(Clone, Copy)]
struct Effort {
    size: [u32; 2],
    /// The frames at the end in which particles fly, and how many of those make one step of the stage.
    stirred: u32,
    stride: u32,
}

const ON_A_GPU: Effort = Effort { size: [1920, 1080], stirred: FPS, stride: 2 };
const IN_SOFTWARE: Effort = Effort { size: [960, 540], stirred: 2 * CAPTURED + 1, stride: CAPTURED };

/// A file, the point that it looks at along x and z from the player, and the camera.
struct Picture(&'static str, [f64; 2], Orbit);

const fn orbit(yaw: f32, pitch: f32, distance: f32) -> Orbit {
    Orbit { yaw, pitch, distance }
}

const WIREFRAME: &str = "snow-wireframe.png";

/// One journey, and the pictures at its end.
struct Stop {
    material: Material,
    /// The layer's, in metres.
    depth: f32,
    forecast: Forecast,
    /// Held steady, so that the puddles are full from the start.
    wetness: f32,
    ploughs: bool,
    pictures: &'static [Picture],
}

const SNOW: Stop = Stop {
    material: Material::Snow,
    depth: 0.22,
    forecast: Forecast::Clear,
    wetness: 0.0,
    ploughs: false,
    pictures: &[
        Picture("snow.png", [0.3, -1.0], orbit(-0.32, 0.2, 6.0)),
        Picture("snow-close.png", [1.2, -1.6], orbit(-0.15, 0.6, 3.8)),
        Picture(WIREFRAME, [1.0, -1.0], orbit(0.5, 0.4, 4.0)),
    ],
};
const PLOUGH: Stop =
    Stop { ploughs: true, pictures: &[Picture("plough.png", [3.2, 1.5], orbit(-2.2, 0.4, 9.0))], ..SNOW };
const SAND: Stop =
    Stop { material: Material::Sand, pictures: &[Picture("sand.png", [1.6, -0.4], orbit(0.1, 0.17, 5.2))], ..SNOW };
const MUD: Stop = Stop {
    material: Material::Mud,
    depth: 0.12,
    forecast: Forecast::Rain,
    wetness: 0.95,
    ploughs: false,
    pictures: &[Picture("mud.png", [1.6, -0.4], orbit(-0.12, 0.18, 5.2))],
};
const FLOOD: Stop =
    Stop { forecast: Forecast::Flood, pictures: &[Picture("flood.png", [3.4, 1.6], orbit(2.3, 0.22, 11.5))], ..SAND };
const MIXED: Stop = Stop {
    material: Material::Mixed,
    forecast: Forecast::Snow,
    pictures: &[Picture("mixed.png", [1.2, -3.0], orbit(0.15, 0.3, 7.5))],
    ..SNOW
};

fn set_off(stop: &Stop) -> Result<World> {
    let mut world = World::new(stop.material.lay(stop.depth)?);
    (world.forecast, world.ball) = (stop.forecast, None);
    // The first three are a walker, a skier and a fox. Nobody skis but on snow.
    world.people.truncate(3);
    if stop.material != Material::Snow {
        world.people.remove(1);
    }
    world.driver = Driver::new(&world.ground, START + DVec2::new(3.3, -6.0));
    Ok(world)
}

impl Stop {
    /// Brings a flood up to the truck at once, and stains the mixed ground too late for snow to hide it.
    fn dress(&self, world: &mut World, last: bool) -> Result<()> {
        if self.forecast == Forecast::Flood {
            let shore = floor(&world.ground, START + DVec2::new(2.0, 11.0), None);
            world.ground.set_water_level(Some(shore as f32 + 0.02))?;
        }
        if self.material == Material::Mixed && last {
            world.splash(START + DVec2::new(0.9, 4.2), BLOOD)?;
        }
        Ok(())
    }
}

fn step(world: &mut World, frame: u32, ploughs: bool) -> Result<()> {
    let time = frame as f32 * DT;
    let along = |sway: f32, rate: f32| Vec2::from_angle(sway * (rate * time).sin()).yx() * WALK;
    let pedals = Pedals { speed: TRUCK_SPEED, left: 0.14 * (0.8 * time).cos(), ploughs };
    let controls = Controls { walk: along(0.12, 0.9), pedals, jump: false };
    world.direct(controls, &[along(0.22, 1.1), along(0.3, 1.3)], DT)
}

impl Picture {
    fn shot(&self, world: &World) -> Shot {
        let &Picture(_, [x, z], orbit) = self;
        orbit.shot(&world.ground, world.player().0 + DVec3::new(x, -0.4, z))
    }
}

pub fn play(guest: Option<Guest>, gpu: Option<&Gpu>, album: &Album) -> Result<()> {
    let first = set_off(&SNOW)?;
    let Some(gpu) = gpu else { return play_on_cpu(first, album) };
    let effort = if gpu.is_software() { IN_SOFTWARE } else { ON_A_GPU };
    let mut stage = Stage::new(gpu, &first.ground, Quality::suiting(gpu))?;
    let props = Props::new(&first.ground, guest, &mut stage);
    let canvas = Canvas::new(&gpu.device, effort.size, stage.target());
    let stops = [SNOW, PLOUGH, SAND, MUD, FLOOD, MIXED];
    let bar = progress::bar("Touring the ground", stops.len() + 1);
    let take = |name: &str, stage: &mut Stage, world: &mut World, shot: &Shot| {
        stage.settle(&mut world.ground, &mut world.decks, shot)?;
        let figures = world.figures(&props, Some(shot));
        stage.step_among(&mut world.ground, &mut world.decks, &figures, shot, Some(&canvas))?;
        bar.suspend(|| album.picture(name, effort.size, &gpu.read_texture(&canvas.texture)))
    };
    for stop in &stops {
        bar.inc(1);
        let mut world = travel(stop, &mut stage, &props, effort)?;
        for picture in stop.pictures {
            let shot = picture.shot(&world);
            stage.set_wireframe(picture.0 == WIREFRAME);
            take(picture.0, &mut stage, &mut world, &shot)?;
        }
    }
    let mut world = hamlet_tour::travel(&mut stage, &props, effort.stride)?;
    for view @ &hamlet_tour::View(name, .., is_dusk) in &hamlet_tour::VIEWS {
        let shot = view.shot(&world);
        if is_dusk {
            stage.lantern = Some(props.buildings.lantern());
            hamlet_tour::let_it_snow(&mut world, &mut stage, &shot)?;
        }
        take(name, &mut stage, &mut world, &shot)?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// Plays a stop's journey, and returns the world at its end.
fn travel(stop: &Stop, stage: &mut Stage, props: &Props, Effort { stirred, stride, .. }: Effort) -> Result<World> {
    let mut world = set_off(stop)?;
    // The renderer drops captures that come in the same step as a new level.
    let shot = stop.pictures[0].shot(&world);
    stage.clear_air();
    stage.step(&mut world.ground, &[], &shot, None)?;
    // Until the particles fly, poses wait to be captured together, so that each print is worked out once.
    let mut poses = Vec::new();
    for frame in 0..FRAMES {
        step(&mut world, frame, stop.ploughs)?;
        world.ground.set_wetness(stop.wetness)?;
        // Counting from the end keeps the last frame among those captured.
        let left = FRAMES - 1 - frame;
        if left.is_multiple_of(if left < stirred { stride } else { CAPTURED }) {
            poses.extend(world.figures(props, None));
        }
        if left < stirred && left.is_multiple_of(stride) {
            stop.dress(&mut world, left == 0)?;
            // The first of these steps brings in the whole journey, which must throw nothing up.
            if left + stride < stirred {
                stage.stir(&world.ground, world.kicks(stride as f32 * DT), stride as f32 * DT)?;
            }
            let shot = stop.pictures[0].shot(&world);
            stage.step(&mut world.ground, &std::mem::take(&mut poses), &shot, None)?;
        }
    }
    Ok(world)
}

/// With no GPU there are no captures, so the player stamps a boot's sole at every stride.
fn play_on_cpu(mut world: World, album: &Album) -> Result<()> {
    let boot = Shape::stamp(&samples::boot_sole(), [0.14, 0.33]);
    for frame in 0..FRAMES {
        step(&mut world, frame, false)?;
        if frame % 12 == 0 {
            let (position, heading) = world.player();
            let turn = Quat::from_rotation_y(heading);
            let foot = position + (turn * Vec3::X * if frame % 24 == 0 { 0.12 } else { -0.12 }).as_dvec3();
            world.ground.press(&boot, Pose::new(Point::precise(foot)).rotated(turn))?;
        }
    }
    let (middle, size) = (START.midpoint(world.player().0.xz()), [640, 640]);
    album.picture("snow.png", size, &relief(&world.ground, middle, 14.0, size))
}

#[cfg(test)]
mod tests {
    use gouge::Place;

    use super::*;

    #[test]
    fn the_walker_leaves_prints_all_along_the_journey() {
        let (gpu, first) = (Gpu::open().unwrap(), set_off(&SNOW).unwrap());
        let mut stage = Stage::new(&gpu, &first.ground, Quality::suiting(&gpu)).unwrap();
        let props = Props::new(&first.ground, None, &mut stage);
        for effort in [IN_SOFTWARE, ON_A_GPU] {
            let mut world = travel(&SNOW, &mut stage, &props, effort).unwrap();
            let (end, shot) = (world.player().0.xz(), SNOW.pictures[0].shot(&world));
            stage.settle(&mut world.ground, &mut [], &shot).unwrap();
            for share in [0.1, 0.3, 0.5, 0.7, 0.9] {
                // A metre square, every 5 cm.
                let offsets = (0..400).map(|at| DVec2::new((at % 20).into(), (at / 20).into()) * 0.05 - 0.5);
                let mut depths =
                    offsets.filter_map(|by| world.ground.depth(Place::precise(START.lerp(end, share) + by)));
                assert!(depths.any(|depth| depth > 0.02), "no print {share} of the way");
            }
        }
    }
}
