//! Telling levels apart by their content.

// Each format uses its own share of what they have in common.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

#[cfg(feature = "gusanos")]
mod config;
mod folder;
#[cfg(feature = "gusanos")]
mod gusanos;
mod header;
#[cfg(feature = "hedgewars")]
mod hedgewars;
#[cfg(any(feature = "gusanos", feature = "worms"))]
mod indexed;
#[cfg(feature = "liero")]
mod liero;
#[cfg(feature = "lierox")]
mod lierox;
mod palette;
mod signature;
mod stand_in;
mod worms;

use std::io::Read;
use std::path::Path;

use folder::Folder;
pub use folder::{LEVEL_FILES, is_level_file};
use palette::Palette;
use signature::{LIERO_PIXELS, Signature};

use super::loaded::Notes;
use super::{Loaded, MAX_FILE_BYTES, read};
use crate::error::Error;
use crate::image::Image;
use crate::pixel::PixelTerrain;

/// Reads levels, and tells what they lack. The kind is told from the content, and never from an extension.
///
/// | Level | Feature |
/// | --- | --- |
/// | A picture, solid where its alpha is 128 or more | That of the picture |
/// | A whole save | `save` |
/// | LieroX `.lxl` | `lierox` |
/// | Liero `.lev` | `liero` |
/// | Worms Armageddon colour map | `worms` |
/// | Gusanos folder | `gusanos` |
/// | Hedgewars folder | `hedgewars` |
///
/// ```
/// # #[cfg(feature = "liero")] {
/// let all_dirt = vec![12; 504 * 350];
/// let level = gouge::LevelReader::new().decode(&all_dirt)?;
/// assert_eq!(level.value.counts().destructible, 504 * 350);
/// assert!(level.notes[0].contains("palette"));
/// # }
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelReader {
    palette: Option<Palette>,
    black_is_air: Option<bool>,
}

impl LevelReader {
    /// A reader with no options set.
    pub fn new() -> LevelReader {
        LevelReader::default()
    }

    /// The colours of Liero levels that have none of their own, from the bytes of an `.act` or `.lpl`
    /// palette, a TGA or PNG with a palette of 256 colours, or a `.lev` that has one.
    pub fn palette(self, bytes: impl AsRef<[u8]>) -> Result<LevelReader, Error> {
        Ok(LevelReader { palette: Some(Palette::decode(bytes.as_ref())?), ..self })
    }

    /// Whether pure black is air in a level that is one picture. It settles a PNG that may or may not
    /// be a Worms Armageddon map, which is otherwise [`Error::Ambiguous`].
    pub fn black_is_air(self, air: bool) -> LevelReader {
        LevelReader { black_is_air: Some(air), ..self }
    }

