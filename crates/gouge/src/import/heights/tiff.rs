//! Heightmaps from TIFF and GeoTIFF files: the first image. Its place on the Earth is ignored.

use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::Samples;
use super::channels::{self, Greyness};
use crate::error::{Error, within};
use crate::limits::{MAX_CHUNKS, MAX_INFLATED, check_header};

/// The tag in which GDAL keeps, among other things, a scale and an offset.
const GDAL_METADATA: u16 = 42112;

fn refused(error: tiff::TiffError) -> Error {
    match error {
        tiff::TiffError::UnsupportedError(cause) => unsupported(cause),
        other => Error::malformed("TIFF", other),
    }
}

fn unsupported(cause: impl std::fmt::Display) -> Error {
    Error::Unsupported(format!("this kind of TIFF is not read ({cause}): save it as grey, with deflate or LZW"))
}

pub(super) fn decode(bytes: &[u8], channel: Option<&str>) -> Result<Samples, Error> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_INFLATED as usize, bytes.len());
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes)).map_err(refused)?;
    let (width, height) = decoder.dimensions().map_err(refused)?;
    let size = check_header("TIFF", [width.into(), height.into()])?;
    let mut number = |tag, absent| decoder.find_tag_unsigned::<u16>(tag).map(|found| found.unwrap_or(absent));
    let bands = number(Tag::SamplesPerPixel, 1).map_err(refused)?;
    let planar = number(Tag::PlanarConfiguration, 1).map_err(refused)? == 2;
    let photometric = number(Tag::PhotometricInterpretation, 1).map_err(refused)?;
    let upright = number(Tag::Orientation, 1).map_err(refused)? == 1;
    let colour = decoder.colortype().map_err(refused)?;
    if !matches!(photometric, 1 | 2) || colour.num_samples() != bands || !matches!(colour.bit_depth(), 8 | 16 | 32 | 64)
    {
        return Err(unsupported(format_args!("{colour:?}, photometric interpretation {photometric}")));
    }

    let names = Vec::from_iter((1..=bands).map(|band| band.to_string()));
    let band = channel.map(|wanted| channels::find(&names, wanted)).transpose()?;
    let compared = band.is_none() && photometric == 2 && !planar;
    let with_alpha = bands == 2 && matches!(decoder.get_tag_u16_vec(Tag::ExtraSamples).as_deref(), Ok([1 | 2]));
    if band.is_none() && bands > 1 && !compared && !with_alpha {
        return Err(channels::ambiguous("it has several bands that could be the heights", &names));
    }
    let (band, bands) = (band.unwrap_or(0), usize::from(bands));
    let (plane, first, step) = if planar { (band, 0, 1) } else { (0, band, bands) };

    let tiled = decoder.get_chunk_type() == ChunkType::Tile;
    let (across, down) = decoder.chunk_dimensions();
    let chunk = check_header("TIFF", [across, if tiled { down } else { down.min(height) }].map(u64::from))?;
    let ([width, height], [across, down]) = (size.map(|side| side as usize), chunk.map(|side| side as usize));
    let (columns, count) = (width.div_ceil(across), width.div_ceil(across) * height.div_ceil(down));
    within("strips or tiles", count as u64, MAX_CHUNKS)?;
    let padded = (columns * across) as u64 * if tiled { height.next_multiple_of(down) } else { height } as u64;
    within("inflated bytes", padded * step as u64 * u64::from(colour.bit_depth() / 8), MAX_INFLATED)?;
    let tags = if tiled { [Tag::TileOffsets, Tag::TileByteCounts] } else { [Tag::StripOffsets, Tag::StripByteCounts] };
    let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(refused));
    let lengths = lengths?;
    if offsets?.iter().zip(&lengths).any(|(offset, &length)| offset.saturating_add(length) > bytes.len() as u64) {
        return Err(Error::malformed("TIFF", "it is cut short"));
    }

    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let mut notes = Vec::new();
    let mark = no_data.as_ref().and_then(|text| text.trim().replace(',', ".").parse::<f64>().ok());
    if let (Some(text), None) = (no_data, mark) {
        notes.push(format!("its no-data tag, {text:?}, is not a number and was ignored"));
    }
    let metadata = decoder.get_tag_ascii_string(Tag::Unknown(GDAL_METADATA)).unwrap_or_default();
    if metadata.contains("role=\"scale\"") || metadata.contains("role=\"offset\"") {
        notes.push("its samples are as stored, without the scale and offset in its metadata".to_owned());
    }
    if !upright {
        notes.push("its rows are as stored, without the turn or flip in its orientation tag".to_owned());
    }

    let (mut decoder, mut values, mut greyness) =
        (decoder.with_limits(limits), vec![0.0; width * height], Greyness::NEW);
    let (masked, mut others) = (with_alpha && !planar && channel.is_none(), [vec![0.0; across], vec![0.0; across]]);
    for index in 0..count {
        let (left, top, stored) = (index % columns * across, index / columns * down, plane * count + index);
        // A sparse file leaves out the chunks that hold no data.
        let present = lengths.get(stored) != Some(&0);
        let chunk = present.then(|| decoder.read_chunk(stored as u32)).transpose().map_err(refused)?;
        let across = across.min(width - left);
        for y in 0..down.min(height - top) {
            let (row, start) = (&mut values[(top + y) * width + left..][..across], y * across * step + first);
            let Some(chunk) = &chunk else {
                row.fill(f32::NAN);
                continue;
            };
            let [second, third] = others.each_mut().map(|other| &mut other[..across]);
            widen(chunk, start, step, row);
            if compared || masked {
                widen(chunk, start + 1, step, second);
            }
            if compared {
                widen(chunk, start + 2, step, third);
                (0..across).for_each(|x| greyness.see([row[x], second[x], third[x]]));
            } else if masked {
                (0..across).filter(|&x| second[x] == 0.0).for_each(|x| row[x] = f32::NAN);
            }
        }
    }
    greyness.check(&names)?;
    if let Some(mark) = mark {
        values.iter_mut().filter(|value| **value == mark as f32).for_each(|value| *value = f32::NAN);
    }
    Ok(Samples { size, values, notes })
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
