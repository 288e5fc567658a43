//! Reading scene files. `docs/command.md` lists the keys.

mod actor;
mod brush;
mod events;
mod ground;
mod level;
mod pixel;
mod route;
mod soil;

use std::path::Path;

pub use actor::Actor;
use anyhow::{Context, Result, bail};
pub use brush::{By, cover};
pub use events::Events;
pub use ground::{Clock, GroundScene, Viewpoint};
pub use pixel::PixelScene;

pub enum Scene {
    Pixel(PixelScene),
    Ground(GroundScene),
}

/// Reads a scene. Its paths stay as written, relative to its folder.
pub fn read(path: &Path) -> Result<Scene> {
    let text = decode(&std::fs::read(path)?)?;
    let table: toml::Table = toml::from_str(&text)?;
    if table.contains_key("pixel") {
        Ok(Scene::Pixel(parse(&text, table)?))
    } else if table.contains_key("ground") {
        Ok(Scene::Ground(parse(&text, table)?))
    } else {
        bail!("a scene needs a [pixel] or a [ground] table")
    }
}

/// The text gives errors with their lines, but only the table refuses a list that is too long.
fn parse<T: serde::de::DeserializeOwned>(text: &str, table: toml::Table) -> Result<T> {
    toml::from_str::<T>(text)?;
    Ok(table.try_into()?)
}

/// Text as editors save it: UTF-8, or UTF-16 with a byte-order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { bail!("the UTF-16 text is cut short") };
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).context("not UTF-16 text")
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.to_vec()).context("not UTF-8 text"),
    }
}
