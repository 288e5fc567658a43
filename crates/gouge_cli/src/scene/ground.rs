//! The keys of a ground scene, and the ground, clock, camera and probe that they describe.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use gouge::{Rect, SoftGround};
use serde::Deserialize;

use super::actor::{ActorKeys, Role};
use super::events::{Events, StainKeys, WeatherKeys};
use super::level::Level;
use super::soil::{SoilKeys, Soils};
use super::source::Table;

const MAX_ACTORS: usize = 64;
const MAX_FRAMES: u32 = 100_000;
/// The longest side of a frame in pixels, and of a probe in texels.
const MAX_SIDE: u32 = 4096;
/// How far the camera may be from the origin, in metres.
const MAX_DISTANCE: f64 = 1e6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundScene {
    pub resume: Option<String>,
    ground: Level,
    #[serde(default)]
    soil: BTreeMap<String, SoilKeys>,
    #[serde(default)]
    time: TimeKeys,
    #[serde(default)]
    camera: CameraKeys,
    #[serde(default)]
    actor: Vec<ActorKeys>,
    #[serde(default)]
    weather: Vec<WeatherKeys>,
    #[serde(default)]
    stain: Vec<StainKeys>,
    probe: Option<ProbeKeys>,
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
    pub(super) fn check(&self) -> Result<()> {
        Soils::new(&self.soil)?;
        Events::check(&self.weather, &self.stain)?;
        self.time.clock(0.0).context(Table::named("time"))?;
        self.roles()?;
        self.viewpoint().map(drop)
    }

    pub fn ground(&self, folder: &Path) -> Result<SoftGround> {
        self.ground.build(folder, &Soils::new(&self.soil)?)
    }

    pub fn roles(&self) -> Result<Vec<Role>> {
        let role = |index: usize, keys: &ActorKeys| {
            ensure!(index < MAX_ACTORS, "the limit is {MAX_ACTORS} [[actor]] tables");
            keys.role()
        };
        let actors = self.actor.iter().enumerate();
        actors.map(|(index, keys)| role(index, keys).context(Table::named("actor").nth(index))).collect()
    }

    pub fn events(&self, folder: &Path, ground: &SoftGround) -> Result<Events> {
        Events::new(folder, ground, self.ground.snowfall, &self.weather, &self.stain)
    }

    /// With no `seconds`, the scene lasts until its last event, or the last key of any path.
    pub fn clock(&self, roles: &[Role], events: &Events) -> Result<Clock> {
        let end = roles.iter().map(|role| role.route.end()).fold(events.end(), f64::max);
        self.time.clock(end).context(Table::named("time"))
    }

    pub fn viewpoint(&self) -> Result<Viewpoint> {
        self.camera.viewpoint().context(Table::named("camera"))
    }

    pub fn probe(&self, ground: &SoftGround) -> Result<Option<Rect>> {
        self.probe.as_ref().map(|keys| keys.texels(ground)).transpose().context(Table::named("probe"))
    }
}

impl TimeKeys {
    fn clock(&self, end: f64) -> Result<Clock> {
        let (seconds, fps) = (self.seconds.unwrap_or(end), self.fps.unwrap_or(60.0));
        ensure!((0.1..=1e4).contains(&fps), "`fps` is {fps}, but must be from 0.1 to 10000");
        let last = (seconds * fps).round();
        ensure!(
            seconds >= 0.0 && last <= MAX_FRAMES.into(),
            "`seconds` is {seconds}, but at this `fps` must be from 0 to {} ({MAX_FRAMES} frames)",
            f64::from(MAX_FRAMES) / fps
        );
        Ok(Clock { fps, last: last as u32 })
    }
}

impl CameraKeys {
    fn viewpoint(&self) -> Result<Viewpoint> {
        let CameraKeys { size, eye, target } = *self;
        let size = size.unwrap_or([640, 360]);
        let fits = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
        ensure!(fits, "`size` is {size:?}, but must be 1 to {MAX_SIDE} pixels a side");
        for (key, point) in [("eye", eye), ("target", target)] {
            let near = point.iter().flatten().all(|v| v.abs() <= MAX_DISTANCE);
            ensure!(near, "`{key}` must be within {MAX_DISTANCE} m of zero");
        }
        ensure!(eye.is_none() || eye != target, "`eye` and `target` are the same point");
        Ok(Viewpoint { size, eye: eye.map(DVec3::from), target: target.map(DVec3::from) })
    }
}

impl ProbeKeys {
    fn texels(&self, ground: &SoftGround) -> Result<Rect> {
        let keys @ [x, z, width, height] = self.texels;
        let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        ensure!(fits, "`texels` is {keys:?}, but its width and height must be 1 to {MAX_SIDE}");
        let [across, down] = ground.size().map(|side| (side / ground.texel()).round().max(1.0) as u32);
        let inside = x.saturating_add(width) <= across && z.saturating_add(height) <= down;
        ensure!(inside, "`texels` is {keys:?}, but the level has only {across} x {down}");
        Ok(Rect::new([x as i32, z as i32], [width, height]))
    }
}
