//! Truevision TGA. It has no signature, so a file counts as one when every field of its header is
//! legal and its pixels account for its length.

use crate::error::Error;
use crate::image::Image;
use crate::limits::check_header;

const HEADER: usize = 18;
/// Bytes that may follow the pixels of a file with no footer. Some writers pad to a whole block.
const PADDING: usize = 512;

/// Where the header's fields are. The length of the map, the width and the height take two bytes.
const ID_LENGTH: usize = 0;
const HAS_MAP: usize = 1;
const KIND: usize = 2;
const MAP_LENGTH: usize = 5;
const MAP_DEPTH: usize = 7;
const WIDTH: usize = 12;
const HEIGHT: usize = 14;
const DEPTH: usize = 16;
const DESCRIPTOR: usize = 17;

/// The kinds of picture, and the bit that is added to one if its pixels are in runs.
const MAPPED: u8 = 1;
const COLOUR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH: u8 = 8;

/// The descriptor's bits that flip the picture. The four below them count the bits of alpha.
const FLIPS: u8 = 0x30;

pub(super) struct Header {
    size: [u64; 2],
    run_length: bool,
    /// Bits in a stored pixel.
    depth: u8,
    /// Where the pixels start.
    start: usize,
}

impl Header {
    pub fn parse(bytes: &[u8]) -> Option<Header> {
        let header: &[u8; HEADER] = bytes.first_chunk()?;
        let number = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let (depth, map_depth) = (header[DEPTH], header[MAP_DEPTH]);
        let map_bytes = match (header[HAS_MAP], map_depth) {
            (0, _) => 0,
            (1, 15 | 16 | 24 | 32) => usize::from(number(MAP_LENGTH)) * usize::from(map_depth.div_ceil(8)),
            _ => return None,
        };
        let depth_suits_kind = match header[KIND] & !RUN_LENGTH {
            MAPPED => map_bytes > 0 && matches!(depth, 8 | 16),
            COLOUR => matches!(depth, 15 | 16 | 24 | 32),
            GREY => matches!(depth, 8 | 16),
            _ => false,
        };
        let size = [number(WIDTH), number(HEIGHT)].map(u64::from);
        let legal = depth_suits_kind && matches!(header[DESCRIPTOR] & !FLIPS, 0 | 1 | 8) && !size.contains(&0);
        let start = HEADER + usize::from(header[ID_LENGTH]) + map_bytes;
        legal.then_some(Header { size, run_length: header[KIND] & RUN_LENGTH != 0, depth, start })
    }

    /// Passes if the pixels are all there, and the file ends where it should.
    pub fn check_length(&self, bytes: &[u8]) -> Result<(), Error> {
        let (step, mut due) = (u64::from(self.depth.div_ceil(8)), self.size[0] * self.size[1]);
        let cut =
            || Error::malformed("TGA", format_args!("it is too short for {}x{} pixels", self.size[0], self.size[1]));
        let mut end = self.start as u64 + if self.run_length { 0 } else { due * step };
        while self.run_length && due > 0 {
            // A packet's top bit says that one pixel follows, to be repeated. The rest is its count less one.
            let packet = *bytes.get(end as usize).ok_or_else(cut)?;
            let count = u64::from(packet & 0x7f) + 1;
            end += 1 + step * if packet < 0x80 { count } else { 1 };
            due = due.saturating_sub(count);
        }
        match (bytes.len() as u64).checked_sub(end) {
            None => Err(cut()),
            Some(rest) if rest <= PADDING as u64 || bytes.ends_with(b"TRUEVISION-XFILE.\0") => Ok(()),
            Some(rest) => Err(Error::malformed("TGA", format_args!("{rest} stray bytes follow its pixels"))),
        }
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Image, Error> {
        check_header("TGA", self.size)?;
        self.check_length(bytes)?;
        #[cfg(feature = "tga")]
        return self.decode_pixels(bytes);
        #[cfg(not(feature = "tga"))]
        Err(Error::left_out("TGA", "tga"))
    }

    #[cfg(feature = "tga")]
    fn decode_pixels(&self, bytes: &[u8]) -> Result<Image, Error> {
        // Decodes the pixels as if the header gave this kind and count.
        let read = |kind: u8, alpha_bits: u8| {
            let mut header = bytes[..HEADER].to_vec();
            header[KIND] = kind | bytes[KIND] & RUN_LENGTH;
            header[DESCRIPTOR] = bytes[DESCRIPTOR] & FLIPS | alpha_bits;
            let decoder = image::codecs::tga::TgaDecoder::new(std::io::Read::chain(&header[..], &bytes[HEADER..]));
            super::raster::Raster::read("TGA", decoder.map_err(|error| Error::malformed("TGA", error))?)
        };
        // Writers get the count of alpha bits wrong, so the depth decides the layout.
        let (kind, declared) = (bytes[KIND] & !RUN_LENGTH, bytes[DESCRIPTOR] & !FLIPS);
        let depth = if kind == MAPPED { bytes[MAP_DEPTH] } else { self.depth };
        let image = read(kind, if depth == 32 || (kind, depth) == (GREY, 16) { 8 } else { 0 })?.into_image()?;
        if (kind, depth, declared) == (COLOUR, 16, 1) {
            // The decoder drops a one-bit alpha. Read as grey and alpha, it is the top bit of the latter.
            let stored = read(GREY, 8)?;
            if (0..image.pixels().len()).any(|index| stored.pixel(index)[3] >= 128) {
                return Ok(image.with_alpha(|index| if stored.pixel(index)[3] >= 128 { 255 } else { 0 }));
            }
        }
        // A fourth byte that is not declared as alpha, and is all zero, is padding.
        let padding = declared == 0 && image.pixels().iter().all(|pixel| pixel[3] == 0);
        Ok(if padding { image.with_alpha(|_| 255) } else { image })
    }
}
