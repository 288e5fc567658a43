//! Heightmaps from OpenEXR files: the first part, at its full size.

use std::collections::HashSet;

use exr::block::UncompressedBlock;
use exr::block::reader::Reader;
use exr::meta::attribute::SampleType;
use exr::prelude::{Vec2, f16};

use super::channels::{self, Greyness};
use super::samples::Samples;
use crate::error::{Error, within};
use crate::limits::{MAX_CHUNKS, MAX_INFLATED, check_header};

fn malformed(reason: impl ToString) -> Error {
    Error::malformed("EXR", reason)
}

pub(super) fn decode(bytes: &[u8], channel: Option<&str>) -> Result<Samples, Error> {
    check_attributes(bytes)?;
    // No check of a header can vouch for what the decompressors do with damaged blocks.
    std::panic::catch_unwind(|| read(bytes, channel)).unwrap_or_else(|_| Err(malformed("its decoder panicked")))
}

/// Checks each window before the decoder does arithmetic on it.
fn check_attributes(bytes: &[u8]) -> Result<(), Error> {
    let cut = || malformed("its header is cut short");
    let (version, mut rest) = (bytes.get(5).ok_or_else(cut)?, bytes.get(8..).ok_or_else(cut)?);
    let multipart = version & 0x10 != 0;
    loop {
        match rest {
            [0, 0, ..] => return Ok(()),
            [0, ..] if !multipart => return Ok(()),
            [0, next @ ..] => rest = next,
            _ => {}
        }
        let mut fields = rest.splitn(3, |&byte| byte == 0);
        let (name, kind) = (fields.next().ok_or_else(cut)?, fields.next().ok_or_else(cut)?);
        let (length, after) = fields.next().and_then(|after| after.split_first_chunk()).ok_or_else(cut)?;
        let value;
        (value, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(cut)?;
        if let (b"box2i", &[x0, y0, x1, y1]) = (kind, value.as_chunks().0) {
            let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|number| i64::from(i32::from_le_bytes(number)));
            if name == b"dataWindow" {
                check_header("EXR", [x1 - x0, y1 - y0].map(|span| (span + 1).max(0) as u64))?;
            }
            if [x0, y0, x1, y1].iter().any(|corner| corner.abs() >= 1 << 29) {
                return Err(malformed("a window lies impossibly far out"));
            }
        }
    }
}

fn read(bytes: &[u8], channel: Option<&str>) -> Result<Samples, Error> {
    let reader = Reader::read_from_buffered(std::io::Cursor::new(bytes), false).map_err(malformed)?;
    let meta = reader.meta_data().clone();
    let header = meta.headers.first().ok_or_else(|| malformed("it has no parts"))?;
    let (Vec2(width, height), list) = (header.layer_size, &header.channels.list);
    let size = check_header("EXR", [width as u64, height as u64])?;
    if meta.headers.iter().any(|part| part.deep) || list.iter().any(|channel| channel.sampling != Vec2(1, 1)) {
        return Err(Error::Unsupported("deep and subsampled EXR files are not read".into()));
    }
    within("inflated bytes", (width * height) as u64 * header.channels.bytes_per_pixel as u64, MAX_INFLATED)?;
    within("strips or tiles", meta.headers.iter().map(|part| part.chunk_count as u64).sum(), MAX_CHUNKS)?;
    for part in &meta.headers {
        let Vec2(across, down) = part.max_block_pixel_size();
        check_header("EXR", [across as u64, down as u64])?;
    }
    let names = Vec::from_iter(list.iter().map(|channel| channel.name.to_string()));
    let chosen = choose(&names, channel)?;
    let mut notes = Vec::new();
    if meta.headers.len() > 1 {
        notes.push(format!("only the first of its {} parts was read", meta.headers.len()));
    }

    // Every block is fetched before any is inflated, so a cut costs next to nothing.
    let chunks = reader.filter_chunks(false, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0));
    let (mut fetched, mut stored) = (Vec::new(), 0);
    for chunk in chunks.map_err(malformed)? {
        let chunk = chunk.map_err(malformed)?;
        stored += match &chunk.compressed_block {
            exr::block::chunk::CompressedBlock::ScanLine(block) => block.compressed_pixels_le.len(),
            exr::block::chunk::CompressedBlock::Tile(block) => block.compressed_pixels_le.len(),
            _ => 0,
        };
        if stored > bytes.len() || chunk.layer_index != 0 {
            return Err(malformed("its blocks overlap"));
        }
        fetched.push(chunk);
    }
    // Each chosen channel's type, and the bytes of a pixel that come before it.
    let before = |at: usize| list[..at].iter().map(|channel| channel.sample_type.bytes_per_sample()).sum::<usize>();
    let chosen = Vec::from_iter(chosen.into_iter().map(|at| (list[at].sample_type, before(at))));
    let (mut values, mut greyness, mut seen) = (vec![0.0; width * height], Greyness::NEW, HashSet::new());
    let (mut greens, mut blues) = (vec![0.0; width], vec![0.0; width]);
    for chunk in fetched {
        let block = UncompressedBlock::decompress_chunk(chunk, &meta, false).map_err(malformed)?;
        let (Vec2(left, top), Vec2(across, down)) = (block.index.pixel_position, block.index.pixel_size);
        let line = across * header.channels.bytes_per_pixel;
        let fits = left + across <= width && top + down <= height && line > 0 && block.data.len() == line * down;
        if !fits || block.index.level != Vec2(0, 0) || !seen.insert([left, top]) {
            return Err(malformed("a block is out of place"));
        }
        for (y, line) in (top..).zip(block.data.chunks(line)) {
            let row = &mut values[y * width + left..][..across];
            let get = |(kind, before): (SampleType, usize), row: &mut [f32]| widen(kind, &line[before * across..], row);
            get(chosen[0], row);
            if let [_, green, blue] = chosen[..] {
                get(green, &mut greens[..across]);
                get(blue, &mut blues[..across]);
                (0..across).for_each(|x| greyness.see([row[x], greens[x], blues[x]]));
            }
        }
    }
    greyness.check(&names)?;
    Ok(Samples { size, values, notes })
}

/// Fills `row` from the start of a channel's bytes.
fn widen(kind: SampleType, line: &[u8], row: &mut [f32]) {
    let (row, halves, words) = (row.iter_mut(), line.as_chunks().0, line.as_chunks().0);
    match kind {
        SampleType::F16 => row.zip(halves).for_each(|(value, &bytes)| *value = f16::from_ne_bytes(bytes).to_f32()),
        SampleType::F32 => row.zip(words).for_each(|(value, &bytes)| *value = f32::from_ne_bytes(bytes)),
        SampleType::U32 => row.zip(words).for_each(|(value, &bytes)| *value = u32::from_ne_bytes(bytes) as f32),
    }
}

/// One channel, or red, green and blue.
fn choose(names: &[String], wanted: Option<&str>) -> Result<Vec<usize>, Error> {
    if let Some(wanted) = wanted {
        return Ok(vec![channels::find(names, wanted)?]);
    }
    // A name may have a layer before it, as in `terrain.R`.
    let is = |at: usize, name: &str| names[at].rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(name));
    let rest = Vec::from_iter((0..names.len()).filter(|&at| names.len() == 1 || !is(at, "A")));
    match rest[..] {
        [only] => Ok(vec![only]),
        // Channels are stored in order of name.
        [blue, green, red] if is(red, "R") && is(green, "G") && is(blue, "B") => Ok(vec![red, green, blue]),
        _ => Err(channels::ambiguous("it has several channels that could be the heights", names)),
    }
}
