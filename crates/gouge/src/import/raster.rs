//! What the `image` crate decodes, with the checks that keep its time and memory bounded.

use image::{ColorType, ImageDecoder};

use crate::error::{Error, within};
use crate::limits::{MAX_INFLATED, check_header};

/// Pixels as they were decoded: one to four channels of 8 or 16 bits.
pub(super) struct Raster {
    pub size: [u32; 2],
    colour: ColorType,
    /// At least four bytes a pixel long, so that it can become RGBA in place.
    bytes: Vec<u8>,
}

impl Raster {
    pub fn read(format: &'static str, decoder: impl ImageDecoder) -> Result<Raster, Error> {
        let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
        let size = check_header(format, [width.into(), height.into()])?;
        within("inflated bytes", decoder.total_bytes(), MAX_INFLATED)?;
        let length = decoder.total_bytes() as usize;
        let mut bytes = vec![0; length.max(4 * width as usize * height as usize)];
        decoder.read_image(&mut bytes[..length]).map_err(|error| Error::malformed(format, error))?;
        Ok(Raster { size, colour, bytes })
    }

    #[cfg(feature = "png")]
    pub fn png(bytes: &[u8]) -> Result<Raster, Error> {
        let number = |at: usize| Some(u64::from(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?)));
        if let (Some(b"IHDR"), Some(width), Some(height)) = (bytes.get(12..16), number(16), number(20)) {
            check_header("PNG", [width, height])?;
            // A pixel takes a bit at least.
            if width * height > bytes.len() as u64 * crate::limits::MAX_DEFLATE_RATIO * 8 {
                return Err(Error::malformed("PNG", format_args!("it is too short for {width}x{height} pixels")));
            }
        }
        // Stepping over the chunks finds a cut before anything is inflated.
        // After 8 bytes of signature, each is a length, a name, its data and a checksum: 12 bytes beside the data.
        let mut at = 8;
        while bytes.get(at + 4..at + 12).is_none_or(|rest| !rest.starts_with(b"IEND")) {
            let next = number(at).map(|length| at as u64 + 12 + length).filter(|&next| next < bytes.len() as u64);
            // The decoder panics on a palette that ends within a colour.
            if bytes.get(at + 4..at + 8) == Some(b"PLTE") && number(at).is_some_and(|length| length % 3 != 0) {
                return Err(Error::malformed("PNG", "its palette is not a whole number of colours"));
            }
            at = next.ok_or_else(|| Error::malformed("PNG", "it is cut short, or its chunks are damaged"))? as usize;
        }
        // This bounds colour profiles and text, which are compressed too.
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(64 << 20);
        let decoder = image::codecs::png::PngDecoder::with_limits(std::io::Cursor::new(bytes), limits);
        Raster::read("PNG", decoder.map_err(|error| Error::malformed("PNG", error))?)
    }

    #[cfg(feature = "bmp")]
    pub fn bmp(bytes: &[u8]) -> Result<Raster, Error> {
        let number = |at: usize| Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        // The oldest header, of 12 bytes, has smaller fields.
        if let [Some(40..), Some(width), Some(height)] = [14, 18, 22].map(number) {
            check_header("BMP", [width, height].map(|side| side.unsigned_abs().into()))?;
            if let [Some(start), Some(compression @ (1 | 2))] = [10, 30].map(number) {
                let runs = bytes.get(start as u32 as usize..).unwrap_or(&[]);
                step_over_runs(runs, compression as usize, height.unsigned_abs())
                    .ok_or_else(|| Error::malformed("BMP", "it is cut short"))?;
            }
        }
        let decoder = image::codecs::bmp::BmpDecoder::new(std::io::Cursor::new(bytes));
        Raster::read("BMP", decoder.map_err(|error| Error::malformed("BMP", error))?)
    }

    /// Red, green, blue and alpha of the pixel at `index`, up to 255 or 65535 as they are stored.
    #[inline]
    pub fn pixel(&self, index: usize) -> [u16; 4] {
        let narrow = |channels: usize, at: usize| u16::from(self.bytes[index * channels + at]);
        let wide = |channels: usize, at: usize| u16::from_ne_bytes(self.bytes.as_chunks().0[index * channels + at]);
        let grey = |value, alpha| [value, value, value, alpha];
        match self.colour {
            ColorType::L8 => grey(narrow(1, 0), 255),
            ColorType::La8 => grey(narrow(2, 0), narrow(2, 1)),
            ColorType::Rgb8 => [narrow(3, 0), narrow(3, 1), narrow(3, 2), 255],
            ColorType::L16 => grey(wide(1, 0), 65535),
            ColorType::La16 => grey(wide(2, 0), wide(2, 1)),
            ColorType::Rgb16 => [wide(3, 0), wide(3, 1), wide(3, 2), 65535],
            ColorType::Rgba16 => [wide(4, 0), wide(4, 1), wide(4, 2), wide(4, 3)],
            _ => [narrow(4, 0), narrow(4, 1), narrow(4, 2), narrow(4, 3)],
        }
    }

    #[cfg(any(feature = "png", feature = "tga", feature = "bmp"))]
    pub fn into_image(self) -> Result<crate::Image, Error> {
        let (size, rgba) = self.into_rgba();
        crate::Image::from_rgba(size, rgba)
    }

    /// The size, and the pixels as 8-bit RGBA.
    pub fn into_rgba(mut self) -> ([u32; 2], Vec<u8>) {
        let (count, step) = (self.size[0] as usize * self.size[1] as usize, self.colour.bytes_per_pixel());
        let (wide, done) = (step > self.colour.channel_count(), self.colour == ColorType::Rgba8);
        let narrow = |value: u16| if wide { ((u32::from(value) + 128) / 257) as u8 } else { value as u8 };
        let convert = |index: usize| {
            let [r, g, b, a] = self.pixel(index);
            self.bytes.as_chunks_mut().0[index] = [narrow(r), narrow(g), narrow(b), narrow(a)];
        };
        // Pixels that grow are moved last first, so that none is overwritten before it is read.
        match step {
            _ if done => {}
            ..4 => (0..count).rev().for_each(convert),
            _ => (0..count).for_each(convert),
        }
        self.bytes.truncate(4 * count);
        self.bytes.shrink_to_fit();
        (self.size, self.bytes)
    }
}

/// Finds a cut in a run-length BMP without expanding it.
#[cfg(feature = "bmp")]
fn step_over_runs(mut runs: &[u8], pixels_a_byte: usize, mut rows: u32) -> Option<()> {
    while rows > 0 {
        let (down, skip) = match *runs {
            [0, 0, ..] => (1, 0),
            [0, 1, ..] => break,
            [0, 2, _, down, ..] => (down, 2),
            [0, count, ..] => (0, usize::from(count).div_ceil(pixels_a_byte).next_multiple_of(2)),
            _ => (0, 0),
        };
        (runs, rows) = (runs.get(2 + skip..)?, rows.saturating_sub(down.into()));
    }
    Some(())
}
