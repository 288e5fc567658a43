//! Telling picture formats apart, and those that the `image` crate decodes.

use crate::error::Error;
use crate::image::Image;

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    match bytes {
        #[cfg(feature = "png")]
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes),
        #[cfg(feature = "dds")]
        [b'D', b'D', b'S', b' ', ..] => super::dds::decode(bytes),
        [] => Err(Error::malformed("picture", "the file is empty")),
        _ => Err(Error::Unsupported("not a picture that this build reads (PNG and DDS are features)".into())),
    }
}

#[cfg(feature = "png")]
fn decode_png(bytes: &[u8]) -> Result<Image, Error> {
    let picture = read_png(bytes)?;
    Image::from_rgba([picture.width(), picture.height()], picture.into_rgba8().into_raw())
}

#[cfg(feature = "png")]
pub(super) fn read_png(bytes: &[u8]) -> Result<image::DynamicImage, Error> {
    use image::ImageDecoder;

    let malformed = |error| Error::malformed("PNG", error);
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(bytes)).map_err(malformed)?;
    let size = crate::image::check_size(decoder.dimensions().into())?;
    // Deflate shrinks by 1032 to 1 at best, and a pixel takes a bit at least.
    if u64::from(size[0]) * u64::from(size[1]) > bytes.len() as u64 * 1032 * 8 {
        return Err(Error::malformed("PNG", format_args!("it is too short for {}x{} pixels", size[0], size[1])));
    }
    image::DynamicImage::from_decoder(decoder).map_err(malformed)
}
