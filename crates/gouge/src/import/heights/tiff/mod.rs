//! Heightmaps from TIFF and GeoTIFF files: the first image. Its place on the Earth is ignored.
//!
//! Holes are whatever GDAL takes for them: the no-data value, an alpha of zero, and a mask.

mod bands;
mod chunks;
mod mask;
pub(super) mod sidecars;
mod tags;

use std::io::Cursor;

use bands::Bands;
use chunks::Chunks;
use tags::{Decoder, number, parse_no_data, refused, unsupported};
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::channels::Greyness;
use super::samples::Samples;
use crate::error::Error;
use crate::import::loaded::Notes;
use crate::limits::MAX_INFLATED;

/// The tag in which GDAL keeps, among other things, a scale and an offset.
const GDAL_METADATA: u16 = 42112;

fn check_compression(decoder: &mut Decoder) -> Result<(), Error> {
    let name = match number(decoder, Tag::Compression, 1)? {
        2..=4 => "CCITT",
        6 | 7 => "JPEG",
        34887 => "LERC",
        34925 => "LZMA",
        50000 => "ZSTD",
        50001 => "WebP",
        50002 | 52546 => "JPEG XL",
        _ => return Ok(()),
    };
    Err(unsupported(format_args!("{name} compression")))
}

pub(super) fn decode(bytes: &[u8], channel: Option<&str>) -> Result<Samples, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(refused)?;
    check_compression(&mut decoder)?;
    let bands = Bands::choose(&mut decoder, channel)?;
    let chunks = Chunks::of(&mut decoder, bands.bits_read())?;
    let mut notes = unapplied_tags(&mut decoder)?;
    let tag = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = tag.and_then(|text| parse_no_data(&text, &mut notes));

    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_INFLATED as usize, bytes.len());
    let mut decoder = decoder.with_limits(limits);
    let (mut values, mut greyness) = (vec![0.0; chunks.area()], Greyness::NEW);
    // A sparse file leaves out the chunks that hold nothing but the no-data value, or zero if it has none.
    bands.read(&mut decoder, &chunks, no_data.unwrap_or(0.0), |start, row| {
        for (x, (value, &height)) in values[start..].iter_mut().zip(row.heights).enumerate() {
            let is_hole = Some(height) == no_data || row.alpha.is_some_and(|alpha| alpha[x] == 0.0);
            *value = if is_hole { f32::NAN } else { height };
            if let (Some([green, blue]), false) = (row.green_and_blue, is_hole) {
                greyness.see([height, green[x], blue[x]]);
            }
        }
    })?;
    greyness.check(&bands.names())?;
    let mut samples = Samples { size: chunks.size, values, notes };
    mask::apply_internal(&mut decoder, &mut samples)?;
    Ok(samples)
}

/// A note for each tag that bears on the heights and is not applied.
fn unapplied_tags(decoder: &mut Decoder) -> Result<Notes, Error> {
    let metadata = decoder.get_tag_ascii_string(Tag::Unknown(GDAL_METADATA)).unwrap_or_default();
    let scaled = metadata.contains("role=\"scale\"") || metadata.contains("role=\"offset\"");
    let turned = number(decoder, Tag::Orientation, 1)? != 1;
    let remarks = [
        (scaled, "its samples are as stored, without the scale and offset in its metadata"),
        (turned, "its rows are as stored, without the turn or flip in its orientation tag"),
        (metadata.contains("\"NODATA_VALUES\""), "the colour in its NODATA_VALUES marks no holes: set `no_data`"),
    ];
    Ok(remarks.iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_string()).collect())
}
