//! The options for reading levels and heightmaps, as flags and as keys.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use gouge::{ByteOrder, Heightmap, HeightmapReader, LevelReader, Loaded, PixelTerrain};
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

use super::files::{find, read_at_most};

/// A palette may come in a picture.
const MAX_PALETTE_BYTES: u64 = 64 << 20;

/// Tells the user what was missing from a file, guessed or filled.
pub fn noted<T>(path: &Path, loaded: Loaded<T>) -> T {
    loaded.notes.iter().for_each(|note| eprintln!("gouge: note: {}: {note}", path.display()));
    loaded.value
}

#[derive(Default, clap::Args)]
pub struct LevelOptions {
    /// A file with the colours of a Liero level
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
    /// Whether pure black is empty, in a level that is one picture
    #[arg(long, alias = "black_is_air", value_name = "true|false")]
    pub black_is_air: Option<bool>,
}

impl LevelOptions {
    pub fn reader(&self) -> Result<LevelReader> {
        let reader = self.black_is_air.into_iter().fold(LevelReader::new(), LevelReader::black_is_air);
        let Some(path) = &self.palette else { return Ok(reader) };
        let coloured = read_at_most(path, MAX_PALETTE_BYTES).and_then(|bytes| Ok(reader.palette(bytes)?));
        coloured.with_context(|| format!("`palette`: {}", path.display()))
    }

    pub fn open(&self, path: &Path) -> Result<Loaded<PixelTerrain>> {
        Ok(self.reader()?.open(path)?)
    }
}

#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Order {
    Little,
    Big,
}

#[derive(Default, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct HeightmapOptions {
    #[arg(skip)]
    file: String,
    /// The samples across and down a RAW heightmap
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// The byte order of a RAW heightmap
    #[arg(long, alias = "byte_order", value_enum)]
    byte_order: Option<Order>,
    /// Whether a RAW heightmap's integers are signed
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    signed: Option<bool>,
    /// The sample that marks a hole in a heightmap
    #[arg(long, alias = "no_data", value_name = "SAMPLE", allow_hyphen_values = true)]
    no_data: Option<f32>,
    /// The channel of a heightmap that holds the heights
    #[arg(long, value_name = "NAME")]
    channel: Option<String>,
}

/// Also as a scene has it: `[513, 257]`.
fn size(text: &str) -> Result<[u32; 2]> {
    let sides = text.trim_matches(['[', ']']).split_once(['x', 'X', ',']).context("write it as 513x257")?;
    Ok([sides.0.trim().parse()?, sides.1.trim().parse()?])
}

impl HeightmapOptions {
    pub fn open(&self, path: &Path) -> Result<Loaded<Heightmap>, gouge::Error> {
        let order = self.byte_order.map(|order| match order {
            Order::Little => ByteOrder::Little,
            Order::Big => ByteOrder::Big,
        });
        let mut reader = self.size.into_iter().fold(HeightmapReader::new(), HeightmapReader::size);
        reader = order.into_iter().fold(reader, HeightmapReader::byte_order);
        reader = self.signed.into_iter().fold(reader, HeightmapReader::signed);
        reader = self.no_data.into_iter().fold(reader, HeightmapReader::no_data);
        self.channel.iter().fold(reader, HeightmapReader::channel).open(path)
    }
}

/// A heightmap in a scene: a file's name, or a table of `file` and options.
pub struct Map(HeightmapOptions);

impl Map {
    pub fn open(&self, folder: &Path, key: &str) -> Result<Heightmap> {
        let path = find(folder, &self.0.file).with_context(|| format!("`{key}`"))?;
        let loaded = self.0.open(&path).map_err(|error| match error.cause() {
            gouge::Error::Ambiguous { option, .. } => {
                anyhow!("`{key}`: {error}, as in {key} = {{ file = '{}', {option} = ... }}", self.0.file)
            }
            _ => anyhow!("`{key}`: {error}"),
        })?;
        Ok(noted(&path, loaded))
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Map, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("a file's name, or a table of `file` and options")
            .string(|name| Ok(Map(HeightmapOptions { file: name.into(), ..Default::default() })))
            .map(|keys| keys.deserialize().map(Map))
            .deserialize(deserializer)
    }
}
