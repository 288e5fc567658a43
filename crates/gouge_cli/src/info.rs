//! `gouge info`: describes a file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gouge::{Brush, Heightmap, Image, PixelTerrain};
use serde_json::Value;

use crate::scene::{self, By};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file or folder
    path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// What to read it as
    #[arg(long = "as", value_enum, default_value = "level")]
    kind: Kind,
    /// Which pixels of a brush count
    #[arg(long, value_enum)]
    by: Option<By>,
    /// The alpha or luma at which a brush's pixel counts
    #[arg(long, default_value_t = 128)]
    threshold: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Level,
    Brush,
    Heightmap,
}

type Facts = Vec<(&'static str, Value)>;

pub fn print(arguments: &Arguments) -> Result<()> {
    let facts = match arguments.kind {
        Kind::Level => level(&arguments.path)?,
        Kind::Brush => brush(arguments)?,
        Kind::Heightmap => heightmap(&arguments.path)?,
    };
    let mut out = std::io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", Value::from_iter(facts))?;
    } else {
        facts.iter().try_for_each(|(name, value)| writeln!(out, "{name:<15} {value}"))?;
    }
    Ok(())
}

fn sized([width, height]: [u32; 2], more: impl IntoIterator<Item = (&'static str, Value)>) -> Facts {
    [("width", width.into()), ("height", height.into())].into_iter().chain(more).collect()
}

fn level(path: &Path) -> Result<Facts> {
    let terrain = PixelTerrain::open(path)?;
    let gouge::Counts { destructible, indestructible, empty, .. } = terrain.counts();
    let counts = [("destructible", destructible), ("indestructible", indestructible), ("empty", empty)];
    Ok(sized(terrain.size(), counts.map(|(name, count)| (name, count.into()))))
}

fn heightmap(path: &Path) -> Result<Facts> {
    let map = Heightmap::open(path)?;
    let number = |sample: f32| if sample == sample as i32 as f32 { (sample as i32).into() } else { sample.into() };
    let [min, max] = map.range().map(number);
    Ok(sized(map.size(), [("min", min), ("max", max)]))
}

fn brush(arguments: &Arguments) -> Result<Facts> {
    let image = Image::open(&arguments.path)?;
    let brush = Brush::from_image(&image, scene::cover(arguments.by, arguments.threshold));
    let brush = brush.with_context(|| arguments.path.display().to_string())?;
    let mut sheet = PixelTerrain::builder().size(image.size()).collision_only().build()?;
    let covered = sheet.fill(&brush, image.size().map(|side| side as i32 / 2), [0, 0, 0]).added();
    Ok(sized(image.size(), [("covered", covered.into())]))
}
