//! Plays a ground scene.

use std::path::Path;

use anyhow::{Context, Result, bail};
use glam::{DVec3, Vec3, Vec3Swizzles};
use gouge::{Point, Pose, Press, SoftGround};
use gouge_wgpu::internal::{Canvas, Gpu};
use image::ExtendedColorType::L16;

use super::shot::{self, in_world};
use super::{probe, state};
use crate::model::renderer::MeshId;
use crate::output::Output;
use crate::scene::{Actor, Clock, GroundScene, Viewpoint};
use crate::snow::relief::relief;
use crate::snow::stage::{Figure, Prints, Shot, Stage};

const SAMPLES: u32 = 4;
/// Linear colours, which actors take in turn.
const TINTS: [Vec3; 3] = [Vec3::new(0.7, 0.06, 0.04), Vec3::new(0.04, 0.2, 0.6), Vec3::new(0.8, 0.45, 0.03)];

struct Script {
    actors: Vec<Actor>,
    clock: Clock,
    view: Viewpoint,
}

pub fn play(scene: &GroundScene, folder: &Path, gpu: Option<&Gpu>) -> Result<Output> {
    let level = scene.ground(folder)?;
    let mut ground = level.clone();
    state::resume(folder, scene.resume.as_deref(), |save| ground.resume(save))?;
    let actors = scene.actors(folder)?;
    let script = Script { clock: scene.clock(&actors)?, view: scene.viewpoint()?, actors };
    let probe = scene.probe(&ground)?;

    let mut output = Output::default();
    let (frame, gpu_bytes) = match gpu {
        Some(gpu) => {
            let mut stage = Stage::new(gpu, &ground, SAMPLES)?;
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
    output.json("report.json", &serde_json::json!({ "cpu_bytes": cpu_bytes, "gpu_bytes": gpu_bytes, "hash": hash }));
    Ok(output)
}

impl Script {
    /// Returns the last frame, as a shaded relief.
    fn play_on_cpu(&self, ground: &mut SoftGround) -> Result<Vec<u8>> {
        if let Some(index) = self.actors.iter().position(|actor| actor.press.is_none()) {
            bail!("actor {}: --cpu cannot capture; it allows only shapes whose `via` is \"press\"", index + 1);
        }
        (0..=self.clock.last).try_for_each(|frame| self.snow_and_press(ground, frame))?;
        let Shot { eye, target } = self.shot(ground, self.clock.last);
        Ok(relief(ground, target.xz(), 3.0 * eye.distance(target), self.view.size))
    }

    /// Returns the last frame, once every capture has reached `ground`.
    fn play_on_gpu(&self, gpu: &Gpu, stage: &mut Stage, ground: &mut SoftGround) -> Result<Vec<u8>> {
        let meshes: Vec<_> = self.actors.iter().map(|actor| stage.add(actor.mesh())).collect();
        let mut figures = Vec::new();
        for frame in 0..=self.clock.last {
            self.snow_and_press(ground, frame)?;
            let shot = self.shot(ground, frame);
            figures.clear();
            for (index, &mesh) in meshes.iter().enumerate() {
                let mut legs = self.figures(ground, index, mesh, frame);
                figures.extend(legs.pop());
                for cut_short in legs.into_iter().filter(|leg| matches!(leg.prints, Prints::SweptFrom(_))) {
                    stage.step(ground, &[cut_short], &shot, None)?;
                }
            }
            stage.step(ground, &figures, &shot, None)?;
        }

        let shot = self.shot(ground, self.clock.last);
        stage.settle(ground, &shot)?;
        figures.iter_mut().for_each(|figure| figure.prints = Prints::None);
        let canvas = Canvas::new(&gpu.device, self.view.size, stage.target());
        stage.step(ground, &figures, &shot, Some(&canvas))?;
        Ok(gpu.read_texture(&canvas.texture))
    }

    fn shot(&self, ground: &SoftGround, frame: u32) -> Shot {
        shot::following(ground, &self.view, self.actors.first(), self.clock.time(frame))
    }

    /// The times of the frame before, if there is one, and of this frame.
    fn span(&self, frame: u32) -> [f64; 2] {
        [frame.saturating_sub(1), frame].map(|frame| self.clock.time(frame))
    }

    fn snow_and_press(&self, ground: &mut SoftGround, frame: u32) -> Result<()> {
        if frame > 0 && self.clock.snowfall > 0.0 {
            ground.refill(self.clock.snowfall)?;
        }
        let [before, now] = self.span(frame);
        for (index, actor) in self.actors.iter().enumerate() {
            let Some(shape) = &actor.press else { continue };
            for leg in actor.route.legs(before, now) {
                let pose = |at| Pose::new(Point::precise(in_world(ground, at))).rotated(actor.rotation(now));
                let [from, to] = leg.map(pose);
                ground
                    .apply(&Press::new(shape, to).swept_from(from))
                    .with_context(|| format!("actor {}", index + 1))?;
            }
        }
        Ok(())
    }

    /// An actor at the end of each of its legs in a frame. All but the last end in a teleport.
    fn figures(&self, ground: &SoftGround, index: usize, mesh: MeshId, frame: u32) -> Vec<Figure> {
        let (actor, [before, now]) = (&self.actors[index], self.span(frame));
        let figure = |leg: [DVec3; 2]| {
            let [from, position] = leg.map(|at| in_world(ground, at));
            let prints = match actor.press {
                Some(_) => Prints::None,
                None if actor.is_swept() => Prints::SweptFrom(from),
                None => Prints::Planted,
            };
            let (palette, rotation, tint) = (actor.palette(now), actor.rotation(now), TINTS[index % TINTS.len()]);
            Figure { mesh, palette, tint, position, rotation, scale: actor.scale, prints }
        };
        actor.route.legs(before, now).into_iter().map(figure).collect()
    }
}
