//! SRTM's `.hgt` tiles: big-endian, signed 16-bit samples in rows, with no header.

use std::path::Path;

use super::options::{ByteOrder, HeightmapReader};
use super::samples::Samples;
use crate::error::{Error, require};
use crate::limits::check_header;

/// The sample that marks a void.
pub(super) const VOID: i16 = i16::MIN;
/// The one size that is no square: tiles beyond 50° of latitude may have half the columns.
const NARROW: [u32; 2] = [1801, 3601];

pub(super) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hgt"))
}

/// The options that the caller set win over the format's own.
pub(super) fn decode(bytes: &[u8], options: &HeightmapReader) -> Result<Samples, Error> {
    let length = bytes.len() as u64;
    let fits = |[width, height]: [u32; 2]| (u64::from(width) * u64::from(height)).checked_mul(2) == Some(length);
    let size = options.size.or_else(|| [[(length / 2).isqrt() as u32; 2], NARROW].into_iter().find(|&size| fits(size)));
    let size = size.ok_or_else(|| {
        let cause = format!("its {length} bytes are no square of 16-bit samples, so it may be cut short");
        Error::ambiguous(cause, "size", "its columns and rows, if it is whole")
    })?;
    require(fits(size), "size", size, format_args!("one whose 16-bit samples make the file's {length} bytes"))?;
    let size = check_header("SRTM tile", size.map(u64::from))?;
    let sample = |&pair: &[u8; 2]| {
        let bits = match options.byte_order {
            Some(ByteOrder::Little) => u16::from_le_bytes(pair),
            _ => u16::from_be_bytes(pair),
        };
        match bits.cast_signed() {
            _ if options.signed == Some(false) => bits.into(),
            VOID => f32::NAN,
            metres => metres.into(),
        }
    };
    Ok(Samples { size, values: bytes.as_chunks().0.iter().map(sample).collect(), notes: Vec::new() })
}
