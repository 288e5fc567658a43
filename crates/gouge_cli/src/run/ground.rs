//! Plays a ground scene.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use glam::{DVec3, EulerRot, Mat4, Vec3, Vec3Swizzles};
use gouge::{Point, Pose, Press, SoftGround};
use gouge_harness::{Canvas, Gpu};
use image::ExtendedColorType::L16;

use super::actor::{self, Actor};
use super::rider::{Leg, Rider};
use super::shot::{self, in_world};
use super::{probe, state};
use crate::footing::floor;
use crate::model::renderer::MeshId;
use crate::output::Output;
use crate::progress;
use crate::scene::{Clock, Events, GroundScene, Viewpoint};
use crate::stage::relief::relief;
use crate::stage::{Figure, Kick, Prints, Quality, Shot, Stage};
use crate::vehicle::Truck;

const SAMPLES: u32 = 4;
/// Linear colours, which actors take in turn.
const TINTS: [Vec3; 3] = [Vec3::new(0.7, 0.06, 0.04), Vec3::new(0.04, 0.2, 0.6), Vec3::new(0.8, 0.45, 0.03)];
/// The seconds before the last frame in which particles fly, since only that frame is seen.
const STIRRED: f64 = 2.0;

struct Script {
    actors: Vec<Actor>,
    /// For each actor that is a vehicle, once it has set off.
    trucks: Vec<Option<Truck>>,
    /// For each that feels the soil.
    riders: Vec<Option<Rider>>,
    events: Events,
    clock: Clock,
    view: Viewpoint,
}

pub fn play(scene: &GroundScene, folder: &Path, gpu: Option<&Gpu>) -> Result<Output> {
    let level = scene.ground(folder)?;
    let mut ground = level.clone();
    state::resume(folder, scene.resume.as_deref(), |save| ground.resume(save))?;
    let (roles, events) = (scene.roles()?, scene.events(folder, &ground)?);
    let (clock, trucks) = (scene.clock(&roles, &events)?, roles.iter().map(|_| None).collect());
    let actors = actor::cast(roles, folder)?;
    actor::check_trails(&actors, &ground, clock.time(clock.last))?;
    let riders = actors.iter().map(|actor| Rider::of(&actor.role, actor.press()?)).collect();
    let mut script = Script { clock, view: scene.viewpoint()?, actors, trucks, riders, events };
    let probe = scene.probe(&ground)?;

    let mut output = Output::default();
    let (frame, gpu_bytes) = match gpu {
        Some(gpu) => {
            let mut stage = Stage::new(gpu, &ground, Quality { samples: SAMPLES, ..Quality::suiting(gpu) })?;
            let frame = script.play_on_gpu(gpu, &mut stage, &mut ground)?;
            if let Some(probe) = probe {
                let shades = probe::surface(gpu, &mut stage, &mut ground, probe)?;
                output.png("surface.png", probe.size(), L16, bytemuck::cast_slice(&shades))?;
            }
            (frame, stage.renderer().memory())
        }
        None => (script.play_on_cpu(&mut ground)?, 0),
    };
    if let Some(probe) = probe {
        output.png("depth.png", probe.size(), L16, bytemuck::cast_slice(&probe::depths(&ground, probe)))?;
    }
    output.picture("frame.png", script.view.size, &frame)?;
    state::write(&mut output, &ground.to_save_against(&level)?);
    let (cpu_bytes, hash) = (ground.memory(), format!("{:016x}", ground.hash()));
    let actors = Vec::from_iter(script.riders.iter().map(|rider| Rider::report(rider.as_ref())));
    let report = serde_json::json!({ "actors": actors, "cpu_bytes": cpu_bytes, "gpu_bytes": gpu_bytes, "hash": hash });
    output.json("report.json", &report);
    Ok(output)
}

impl Script {
    /// Returns the last frame, as a shaded relief.
    fn play_on_cpu(&mut self, ground: &mut SoftGround) -> Result<Vec<u8>> {
        if let Some(index) = self.actors.iter().position(|actor| !actor.role.pressed) {
            let error = anyhow!("--cpu cannot capture; it allows only vehicles, and shapes whose `via` is \"press\"");
            return Err(error.context(actor::table(index)));
        }
        self.frames().try_for_each(|frame| self.weather_and_press(ground, frame))?;
        let Shot { eye, target } = self.shot(ground, self.clock.last);
        Ok(relief(ground, target.xz(), 3.0 * eye.distance(target), self.view.size))
    }

    /// Returns the last frame, once every capture has reached `ground`.
    fn play_on_gpu(&mut self, gpu: &Gpu, stage: &mut Stage, ground: &mut SoftGround) -> Result<Vec<u8>> {
        let meshes: Vec<_> = self.actors.iter().map(|actor| stage.add(actor.mesh())).collect();
        let mut figures = Vec::new();
        for frame in self.frames() {
            self.weather_and_press(ground, frame)?;
            let shot = self.shot(ground, frame);
            figures.clear();
            for (index, &mesh) in meshes.iter().enumerate() {
                let mut legs = self.figures(ground, index, mesh, frame).with_context(|| actor::table(index))?;
                figures.extend(legs.pop());
                for cut_short in legs.into_iter().filter(|leg| matches!(leg.prints, Prints::SweptFrom(_))) {
                    stage.step(ground, &[cut_short], &shot, None)?;
                }
            }
            let [before, now] = self.span(frame);
            if now + STIRRED >= self.clock.time(self.clock.last) {
                let kicks = (0..self.actors.len()).flat_map(|index| self.kicks(ground, index, [before, now]));
                stage.stir(ground, kicks, (now - before) as f32)?;
            }
            stage.step(ground, &figures, &shot, None)?;
        }

        let shot = self.shot(ground, self.clock.last);
        stage.settle(ground, &mut [], &shot)?;
        figures.iter_mut().for_each(|figure| figure.prints = Prints::None);
        let canvas = Canvas::new(&gpu.device, self.view.size, stage.target());
        stage.step(ground, &figures, &shot, Some(&canvas))?;
        Ok(gpu.read_texture(&canvas.texture))
    }

