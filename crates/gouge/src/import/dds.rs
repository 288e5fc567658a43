//! DirectDraw Surface files. The first surface is read, at its full size.

use dds::header::ParseOptions;
use dds::{ColorFormat, Decoder, ImageViewMut};

use crate::error::Error;
use crate::image::{Image, check_size};

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let malformed = |error| Error::malformed("DDS", error);
    // Exporters get mip counts and flags wrong in ways that do not touch the first surface.
    let options = ParseOptions::new_permissive(Some(bytes.len() as u64));
    let mut decoder = Decoder::new_with_options(std::io::Cursor::new(bytes), &options).map_err(malformed)?;
    let surface = decoder.main_size();
    let size = check_size([surface.width, surface.height])?;
    if decoder.surface_info().is_none() || surface.pixels() > bytes.len() as u64 * 8 {
        return Err(Error::malformed("DDS", format_args!("it is too short for {}x{} pixels", size[0], size[1])));
    }
    let mut rgba = vec![0; surface.pixels() as usize * 4];
    let view = ImageViewMut::new(&mut rgba, surface, ColorFormat::RGBA_U8).expect("the buffer is made to measure");
    decoder.read_surface(view).map_err(malformed)?;
    Image::from_rgba(size, rgba)
}
