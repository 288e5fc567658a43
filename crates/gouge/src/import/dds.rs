//! DirectDraw Surface files. The first surface is read, at its full size.

use std::borrow::Cow;
use std::cmp::Ordering;

use dds::header::{AlphaMode, ParseOptions};
use dds::{ColorFormat, Decoder, Format, ImageViewMut};

use crate::error::Error;
use crate::image::Image;
use crate::limits::check_header;

const HEADER_BYTES: usize = 128;
/// Where the header's fields are, in 32-bit words from the start of the file.
const HEIGHT: usize = 3;
const WIDTH: usize = 4;
const FORMAT_FLAGS: usize = 20;
const BITS_PER_PIXEL: usize = 22;
const RGBA_MASKS: [usize; 4] = [23, 24, 25, 26];

/// Flags of a pixel format.
const HAS_ALPHA: u32 = 0x1;
const ALPHA_ONLY: u32 = 0x2;
const FOUR_CC: u32 = 0x4;
const RGB: u32 = 0x40;
const LUMINANCE: u32 = 0x2_0000;

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let (header, data) =
        bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| Error::malformed("DDS", "its header is cut short"))?;
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
    let size = check_header("DDS", [word(WIDTH), word(HEIGHT)].map(u64::from))?;
    let count = size[0] as usize * size[1] as usize;
    let (flags, bits) = (word(FORMAT_FLAGS), word(BITS_PER_PIXEL));
    let too_short = || Error::malformed("DDS", format_args!("it is too short for {}x{} pixels", size[0], size[1]));
    if flags & FOUR_CC == 0 && flags & (RGB | LUMINANCE | ALPHA_ONLY) != 0 && matches!(bits, 8 | 16 | 24 | 32) {
        let data = data.get(..count * (bits as usize / 8)).ok_or_else(too_short)?;
        return Image::from_rgba(size, unmask(data, flags, bits, RGBA_MASKS.map(word))?);
    }
    // No format takes less than a bit a pixel.
    if count.div_ceil(8) > data.len() {
        return Err(too_short());
    }
    let malformed = |error| Error::malformed("DDS", error);
    // Exporters get mip counts and flags wrong in ways that do not touch the first surface.
    let options = ParseOptions::new_permissive(Some(bytes.len() as u64));
    let decoder = Decoder::new_with_options(std::io::Cursor::new(bytes), &options).map_err(malformed)?;
    let mut rgba = vec![0; count * 4];
    let view = ImageViewMut::new(&mut rgba, decoder.main_size(), ColorFormat::RGBA_U8).ok_or_else(too_short)?;
    let (format, opaque) = (decoder.format(), decoder.header().alpha_mode() == AlphaMode::Opaque);
    let start = decoder.into_reader().position() as usize;
    let surface = with_four_colours(bytes.get(start..).unwrap_or_default(), format, size);
    dds::decode(&mut &*surface, view, format, &Default::default()).map_err(malformed)?;
    let image = Image::from_rgba(size, rgba)?;
    Ok(if opaque { image.with_alpha(|_| 255) } else { image })
}

/// A BC3 block always has four colours, but the `dds` crate gives it BC1's three and black unless its first end
/// is the greater. So such a block is rewritten as its equal that the crate reads rightly.
fn with_four_colours(surface: &[u8], format: Format, [width, height]: [u32; 2]) -> Cow<'_, [u8]> {
    use Format::{BC3_UNORM, BC3_UNORM_NORMAL, BC3_UNORM_PREMULTIPLIED_ALPHA, BC3_UNORM_RXGB};
    if !matches!(format, BC3_UNORM | BC3_UNORM_PREMULTIPLIED_ALPHA | BC3_UNORM_RXGB | BC3_UNORM_NORMAL) {
        return surface.into();
    }
    let blocks = surface.as_chunks::<16>().0.iter().take(width.div_ceil(4) as usize * height.div_ceil(4) as usize);
    let ordered = blocks.copied().map(|mut block| {
        // Eight bytes of alpha come first, then two ends of 16 bits, then two bits a pixel.
        let (ends, indices) = block[8..].split_at_mut(4);
        match u16::from_le_bytes([ends[0], ends[1]]).cmp(&u16::from_le_bytes([ends[2], ends[3]])) {
            Ordering::Greater => {}
            Ordering::Equal => indices.fill(0),
            Ordering::Less => {
                // Swapping the ends swaps index 0 with 1, and 2 with 3.
                ends.rotate_left(2);
                indices.iter_mut().for_each(|four| *four ^= 0b0101_0101);
            }
        }
        block
    });
    Vec::from_iter(ordered).into_flattened().into()
}

/// Uncompressed pixels under any masks. The `dds` crate knows a fixed list, and exporters stray from it.
fn unmask(data: &[u8], flags: u32, bits: u32, [red, green, blue, alpha]: [u32; 4]) -> Result<Vec<u8>, Error> {
    let whole = u32::MAX >> (32 - bits);
    let alpha = if flags & (HAS_ALPHA | ALPHA_ONLY) == 0 { 0 } else { alpha };
    let masks = if flags & (RGB | LUMINANCE) == 0 {
        [0, 0, 0, if alpha & whole == 0 { whole } else { alpha }]
    } else if flags & LUMINANCE != 0 || green | blue == 0 {
        // Some exporters put a grey's mask outside the pixel.
        let grey = if red & whole == 0 { whole & !alpha } else { red };
        [grey, grey, grey, alpha & whole]
    } else {
        [red, green, blue, alpha]
    };
    let is_run = |mask: u32| mask.count_ones() + mask.leading_zeros() + mask.trailing_zeros() == 32;
    if masks.iter().any(|&mask| mask != 0 && (mask > whole || !is_run(mask))) {
        return Err(Error::malformed("DDS", format_args!("the masks {masks:x?} do not fit a {bits}-bit pixel")));
    }
    // Each channel's factor to 0..=255, with 48 bits of fraction.
    let scales = masks.map(|mask| (255u64 << 48).checked_div(mask.into()).unwrap_or(0));
    let absent = if masks[3] == 0 { 255 } else { 0 };
    let pixels = data.chunks_exact(bits as usize / 8).map(|stored| {
        let pixel = stored.iter().rev().fold(0, |pixel, &byte| pixel << 8 | u32::from(byte));
        let channel = |at: usize| ((u64::from(pixel & masks[at]) * scales[at] + (1 << 47)) >> 48) as u8;
        [channel(0), channel(1), channel(2), channel(3) | absent]
    });
    Ok(Vec::from_iter(pixels).into_flattened())
}
