//! Reading levels and pictures, one file a format. The kind is told from the content.

#[cfg(feature = "dds")]
mod dds;
mod folder;
mod hedgewars;
mod heights;
mod loaded;
mod picture;

use std::path::Path;

use folder::Folder;
pub use loaded::Loaded;

use crate::brush::{Brush, Cover};
use crate::error::Error;
use crate::ground::Heightmap;
use crate::image::Image;
use crate::pixel::PixelTerrain;

/// Reads a file and decodes it, naming the file in any error.
fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    std::fs::read(path).map_err(Error::from).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

impl Image {
    /// Reads a picture from a file: PNG or DDS.
    pub fn open(path: impl AsRef<Path>) -> Result<Image, Error> {
        read(path.as_ref(), Image::decode)
    }

    /// Reads a picture from the bytes of its file.
    pub fn decode(bytes: &[u8]) -> Result<Image, Error> {
        picture::decode(bytes)
    }
}

impl Heightmap {
    /// Reads an 8- or 16-bit PNG. Samples are as stored, up to 255 or 65535, and come from the first
    /// channel: use [`rescaled`](Self::rescaled) to make metres of them.
    pub fn open(path: impl AsRef<Path>) -> Result<Heightmap, Error> {
        read(path.as_ref(), Heightmap::decode)
    }

    /// Reads a heightmap from the bytes of its file.
    pub fn decode(bytes: &[u8]) -> Result<Heightmap, Error> {
        heights::decode(bytes)
    }
}

impl Brush {
    /// Reads a brush from an image file, as [`Brush::from_image`] makes one.
    pub fn open(path: impl AsRef<Path>, cover: Cover) -> Result<Brush, Error> {
        read(path.as_ref(), |bytes| Brush::from_image(&Image::decode(bytes)?, cover))
    }
}

impl PixelTerrain {
    /// Reads a level: one picture, or a Hedgewars map folder.
    pub fn open(path: impl AsRef<Path>) -> Result<PixelTerrain, Error> {
        let path = path.as_ref();
        let mut level = if path.is_dir() {
            Folder::list(path).and_then(|folder| hedgewars::load(&folder)).map_err(|error| match error {
                named @ Error::File { .. } => named,
                other => other.in_file(path),
            })
        } else {
            read(path, PixelTerrain::decode)
        }?;
        level.set_name(path.file_name().unwrap_or_default().to_string_lossy());
        Ok(level)
    }

    /// Reads a level that is one file from its bytes, as [`open`](Self::open) does.
    pub fn decode(bytes: &[u8]) -> Result<PixelTerrain, Error> {
        Ok(PixelTerrain::from_image(&Image::decode(bytes)?))
    }
}
