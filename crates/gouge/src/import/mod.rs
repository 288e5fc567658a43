//! Reading levels and pictures, one file a format. The kind is told from the content.

#[cfg(feature = "dds")]
mod dds;
mod heights;
mod level;
mod loaded;
#[cfg(any(feature = "jpeg", feature = "webp"))]
mod photo;
mod picture;
#[cfg(any(feature = "png", feature = "tga", feature = "bmp", feature = "jpeg", feature = "webp"))]
mod raster;
mod tga;

use std::io::Read;
use std::path::Path;

pub use heights::{ByteOrder, HeightmapReader};
pub use level::{LEVEL_FILES, LevelReader, is_level_file};
pub use loaded::Loaded;

use crate::error::{Error, within};
pub use crate::limits::MAX_FILE_BYTES;

/// Reads a file and decodes it, naming the file in any error.
fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    read_file(path).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    // Asked before opening, which would block on a pipe.
    let about = path.metadata()?;
    if !about.is_file() {
        let kind = if about.is_dir() { "a folder" } else { "a device or a pipe" };
        return Err(Error::Unsupported(format!("it is {kind}, not a file")));
    }
    within("bytes", about.len(), MAX_FILE_BYTES)?;
    let mut bytes = Vec::with_capacity(about.len() as usize);
    std::fs::File::open(path)?.take(about.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}
