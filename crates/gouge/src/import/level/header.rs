//! What can be learnt from a header, before any pixel is decoded.

use super::signature::PNG;
use crate::error::{Error, within};
use crate::image::Image;
use crate::limits::check_header;

/// The most pixels in a level of Liero's family, or in one of its pictures. The largest real ones
/// have a few million.
pub(super) const MAX_PIXELS: u64 = 1 << 26;

/// The number of pixels, if a level of `format` may have this size.
pub(super) fn area(format: &'static str, [width, height]: [u32; 2], limit: u64) -> Result<usize, Error> {
    check_header(format, [width.into(), height.into()])?;
    within("pixels", u64::from(width) * u64::from(height), limit)?;
    Ok(width as usize * height as usize)
}

/// Decodes one of a level's several pictures, which must all fit in memory together.
pub(super) fn picture_within(bytes: &[u8], limit: u64) -> Result<Image, Error> {
    if let Some(size) = Png::new(bytes).map(|png| png.size).or_else(|| Some(Bmp::new(bytes)?.size)) {
        area("picture", size, limit)?;
    }
    let picture = Image::decode(bytes)?;
    area("picture", picture.size(), limit).map(|_| picture)
}

/// Takes fields off the front of a file.
pub(super) struct Fields<'a> {
    pub format: &'static str,
    pub rest: &'a [u8],
}

impl<'a> Fields<'a> {
    pub fn take(&mut self, length: usize, what: &str) -> Result<&'a [u8], Error> {
        let left = self.rest.len();
        self.rest.split_off(..length).ok_or_else(|| {
            Error::malformed(self.format, format_args!("it is cut short in {what}, with {left} of {length} bytes"))
        })
    }

    /// A little-endian number of up to four bytes.
    pub fn number(&mut self, length: usize, what: &str) -> Result<u32, Error> {
        self.take(length, what).map(little_endian)
    }

    /// Takes `mark` if it comes next.
    pub fn skip(&mut self, mark: &[u8]) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }
}

pub(super) fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

pub(super) struct Png<'a> {
    pub size: [u32; 2],
    pub depth: u8,
    colour_type: u8,
    chunks: &'a [u8],
}

impl<'a> Png<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Png<'a>> {
        let chunks = bytes.strip_prefix(PNG)?;
        let header: &[u8; 13] = chunks.strip_prefix(b"\0\0\0\x0dIHDR")?.first_chunk()?;
        let size = [0, 1].map(|side| u32::from_be_bytes(header.as_chunks().0[side]));
        Some(Png { size, depth: header[8], colour_type: header[9], chunks })
    }

    pub fn is_indexed(&self) -> bool {
        self.colour_type == 3
    }

    pub fn is_grey(&self) -> bool {
        self.colour_type == 0
    }

    pub fn has_alpha_channel(&self) -> bool {
        self.colour_type & 4 != 0
    }

    /// The data of the first chunk of this name, which is empty if there is none.
    pub fn chunk(&self, name: &[u8; 4]) -> &'a [u8] {
        let mut rest = self.chunks;
        let mut chunks = std::iter::from_fn(|| {
            let length = u32::from_be_bytes(*rest.split_off(..4)?.first_chunk()?);
            let chunk = (rest.split_off(..4)?, rest.split_off(..length as usize)?);
            rest.split_off(..4).map(|_checksum| chunk)
        });
        chunks.find(|(found, _)| found == name).map_or(&[], |(_, data)| data)
    }
}

pub(super) struct Bmp<'a> {
    pub size: [u32; 2],
    pub depth: u32,
    /// Everything before the palette.
    pub headers: &'a [u8],
}

impl<'a> Bmp<'a> {
    /// The length of `headers` in the OS/2 form, whose sizes have 16 bits and whose colours have 24.
    pub const OS2: usize = 26;

    pub fn new(bytes: &'a [u8]) -> Option<Bmp<'a>> {
        let length = little_endian(bytes.get(14..18).filter(|_| bytes.starts_with(b"BM"))?);
        let headers = bytes.get(..(length as usize).checked_add(14)?)?;
        let side = if headers.len() == Bmp::OS2 { 2 } else { 4 };
        let field = |at: usize, length: usize| headers.get(at..at + length).map(little_endian);
        // A negative height means that rows run downwards.
        let size = [field(18, side)?, field(18 + side, side)?.cast_signed().unsigned_abs()];
        Some(Bmp { size, depth: field(20 + 2 * side, 2)?, headers })
    }
}
