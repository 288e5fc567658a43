//! The keys of a pixel scene, and the terrain, camera and edits that they describe.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gouge::{Camera, Edit, PixelTerrain};
use serde::Deserialize;

use super::brush::Files;
use super::edit::EditKeys;
use super::layers::Layers;
use super::source::Table;
use super::substances::{ReactionKeys, SubstanceKeys, Substances};

const MAX_EDITS: usize = 100_000;
const MAX_RULES: usize = 500;
/// The longest side of a frame.
const MAX_FRAME: u32 = 8192;
/// The most frames that are all played, and the most pixels in an animation's pictures together.
const MAX_PLAYED: u32 = 100_000;
const MAX_FILMED: u64 = 200_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PixelScene {
    pub resume: Option<String>,
    pixel: Layers,
    #[serde(default)]
    camera: CameraKeys,
    #[serde(default)]
    edit: Vec<EditKeys>,
    #[serde(default)]
    substance: Vec<SubstanceKeys>,
    #[serde(default)]
    reaction: Vec<ReactionKeys>,
    #[serde(default)]
    time: TimeKeys,
    #[serde(default)]
    pub particles: Air,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TimeKeys {
    seconds: f32,
    fps: f32,
    animation: bool,
    steps: u32,
}

impl Default for TimeKeys {
    fn default() -> TimeKeys {
        TimeKeys { seconds: 0.0, fps: 60.0, animation: false, steps: 0 }
    }
}

/// What particles fly through.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    pub gravity: Option<[f32; 2]>,
    #[serde(default)]
    pub wind: [f32; 2],
}

/// The frames that a scene plays, in order.
pub struct Timeline {
    pub frames: Vec<u32>,
    /// The steps of the living land that follow them, a frame each.
    pub steps: u32,
    pub fps: f32,
    /// Every how many frames a picture is taken for the animation.
    pub filmed_every: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraKeys {
    centre: Option<[f32; 2]>,
    zoom: Option<f32>,
    size: Option<[u32; 2]>,
    #[serde(default)]
    degrees: f32,
}

/// An edit, its place in the file, and the frame that it is for.
pub struct Cue {
    pub frame: u32,
    pub index: usize,
    pub edit: Edit,
}

impl PixelScene {
    pub(super) fn check(&self) -> Result<()> {
        self.pixel.check().context(Table::named("pixel"))?;
        self.camera.camera([1, 1]).map(drop).context(Table::named("camera"))?;
        self.time.check().context(Table::named("time"))?;
        self.particles.check().context(Table::named("particles"))?;
        let count = self.edit.len();
        ensure!(count <= MAX_EDITS, "there are {count} `edit` tables, but the limit is {MAX_EDITS}");
        let substances = self.substances()?;
        let check = |keys: &EditKeys, is_played: bool| {
            let frame = keys.frame;
            ensure!(!is_played || frame <= MAX_PLAYED, "`frame` is {frame}, but the limit is {MAX_PLAYED}");
            keys.check(&substances)
        };
        let is_played = self.plays_every_frame();
        let mut edits = self.edit.iter().enumerate();
        edits.try_for_each(|(index, keys)| check(keys, is_played).with_context(|| Table::named("edit").nth(index)))
    }

    pub fn terrain(&self, folder: &Path) -> Result<PixelTerrain> {
        self.pixel.terrain(folder).context(Table::named("pixel"))
    }

    fn substances(&self) -> Result<Substances> {
        let count = self.substance.len() + self.reaction.len();
        ensure!(
            count <= MAX_RULES,
            "there are {count} `substance` and `reaction` tables, but the limit is {MAX_RULES}"
        );
        Substances::new(&self.substance)
    }

    /// Gives the terrain its substances, if the scene names any.
    pub fn enliven(&self, terrain: &mut PixelTerrain) -> Result<()> {
        let is_living = self.substance.len() + self.reaction.len() > 0 || self.edit.iter().any(EditKeys::is_living);
        if is_living { self.substances()?.enliven(terrain, &self.reaction) } else { Ok(()) }
    }

    /// The name and the material of each of a terrain's substances that the scene knows.
    pub fn substances_of(&self, terrain: &PixelTerrain) -> Result<BTreeMap<String, u8>> {
        let all = self.substances()?;
        let living = all.materials().filter(|&(_, material)| terrain.substance(material).is_some());
        Ok(living.map(|(name, material)| (name.to_owned(), material.id())).collect())
    }

