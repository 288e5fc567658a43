//! Pictures and brushes from files, and telling their formats apart.

use std::path::Path;

use super::read;
use crate::brush::{Brush, Cover};
use crate::error::Error;
use crate::image::Image;

impl Image {
    /// Reads a picture from a file: PNG, DDS, TGA, BMP, JPEG or WebP, whatever its name. Each format is a feature.
    pub fn open(path: impl AsRef<Path>) -> Result<Image, Error> {
        read(path.as_ref(), Image::decode)
    }

    /// Reads a picture from the bytes of its file.
    pub fn decode(bytes: &[u8]) -> Result<Image, Error> {
        decode(bytes)
    }
}

impl Brush {
    /// Reads a brush from an image file, as [`Brush::from_image`] makes one.
    pub fn open(path: impl AsRef<Path>, cover: Cover) -> Result<Brush, Error> {
        read(path.as_ref(), |bytes| Brush::from_image(&Image::decode(bytes)?, cover))
    }
}

/// What a file's first bytes say that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    Png,
    Dds,
    Bmp,
    Jpeg,
    WebP,
    Exr,
    Tiff,
    /// A well-known format that Gouge does not read.
    Foreign(&'static str),
}

impl Signature {
    /// Short signatures are backed by more of the header, since a RAW file may begin with anything.
    pub fn of(bytes: &[u8]) -> Option<Signature> {
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Signature::Png,
            [b'D', b'D', b'S', b' ', ..] => Signature::Dds,
            [b'B', b'M', ..]
                if matches!(bytes.get(14..18), Some([12 | 16 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0])) =>
            {
                Signature::Bmp
            }
            [0x76, 0x2f, 0x31, 1, ..] => Signature::Exr,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Signature::Tiff,
            [0xff, 0xd8, 0xff, 0xc0 | 0xc2 | 0xc4 | 0xdb | 0xe0..=0xef | 0xfe, ..] => Signature::Jpeg,
            [b'G', b'I', b'F', b'8', ..] => Signature::Foreign("a GIF"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Signature::WebP,
            [b'8', b'B', b'P', b'S', ..] => Signature::Foreign("a Photoshop"),
            _ if bytes.starts_with(b"version https://git-lfs") => Signature::Foreign("a Git LFS pointer"),
            _ => return None,
        })
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let other =
        |what: &str| Err(Error::Unsupported(format!("{what}, and a picture must be PNG, DDS, TGA, BMP, JPEG or WebP")));
    #[allow(unreachable_patterns, reason = "a format's second arm is for builds that leave it out")]
    match Signature::of(bytes) {
        #[cfg(feature = "png")]
        Some(Signature::Png) => super::raster::Raster::png(bytes)?.into_image(),
        Some(Signature::Png) => Err(Error::left_out("PNG", "png")),
        #[cfg(feature = "dds")]
        Some(Signature::Dds) => super::dds::decode(bytes),
        Some(Signature::Dds) => Err(Error::left_out("DDS", "dds")),
        #[cfg(feature = "bmp")]
        Some(Signature::Bmp) => super::raster::Raster::bmp(bytes)?.into_image(),
        Some(Signature::Bmp) => Err(Error::left_out("BMP", "bmp")),
        #[cfg(feature = "jpeg")]
        Some(Signature::Jpeg) => super::photo::jpeg(bytes),
        Some(Signature::Jpeg) => Err(Error::left_out("JPEG", "jpeg")),
        #[cfg(feature = "webp")]
        Some(Signature::WebP) => super::photo::webp(bytes),
        Some(Signature::WebP) => Err(Error::left_out("WebP", "webp")),
        Some(Signature::Exr | Signature::Tiff) => other("EXR and TIFF files are read as heightmaps alone"),
        Some(Signature::Foreign(name)) => other(&format!("it is {name} file")),
        None if bytes.is_empty() => Err(Error::malformed("picture", "the file is empty")),
        None => match super::tga::Header::parse(bytes) {
            Some(header) => header.decode(bytes),
            None => other("its format is not known"),
        },
    }
}
