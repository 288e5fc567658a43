//! Heightmaps from files. The decoder of each format gives samples, and then their holes are filled.

#[cfg(any(feature = "png", feature = "exr", feature = "tiff"))]
mod channels;
#[cfg(feature = "exr")]
mod exr;
mod hgt;
mod holes;
mod options;
#[cfg(feature = "png")]
mod png;
mod raw;
mod samples;
#[cfg(feature = "tiff")]
mod tiff;

use std::path::Path;

pub use options::{ByteOrder, HeightmapReader};
use samples::Samples;

use super::picture::Signature;
use super::{Loaded, read, tga};
use crate::error::{Error, require};
use crate::ground::Heightmap;

impl HeightmapReader {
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
