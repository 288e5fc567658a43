//! The keys of `[ground]`, and the level that they describe.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gouge::{Heightmap, SoftGround, Soil};
use serde::Deserialize;

use super::readers::Map;
use super::soil::Soils;
use super::source::Table;

const MAX_PATCHES: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    size: [f32; 2],
    texel: Option<f32>,
    depth: Option<f32>,
    material: Option<String>,
    #[serde(default)]
    patch: Vec<PatchKeys>,
    heightmap: Option<Map>,
    heights: Option<[f32; 2]>,
    depth_map: Option<Map>,
    depths: Option<[f32; 2]>,
    pub snowfall: Option<f32>,
    reach: Option<f32>,
    blur: Option<f32>,
}

/// Another soil, laid over those before it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PatchKeys {
    material: String,
    cover_map: Map,
    covers: Option<[f32; 2]>,
}

impl Level {
    pub fn build(&self, folder: &Path, soils: &Soils) -> Result<SoftGround> {
        let table = Table::named("ground");
        if self.patch.len() > MAX_PATCHES {
            let error = anyhow!("the limit is {MAX_PATCHES} patches");
            return Err(error.context(table.child("patch").nth(MAX_PATCHES)));
        }
        let read = |(index, patch): (usize, &PatchKeys)| {
            patch.read(folder, soils).context(table.clone().child("patch").nth(index))
        };
        let patches = self.patch.iter().enumerate().map(read).collect::<Result<_>>()?;
        self.lay(folder, soils, patches).context(table)
    }

    fn lay(&self, folder: &Path, soils: &Soils, patches: Vec<(Soil, Heightmap)>) -> Result<SoftGround> {
        let soil = soils.named("material", self.material.as_deref().unwrap_or("snow"))?;
        let mut builder = SoftGround::builder(self.size).soil(soil);
        for (soil, cover) in patches {
            builder = builder.soil_where(soil, cover);
        }
        if let Some(heights) = map(folder, ("heightmap", &self.heightmap), ("heights", self.heights))? {
            builder = builder.heights(heights);
        }
        builder = match (self.depth, map(folder, ("depth_map", &self.depth_map), ("depths", self.depths))?) {
            (Some(_), Some(_)) => bail!("give only one of `depth` and `depth_map`"),
            (Some(depth), None) => builder.depth(depth),
            (None, Some(depths)) => builder.depths(depths),
            (None, None) => builder,
        };
        if let Some(texel) = self.texel {
            builder = builder.texel(texel);
        }
        if let Some(reach) = self.reach {
            builder = builder.reach(reach);
        }
        let mut ground = builder.build()?;
        if let Some(blur) = self.blur {
            ground.set_blur(blur)?;
        }
        Ok(ground)
    }
}

impl PatchKeys {
    fn read(&self, folder: &Path, soils: &Soils) -> Result<(Soil, Heightmap)> {
        let covers @ [low, high] = self.covers.unwrap_or([0.0, 1.0]);
        ensure!(covers.iter().all(|v| (0.0..=1.0).contains(v)), "`covers` is {covers:?}, but each must be from 0 to 1");
        let cover = self.cover_map.open(folder, "cover_map")?;
        Ok((soils.named("material", &self.material)?, cover.rescaled(low, high).context("`covers`")?))
    }
}

/// A picture and its range in metres, each with its key.
fn map(
    folder: &Path,
    (file_key, file): (&str, &Option<Map>),
    (range_key, range): (&str, Option<[f32; 2]>),
) -> Result<Option<Heightmap>> {
    match (file, range) {
        (None, None) => Ok(None),
        (Some(file), Some([low, high])) => {
            let samples = file.open(folder, file_key)?;
            samples.rescaled(low, high).map(Some).with_context(|| format!("`{range_key}`"))
        }
        _ => bail!("`{file_key}` and `{range_key}`, the metres at its lowest and highest sample, go together"),
    }
}
