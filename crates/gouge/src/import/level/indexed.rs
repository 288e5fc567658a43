//! Pictures whose palette indices matter, and not their colours.

use std::ops::Range;

use super::header::{Bmp, Png, area, little_endian, picture_within};
use crate::error::Error;

pub(super) struct Indexed {
    pub size: [u32; 2],
    /// One a pixel, rows top to bottom.
    pub indices: Vec<u8>,
}

impl Indexed {
    /// Reads a PNG or a BMP of 1 to 8 bits a pixel. A grey PNG's levels count as indices.
    pub fn decode(bytes: &[u8], limit: u64) -> Result<Indexed, Error> {
        match (Png::new(bytes), Bmp::new(bytes)) {
            (Some(png), _) if png.is_indexed() || (png.is_grey() && png.depth <= 8) => from_png(bytes, &png, limit),
            (_, Some(bmp)) if bmp.depth <= 8 => from_bmp(bytes, &bmp, limit),
            (None, None) => Err(Error::malformed("indexed picture", "it has no PNG or BMP header")),
            _ => Err(Error::malformed("indexed picture", "it is in full colour: save it with its palette")),
        }
    }

    #[inline]
    pub fn at(&self, x: u32, y: u32) -> u8 {
        self.indices[y as usize * self.size[0] as usize + x as usize]
    }
}

fn from_png(bytes: &[u8], header: &Png, limit: u64) -> Result<Indexed, Error> {
    let malformed = |error| Error::malformed("PNG", error);
    let pixels = area("PNG", header.size, limit)?;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(malformed)?;
    // No depth takes more than a byte a pixel.
    let mut packed = vec![0; pixels];
    let frame = reader.next_frame(&mut packed).map_err(malformed)?;
    if [frame.width, frame.height] != header.size {
        return Err(Error::malformed("PNG", "its first frame is smaller than the picture"));
    }
    let depth = usize::from(header.depth);
    if depth == 8 {
        return Ok(Indexed { size: header.size, indices: packed });
    }
    // Smaller indices share a byte, the leftmost pixel in its top bits. Each row starts a new byte.
    let mut indices = Vec::with_capacity(pixels);
    for row in packed.chunks(frame.line_size).take(frame.height as usize) {
        let bits = (0..frame.width as usize).map(|x| x * depth);
        indices.extend(bits.map(|bit| row[bit / 8] << (bit % 8) >> (8 - depth)));
    }
    Ok(Indexed { size: header.size, indices })
}

/// Decodes a copy whose palette is a ramp of greys, so that each pixel's colour is its index.
fn from_bmp(bytes: &[u8], header: &Bmp, limit: u64) -> Result<Indexed, Error> {
    /// The headers' fields that give where the pixels start, and how long the palette is.
    const PIXELS_START: Range<usize> = 10..14;
    const COLOURS_USED: Range<usize> = 46..50;
    area("BMP", header.size, limit)?;
    let data = bytes.get(little_endian(&bytes[PIXELS_START]) as usize..);
    let data = data.ok_or_else(|| Error::malformed("BMP", "it is cut short before its pixels"))?;
    let mut copy = header.headers.to_vec();
    if let Some(colours_used) = copy.get_mut(COLOURS_USED) {
        // Zero means a whole palette.
        colours_used.fill(0);
    }
    let entry = if copy.len() == Bmp::OS2 { 3 } else { 4 };
    copy.extend((0..1u32 << header.depth).flat_map(|index| std::iter::repeat_n(index as u8, entry)));
    let start = copy.len() as u32;
    copy[PIXELS_START].copy_from_slice(&start.to_le_bytes());
    copy.extend(data);
    let greys = picture_within(&copy, limit)?;
    Ok(Indexed { size: greys.size(), indices: greys.pixels().iter().map(|grey| grey[0]).collect() })
}
