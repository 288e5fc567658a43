//! The keys of an `[[edit]]`, and the edit that they describe.

use anyhow::{Result, ensure};
use gouge::{Camera, Edit, Layer, Material};
use serde::Deserialize;

use super::brush::{Files, brushed};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Carve,
    Fill,
    Paint,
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
    #[serde(default)]
    material: u8,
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
        Ok(match self.op {
            Op::Carve => {
                let scorch = mark.colour()?.unwrap_or([24, 14, 10, 210]);
                let carve = Edit::carve(brush, at)
                    .rim(self.rim, scorch)
                    .specks(self.specks)
                    .strength(self.strength.unwrap_or(255));
                if self.debris { carve.debris() } else { carve }
            }
            Op::Fill => {
                let layer = if self.indestructible { Layer::Indestructible } else { Layer::Destructible };
                Edit::fill(brush, at, mark.ink(files)?).layer(layer).material(Material::new(self.material))
            }
            Op::Paint => Edit::paint(brush, at, mark.ink(files)?),
        })
    }

    /// A key that would do nothing is a mistake, as an unknown one is.
    pub fn check(&self) -> Result<()> {
        let carve = (self.op == Op::Carve, "`op = \"carve\"`");
        let fill = (self.op == Op::Fill, "`op = \"fill\"`");
        let inked = (self.op != Op::Carve, "`op = \"fill\"` or `\"paint\"`");
        for (key, given, (met, need)) in [
            ("rim", self.rim > 0, carve),
            ("specks", self.specks > 0, carve),
            ("strength", self.strength.is_some(), carve),
            ("debris", self.debris, carve),
            ("indestructible", self.indestructible, fill),
            ("material", self.material > 0, fill),
            ("pattern", self.pattern.is_some(), inked),
        ] {
            ensure!(met || !given, "`{key}` needs {need}");
        }
        self.mark().check(self.op != Op::Carve)
    }
}
