//! LieroX levels.

use std::io::Write;

use gouge::{Brush, Error};

use super::{HARD, SOFT, assert_refused, decode, noted, substance};

fn header(id: &str, [width, height]: [i32; 2], kind: i32, objects: i32) -> Vec<u8> {
    let text = |text: &str, length: usize| text.bytes().chain([0]).chain([0xcd; 64]).take(length).collect();
    let number = |number: i32| number.to_le_bytes().to_vec();
    let size = [number(width), number(height)].concat();
    [text(id, 32), number(0), text("Pit", 64), size, number(kind), text("dirt", 32), number(objects)].concat()
}

fn with_planes(id: &str, size: [i32; 2], planes: &[u8]) -> Vec<u8> {
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    stream.write_all(planes).unwrap();
    let stream = stream.finish().unwrap();
    let sizes = [stream.len(), planes.len()].map(|length| (length as u32).to_le_bytes());
    [&header(id, size, 1, 45), sizes.as_flattened(), &stream].concat()
}

/// 3x2 pixels, and `spare` bytes after them.
pub fn image(id: &str, spare: usize) -> Vec<u8> {
    let picture = |shade: u8| (0..6).flat_map(move |at| [shade, at, 0]);
    let planes: Vec<_> = picture(10).chain(picture(200)).chain([1, 2, 4, 6, 0, 3]).chain(vec![0; spare]).collect();
    with_planes(id, [3, 2], &planes)
}

pub fn chunk(name: &str, data: &[u8]) -> Vec<u8> {
    [format!("{name:\0<16}").as_bytes(), &(data.len() as u32).to_le_bytes(), data].concat()
}

/// 5x4 pixels, with two stones and a decoration.
pub fn pixmap() -> Vec<u8> {
    let objects = [1, 0, 2, 2, 2, 0, 1, 1, 1, 3, 0, 0].map(i32::to_le_bytes);
    [&header("LieroX Level", [5, 4], 0, 3), &[0b0100_0001, 0b1000_0000][..], objects.as_flattened()].concat()
}

#[test]
fn flags_give_the_layers_and_digging_uncovers_the_back_picture() {
    for spare in [0, 1] {
        let mut level = decode(&image("LieroX Level", spare)).unwrap();
        let places = [0, 1, 2, 3, 4, 5].map(|at| [at % 3, at / 3]);
        assert_eq!(places.map(|at| substance(&level, at)), [None, SOFT, HARD, HARD, None, SOFT]);
        assert_eq!(places.map(|at| level.value.composite(at)[0]), [10, 200, 200, 200, 200, 10]);
        level.value.carve(&Brush::circle(9), [1, 1]);
        assert_eq!(level.value.composite([1, 0]), [10, 1, 0, 255]);
        assert!(level.notes.is_empty());
    }
}

#[test]
fn bases_and_chunks_leave_the_land_alone() {
    let plain = decode(&image("LieroX Level", 1)).unwrap().value.hash();
    let ctf = [image("LieroX CTF Level", 1), vec![9; 12]].concat();
    let chunked = [ctf.clone(), chunk("OLX level config", b"abc"), chunk("OLX hi-res data", b"de")].concat();
    let levels = [&ctf, &chunked, &chunked[..chunked.len() - 1]].map(|bytes| decode(bytes).unwrap());
    assert!(levels.iter().all(|level| level.value.hash() == plain));
    assert_eq!(levels.each_ref().map(|level| level.notes.len()), [0, 1, 1]);
    assert!(noted(&levels[1], "hi-res") && noted(&levels[2], "not a whole chunk"));
}

#[test]
fn a_pixmap_gives_its_holes_and_says_what_it_lacks() {
    let level = decode(&pixmap()).unwrap();
    let holes: Vec<_> = (0..20).filter(|at| !level.value.is_solid([at % 5, at / 5])).collect();
    assert_eq!(holes, [0, 6, 15]);
    assert!(noted(&level, "\"dirt\"") && noted(&level, "2 stones and 1 decorations"));
}

#[test]
fn faults_are_named() {
    let whole = image("LieroX Level", 1);
    (13..whole.len()).for_each(|length| assert_refused(decode(&whole[..length]), "cut short"));
    let altered = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x80;
        decode(&bytes)
    };
    for (at, words) in [(32, "version"), (103, "its size is -"), (108, "type"), (whole.len() - 1, "damaged")] {
        assert_refused(altered(at), words);
    }
    assert_refused(decode(&with_planes("LieroX Level", [3, 2], &[0; 41])), "inflates to 41");
    assert_refused(decode(&header("LieroX CTF Level", [8, 8], 0, 0)), "CTF");
}

#[test]
fn false_sizes_are_refused_without_the_memory_that_they_claim() {
    let files = [([1 << 30; 2], 9), ([9000; 2], 9), ([3, 2], 4 << 20), ([8000; 2], 9)]
        .map(|(size, length)| with_planes("LieroX Level", size, &vec![0; length]));
    let used = allocation_counter::measure(|| {
        assert!(files[..3].iter().all(|file| matches!(decode(file), Err(Error::TooLarge { .. }))));
        assert_refused(decode(&files[3]), "inflates to 9");
    });
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}
