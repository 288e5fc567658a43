//! `gouge run`: plays a scene with no window.

mod ground;
mod pixel;
mod probe;
mod shot;
mod state;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gouge_wgpu::internal::Gpu;

use crate::output::Output;
use crate::scene::{self, Scene};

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
    output.write(&arguments.out)
}

fn results(arguments: &Arguments) -> Result<Output> {
    let folder = arguments.scene.parent().unwrap_or(Path::new(""));
    let scene = scene::read(&arguments.scene)?;
    let gpu = (!arguments.cpu).then(Gpu::open).transpose().context("a run needs a GPU unless it is given --cpu")?;
    match scene {
        Scene::Pixel(scene) => pixel::play(&scene, folder, gpu.as_ref()),
        Scene::Ground(scene) => ground::play(&scene, folder, gpu.as_ref()),
    }
}
