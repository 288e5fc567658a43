//! The keys of an `[[edit]]`, and the edit that they describe.

use anyhow::{Result, ensure};
use gouge::{Camera, Edit, Filter, Layer, Material};
use serde::Deserialize;

use super::brush::{Files, brushed};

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
}}

impl EditKeys {
    pub fn edit(&self, files: &mut Files, camera: &Camera) -> Result<Edit> {
        let mark = self.mark();
        let at = match self.space {
            Space::World => self.at.into(),
            Space::Screen => camera.at(self.at),
        };
        let brush = mark.brush(files)?;
        let material = Material::new(self.material.unwrap_or(0));
        let edit = match self.op {
            Op::Carve | Op::Erase => {
                let scorch = mark.colour()?.unwrap_or([24, 14, 10, 210]);
                let plain = if self.op == Op::Erase { Edit::erase(brush, at) } else { Edit::carve(brush, at) };
                let carve = plain.rim(self.rim, scorch).specks(self.specks).strength(self.strength.unwrap_or(255));
                if self.debris { carve.debris() } else { carve }
            }
            Op::Fill => {
                let layer = if self.indestructible { Layer::Indestructible } else { Layer::Destructible };
                Edit::fill(brush, at, mark.ink(files)?).layer(layer).material(material)
            }
            Op::Paint => Edit::paint(brush, at, mark.ink(files)?),
            Op::Convert => Edit::convert(brush, at, material),
        };
        Ok(edit.only(self.filter()))
    }

    /// The land that `only` keeps the edit to.
    fn filter(&self) -> Filter {
        let mut materials = self.only.iter().flatten().copied().map(Material::new);
        materials.next().map_or(Filter::ALL, |first| materials.fold(Filter::ALL.only(first), Filter::with))
    }

    /// A key that would do nothing is a mistake, as an unknown one is.
    pub fn check(&self) -> Result<()> {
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
        self.mark().check(inked.0)
    }
}
