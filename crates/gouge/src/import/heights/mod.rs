//! Heightmaps from files.

#[cfg(any(feature = "png", feature = "exr", feature = "tiff"))]
mod channels;
#[cfg(feature = "exr")]
mod exr;
mod hgt;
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

/// Reads heightmaps at full precision: PNG, RAW or R16, EXR and GeoTIFF, told apart by content, and SRTM's
/// `.hgt`, told by its name.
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
    signed: Option<bool>,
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

    /// Whether a RAW file's integers are signed, as they are where land lies below the sea. They are otherwise
    /// unsigned. A signed file has 16-bit samples, unless its [`size`](Self::size) says otherwise.
    pub fn signed(self, signed: bool) -> Self {
        HeightmapReader { signed: Some(signed), ..self }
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

    /// Reads a heightmap from a file. The `.msk` and `.aux.xml` files that GDAL may leave beside a GeoTIFF
    /// mark holes too.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded<Heightmap>, Error> {
        let path = path.as_ref();
        read(path, |bytes| match Signature::of(bytes) {
            #[cfg(feature = "tiff")]
            Some(Signature::Tiff) => {
                let mut samples = self.samples(bytes)?;
                tiff::sidecars::apply(path, self.channel.as_deref(), &mut samples)?;
                self.finish(samples, self.no_data)
            }
            _ => self.decode_named(path, bytes),
        })
    }

    /// Reads a heightmap from the bytes of its file. An `.hgt` file needs [`decode_named`](Self::decode_named).
    pub fn decode(&self, bytes: &[u8]) -> Result<Loaded<Heightmap>, Error> {
        self.finish(self.samples(bytes)?, self.no_data)
    }

    /// Reads a heightmap from the name and bytes of its file, as they might come out of an archive. The name
    /// tells an `.hgt` file, which has no header, from RAW.
    pub fn decode_named(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Loaded<Heightmap>, Error> {
        if hgt::is_named(name.as_ref()) && Signature::of(bytes).is_none() {
            // The format has its own mark for a hole, so no other is guessed.
            return self.finish(hgt::decode(bytes, self)?, self.no_data.or(Some(hgt::VOID.into())));
        }
        self.decode(bytes)
    }

    fn finish(&self, mut samples: Samples, no_data: Option<f32>) -> Result<Loaded<Heightmap>, Error> {
        let (size, given) = (samples.size, self.size.unwrap_or(samples.size));
        require(given == size, "size", given, format_args!("{size:?}, as the file says"))?;
        holes::mend(&mut samples, no_data)?;
        Ok(Loaded { value: Heightmap::from_samples(size, samples.values)?, notes: samples.notes })
    }

    fn samples(&self, bytes: &[u8]) -> Result<Samples, Error> {
        let other = |name: &str| {
            Err(Error::Unsupported(format!("it is {name} file, and a heightmap must be PNG, RAW, HGT, EXR or GeoTIFF")))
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
            Some(Signature::Jpeg) => other("a JPEG"),
            Some(Signature::WebP) => other("a WebP"),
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
    /// Reads a PNG, RAW, HGT, EXR or GeoTIFF file as a plain [`HeightmapReader`] does, and logs its notes.
    pub fn open(path: impl AsRef<Path>) -> Result<Heightmap, Error> {
        HeightmapReader::new().open(path).map(Loaded::logged)
    }

    /// Reads a heightmap from the bytes of its file.
    pub fn decode(bytes: &[u8]) -> Result<Heightmap, Error> {
        HeightmapReader::new().decode(bytes).map(Loaded::logged)
    }
}
