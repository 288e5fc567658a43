//! The soils that a scene can name: the presets, and its own `[soil.NAME]` tables.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gouge::Soil;
use serde::Deserialize;

use super::source::Table;
use super::spelling::advice;

const MAX_SOILS: usize = 64;
const PRESETS: [(&str, Soil); 3] = [("snow", Soil::SNOW), ("sand", Soil::SAND), ("mud", Soil::MUD)];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoilKeys {
    like: String,
    bekker: Option<[f32; 3]>,
    shear: Option<[f32; 3]>,
    density: Option<f32>,
    rim: Option<f32>,
    repose: Option<f32>,
    roughness: Option<f32>,
    colours: Option<[[u8; 3]; 2]>,
}

pub struct Soils<'a>(Vec<(&'a str, Soil)>);

impl<'a> Soils<'a> {
    pub fn new(tables: &'a BTreeMap<String, SoilKeys>) -> Result<Soils<'a>> {
        let mut soils = PRESETS.to_vec();
        ensure!(tables.len() <= MAX_SOILS, "there are {} `soil` tables, but the limit is {MAX_SOILS}", tables.len());
        for (name, keys) in tables {
            soils.push((name, keys.soil(name).with_context(|| Table::named("soil").child(name))?));
        }
        Ok(Soils(soils))
    }

    pub fn named(&self, key: &str, name: &str) -> Result<Soil> {
        self.0.iter().find(|soil| soil.0 == name).map(|soil| soil.1).with_context(|| {
            let names = Vec::from_iter(self.0.iter().map(|soil| soil.0));
            format!("`{key}` is {name:?}, which is unknown; {}", advice(name, &names))
        })
    }
}

impl SoilKeys {
    fn soil(&self, name: &str) -> Result<Soil> {
        ensure!(PRESETS.iter().all(|preset| preset.0 != name), "that name is a preset's");
        let mut soil = Soils(PRESETS.to_vec()).named("like", &self.like)?;
        soil = self.bekker.map_or(soil, |[n, kc, kphi]| soil.bekker(n, kc, kphi));
        soil = self.shear.map_or(soil, |[c, phi, k]| soil.shear(c, phi, k));
        soil = self.density.map_or(soil, |density| soil.density(density));
        soil = self.rim.map_or(soil, |share| soil.rim(share));
        soil = self.repose.map_or(soil, |degrees| soil.repose_degrees(degrees));
        soil = self.roughness.map_or(soil, |roughness| soil.roughness(roughness));
        soil = self.colours.map_or(soil, |[untouched, pressed]| soil.colours(untouched, pressed));
        soil.check()?;
        Ok(soil)
    }
}
