//! Starts the demos: in a window where there can be one, and otherwise as a scripted tour.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gouge::{PixelTerrain, Save, SoftGround};
use gouge_harness::Gpu;

use crate::info::is_save;
use crate::output::Album;
use crate::stage::Quality;
use crate::window::native::{self, Start};
use crate::{arena, snow};

const TOUR_FOLDER: &str = "gouge-out";

/// A demo, and what to play it with.
pub enum Choice {
    Arena(Box<PixelTerrain>, Option<arena::net::Role>),
    Sandbox(Box<PixelTerrain>),
    Snow(Option<PathBuf>),
    SavedSnow(Box<SoftGround>),
}

impl Choice {
    /// The snow demo, with a file that is a model or a save.
    pub fn snow(file: Option<PathBuf>) -> Result<Choice> {
        let Some(path) = file.as_deref().filter(|path| is_save(path)) else { return Ok(Choice::Snow(file)) };
        let ground = snow::resume(&Save::open(path)?).with_context(|| path.display().to_string())?;
        Ok(Choice::SavedSnow(ground.into()))
    }
}

pub fn play(choices: Vec<Choice>) -> Result<()> {
    let gpu = Gpu::open();
    let reason = match &gpu {
        Err(missing) => format!("{missing}.\nUsing the CPU alone"),
        Ok(_) if !has_display() => "there is no display".to_owned(),
        Ok(_) => match native::open(choices.iter().map(starter).collect::<Result<_>>()?)? {
            native::Ended::Closed => return Ok(()),
            native::Ended::NeverOpened(cause) => format!("no window could be opened ({cause})"),
        },
    };
    if let [Choice::Arena(level, Some(role))] = &choices[..] {
        eprintln!("gouge: {reason}: a bot plays instead.");
        return arena::net::play_unseen(*role, level);
    }
    eprintln!("gouge: {reason}: playing a scripted tour instead.");
    let album = Album(Path::new(TOUR_FOLDER));
    for choice in &choices {
        match choice {
            Choice::Arena(level, _) => arena::tour::play(PixelTerrain::clone(level), gpu.as_ref().ok(), &album)?,
            Choice::Sandbox(level) => arena::sandbox_tour::play(PixelTerrain::clone(level), gpu.as_ref().ok(), &album)?,
            Choice::Snow(model) => snow::tour::play(guest(model)?, gpu.as_ref().ok(), &album)?,
            Choice::SavedSnow(_) => {
                bail!("a tour cannot start from a save; `gouge info` and `gouge run` need no window")
            }
        }
    }
    Ok(())
}

/// Files are read now, so that a bad one is reported before any window opens.
fn starter(choice: &Choice) -> Result<(&'static str, Start)> {
    Ok(match choice {
        Choice::Arena(level, role) => {
            let (level, role) = (PixelTerrain::clone(level), *role);
            ("Arena", Box::new(move |gpu| Ok(Box::new(arena::Arena::new(gpu, level, role)?))))
        }
        Choice::Sandbox(level) => {
            let level = PixelTerrain::clone(level);
            ("Sandbox", Box::new(move |gpu| Ok(Box::new(arena::Arena::sandbox(gpu, level)?))))
        }
        Choice::Snow(model) => {
            let guest = guest(model)?;
            ("Snow", Box::new(|gpu| Ok(Box::new(snow::Snow::new(gpu, Quality::suiting(gpu), guest)?))))
        }
        Choice::SavedSnow(ground) => {
            let ground = SoftGround::clone(ground);
            ("Snow", Box::new(|gpu| Ok(Box::new(snow::Snow::on(gpu, Quality::suiting(gpu), ground, None)?))))
        }
    })
}

fn guest(model: &Option<PathBuf>) -> Result<Option<snow::Guest>> {
    model.as_deref().map(snow::Guest::load).transpose()
}

fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || set("DISPLAY") || set("WAYLAND_DISPLAY")
}
