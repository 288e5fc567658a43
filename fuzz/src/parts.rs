//! Inputs made of parts, from which files are built with right checksums and lengths.
//!
//! A marker divides the parts, so that a mutation can grow one without spoiling the rest.

use miniz_oxide::deflate::compress_to_vec_zlib;

const MARKER: &[u8] = b"\xf5CUT";
/// The pixels of a Liero level.
const LIERO: usize = 504 * 350;

/// A part's first byte says what becomes of the rest.
pub const RAW: u8 = b'r';
/// A PNG chunk, from its name and its data.
pub const CHUNK: u8 = b'c';
/// A PNG's `IDAT` chunk, from its rows.
pub const ROWS: u8 = b'd';
/// A zlib stream after its two sizes, as in a LieroX level.
pub const SIZED: u8 = b'z';
/// The bytes, repeated to fill a Liero level.
pub const TILED: u8 = b't';
/// The name of a new file, which the next parts fill.
pub const FILE: u8 = b'f';

pub fn part(kind: u8, data: &[u8]) -> Vec<u8> {
    [&[kind], data].concat()
}

pub fn join(parts: &[Vec<u8>]) -> Vec<u8> {
    parts.join(MARKER)
}

pub fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(at) = input.windows(MARKER.len()).position(|window| window == MARKER) {
        parts.push(&input[..at]);
        input = &input[at + MARKER.len()..];
    }
    parts.push(input);
    parts
}

fn chunk(named: &[u8]) -> Vec<u8> {
    let length = named.len().saturating_sub(4) as u32;
    [&length.to_be_bytes(), named, &crc32fast::hash(named).to_be_bytes()].concat()
}

/// The files that an input describes. The first has no name.
pub fn files(input: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![(String::new(), Vec::new())];
    for (&kind, data) in split(input).into_iter().filter_map(<[u8]>::split_first) {
        let file = &mut files.last_mut().unwrap().1;
        match kind {
            FILE => files.push((String::from_utf8_lossy(data).into(), Vec::new())),
            CHUNK => file.extend(chunk(data)),
            ROWS => file.extend(chunk(&[&b"IDAT"[..], &compress_to_vec_zlib(data, 0)].concat())),
            SIZED => {
                let stream = compress_to_vec_zlib(data, 0);
                file.extend([stream.len(), data.len()].map(|size| (size as u32).to_le_bytes()).as_flattened());
                file.extend(stream);
            }
            TILED if !data.is_empty() => file.extend(&data.repeat(LIERO.div_ceil(data.len()))[..LIERO]),
            _ => file.extend(data),
        }
    }
    files
}

/// The one file of an input that is not a folder.
pub fn file(input: &[u8]) -> Vec<u8> {
    files(input).swap_remove(0).1
}
