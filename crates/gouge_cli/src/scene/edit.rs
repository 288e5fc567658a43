//! The keys of an `[[edit]]`, and the edit that they describe.

use anyhow::{Result, ensure};
use gouge::{Camera, Edit, Filter, Layer, Material, Substance};
use serde::Deserialize;

use super::brush::{Files, brushed};
use super::substances::Substances;

/// In pixels a step, and in pixels.
const THROW_SPEED: u8 = 9;
const LOOSENED: u8 = 3;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Carve,
    Fill,
    Paint,
    Erase,
    Convert,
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
    pub frame: u32,

    #[serde(default)]
    indestructible: bool,
    material: Option<u8>,
    only: Option<Vec<u8>>,
    #[serde(default)]
    rim: u8,
    #[serde(default)]
    specks: u8,
    strength: Option<u8>,
    #[serde(default)]
    pub debris: bool,
    substance: Option<String>,
    throw: Option<String>,
    loosen: Option<String>,
}}

impl EditKeys {
    pub fn edit(&self, files: &mut Files, camera: &Camera, substances: &Substances) -> Result<Edit> {
        let mark = self.mark();
        let at = match self.space {
            Space::World => self.at.into(),
            Space::Screen => camera.at(self.at),
        };
        let brush = mark.brush(files)?;
        let [substance, throw, loosen] = self.substances(substances)?;
        let material = substance.map_or(Material::new(self.material.unwrap_or(0)), |(material, _)| material);
        let edit = match self.op {
            Op::Carve | Op::Erase => {
                let scorch = mark.colour()?.unwrap_or([24, 14, 10, 210]);
                let plain = if self.op == Op::Erase { Edit::erase(brush, at) } else { Edit::carve(brush, at) };
                let carve = plain.rim(self.rim, scorch).specks(self.specks).strength(self.strength.unwrap_or(255));
                let carve = throw.into_iter().fold(carve, |carve, (material, _)| carve.throw(material, THROW_SPEED));
                let carve = loosen.into_iter().fold(carve, |carve, (material, _)| carve.loosen(LOOSENED, material));
                if self.debris { carve.debris() } else { carve }
            }
            Op::Fill => {
                let layer = if self.indestructible { Layer::Indestructible } else { Layer::Destructible };
                let ink = match substance {
                    Some((_, substance)) if self.colour.is_none() && self.pattern.is_none() => {
                        files.ink_of(material, &substance)
                    }
                    _ => mark.ink(files)?,
                };
                Edit::fill(brush, at, ink).layer(layer).material(material)
            }
            Op::Paint => Edit::paint(brush, at, mark.ink(files)?),
            Op::Convert => Edit::convert(brush, at, material),
        };
        Ok(edit.only(self.filter()))
    }

    pub fn is_living(&self) -> bool {
        self.substance.is_some() || self.throw.is_some() || self.loosen.is_some()
    }

    /// What `substance`, `throw` and `loosen` name.
    fn substances(&self, known: &Substances) -> Result<[Option<(Material, Substance)>; 3]> {
        let named = |key, name: &Option<String>| name.as_ref().map(|name| known.named(key, name)).transpose();
        Ok([named("substance", &self.substance)?, named("throw", &self.throw)?, named("loosen", &self.loosen)?])
    }

    /// The land that `only` keeps the edit to.
    fn filter(&self) -> Filter {
        let mut materials = self.only.iter().flatten().copied().map(Material::new);
        materials.next().map_or(Filter::ALL, |first| materials.fold(Filter::ALL.only(first), Filter::with))
    }

    /// A key that would do nothing is a mistake, as an unknown one is.
    pub fn check(&self, substances: &Substances) -> Result<()> {
        let carve = (matches!(self.op, Op::Carve | Op::Erase), "`op = \"carve\"` or `\"erase\"`");
        let fill = (self.op == Op::Fill, "`op = \"fill\"`");
        let makes_material = (matches!(self.op, Op::Fill | Op::Convert), "`op = \"fill\"` or `\"convert\"`");
        let meets_land = (self.op != Op::Fill, "another `op` than `\"fill\"`");
        let coloured = (self.op != Op::Convert, "another `op` than `\"convert\"`");
        let inked = (matches!(self.op, Op::Fill | Op::Paint), "`op = \"fill\"` or `\"paint\"`");
        for (key, given, (met, need)) in [
            ("rim", self.rim > 0, carve),
            ("specks", self.specks > 0, carve),
            ("strength", self.strength.is_some(), carve),
            ("debris", self.debris, carve),
            ("throw", self.throw.is_some(), carve),
            ("loosen", self.loosen.is_some(), carve),
            ("substance", self.substance.is_some(), fill),
            ("indestructible", self.indestructible, fill),
            ("material", self.material.is_some_and(|id| id > 0), makes_material),
            ("only", self.only.is_some(), meets_land),
            ("colour", self.colour.is_some(), coloured),
            ("pattern", self.pattern.is_some(), inked),
        ] {
            ensure!(met || !given, "`{key}` needs {need}");
        }
        ensure!(self.op != Op::Convert || self.material.is_some(), "`op = \"convert\"` needs `material`");
        ensure!(self.only.as_ref().is_none_or(|ids| !ids.is_empty()), "`only` needs at least one material");
        ensure!(self.substance.is_none() || self.material.is_none(), "give only one of `substance` and `material`");
        self.substances(substances)?;
        self.mark().check(inked.0 && self.substance.is_none())
    }
}
