//! The file around the sections, with a right checksum and one rule broken.

use std::io::BufWriter;

use gouge::internal::{inflate_sections, reseal};
use gouge::{PixelTerrain, Save};

use super::dirt;

/// Where `docs/save-format.md` puts it, in a file whose level has no name.
const FIRST_INFLATED_LENGTH_AT: usize = 52;

fn save() -> Save {
    dirt([128, 64]).to_save().unwrap()
}

fn load(bytes: &[u8]) -> Result<PixelTerrain, gouge::Error> {
    PixelTerrain::from_save(&Save::from_bytes(bytes)?)
}

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) {
    let message = load(bytes).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn with_sections(tags: impl IntoIterator<Item = [u8; 4]>) -> Vec<u8> {
    let mut sections = inflate_sections(save().as_bytes()).unwrap();
    sections.extend(tags.into_iter().map(|tag| (tag, vec![1])));
    reseal(save().as_bytes(), &sections).unwrap()
}

fn overwritten(file: &[u8], at: usize, field: &[u8]) -> Vec<u8> {
    let mut bytes = file.to_vec();
    bytes[at..at + field.len()].copy_from_slice(field);
    let (body, sum) = bytes.split_last_chunk_mut().unwrap();
    *sum = xxhash_rust::xxh3::xxh3_64(body).to_le_bytes();
    bytes
}

#[test]
fn there_are_at_most_256_sections_and_none_comes_twice() {
    let tag = |number: u8| [b'x', 0, 0, number];
    load(&with_sections((1..=255).map(tag))).unwrap();
    assert_refused(&with_sections((0..=255).map(tag)), "sections");
    assert_refused(&with_sections([*b"TILE"]), "TILE comes twice");
}

#[test]
fn a_section_inflates_to_exactly_what_it_claims() {
    let claiming = |length: u64| overwritten(save().as_bytes(), FIRST_INFLATED_LENGTH_AT, &length.to_le_bytes());
    assert_refused(&claiming(1 << 30), "claims more than it can hold");
    // The two tiles are alike, so half of the section is one whole record.
    let length = inflate_sections(save().as_bytes()).unwrap()[0].1.len() as u64;
    assert_refused(&claiming(length / 2), "more data than belongs");
}

#[test]
fn bytes_may_follow_a_save_only_in_a_stream() {
    let bytes = [save().as_bytes(), b"mine"].concat();
    assert_refused(&bytes, "other bytes follow");
    let mut stream = &bytes[..];
    assert_eq!(Save::read(&mut stream).unwrap(), save());
    assert_eq!(stream, b"mine");
}

#[test]
fn writing_flushes_the_stream() {
    let mut stream = BufWriter::new(Vec::new());
    save().write(&mut stream).unwrap();
    assert_eq!(stream.get_ref(), save().as_bytes());
}
