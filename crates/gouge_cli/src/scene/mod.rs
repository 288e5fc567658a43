//! Reading scene files. `docs/command.md` lists the keys.
//!
//! Nothing here names the rest of the command, so that a fuzz target can include this folder alone.

mod actor;
mod brush;
mod edit;
mod events;
mod files;
mod ground;
mod layers;
mod level;
mod pixel;
mod readers;
mod route;
mod soil;
mod source;
mod spelling;
mod substances;
mod values;

use std::path::Path;

pub use actor::{Form, Role};
use anyhow::{Result, anyhow};
pub use brush::{By, cover};
pub use events::Events;
pub use files::{find, read_at_most};
pub use ground::{Clock, GroundScene, Viewpoint};
pub use pixel::PixelScene;
pub use readers::{HeightmapOptions, LevelOptions, noted};
pub use source::Table;
use source::Text;

const MAX_BYTES: u64 = 8 << 20;

pub struct Scene {
    pub kind: Kind,
    text: Text,
}

pub enum Kind {
    Pixel(Box<PixelScene>),
    Ground(Box<GroundScene>),
}

impl Scene {
    pub fn open(path: &Path) -> Result<Scene> {
        Scene::parse(&read_at_most(path, MAX_BYTES)?)
    }

    /// Checks all that can be checked without the files that the scene names, and opens none of them.
    pub fn parse(bytes: &[u8]) -> Result<Scene> {
        let text = Text::decode(bytes)?;
        let source = text.parse()?;
        let kind = match (source.has("pixel"), source.has("ground")) {
            (true, _) => Kind::Pixel(source.read()?),
            (_, true) => Kind::Ground(source.read()?),
            _ => return Err(source.lacks(&["pixel", "ground"], anyhow!("a scene needs a [pixel] or a [ground] table"))),
        };
        let checked = match &kind {
            Kind::Pixel(scene) => scene.check(),
            Kind::Ground(scene) => scene.check(),
        };
        checked.map_err(|error| source.locate(error))?;
        Ok(Scene { kind, text })
    }

    /// Adds the line to an error that arose in playing the scene.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        self.text.parse().map_or_else(|syntax| syntax, |source| source.locate(error))
    }
}