    fn frames(&self) -> impl Iterator<Item = u32> + use<> {
        progress::bar("Playing", self.clock.last as usize + 1).wrap_iter(0..=self.clock.last)
    }

    fn shot(&self, ground: &SoftGround, frame: u32) -> Shot {
        shot::following(ground, &self.view, self.actors.first(), self.clock.time(frame))
    }

    /// The times of the frame before, if there is one, and of this frame.
    fn span(&self, frame: u32) -> [f64; 2] {
        [frame.saturating_sub(1), frame].map(|frame| self.clock.time(frame))
    }

    fn weather_and_press(&mut self, ground: &mut SoftGround, frame: u32) -> Result<()> {
        let [before, now] = self.span(frame);
        self.events.play(ground, [before, now])?;
        (0..self.actors.len())
            .try_for_each(|index| self.press(ground, index, [before, now]).with_context(|| actor::table(index)))
    }

    fn press(&mut self, ground: &mut SoftGround, index: usize, [before, now]: [f64; 2]) -> Result<()> {
        let (actor, truck) = (&self.actors[index], &mut self.trucks[index]);
        let legs = actor.role.route.legs(before, now);
        for (teleports, &leg) in legs.iter().enumerate() {
            if let Some(rider) = &mut self.riders[index] {
                let time = if teleports == 0 { before } else { now };
                let counts = (0.25..=0.75).contains(&(now / self.clock.time(self.clock.last))) && legs.len() == 1;
                let leg = Leg { ends: leg, time, seconds: self.clock.time(1), teleports: teleports > 0, counts };
                rider.follow(ground, &actor.role, actor.rotation(time), &leg)?;
            } else if let Some(shape) = actor.press() {
                let pose = |at| Pose::new(Point::precise(in_world(ground, at))).rotated(actor.rotation(now));
                let [from, to] = leg.map(pose);
                let press = Press::new(shape, to).swept_from(from);
                ground.apply(&actor.role.newtons.into_iter().fold(press, Press::load))?;
            } else if let Some(newtons) = actor.vehicle() {
                truck.take_if(|_| teleports > 0);
                let heading = actor.rotation(now).to_euler(EulerRot::YXZ).0;
                truck.get_or_insert_with(|| Truck::new(leg[0].xz(), heading, newtons)).drive_to(ground, leg[1].xz())?;
            }
        }
        Ok(())
    }

    /// What an actor throws up between two times, if it is moving through the layer.
    fn kicks(&self, ground: &SoftGround, index: usize, [before, now]: [f64; 2]) -> Vec<Kick> {
        let (actor, seconds) = (&self.actors[index], (now - before) as f32);
        let Some([from, to]) = actor.role.route.legs(before, now).pop().filter(|_| seconds > 0.0) else {
            return Vec::new();
        };
        let velocity = ((to - from).as_vec3().with_y(0.0) / seconds).clamp_length_max(20.0);
        if let Some(truck) = &self.trucks[index] {
            return truck.kicks(velocity.length(), seconds).into();
        }
        let placing = Mat4::from_scale(Vec3::splat(actor.role.scale));
        let [low, high] = actor.extent(now, placing);
        let (at, top) = (in_world(ground, to), floor(ground, to.xz(), None));
        let count = (60.0 * velocity.length() * seconds).min(200.0).round() as u32;
        let kick = Kick { at: at.with_y(top + 0.03), velocity: 0.6 * velocity + 1.5 * Vec3::Y, count };
        Vec::from_iter((low.y..high.y).contains(&((top - at.y) as f32)).then_some(kick))
    }

    /// An actor at the end of each of its legs in a frame. All but the last end in a teleport.
    fn figures(&self, ground: &SoftGround, index: usize, mesh: MeshId, frame: u32) -> Result<Vec<Figure>> {
        let (actor, [before, now], tint) = (&self.actors[index], self.span(frame), TINTS[index % TINTS.len()]);
        if let Some(truck) = &self.trucks[index] {
            return Ok(vec![truck.figure(mesh, tint)]);
        }
        let figure = |leg: [DVec3; 2]| {
            let [from, position] = leg.map(|at| in_world(ground, at));
            let riding = self.riders[index].as_ref().and_then(|rider| rider.last.as_ref());
            let position = riding.map_or(position, |felt| felt.pose().position().to_array().into());
            let prints = match actor.press() {
                Some(_) => Prints::None,
                None if actor.is_swept() => Prints::SweptFrom(from),
                None => Prints::Planted,
            };
            let (posture, rotation) = (actor.posture(now), actor.rotation(now));
            let load = actor.load(ground, Pose::new(Point::precise(position)).rotated(rotation))?;
            Ok(Figure { mesh, posture, tint, position, rotation, scale: actor.role.scale, prints, load, maker: None })
        };
        actor.role.route.legs(before, now).into_iter().map(figure).collect()
    }
}