    pub fn camera(&self, terrain: &PixelTerrain) -> Result<Camera> {
        self.camera.camera(terrain.size()).context(Table::named("camera"))
    }

    fn plays_every_frame(&self) -> bool {
        self.time.animation || self.has_debris()
    }

    pub fn has_debris(&self) -> bool {
        self.edit.iter().any(|edit| edit.debris)
    }

    /// Frames with no edit are left out, unless something moves in them or is filmed.
    pub fn timeline(&self, cues: &[Cue], camera: &Camera) -> Result<Timeline> {
        let TimeKeys { seconds, fps, animation, steps } = self.time;
        let mut frames = Vec::from_iter(cues.iter().map(|cue| cue.frame));
        frames.dedup();
        if self.plays_every_frame() {
            let last = frames.last().map_or(0, |&frame| frame).max((seconds * fps).round() as u32);
            frames = (0..=last).collect();
        }
        // A GIF counts in hundredths of a second, and players slow down anything faster than 50 a second.
        let filmed_every = animation.then(|| (fps / 30.0).ceil() as u32);
        let pictures = filmed_every.map_or(0, |every| (frames.len() + steps as usize).div_ceil(every as usize) as u64);
        let pixels = pictures * camera.size().map(u64::from).iter().product::<u64>();
        if pixels > MAX_FILMED {
            let advice = "make the camera's size smaller";
            let error = anyhow!("the `animation` has {pixels} pixels, but the limit is {MAX_FILMED}: {advice}");
            return Err(error.context(Table::named("time")));
        }
        Ok(Timeline { frames, steps, fps, filmed_every })
    }

    /// The edits in order of frame, then of the file.
    pub fn cues(&self, folder: &Path, camera: &Camera) -> Result<Vec<Cue>> {
        let (mut files, substances) = (Files::new(folder), self.substances()?);
        let cue = |(index, keys): (usize, &EditKeys)| {
            let edit = keys.edit(&mut files, camera, &substances).with_context(|| Table::named("edit").nth(index))?;
            Ok(Cue { frame: keys.frame, index, edit })
        };
        let mut cues = self.edit.iter().enumerate().map(cue).collect::<Result<Vec<_>>>()?;
        cues.sort_by_key(|cue| cue.frame);
        Ok(cues)
    }
}

impl CameraKeys {
    /// What is left out shows the whole level, at 1:1 where that fits.
    fn camera(&self, level: [u32; 2]) -> Result<Camera> {
        let level = level.map(|side| side as f32);
        let screen = self.size.unwrap_or([MAX_FRAME; 2]).map(|side| side as f32);
        let zoom = self.zoom.unwrap_or((screen[0] / level[0]).min(screen[1] / level[1]).min(1.0));
        let size = self.size.unwrap_or(level.map(|side| ((side * zoom).round() as u32).clamp(1, MAX_FRAME)));
        let fits = size.iter().all(|side| (1..=MAX_FRAME).contains(side));
        ensure!(fits, "`size` is {size:?}, but must be 1 to {MAX_FRAME} pixels a side");
        ensure!(self.degrees.is_finite(), "`degrees` is {}, but must be finite", self.degrees);
        // At 1:1 the screen's pixels must lie on the level's, whichever of the two has an odd side.
        let middle = [0, 1].map(|i| size[i] as f32 / 2.0 + ((level[i] - size[i] as f32) / 2.0).floor());
        let camera = Camera::new(size).with_centre(self.centre.unwrap_or(middle)).with_zoom(zoom);
        let camera = camera.with_rotation(self.degrees.to_radians());
        camera.check()?;
        Ok(camera)
    }
}

impl TimeKeys {
    fn check(&self) -> Result<()> {
        let TimeKeys { seconds, fps, steps, .. } = *self;
        ensure!(steps <= MAX_PLAYED, "`steps` is {steps}, but the limit is {MAX_PLAYED}");
        ensure!((1.0..=1000.0).contains(&fps), "`fps` is {fps}, but must be from 1 to 1000");
        let most = MAX_PLAYED as f32 / fps;
        ensure!(
            (0.0..=most).contains(&seconds),
            "`seconds` is {seconds}, but at this `fps` must be from 0 to {most} ({MAX_PLAYED} frames)"
        );
        Ok(())
    }
}

impl Air {
    fn check(&self) -> Result<()> {
        for (key, vector) in [("gravity", self.gravity.unwrap_or_default()), ("wind", self.wind)] {
            ensure!(vector.iter().all(|v| v.is_finite()), "`{key}` is {vector:?}, but must be finite");
        }
        Ok(())
    }
}
