//! `gouge info`: describes a file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gouge::{Brush, Image, Loaded, PixelTerrain, Save, TerrainKind};
use serde_json::Value;

use crate::scene::{self, By, HeightmapOptions, LevelOptions, noted};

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
    #[command(flatten)]
    level: LevelOptions,
    #[command(flatten)]
    heightmap: HeightmapOptions,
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
        Kind::Level if is_save(&arguments.path) => save(&arguments.path)?,
        Kind::Level => level(arguments)?,
        Kind::Brush => brush(arguments)?,
        Kind::Heightmap => heightmap(arguments)?,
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

fn counts(terrain: &PixelTerrain) -> Facts {
    let gouge::Counts { destructible, indestructible, empty, .. } = terrain.counts();
    let counts = [("destructible", destructible), ("indestructible", indestructible), ("empty", empty)];
    counts.map(|(name, count)| (name, count.into())).into()
}

/// Adds a file's notes, if it has any, to what is told of its content.
fn with_notes<T>(path: &Path, loaded: Loaded<T>, describe: impl FnOnce(T) -> Facts) -> Facts {
    let notes = (!loaded.notes.is_empty()).then(|| ("notes", loaded.notes.clone().into()));
    describe(noted(path, loaded)).into_iter().chain(notes).collect()
}

fn level(Arguments { path, level, .. }: &Arguments) -> Result<Facts> {
    Ok(with_notes(path, level.open(path)?, |terrain| sized(terrain.size(), counts(&terrain))))
}

pub fn is_save(path: &Path) -> bool {
    let mut start = [0; 8];
    // Opening a pipe would wait for its writer.
    let mut starts_as_one =
        || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && Save::is_save(&start);
    path.is_file() && (starts_as_one() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gouge")))
}

fn save(path: &Path) -> Result<Facts> {
    let save = Save::open(path)?;
    let (info, hex) = (save.info(), |hash: u64| Value::from(format!("{hash:016x}")));
    let mut facts = vec![
        ("save", info.kind.to_string().into()),
        ("version", info.version.into()),
        ("bytes", save.as_bytes().len().into()),
        ("hash", hex(info.hash)),
        ("level", info.name.into()),
        ("self_contained", info.level_hash.is_none().into()),
    ];
    match info.level_hash {
        Some(hash) => facts.push(("level_hash", hex(hash))),
        None if info.kind == TerrainKind::Pixel => {
            facts.extend(counts(&PixelTerrain::from_save(&save).with_context(|| path.display().to_string())?));
        }
        None => {}
    }
    Ok(sized(info.size, facts))
}

fn heightmap(Arguments { path, heightmap, .. }: &Arguments) -> Result<Facts> {
    let number = |sample: f32| if sample == sample as i32 as f32 { (sample as i32).into() } else { sample.into() };
    Ok(with_notes(path, heightmap.open(path)?, |map| {
        let [min, max] = map.range().map(number);
        sized(map.size(), [("min", min), ("max", max)])
    }))
}

fn brush(arguments: &Arguments) -> Result<Facts> {
    let image = Image::open(&arguments.path)?;
    let brush = Brush::from_image(&image, scene::cover(arguments.by, arguments.threshold));
    let brush = brush.with_context(|| arguments.path.display().to_string())?;
    let mut sheet = PixelTerrain::builder().size(image.size()).collision_only().build()?;
    let covered = sheet.fill(&brush, image.size().map(|side| side as i32 / 2), [0, 0, 0]).added();
    Ok(sized(image.size(), [("covered", covered.into())]))
}
