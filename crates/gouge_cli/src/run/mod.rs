//! `gouge run`: plays a scene with no window.

mod actor;
mod ground;
mod pixel;
mod probe;
mod rider;
mod shot;
mod state;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gouge_harness::Gpu;

use crate::output::Output;
use crate::scene::{Kind, Scene};

/// What some runs write and others do not.
const OCCASIONAL: [&str; 6] =
    ["solid.png", "substances.png", "solid-gpu.png", "animation.gif", "depth.png", "surface.png"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene, a TOML file
    scene: PathBuf,
    /// The folder for the results
    #[arg(long)]
    out: PathBuf,
    /// Use no GPU
    #[arg(long)]
    cpu: bool,
}

pub fn play(arguments: &Arguments) -> Result<()> {
    let output = results(arguments).with_context(|| arguments.scene.display().to_string())?;
    output.write(&arguments.out)?;
    // They are not removed, since a file of such a name may be the user's own.
    let unwritten = OCCASIONAL.iter().filter(|&&name| output.names().all(|written| written != name));
    for path in unwritten.map(|name| arguments.out.join(name)).filter(|path| path.exists()) {
        eprintln!("gouge: note: {} is not from this run", path.display());
    }
    Ok(())
}

fn results(arguments: &Arguments) -> Result<Output> {
    let folder = arguments.scene.parent().unwrap_or(Path::new(""));
    let scene = Scene::open(&arguments.scene)?;
    let gpu = (!arguments.cpu).then(Gpu::open).transpose().context("a run needs a GPU unless it is given --cpu")?;
    let played = match &scene.kind {
        Kind::Pixel(scene) => pixel::play(scene, folder, gpu.as_ref()),
        Kind::Ground(scene) => ground::play(scene, folder, gpu.as_ref()),
    };
    played.map_err(|error| scene.locate(error))
}
