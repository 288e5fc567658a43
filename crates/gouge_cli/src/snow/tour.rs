//! What the 3D demo does with no display.

use anyhow::Result;
use glam::{DVec3, Vec2, Vec2Swizzles, Vec3Swizzles};
use gouge::{Point, Pose, Shape, samples};
use gouge_wgpu::internal::{Canvas, Gpu};

use super::character::WALK;
use super::relief::relief;
use super::stage::{Shot, Stage};
use super::world::{Guest, Orbit, World};
use crate::output::Output;

const FPS: u32 = 60;
const FRAMES: u32 = 11 * FPS + 14;

fn step(world: &mut World, frame: u32) -> Result<()> {
    let heading = 0.55 * (frame as f32 / FPS as f32 * 0.55).sin();
    world.step(Vec2::from_angle(heading).yx() * WALK, false, 1.0 / FPS as f32)
}

pub fn play(guest: Option<Guest>, gpu: Option<&Gpu>, output: &mut Output) -> Result<()> {
    let mut world = World::new(guest);
    let Some(gpu) = gpu else { return play_on_cpu(world, output) };
    let (size, samples) = if gpu.is_software() { ([1280, 720], 1) } else { ([1920, 1080], 4) };
    let mut stage = Stage::new(gpu, &world.ground, samples)?;
    let (props, canvas) = (world.props(&mut stage), Canvas::new(&gpu.device, size, stage.target()));
    let behind = Orbit { yaw: -0.1, pitch: 0.25, distance: 6.0 };
    for frame in 0..FRAMES {
        step(&mut world, frame)?;
        let (figures, shot) = (world.figures(&props, None), behind.shot(&world));
        stage.step(&mut world.ground, &figures, &shot, None)?;
    }
    // Looks at a point along x and z from the player.
    let shot = |[x, z]: [f64; 2], yaw, pitch, distance| {
        let (shot, offset) = (Orbit { yaw, pitch, distance }.shot(&world), DVec3::new(x, -0.3, z));
        Shot { eye: shot.eye + offset, target: shot.target + offset }
    };
    let shots = [
        ("snow.png", shot([0.9, -1.2], -0.3, 0.17, 6.0), false),
        ("snow-close.png", shot([1.0, -1.0], -0.1, 0.55, 3.4), false),
        ("snow-wireframe.png", shot([1.0, -1.0], 0.5, 0.4, 4.0), true),
        ("snow-far.png", shot([0.0, -3.0], 3.5, 0.3, 11.0), false),
    ];
    for (name, shot, wireframe) in shots {
        stage.set_wireframe(wireframe);
        stage.settle(&mut world.ground, &shot)?;
        let figures = world.figures(&props, Some(&shot));
        stage.step(&mut world.ground, &figures, &shot, Some(&canvas))?;
        output.picture(name, size, &gpu.read_texture(&canvas.texture))?;
    }
    Ok(())
}

/// With no GPU there are no captures, so each person stamps a boot's sole at every stride.
fn play_on_cpu(mut world: World, output: &mut Output) -> Result<()> {
    let (boot, start) = (Shape::stamp(&samples::boot_sole(), [0.14, 0.33]), world.player());
    for frame in 0..FRAMES {
        step(&mut world, frame)?;
        for body in world.people.iter().map(|person| person.body).filter(|_| frame % 24 == 0) {
            let turn = glam::Quat::from_rotation_y(body.heading);
            let foot = body.position + (turn * glam::Vec3::X * if frame % 48 == 0 { 0.12 } else { -0.12 }).as_dvec3();
            world.ground.press(&boot, Pose::new(Point::precise(foot)).rotated(turn))?;
        }
    }
    let (middle, size) = (start.midpoint(world.player()).xz(), [640, 640]);
    output.picture("snow.png", size, &relief(&world.ground, middle, 20.0, size))
}
