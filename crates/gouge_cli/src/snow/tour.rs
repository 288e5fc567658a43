//! What the 3D demo does with no display: the same short journey over each material.

use anyhow::Result;
use glam::{DVec2, DVec3, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use gouge::{Point, Pose, Shape, samples};
use gouge_wgpu::internal::{Canvas, Gpu};

use super::character::WALK;
use super::guest::Guest;
use super::relief::relief;
use super::setting::{Forecast, Material, START, USUAL_DEPTH};
use super::stage::Stage;
use super::world::{BLOOD, Controls, Orbit, Props, World};
use crate::footing::floor;
use crate::output::Output;

const FPS: u32 = 30;
const DT: f32 = 1.0 / FPS as f32;
const FRAMES: u32 = 7 * FPS + 4;
/// The frames at the end in which particles fly.
const STIRRED: u32 = FPS;

/// A file, the point that it looks at along x and z from the player, and the camera.
struct Picture(&'static str, [f64; 2], Orbit);

const fn orbit(yaw: f32, pitch: f32, distance: f32) -> Orbit {
    Orbit { yaw, pitch, distance }
}

const WIREFRAME: &str = "snow-wireframe.png";
const SNOW: [Picture; 3] = [
    Picture("snow.png", [0.4, -1.4], orbit(0.12, 0.27, 6.4)),
    Picture("snow-close.png", [1.6, -2.0], orbit(0.5, 0.6, 3.8)),
    Picture(WIREFRAME, [1.0, -1.0], orbit(0.5, 0.4, 4.0)),
];
const STOPS: [(Material, Forecast, &[Picture]); 5] = [
    (Material::Snow, Forecast::Clear, &SNOW),
    (Material::Sand, Forecast::Clear, &[Picture("sand.png", [2.2, -0.8], orbit(0.55, 0.24, 5.6))]),
    (Material::Mud, Forecast::Rain, &[Picture("mud.png", [2.2, -1.0], orbit(-0.35, 0.25, 5.8))]),
    (Material::Mud, Forecast::Flood, &[Picture("flood.png", [2.0, 0.5], orbit(2.5, 0.22, 8.0))]),
    (Material::Mixed, Forecast::Snow, &[Picture("mixed.png", [1.0, -2.0], orbit(0.4, 0.4, 9.0))]),
];

fn set_off(material: Material, forecast: Forecast) -> Result<World> {
    let mut world = World::new(material.lay(USUAL_DEPTH)?);
    (world.forecast, world.ball) = (forecast, None);
    // The first three are a walker, a skier and a fox. Nobody skis but on snow.
    world.people.truncate(3);
    if material != Material::Snow {
        world.people.remove(1);
    }
    world.driver = super::driver::Driver::new(START + DVec2::new(2.4, -6.0));
    if matches!(forecast, Forecast::Rain | Forecast::Flood) {
        world.ground.set_wetness(0.45)?;
    }
    if material == Material::Mixed {
        world.splash(START + DVec2::new(-1.0, 4.0), BLOOD)?;
    }
    Ok(world)
}

fn step(world: &mut World, frame: u32) -> Result<()> {
    let time = frame as f32 * DT;
    let along = |sway: f32, rate: f32| Vec2::from_angle(sway * (rate * time).sin()).yx() * WALK;
    let controls = Controls { walk: along(0.12, 0.9), speed: 3.1, left: 0.2 * (0.8 * time).cos(), jump: false };
    world.direct(controls, &[along(0.22, 1.1), along(0.3, 1.3)], DT)
}

pub fn play(guest: Option<Guest>, gpu: Option<&Gpu>, output: &mut Output) -> Result<()> {
    let first = set_off(Material::Snow, Forecast::Clear)?;
    let Some(gpu) = gpu else { return play_on_cpu(first, output) };
    let (size, samples) = if gpu.is_software() { ([1280, 720], 1) } else { ([1920, 1080], 4) };
    let mut stage = Stage::new(gpu, &first.ground, samples)?;
    let (props, canvas) =
        (Props::new(&first.ground, guest, &mut stage), Canvas::new(&gpu.device, size, stage.target()));
    for (material, forecast, pictures) in STOPS {
        let mut world = set_off(material, forecast)?;
        let shot = |world: &World, &Picture(_, [x, z], orbit): &Picture| {
            orbit.shot(&world.ground, world.player().0 + DVec3::new(x, -0.6, z))
        };
        for frame in 0..FRAMES {
            step(&mut world, frame)?;
            if frame + STIRRED >= FRAMES {
                if forecast == Forecast::Flood {
                    let under = floor(&world.ground, world.driver.truck.position().xz(), None);
                    world.ground.set_water_level(Some(under as f32 + 0.1))?;
                }
                stage.stir(&world.ground, world.kicks(DT), DT)?;
            }
            let (figures, shot) = (world.figures(&props, None), shot(&world, &pictures[0]));
            stage.step(&mut world.ground, &figures, &shot, None)?;
        }
        for picture in pictures {
            let shot = shot(&world, picture);
            stage.set_wireframe(picture.0 == WIREFRAME);
            stage.settle(&mut world.ground, &shot)?;
            let figures = world.figures(&props, Some(&shot));
            stage.step(&mut world.ground, &figures, &shot, Some(&canvas))?;
            output.picture(picture.0, size, &gpu.read_texture(&canvas.texture))?;
        }
    }
    Ok(())
}

/// With no GPU there are no captures, so the player stamps a boot's sole at every stride.
fn play_on_cpu(mut world: World, output: &mut Output) -> Result<()> {
    let boot = Shape::stamp(&samples::boot_sole(), [0.14, 0.33]);
    for frame in 0..FRAMES {
        step(&mut world, frame)?;
        if frame % 12 == 0 {
            let (position, heading) = world.player();
            let turn = Quat::from_rotation_y(heading);
            let foot = position + (turn * Vec3::X * if frame % 24 == 0 { 0.12 } else { -0.12 }).as_dvec3();
            world.ground.press(&boot, Pose::new(Point::precise(foot)).rotated(turn))?;
        }
    }
    let (middle, size) = (START.midpoint(world.player().0.xz()), [640, 640]);
    output.picture("snow.png", size, &relief(&world.ground, middle, 14.0, size))
}
