//! Choosing the bands that bear on the heights, and reading them a row at a time.

use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::chunks::Chunks;
use super::tags::{Decoder, number, refused, unsupported};
use crate::error::Error;
use crate::import::heights::channels;

/// Photometric interpretations.
const WHITE_IS_ZERO: u32 = 0;
const GREY: u32 = 1;
const RGB: u32 = 2;
const PALETTE: u32 = 3;

pub(super) struct Bands {
    count: usize,
    /// Bits in a sample.
    depth: usize,
    /// Whether each band has chunks of its own. Otherwise a pixel's samples lie together.
    planar: bool,
    /// Those that are read: the heights, green, blue and alpha.
    wanted: [Option<usize>; 4],
}

/// One row of a chunk.
pub(super) struct Row<'a> {
    pub heights: &'a [f32],
    /// In a colour picture whose red is taken for the heights.
    pub green_and_blue: Option<[&'a [f32]; 2]>,
    pub alpha: Option<&'a [f32]>,
}

impl Bands {
    pub fn choose(decoder: &mut Decoder, channel: Option<&str>) -> Result<Bands, Error> {
        let count = number(decoder, Tag::SamplesPerPixel, 1)? as usize;
        let planar = number(decoder, Tag::PlanarConfiguration, 1)? == 2;
        let photometric = number(decoder, Tag::PhotometricInterpretation, GREY)?;
        match photometric {
            GREY | RGB => {}
            WHITE_IS_ZERO => return Err(unsupported("white as zero")),
            PALETTE => return Err(unsupported("a palette")),
            other => return Err(unsupported(format_args!("photometric interpretation {other}"))),
        }
        let colour = decoder.colortype().map_err(refused)?;
        let depth = usize::from(colour.bit_depth());
        if usize::from(colour.num_samples()) != count || !matches!(depth, 8 | 16 | 32 | 64) {
            return Err(unsupported(format_args!("{count} bands of {depth}-bit samples")));
        }
        // The tag describes the last bands, and calls the two kinds of alpha 1 and 2.
        let extras = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
        let alpha = (1..count).rev().zip(extras.iter().rev()).find(|(_, kind)| matches!(kind, 1 | 2));
        let alpha = alpha.map(|(band, _)| band);

        let bands = Bands { count, depth, planar, wanted: [None; 4] };
        let wanted = match channel {
            Some(name) => {
                let band = channels::find(&bands.names(), name)?;
                [Some(band), None, None, alpha.filter(|&alpha| alpha != band)]
            }
            None if photometric == RGB => [Some(0), Some(1), Some(2), alpha],
            None if count == 1 + usize::from(alpha.is_some()) => [Some(0), None, None, alpha],
            None => return Err(channels::ambiguous("it has several bands that could be the heights", &bands.names())),
        };
        Ok(Bands { wanted, ..bands })
    }

    pub fn names(&self) -> Vec<String> {
        (1..=self.count).map(|band| band.to_string()).collect()
    }

    /// How many bits of each pixel must be inflated.
    pub fn bits_read(&self) -> usize {
        self.depth * if self.planar { self.wanted.iter().flatten().count() } else { self.count }
    }

    /// Calls `visit` with each row of each chunk, and the index of its first pixel. A chunk that the file
    /// leaves out is full of `absent`.
    pub fn read(
        &self,
        decoder: &mut Decoder,
        chunks: &Chunks,
        absent: f32,
        mut visit: impl FnMut(usize, Row),
    ) -> Result<(), Error> {
        let step = if self.planar { 1 } else { self.count };
        let stride = chunks.full[0] * step;
        let mut inflate = |index: usize| {
            if chunks.stored(index)?.is_empty() {
                return Ok(None);
            }
            // Rows keep their padding, so that the chunk is inflated in one piece. `read_chunk` skips the padding
            // in small reads, on which the LZW decoder can give up early.
            let mut chunk = DecodingResult::U8(Vec::new());
            decoder.read_chunk_to_buffer(&mut chunk, index as u32, stride * self.depth / 8).map_err(refused)?;
            Ok::<_, Error>(Some(chunk))
        };
        let mut rows = self.wanted.map(|band| band.map(|_| Vec::new()));
        for index in 0..chunks.count {
            // Inflate a chunk for each wanted band, or the one chunk that holds them all.
            let mut planes: [Option<DecodingResult>; 4] = Default::default();
            for (slot, band) in self.wanted.into_iter().enumerate() {
                planes[slot] = match band {
                    Some(band) if self.planar => inflate(band * chunks.count + index)?,
                    _ if slot == 0 => inflate(index)?,
                    _ => None,
                };
            }
            // Then pick each band out of it as floats, a row at a time.
            for (y, pixels) in chunks.rows(index).enumerate() {
                for (slot, (row, band)) in rows.iter_mut().zip(self.wanted).enumerate() {
                    let (Some(row), Some(band)) = (row, band) else { continue };
                    let (plane, first) = if self.planar { (&planes[slot], 0) } else { (&planes[0], band) };
                    row.clear();
                    row.resize(pixels.len(), absent);
                    plane.iter().for_each(|plane| widen(plane, y * stride + first, step, row));
                }
                let [heights, green, blue, alpha] = rows.each_ref().map(Option::as_deref);
                let green_and_blue = green.zip(blue).map(Into::into);
                visit(pixels.start, Row { heights: heights.unwrap_or_default(), green_and_blue, alpha });
            }
        }
        Ok(())
    }
}

/// Fills `row` with every `step`th sample from `start`.
fn widen(chunk: &DecodingResult, start: usize, step: usize, row: &mut [f32]) {
    macro_rules! copy {
        ($($kind:ident: $convert:expr),*) => {
            match chunk {
                $(DecodingResult::$kind(samples) => {
                    let stored = samples.iter().skip(start).step_by(step);
                    row.iter_mut().zip(stored).for_each(|(value, &sample)| *value = $convert(sample));
                })*
            }
        };
    }
    copy!(
        U8: f32::from, U16: f32::from, U32: |v| v as f32, U64: |v| v as f32,
        I8: f32::from, I16: f32::from, I32: |v| v as f32, I64: |v| v as f32,
        F16: f32::from, F32: f32::from, F64: |v| v as f32
    );
}
