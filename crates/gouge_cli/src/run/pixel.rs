//! Plays a pixel scene.

use std::path::Path;

use anyhow::Result;
use gouge::{Camera, EditQueue, Layer, Material, PixelTerrain, Report};
use gouge_harness::{Gpu, read_solidity};
use gouge_wgpu::{Burst, KindId, ParticleCounts, ParticleKind};
use image::ExtendedColorType::L8;

use super::state;
use crate::arena::painter::{self, Painter};
use crate::output::Output;
use crate::progress;
use crate::scene::PixelScene;

pub fn play(scene: &PixelScene, folder: &Path, gpu: Option<&Gpu>) -> Result<Output> {
    let level = scene.terrain(folder)?;
    let mut terrain = level.clone();
    state::resume(folder, scene.resume.as_deref(), |save| terrain.resume(save))?;
    scene.enliven(&mut terrain)?;
    let camera = scene.camera(&terrain)?;
    let cues = scene.cues(folder, &camera)?;
    let timeline = scene.timeline(&cues, &camera)?;
    let mut screen = gpu.map(|gpu| Screen::new(gpu, scene, &terrain, &camera)).transpose()?;
    let picture = |screen: &mut Option<Screen>, terrain: &PixelTerrain| match screen {
        Some(screen) => screen.painter.picture(terrain, &camera),
        None => Ok(painter::picture_on_cpu(terrain, &camera)),
    };

    let (queue, mut removed, mut film) = (EditQueue::new(), vec![0; cues.len()], Vec::new());
    let mut waiting = cues.iter().peekable();
    let bar = progress::bar("Playing", cues.len() + timeline.frames.len() + timeline.steps as usize);
    for &frame in bar.wrap_iter(timeline.frames.iter()) {
        // One at a time, since a report can be as large as the level.
        while let Some(cue) = waiting.next_if(|cue| cue.frame == frame) {
            queue.push_tagged(cue.edit.clone(), cue.index as u64);
            for outcome in terrain.update(&queue) {
                let report = outcome.result?;
                removed[cue.index] = report.removed();
                screen.iter_mut().try_for_each(|screen| screen.throw(&report))?;
            }
            bar.inc(1);
        }
        screen.iter_mut().try_for_each(|screen| screen.advance(&terrain, 1.0 / timeline.fps))?;
        if timeline.filmed_every.is_some_and(|every| frame % every == 0) {
            film.push(picture(&mut screen, &terrain)?);
        }
    }
    for step in bar.wrap_iter(1..=timeline.steps) {
        terrain.step();
        if timeline.filmed_every.is_some_and(|every| step % every == 0) {
            film.push(picture(&mut screen, &terrain)?);
        }
    }

    let mut output = Output::default();
    let mut report = serde_json::json!({ "removed": removed, "hash": format!("{:016x}", terrain.hash()) });
    output.png("solid.png", terrain.size(), L8, &solidity(&terrain))?;
    let substances = scene.substances_of(&terrain)?;
    if !substances.is_empty() {
        (report["substances"], report["awake"]) = (serde_json::json!(substances), terrain.awake().into());
        let [width, height] = terrain.bounds().max();
        let ids = (0..height)
            .flat_map(|y| (0..width).map(move |x| [x, y]))
            .map(|at| terrain.material(at).map_or(0, Material::id));
        output.png("substances.png", terrain.size(), L8, &Vec::from_iter(ids))?;
    }
    output.picture("frame.png", camera.size(), &picture(&mut screen, &terrain)?)?;
    if let Some(every) = timeline.filmed_every {
        output.animation("animation.gif", camera.size(), &film, timeline.fps / every as f32)?;
    }
    if let Some(screen) = &mut screen {
        let shades = read_solidity(screen.gpu, screen.painter.renderer(), terrain.size());
        output.png("solid-gpu.png", terrain.size(), L8, &shades)?;
        if scene.has_debris() {
            let ParticleCounts { alive, spawned, replaced, .. } = screen.counts(&terrain)?;
            report["particles"] = serde_json::json!({ "alive": alive, "spawned": spawned, "replaced": replaced });
        }
    }
    state::write(&mut output, &terrain.to_save_against(&level)?);
    output.json("report.json", &report);
    Ok(output)
}

/// The GPU's side of a run.
struct Screen<'a> {
    gpu: &'a Gpu,
    painter: Painter,
    /// The middle of the camera's view, as much as the colour budget surely holds.
    view: Camera,
    debris: KindId,
}

impl<'a> Screen<'a> {
    fn new(gpu: &'a Gpu, scene: &PixelScene, terrain: &PixelTerrain, camera: &Camera) -> Result<Screen<'a>> {
        let (mut painter, view) = (Painter::new(gpu), camera.with_size(camera.size().map(|side| side.min(2048))));
        let particles = painter.particles()?;
        let debris = particles.add_kind(ParticleKind::debris())?;
        particles.set_wind(scene.particles.wind)?;
        scene.particles.gravity.map_or(Ok(()), |gravity| particles.set_gravity(gravity))?;
        // The untouched level goes up first, so that even the first frame's edits arrive as changes.
        painter.advance(terrain, &view, 0.0)?;
        Ok(Screen { gpu, painter, view, debris })
    }

    fn throw(&mut self, report: &Report) -> Result<()> {
        let Some(bounds) = report.bounds() else { return Ok(()) };
        let middle = [0, 1].map(|axis| (bounds.min()[axis] + bounds.max()[axis]) as f32 / 2.0);
        Ok(self
            .painter
            .particles()?
            .debris(report.debris(), &Burst::new(self.debris, middle).velocity([0.0, -120.0]))?)
    }

    fn advance(&mut self, terrain: &PixelTerrain, seconds: f32) -> Result<()> {
        self.painter.advance(terrain, &self.view, seconds)
    }

    /// One still frame takes the counts already on their way, and the next those that it sent for.
    fn counts(&mut self, terrain: &PixelTerrain) -> Result<ParticleCounts> {
        for _ in 0..2 {
            self.gpu.wait();
            self.advance(terrain, 0.0)?;
        }
        Ok(self.painter.particles()?.counts())
    }
}

fn solidity(terrain: &PixelTerrain) -> Vec<u8> {
    let [width, height] = terrain.bounds().max();
    let shade = |x, y| match terrain.layer([x, y]) {
        None => 0,
        Some(Layer::Indestructible) => 255,
        Some(_) => 128,
    };
    let mut shades = Vec::with_capacity(width as usize * height as usize);
    for y in progress::bar("Writing", height as usize).wrap_iter(0..height) {
        shades.extend((0..width).map(|x| shade(x, y)));
    }
    shades
}
