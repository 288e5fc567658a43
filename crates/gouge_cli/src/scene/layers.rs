//! The keys of `[pixel]`, and the level that they describe.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gouge::{Image, Material, PixelTerrain, PixelTerrainBuilder as Builder};
use serde::Deserialize;

use super::files::find;
use super::readers::{LevelOptions, noted};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layers {
    level: Option<String>,
    palette: Option<String>,
    black_is_air: Option<bool>,
    destructible: Option<String>,
    indestructible: Option<String>,
    background: Option<String>,
    destroyed: Option<String>,
    size: Option<[u32; 2]>,
    threshold: Option<u8>,
    /// Pairs of a material's id and its hardness.
    #[serde(default)]
    hardness: Vec<[u8; 2]>,
}

impl Layers {
    pub fn check(&self) -> Result<()> {
        let alone = !self.is_layered() && self.threshold.is_none();
        ensure!(
            self.level.is_none() || alone,
            "`level` is a whole level: give it alone, or give layers such as `destructible`"
        );
        for (key, given) in [("palette", self.palette.is_some()), ("black_is_air", self.black_is_air.is_some())] {
            ensure!(self.level.is_some() || !given, "`{key}` needs `level`");
        }
        Ok(())
    }

    pub fn terrain(&self, folder: &Path) -> Result<PixelTerrain> {
        let mut terrain = match &self.level {
            Some(name) => self.whole(folder, name)?,
            None if self.is_layered() => self.stacked(folder)?,
            None => gouge::samples::caves(),
        };
        self.hardness.iter().for_each(|&[id, hardness]| terrain.set_hardness(Material::new(id), hardness));
        Ok(terrain)
    }

    fn is_layered(&self) -> bool {
        let layers = [&self.destructible, &self.indestructible, &self.background, &self.destroyed];
        layers.iter().any(|layer| layer.is_some()) || self.size.is_some()
    }

    fn whole(&self, folder: &Path, name: &str) -> Result<PixelTerrain> {
        let palette = self.palette.as_ref().map(|name| find(folder, name)).transpose().context("`palette`")?;
        let reader = LevelOptions { palette, black_is_air: self.black_is_air }.reader()?;
        let path = find(folder, name).context("`level`")?;
        Ok(noted(&path, reader.open(&path).context("`level`")?))
    }

    fn stacked(&self, folder: &Path) -> Result<PixelTerrain> {
        let mut builder = PixelTerrain::builder().threshold(self.threshold.unwrap_or(128));
        for (key, name, add) in [
            ("`destructible`", &self.destructible, Builder::destructible as fn(Builder, Image) -> Builder),
            ("`indestructible`", &self.indestructible, Builder::indestructible),
            ("`background`", &self.background, Builder::background),
            ("`destroyed`", &self.destroyed, Builder::destroyed),
        ] {
            if let Some(name) = name {
                builder = add(builder, Image::open(find(folder, name).context(key)?).context(key)?);
            }
        }
        self.size.into_iter().fold(builder, Builder::size).build().map_err(|error| match error {
            gouge::Error::SizeMismatch { layer, .. } => anyhow!("`{layer}`: {error}"),
            gouge::Error::TooLarge { .. } => anyhow!("`size`: {error}"),
            other => other.into(),
        })
    }
}
