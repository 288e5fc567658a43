//! JPEG and WebP, which `image` decodes, turned upright as their EXIF data says.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, RgbaImage};

use super::raster::Raster;
use crate::error::Error;
use crate::image::Image;

#[cfg(feature = "jpeg")]
pub(super) fn jpeg(bytes: &[u8]) -> Result<Image, Error> {
    let malformed = |error| Error::malformed("JPEG", error);
    let decoder = image::codecs::jpeg::JpegDecoder::new(Cursor::new(bytes)).map_err(malformed)?;
    let (width, height) = decoder.dimensions();
    crate::limits::check_header("JPEG", [width.into(), height.into()])?;
    // The decoder would fill what is missing with grey. A block of 8x8 pixels takes a bit at least.
    let whole = |scans: &[u8]| {
        scans.len() as u64 * 8 * 64 >= u64::from(width) * u64::from(height)
            && scans.windows(2).any(|marker| marker == END_OF_IMAGE)
    };
    if !scans(bytes).is_some_and(whole) {
        return Err(Error::malformed("JPEG", "it is cut short"));
    }
    upright("JPEG", decoder)
}

#[cfg(feature = "jpeg")]
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

/// What follows a JPEG's headers, which may hold a thumbnail with an end of its own.
#[cfg(feature = "jpeg")]
fn scans(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return Some(rest),
            [0xff, 0xc0..=0xfe, high, low, ..] => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
            // Padding.
            _ => rest.get(1..)?,
        };
    }
}

/// The first frame, if it is animated.
#[cfg(feature = "webp")]
pub(super) fn webp(bytes: &[u8]) -> Result<Image, Error> {
    let claimed = bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(u32::MAX, |&length| u32::from_le_bytes(length));
    if u64::from(claimed) > bytes.len() as u64 {
        return Err(Error::malformed("WebP", "it is cut short"));
    }
    let decoder = image::codecs::webp::WebPDecoder::new(Cursor::new(bytes));
    upright("WebP", decoder.map_err(|error| Error::malformed("WebP", error))?)
}

fn upright(format: &'static str, mut decoder: impl ImageDecoder) -> Result<Image, Error> {
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let ([width, height], rgba) = Raster::read(format, decoder)?.into_rgba();
    let mut picture = DynamicImage::from(RgbaImage::from_raw(width, height, rgba).expect("four bytes a pixel"));
    picture.apply_orientation(orientation);
    Image::from_rgba([picture.width(), picture.height()], picture.into_bytes())
}
