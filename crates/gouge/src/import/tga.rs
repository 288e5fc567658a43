//! Truevision TGA. It has no signature, so a file counts as one when every field of its header is
//! legal and its pixels account for its length.

use crate::error::Error;
use crate::image::Image;
use crate::limits::check_header;

const HEADER: usize = 18;
/// Bytes that may follow the pixels of a file with no footer. Some writers pad to a whole block.
const PADDING: usize = 512;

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
        let (mapped, kind, entry, depth, descriptor) = (header[1], header[2], header[7], header[16], header[17]);
        let map = match (mapped, entry) {
            (0, _) => 0,
            (1, 15 | 16 | 24 | 32) => usize::from(number(5)) * usize::from(entry.div_ceil(8)),
            _ => return None,
        };
        let legal = match kind {
            1 | 9 => map > 0 && matches!(depth, 8 | 16),
            2 | 10 => matches!(depth, 15 | 16 | 24 | 32),
            3 | 11 => matches!(depth, 8 | 16),
            _ => false,
        };
        let (size, start) = ([number(12), number(14)].map(u64::from), HEADER + usize::from(header[0]) + map);
        (legal && matches!(descriptor & 0xcf, 0 | 1 | 8) && !size.contains(&0)).then_some(Header {
            size,
            run_length: kind > 8,
            depth,
            start,
        })
    }

    /// Passes if the pixels are all there, and the file ends where it should.
    pub fn check_length(&self, bytes: &[u8]) -> Result<(), Error> {
        let (step, mut due) = (u64::from(self.depth.div_ceil(8)), self.size[0] * self.size[1]);
        let cut =
            || Error::malformed("TGA", format_args!("it is too short for {}x{} pixels", self.size[0], self.size[1]));
        let mut end = self.start as u64 + if self.run_length { 0 } else { due * step };
        while self.run_length && due > 0 {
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
        let read = |kind: u8, alpha_bits: u8| {
            let mut header = bytes[..HEADER].to_vec();
            (header[2], header[17]) = (kind | bytes[2] & 8, bytes[17] & 0xf0 | alpha_bits);
            let decoder = image::codecs::tga::TgaDecoder::new(std::io::Read::chain(&header[..], &bytes[HEADER..]));
            super::raster::Raster::read("TGA", decoder.map_err(|error| Error::malformed("TGA", error))?)
        };
        // Writers get the count of alpha bits wrong, so the depth decides the layout.
        let (kind, declared) = (bytes[2] & 7, bytes[17] & 15);
        let depth = if kind == 1 { bytes[7] } else { self.depth };
        let image = read(kind, if depth == 32 || (kind, depth) == (3, 16) { 8 } else { 0 })?.into_image()?;
        if (kind, depth, declared) == (2, 16, 1) {
            // The decoder drops a one-bit alpha. Read as grey and alpha, it is the top bit of the latter.
            let stored = read(3, 8)?;
            if (0..image.pixels().len()).any(|index| stored.pixel(index)[3] >= 128) {
                return Ok(image.with_alpha(|index| if stored.pixel(index)[3] >= 128 { 255 } else { 0 }));
            }
        }
        // A fourth byte that is not declared as alpha, and is all zero, is padding.
        let padding = declared == 0 && image.pixels().iter().all(|pixel| pixel[3] == 0);
        Ok(if padding { image.with_alpha(|_| 255) } else { image })
    }
}
