//! The keys of a pixel scene, and the terrain, camera and edits that they describe.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gouge::{Camera, Edit, Image, Layer, Material, PixelTerrain};
use serde::Deserialize;

use super::brush::{Files, brushed};

/// The longest side of a frame.
const MAX_FRAME: u32 = 8192;
/// The most frames that are all played, and the most pixels in an animation's pictures together.
const MAX_PLAYED: u32 = 100_000;
const MAX_FILMED: u64 = 200_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PixelScene {
    pub resume: Option<PathBuf>,
    pixel: Level,
    #[serde(default)]
    camera: CameraKeys,
    #[serde(default)]
    edit: Vec<EditKeys>,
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
}

impl Default for TimeKeys {
    fn default() -> TimeKeys {
        TimeKeys { seconds: 0.0, fps: 60.0, animation: false }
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
    pub fps: f32,
    /// Every how many frames a picture is taken for the animation.
    pub filmed_every: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    level: Option<PathBuf>,
    destructible: Option<PathBuf>,
    indestructible: Option<PathBuf>,
    background: Option<PathBuf>,
    destroyed: Option<PathBuf>,
    size: Option<[u32; 2]>,
    threshold: Option<u8>,
    /// Pairs of a material's id and its hardness.
    #[serde(default)]
    hardness: Vec<[u8; 2]>,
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

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Carve,
    Fill,
    Paint,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Space {
    #[default]
    World,
    Screen,
}

brushed! { EditKeys {
    op: Op,
    at: [i32; 2],
    #[serde(default)]
    space: Space,
    #[serde(default)]
    frame: u32,

    #[serde(default)]
    indestructible: bool,
    #[serde(default)]
    material: u8,
    #[serde(default)]
    rim: u8,
    #[serde(default)]
    specks: u8,
    strength: Option<u8>,
    #[serde(default)]
    debris: bool,
}}

/// An edit, its place in the file, and the frame that it is for.
pub struct Cue {
    pub frame: u32,
    pub index: usize,
    pub edit: Edit,
}

impl PixelScene {
    pub fn terrain(&self, folder: &Path) -> Result<PixelTerrain> {
        let keys = &self.pixel;
        let layers = [&keys.destructible, &keys.indestructible, &keys.background, &keys.destroyed];
        let layered = layers.iter().any(|layer| layer.is_some()) || keys.size.is_some();
        let mut terrain = match &keys.level {
            Some(_) if layered || keys.threshold.is_some() => {
                bail!("`level` is a whole level: give it alone, or give layers such as `destructible`")
            }
            Some(level) => PixelTerrain::open(folder.join(level))?,
            None if layered => keys.layers(folder)?,
            None => gouge::samples::caves(),
        };
        keys.hardness.iter().for_each(|&[id, hardness]| terrain.set_hardness(Material::new(id), hardness));
        Ok(terrain)
    }

    /// What is left out shows the whole level, at 1:1 where that fits.
    pub fn camera(&self, terrain: &PixelTerrain) -> Result<Camera> {
        let (keys, level) = (&self.camera, terrain.size().map(|side| side as f32));
        let screen = keys.size.unwrap_or([MAX_FRAME; 2]).map(|side| side as f32);
        let zoom = keys.zoom.unwrap_or((screen[0] / level[0]).min(screen[1] / level[1]).min(1.0));
        let size = keys.size.unwrap_or(level.map(|side| ((side * zoom).round() as u32).clamp(1, MAX_FRAME)));
        let fits = size.iter().all(|side| (1..=MAX_FRAME).contains(side));
        ensure!(fits, "[camera]: `size` is {size:?}, but must be 1 to {MAX_FRAME} pixels a side");
        // At 1:1 the screen's pixels must lie on the level's, whichever of the two has an odd side.
        let middle = [0, 1].map(|i| size[i] as f32 / 2.0 + ((level[i] - size[i] as f32) / 2.0).floor());
        let camera = Camera::new(size).with_centre(keys.centre.unwrap_or(middle)).with_zoom(zoom);
        let camera = camera.with_rotation(keys.degrees.to_radians());
        camera.check().context("[camera]")?;
        Ok(camera)
    }

    pub fn has_debris(&self) -> bool {
        self.edit.iter().any(|edit| edit.debris)
    }

    /// Frames with no edit are left out, unless something moves in them or is filmed.
    pub fn timeline(&self, cues: &[Cue], camera: &Camera) -> Result<Timeline> {
        let TimeKeys { seconds, fps, animation } = self.time;
        ensure!((1.0..=1000.0).contains(&fps), "[time]: `fps` is {fps}, but must be from 1 to 1000");
        ensure!(seconds >= 0.0, "[time]: `seconds` is {seconds}, but must be 0 or more");
        let mut frames = Vec::from_iter(cues.iter().map(|cue| cue.frame));
        frames.dedup();
        if animation || self.has_debris() {
            let last = frames.last().map_or(0, |&frame| frame).max((seconds * fps).round() as u32);
            ensure!(
                last <= MAX_PLAYED,
                "`seconds` or an edit's `frame` asks for {last} frames, but the limit is {MAX_PLAYED}"
            );
            frames = (0..=last).collect();
        }
        // A GIF counts in hundredths of a second, and players slow down anything faster than 50 a second.
        let filmed_every = animation.then(|| (fps / 30.0).ceil() as u32);
        let pictures = filmed_every.map_or(0, |every| frames.len().div_ceil(every as usize) as u64);
        let pixels = pictures * camera.size().map(u64::from).iter().product::<u64>();
        ensure!(
            pixels <= MAX_FILMED,
            "the `animation` has {pixels} pixels, but the limit is {MAX_FILMED}: make the camera's `size` smaller"
        );
        Ok(Timeline { frames, fps, filmed_every })
    }

    /// The edits in order of frame, then of the file.
    pub fn cues(&self, folder: &Path, camera: &Camera) -> Result<Vec<Cue>> {
        let mut files = Files::new(folder);
        let cue = |(index, keys): (usize, &EditKeys)| {
            let edit = keys.edit(&mut files, camera).with_context(|| format!("edit {}", index + 1))?;
            Ok(Cue { frame: keys.frame, index, edit })
        };
        let mut cues = self.edit.iter().enumerate().map(cue).collect::<Result<Vec<_>>>()?;
        cues.sort_by_key(|cue| cue.frame);
        Ok(cues)
    }
}

impl Level {
    fn layers(&self, folder: &Path) -> Result<PixelTerrain> {
        type Builder = gouge::PixelTerrainBuilder;
        let mut builder = PixelTerrain::builder().threshold(self.threshold.unwrap_or(128));
        for (path, add) in [
            (&self.destructible, Builder::destructible as fn(Builder, Image) -> Builder),
            (&self.indestructible, Builder::indestructible),
            (&self.background, Builder::background),
            (&self.destroyed, Builder::destroyed),
        ] {
            if let Some(path) = path {
                builder = add(builder, Image::open(folder.join(path))?);
            }
        }
        if let Some(size) = self.size {
            builder = builder.size(size);
        }
        Ok(builder.build()?)
    }
}

impl EditKeys {
    fn edit(&self, files: &mut Files, camera: &Camera) -> Result<Edit> {
        self.refuse_idle_keys()?;
        let mark = self.mark();
        let at = match self.space {
            Space::World => self.at.into(),
            Space::Screen => camera.at(self.at),
        };
        let brush = mark.brush(files)?;
        Ok(match self.op {
            Op::Carve => {
                let scorch = mark.colour()?.unwrap_or([24, 14, 10, 210]);
                let carve = Edit::carve(brush, at)
                    .rim(self.rim, scorch)
                    .specks(self.specks)
                    .strength(self.strength.unwrap_or(255));
                if self.debris { carve.debris() } else { carve }
            }
            Op::Fill => {
                let layer = if self.indestructible { Layer::Indestructible } else { Layer::Destructible };
                Edit::fill(brush, at, mark.ink(files)?).layer(layer).material(Material::new(self.material))
            }
            Op::Paint => Edit::paint(brush, at, mark.ink(files)?),
        })
    }

    /// A key that would do nothing is a mistake, as an unknown one is.
    fn refuse_idle_keys(&self) -> Result<()> {
        let carve = (self.op == Op::Carve, "`op = \"carve\"`");
        let fill = (self.op == Op::Fill, "`op = \"fill\"`");
        let inked = (self.op != Op::Carve, "`op = \"fill\"` or `\"paint\"`");
        for (key, given, (met, need)) in [
            ("rim", self.rim > 0, carve),
            ("specks", self.specks > 0, carve),
            ("strength", self.strength.is_some(), carve),
            ("debris", self.debris, carve),
            ("indestructible", self.indestructible, fill),
            ("material", self.material > 0, fill),
            ("pattern", self.pattern.is_some(), inked),
        ] {
            ensure!(met || !given, "`{key}` needs {need}");
        }
        Ok(())
    }
}