    /// Reads a file or a folder. The level is named after it, unless it is a save that has a name.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded<PixelTerrain>, Error> {
        let path = path.as_ref();
        let mut level = if path.is_dir() {
            Folder::list(path).and_then(load_folder).map_err(|error| match error {
                named @ Error::File { .. } => named,
                other => other.in_file(path),
            })
        } else {
            self.check_start(path).and_then(|()| read(path, |bytes| self.decode(bytes)))
        }?;
        if level.value.name().is_empty() {
            level.value.set_name(path.file_name().unwrap_or_default().to_string_lossy());
        }
        Ok(level)
    }

    /// Reads a level that is one file from its bytes.
    pub fn decode(&self, bytes: &[u8]) -> Result<Loaded<PixelTerrain>, Error> {
        let mut notes = Notes::new();
        let value = match Signature::of(bytes) {
            #[cfg(feature = "save")]
            Some(Signature::Save) => PixelTerrain::from_save(&crate::Save::from_bytes(bytes)?),
            #[cfg(not(feature = "save"))]
            Some(Signature::Save) => Err(Error::left_out("a save", "save")),
            #[cfg(feature = "lierox")]
            Some(Signature::LieroX) => lierox::decode(bytes, &mut notes),
            #[cfg(not(feature = "lierox"))]
            Some(Signature::LieroX) => Err(Error::left_out("a LieroX level", "lierox")),
            Some(Signature::Liero) => self.liero(bytes, &mut notes),
            Some(Signature::LieroLength) => self.liero_or_picture(bytes, &mut notes),
            Some(Signature::Png) => worms::decode(bytes, self.black_is_air, &mut notes),
            None => self.picture(bytes).map_err(|error| match error {
                Error::Unsupported(why) => Error::Unsupported(format!(
                    "{why}; nor is it a save, a LieroX level, or a Liero level of {LIERO_PIXELS} bytes"
                )),
                other => other,
            }),
        }?;
        Ok(Loaded { value, notes })
    }

    /// Reads a level that is a folder from the names and bytes of its files, as they might come out of
    /// an archive. A name may have folders before it, and files that are no part of a level are ignored.
    pub fn decode_files(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Loaded<PixelTerrain>, Error> {
        let files: Vec<_> = files.into_iter().collect();
        Folder::of_bytes(files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref()))).and_then(load_folder)
    }

    /// Refuses a long file by its start alone, if that is of no known kind or claims too much.
    fn check_start(&self, path: &Path) -> Result<(), Error> {
        if !path.metadata().is_ok_and(|about| about.is_file() && (1 << 24..=MAX_FILE_BYTES).contains(&about.len())) {
            return Ok(());
        }
        // Enough to see what follows a Liero level's pixels.
        let mut start = vec![0; 2 * LIERO_PIXELS];
        let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
        match read.map(|()| self.decode(&start)) {
            Ok(Err(error @ (Error::Unsupported(_) | Error::TooLarge { .. }))) => Err(error.in_file(path)),
            _ => Ok(()),
        }
    }

    fn picture(&self, bytes: &[u8]) -> Result<PixelTerrain, Error> {
        worms::keyed(&Image::decode(bytes)?, self.black_is_air)
    }

    /// A TGA or a BMP can have a Liero level's length by chance, but a level hardly ever decodes as one.
    fn liero_or_picture(&self, bytes: &[u8], notes: &mut Notes) -> Result<PixelTerrain, Error> {
        match self.palette.is_none().then(|| self.picture(bytes)) {
            Some(Ok(picture)) => {
                notes.push("read as a picture, but it has a Liero level's length: set `palette` if it is one".into());
                Ok(picture)
            }
            _ => self.liero(bytes, notes),
        }
    }

    #[cfg(feature = "liero")]
    fn liero(&self, bytes: &[u8], notes: &mut Notes) -> Result<PixelTerrain, Error> {
        liero::decode(bytes, self.palette.as_ref(), notes)
    }

    #[cfg(not(feature = "liero"))]
    fn liero(&self, _: &[u8], _: &mut Notes) -> Result<PixelTerrain, Error> {
        Err(Error::left_out("a Liero level", "liero"))
    }
}

fn load_folder(folder: Folder) -> Result<Loaded<PixelTerrain>, Error> {
    type Load = fn(&Folder, &mut Notes) -> Result<PixelTerrain, Error>;
    let mut notes = folder.clashes();
    let (config, materials) = (folder.has(&["config.cfg"]), folder.has(&["material.png", "material.bmp"]));
    let load: Result<Load, _> = if folder.has(&["map.png", "mask.png"]) && !(config && materials) {
        cfg_select! {
            feature = "hedgewars" => Ok(hedgewars::load),
            _ => Err(Error::left_out("a Hedgewars map", "hedgewars")),
        }
    } else if config || materials {
        cfg_select! {
            feature = "gusanos" => Ok(gusanos::load),
            _ => Err(Error::left_out("a Gusanos level", "gusanos")),
        }
    } else {
        let reason = "it has no map.png or mask.png (Hedgewars), and no config.cfg or material.png (Gusanos)";
        Err(Error::malformed("level folder", reason))
    };
    Ok(Loaded { value: load?(&folder, &mut notes)?, notes })
}

impl PixelTerrain {
    /// Reads a level from any file or folder that a [`LevelReader`] reads, and logs its notes.
    pub fn open(path: impl AsRef<Path>) -> Result<PixelTerrain, Error> {
        LevelReader::new().open(path).map(Loaded::logged)
    }

    /// Reads a level that is one file from its bytes, as [`open`](Self::open) does.
    pub fn decode(bytes: &[u8]) -> Result<PixelTerrain, Error> {
        LevelReader::new().decode(bytes).map(Loaded::logged)
    }
}
