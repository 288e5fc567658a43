//! GDAL's masks: a second image of the same size, which is zero where the first has no data.
//!
//! The `tiff` crate reads a mask's tags but refuses its pixels, so those are inflated here. GDAL deflates
//! a mask whatever it does to the image.

use std::io::{Cursor, Read};

use tiff::tags::Tag;

use super::chunks::Chunks;
use super::tags::{Decoder, number, refused};
use crate::error::Error;
use crate::import::heights::samples::Samples;

/// Values of the compression tag. Deflate has had two.
const UNCOMPRESSED: u32 = 1;
const DEFLATE: [u32; 2] = [8, 32946];
/// Subfile types: the main image, another page, and a mask at full size.
const MAIN: u32 = 0;
const PAGE: u32 = 2;
const MASK: u32 = 4;
/// How many images are looked through. Overviews may come before the mask, one for each halving.
const MAX_IMAGES: usize = 32;

/// Applies the mask among the images after the decoder's current one, if there is one.
pub(super) fn apply_internal(decoder: &mut Decoder, samples: &mut Samples) -> Result<(), Error> {
    for _ in 0..MAX_IMAGES {
        if !decoder.more_images() {
            break;
        }
        match decoder.next_image().and_then(|()| decoder.find_tag_unsigned(Tag::NewSubfileType)) {
            Ok(Some(MASK)) => return apply(decoder, samples),
            // Another page, which any later mask belongs to.
            Ok(None | Some(MAIN | PAGE)) => break,
            Ok(Some(_overview)) => {}
            Err(error) => {
                samples.notes.push(format!("a later image in it, which may mark holes, cannot be read: {error}"));
                break;
            }
        }
    }
    Ok(())
}

/// Applies a mask that is a file of its own.
pub(super) fn apply_file(bytes: &[u8], samples: &mut Samples) -> Result<(), Error> {
    apply(&mut Decoder::new(Cursor::new(bytes)).map_err(refused)?, samples)
}

fn apply(decoder: &mut Decoder, samples: &mut Samples) -> Result<(), Error> {
    let single = number(decoder, Tag::SamplesPerPixel, 1)? == 1;
    let bits = if single { number(decoder, Tag::BitsPerSample, 1)? as usize } else { 0 };
    let compression = number(decoder, Tag::Compression, UNCOMPRESSED)?;
    let (plain, deflated) = (compression == UNCOMPRESSED, DEFLATE.contains(&compression));
    let fits = decoder.dimensions().map_err(refused)? == samples.size.into();
    if !(fits && matches!(bits, 1 | 8) && (plain || deflated) && number(decoder, Tag::Predictor, 1)? == 1) {
        samples.notes.push("its mask was ignored: it is not one band of the same size, plain or deflated".to_owned());
        return Ok(());
    }
    let (chunks, file) = (Chunks::of(decoder, bits)?, *decoder.inner().get_ref());
    let row_bytes = (chunks.full[0] * bits).div_ceil(8);
    for index in 0..chunks.count {
        let mut stored = &file[chunks.stored(index)?];
        let mut mask = vec![0; row_bytes * chunks.rows(index).len()];
        let inflated = match stored {
            // A sparse file leaves out a chunk of zeros.
            [] => Ok(()),
            _ if plain => stored.read_exact(&mut mask),
            _ => flate2::bufread::ZlibDecoder::new(stored).read_exact(&mut mask),
        };
        inflated.map_err(|error| Error::malformed("TIFF", format_args!("its mask is damaged: {error}")))?;
        for (pixels, row) in chunks.rows(index).zip(mask.chunks(row_bytes)) {
            let is_hole = |x: usize| if bits == 1 { row[x / 8] & (0x80 >> (x % 8)) == 0 } else { row[x] == 0 };
            let values = samples.values[pixels].iter_mut().enumerate();
            values.filter(|&(x, _)| is_hole(x)).for_each(|(_, value)| *value = f32::NAN);
        }
    }
    Ok(())
}
