//! How large an input may be. Each limit is checked against a header, before anything is allocated for it.

use crate::error::{Error, within};

/// The longest side of an image, a pixel level or a heightmap.
pub(crate) const MAX_SIDE: u32 = 32768;
/// Pixels or samples in one file. Heightmaps often have a side of a power of two plus one.
pub(crate) const MAX_PIXELS: u64 = 16385 * 16385;
/// The most bytes in a file: enough for 16384² RGBA pixels, uncompressed and with mipmaps.
pub const MAX_FILE_BYTES: u64 = 3 << 29;
/// What one file may inflate to: the most pixels at four bytes each, with room for padded tiles.
#[allow(dead_code, reason = "only some formats are compressed")]
pub(crate) const MAX_INFLATED: u64 = 1_200_000_000;

/// No deflate stream inflates by more than this, so a header that claims more is false.
#[allow(dead_code, reason = "only some formats are compressed")]
pub(crate) const MAX_DEFLATE_RATIO: u64 = 1032;

/// Strips or tiles in an EXR or TIFF file. Each takes time, however little it holds.
#[cfg(any(feature = "exr", feature = "tiff"))]
pub(crate) const MAX_CHUNKS: u64 = 300_000;

/// Passes the size in a `format`'s header if it is not empty and is within the limits.
pub(crate) fn check_header(format: &'static str, [width, height]: [u64; 2]) -> Result<[u32; 2], Error> {
    if width == 0 || height == 0 {
        return Err(Error::malformed(format, format_args!("its size is {width}x{height}")));
    }
    within("pixels a side", width.max(height), MAX_SIDE.into())?;
    within("pixels", width * height, MAX_PIXELS)?;
    Ok([width as u32, height as u32])
}
