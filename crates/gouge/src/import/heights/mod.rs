//! Heightmaps from files.

#[cfg(any(feature = "png", feature = "exr", feature = "tiff"))]
mod channels;
#[cfg(feature = "exr")]
mod exr;
mod holes;
#[cfg(feature = "png")]
mod png;
mod raw;
#[cfg(feature = "tiff")]
mod tiff;

use std::path::Path;

use super::picture::Signature;
use super::{Loaded, read, tga};
use crate::error::{Error, require};
use crate::ground::Heightmap;

/// Which byte of a RAW file's sample comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ByteOrder {
    /// The lowest. Some exporters call it "Windows" or "PC".
    Little,
    /// The highest. Some exporters call it "Mac".
    Big,
}

/// Reads heightmaps at full precision: PNG, RAW or R16, EXR and GeoTIFF, told apart by content.
///
/// Samples are as stored, so use [`Heightmap::rescaled`] to make metres of them. Holes are filled
/// smoothly from their edges, and counted in the notes.
///
/// ```
/// use gouge::{ByteOrder, HeightmapReader};
///
/// let reader = HeightmapReader::new().size([3, 1]).byte_order(ByteOrder::Big).no_data(0.0);
/// let loaded = reader.decode(&[1, 0, 0, 0, 3, 0])?;
/// assert_eq!(loaded.value.samples(), [256.0, 512.0, 768.0]);
/// assert_eq!(loaded.notes.len(), 1);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[must_use]
pub struct HeightmapReader {
    size: Option<[u32; 2]>,
    byte_order: Option<ByteOrder>,
    no_data: Option<f32>,
    channel: Option<String>,
}

/// Samples as a file has them. A hole that the file itself marks is NaN.
struct Samples {
    size: [u32; 2],
    values: Vec<f32>,
    notes: Vec<String>,
}

impl HeightmapReader {
    /// A reader that works out what it can, and refuses what is unclear.
    pub fn new() -> HeightmapReader {
        HeightmapReader::default()
    }

    /// The columns and rows of a RAW file, which is otherwise taken to be square. With the file's length
    /// it settles whether samples are 8-bit, 16-bit or 32-bit float. A file with a header must match it.
    pub fn size(self, size: impl Into<[u32; 2]>) -> Self {
        HeightmapReader { size: Some(size.into()), ..self }
    }

    /// The byte order of a RAW file. It is otherwise little-endian, unless the samples are plainly
    /// smoother the other way round.
    pub fn byte_order(self, order: ByteOrder) -> Self {
        HeightmapReader { byte_order: Some(order), ..self }
    }

    /// The value that marks a hole, in place of a guess at the usual ones such as -32768 and -9999.
    /// Samples that are not finite, or that the file tags, are holes regardless.
    pub fn no_data(self, value: f32) -> Self {
        HeightmapReader { no_data: Some(value), ..self }
    }

    /// Which channel holds the heights, where they differ: `R`, `G`, `B` or `A` of a PNG, an EXR
    /// channel's name, or a GeoTIFF band's number from `1`.
    pub fn channel(self, name: impl Into<String>) -> Self {
        HeightmapReader { channel: Some(name.into()), ..self }
    }

    /// Reads a heightmap from a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded<Heightmap>, Error> {
        read(path.as_ref(), |bytes| self.decode(bytes))
    }

    /// Reads a heightmap from the bytes of its file.
    pub fn decode(&self, bytes: &[u8]) -> Result<Loaded<Heightmap>, Error> {
        let mut samples = self.samples(bytes)?;
        let (size, given) = (samples.size, self.size.unwrap_or(samples.size));
        require(given == size, "size", given, format_args!("{size:?}, as the file says"))?;
        holes::mend(&mut samples, self.no_data)?;
        Ok(Loaded { value: Heightmap::from_samples(size, samples.values)?, notes: samples.notes })
    }

    fn samples(&self, bytes: &[u8]) -> Result<Samples, Error> {
        let other = |name: &str| {
            Err(Error::Unsupported(format!("it is {name} file, and a heightmap must be PNG, RAW, EXR or GeoTIFF")))
        };
        #[allow(unreachable_patterns, reason = "a format's second arm is for builds that leave it out")]
        match Signature::of(bytes) {
            #[cfg(feature = "png")]
            Some(Signature::Png) => png::decode(bytes, self.channel.as_deref()),
            Some(Signature::Png) => Err(Error::left_out("PNG", "png")),
            #[cfg(feature = "exr")]
            Some(Signature::Exr) => exr::decode(bytes, self.channel.as_deref()),
            Some(Signature::Exr) => Err(Error::left_out("EXR", "exr")),
            #[cfg(feature = "tiff")]
            Some(Signature::Tiff) => tiff::decode(bytes, self.channel.as_deref()),
            Some(Signature::Tiff) => Err(Error::left_out("GeoTIFF", "tiff")),
            Some(Signature::Dds) => other("a DDS"),
            Some(Signature::Bmp) => other("a BMP"),
            Some(Signature::Foreign(name)) => other(name),
            None if bytes.is_empty() => Err(Error::malformed("heightmap", "the file is empty")),
            None if self.size.is_none()
                && tga::Header::parse(bytes).is_some_and(|tga| tga.check_length(bytes).is_ok()) =>
            {
                other("a TGA")
            }
            None => raw::decode(bytes, self),
        }
    }
}

impl Heightmap {
    /// Reads a PNG, RAW, EXR or GeoTIFF file as a plain [`HeightmapReader`] does, and logs its notes.
    pub fn open(path: impl AsRef<Path>) -> Result<Heightmap, Error> {
        HeightmapReader::new().open(path).map(Loaded::logged)
    }

    /// Reads a heightmap from the bytes of its file.
    pub fn decode(bytes: &[u8]) -> Result<Heightmap, Error> {
        HeightmapReader::new().decode(bytes).map(Loaded::logged)
    }
}
