//! The keys of a ground scene, and the ground, clock, camera and probe that they describe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use gouge::{Heightmap, Rect, SoftGround};
use serde::Deserialize;

use super::actor::{Actor, ActorKeys};

const MAX_ACTORS: usize = 64;
const MAX_FRAMES: u32 = 100_000;
/// The longest side of a frame in pixels, and of a probe in texels.
const MAX_SIDE: u32 = 4096;
/// In metres a second.
const MAX_SNOWFALL: f64 = 100.0;
/// How far the camera may be from the origin, in metres.
const MAX_DISTANCE: f64 = 1e6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundScene {
    pub resume: Option<PathBuf>,
    ground: Level,
    #[serde(default)]
    time: TimeKeys,
    #[serde(default)]
    camera: CameraKeys,
    #[serde(default)]
    actor: Vec<ActorKeys>,
    probe: Option<ProbeKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    size: [f32; 2],
    texel: Option<f32>,
    depth: Option<f32>,
    heightmap: Option<PathBuf>,
    heights: Option<[f32; 2]>,
    depth_map: Option<PathBuf>,
    depths: Option<[f32; 2]>,
    #[serde(default)]
    snowfall: f64,
    reach: Option<f32>,
    blur: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimeKeys {
    seconds: Option<f64>,
    fps: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraKeys {
    size: Option<[u32; 2]>,
    eye: Option<[f64; 3]>,
    target: Option<[f64; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProbeKeys {
    texels: [u32; 4],
}

/// Frames are numbered from 0 to `last`.
pub struct Clock {
    fps: f64,
    pub last: u32,
    /// Metres that fall between two frames.
    pub snowfall: f32,
}

impl Clock {
    pub fn time(&self, frame: u32) -> f64 {
        f64::from(frame) / self.fps
    }
}

/// What is left out follows the first actor.
pub struct Viewpoint {
    pub size: [u32; 2],
    pub eye: Option<DVec3>,
    pub target: Option<DVec3>,
}

impl GroundScene {
    pub fn ground(&self, folder: &Path) -> Result<SoftGround> {
        self.ground.build(folder).context("[ground]")
    }

    pub fn actors(&self, folder: &Path) -> Result<Vec<Actor>> {
        let count = self.actor.len();
        ensure!(count <= MAX_ACTORS, "there are {count} [[actor]] tables, but the most is {MAX_ACTORS}");
        let mut models = HashMap::new();
        let actor = |(index, keys): (usize, &ActorKeys)| {
            keys.actor(folder, &mut models).with_context(|| format!("actor {}", index + 1))
        };
        self.actor.iter().enumerate().map(actor).collect()
    }

    /// With no `seconds`, the scene lasts until the last key of any path.
    pub fn clock(&self, actors: &[Actor]) -> Result<Clock> {
        let seconds = self.time.seconds.unwrap_or(actors.iter().map(|actor| actor.route.end()).fold(0.0, f64::max));
        let (fps, snowfall) = (self.time.fps.unwrap_or(60.0), self.ground.snowfall);
        ensure!((0.1..=1e4).contains(&fps), "[time]: `fps` is {fps}, but must be from 0.1 to 10000");
        let last = (seconds * fps).round();
        ensure!(
            seconds >= 0.0 && last <= MAX_FRAMES.into(),
            "[time]: `seconds` is {seconds}, but at this `fps` must be from 0 to {} ({MAX_FRAMES} frames)",
            f64::from(MAX_FRAMES) / fps
        );
        ensure!(
            (0.0..=MAX_SNOWFALL).contains(&snowfall),
            "[ground]: `snowfall` is {snowfall}, but must be from 0 to {MAX_SNOWFALL} m a second"
        );
        Ok(Clock { fps, last: last as u32, snowfall: (snowfall / fps) as f32 })
    }

    pub fn viewpoint(&self) -> Result<Viewpoint> {
        let CameraKeys { size, eye, target } = self.camera;
        let size = size.unwrap_or([640, 360]);
        let fits = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
        ensure!(fits, "[camera]: `size` is {size:?}, but must be 1 to {MAX_SIDE} pixels a side");
        for (key, point) in [("eye", eye), ("target", target)] {
            let near = point.iter().flatten().all(|v| v.abs() <= MAX_DISTANCE);
            ensure!(near, "[camera]: `{key}` must be within {MAX_DISTANCE} m of zero");
        }
        ensure!(eye.is_none() || eye != target, "[camera]: `eye` and `target` are the same point");
        Ok(Viewpoint { size, eye: eye.map(DVec3::from), target: target.map(DVec3::from) })
    }

    pub fn probe(&self, ground: &SoftGround) -> Result<Option<Rect>> {
        let Some(ProbeKeys { texels: keys @ [x, z, width, height] }) = self.probe else { return Ok(None) };
        let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        ensure!(fits, "[probe]: `texels` is {keys:?}, but its width and height must be 1 to {MAX_SIDE}");
        let [across, down] = ground.size().map(|side| (side / ground.texel()).round().max(1.0) as u32);
        let inside = x.saturating_add(width) <= across && z.saturating_add(height) <= down;
        ensure!(inside, "[probe]: `texels` is {keys:?}, but the level has only {across} x {down}");
        Ok(Some(Rect::new([x as i32, z as i32], [width, height])))
    }
}

impl Level {
    fn build(&self, folder: &Path) -> Result<SoftGround> {
        let mut builder = SoftGround::builder(self.size);
        if let Some(heights) = map(folder, ("heightmap", &self.heightmap), ("heights", self.heights))? {
            builder = builder.heights(heights);
        }
        builder = match (self.depth, map(folder, ("depth_map", &self.depth_map), ("depths", self.depths))?) {
            (Some(_), Some(_)) => bail!("give only one of `depth` and `depth_map`"),
            (Some(depth), None) => builder.depth(depth),
            (None, Some(depths)) => builder.depths(depths),
            (None, None) => builder,
        };
        if let Some(texel) = self.texel {
            builder = builder.texel(texel);
        }
        if let Some(reach) = self.reach {
            builder = builder.reach(reach);
        }
        let mut ground = builder.build()?;
        if let Some(blur) = self.blur {
            ground.set_blur(blur)?;
        }
        Ok(ground)
    }
}

/// A picture and its range in metres, each with its key.
fn map(
    folder: &Path,
    (file_key, file): (&str, &Option<PathBuf>),
    (range_key, range): (&str, Option<[f32; 2]>),
) -> Result<Option<Heightmap>> {
    match (file, range) {
        (None, None) => Ok(None),
        (Some(file), Some([low, high])) => {
            let samples = Heightmap::open(folder.join(file)).with_context(|| format!("`{file_key}`"))?;
            samples.rescaled(low, high).map(Some).with_context(|| format!("`{range_key}`"))
        }
        _ => bail!("`{file_key}` and `{range_key}`, the metres at its lowest and highest sample, go together"),
    }
}
