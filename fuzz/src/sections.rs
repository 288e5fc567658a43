//! Saves and deltas as a header and inflated sections, so that mutations get past the checksum.

use gouge::Error;
use gouge::internal::{inflate_sections, reseal};
use xxhash_rust::xxh3::xxh3_64;

use crate::parts;

/// The magic and the version. The file's length follows.
const START: &[u8] = b"\x89GOUGE\r\n\x01\0\0\0";
const ENVELOPE: usize = START.len() + 8;
/// Places in the header, which follows the envelope.
const HASH: usize = 10;
const NAME: usize = 28;

pub fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &xxh3_64(body).to_le_bytes()].concat()
}

/// The input that stands for a file.
pub fn open(file: Vec<u8>) -> Vec<u8> {
    let header = &file[ENVELOPE..];
    let name = usize::from(u16::from_le_bytes([header[NAME - 2], header[NAME - 1]]));
    let mut all = vec![header[..NAME + name].to_vec()];
    all.extend(inflate_sections(&file).unwrap().into_iter().map(|(tag, data)| [&tag, &data[..]].concat()));
    parts::join(&all)
}

/// A file from what follows its envelope.
pub fn enclose(body: &[u8]) -> Vec<u8> {
    with_checksum(&[START, &((ENVELOPE + body.len() + 8) as u64).to_le_bytes(), body].concat())
}

/// What lies between a file's envelope and its checksum.
pub fn body(file: Vec<u8>) -> Vec<u8> {
    file[ENVELOPE..file.len() - 8].to_vec()
}

/// Gives `offer` the file that an input stands for. If that is refused only for its content's hash,
/// it is offered again with the hash that the error gives, as a forger would.
pub fn seal(input: &[u8], offer: impl Fn(&[u8]) -> Result<(), Error>) -> Option<()> {
    let parts = parts::split(input);
    let sections = parts[1..].iter().filter_map(|part| part.split_first_chunk());
    let sections = Vec::from_iter(sections.map(|(tag, data)| (*tag, data.to_vec())));
    let mut header = parts[0].to_vec();
    let refusal = offer(&reseal(&enclose(&header), &sections).ok()?).err()?.to_string();
    let hash = u64::from_str_radix(refusal.split_once("content has the hash ")?.1.get(..16)?, 16).ok()?;
    header[HASH..][..8].copy_from_slice(&hash.to_le_bytes());
    offer(&reseal(&enclose(&header), &sections).ok()?).ok()
}
