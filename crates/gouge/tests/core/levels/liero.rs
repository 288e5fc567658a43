//! Liero levels and their palettes.

use gouge::{Error, Filter, Layer, LevelReader, Material};

use super::{HARD, SOFT, assert_refused, decode, noted, png, substance};

/// Each row runs through every index from the left.
pub fn classic(rest: &[u8]) -> Vec<u8> {
    (0..504 * 350).map(|at| (at % 504) as u8).chain(rest.iter().copied()).collect()
}

pub fn sized([width, height]: [u16; 2], rest: &[u8]) -> Vec<u8> {
    [b"OLLEVEL2\0", &width.to_le_bytes()[..], &height.to_le_bytes(), rest].concat()
}

/// At 6 bits a channel.
pub fn vga() -> Vec<u8> {
    (0..=255).flat_map(|index| [index % 64, index / 64, 63]).collect()
}

pub fn tga() -> Vec<u8> {
    let header = [2, 1, 1, 0, 0, 0, 1, 24, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, b'i', b'd'];
    header.into_iter().chain(vga().chunks(3).flat_map(|rgb| [2, 1, 0].map(|at| rgb[at] * 4))).chain([0]).collect()
}

#[test]
fn indices_are_the_materials_of_the_original_game() {
    for ending in [&b""[..], b"\r\n"] {
        let level = decode(&classic(ending)).unwrap();
        let row: Vec<_> = (0..256).map(|x| substance(&level, [x, 349])).collect();
        let unflagged = Some((Layer::Indestructible, Material::BODIES_ONLY));
        let counts = [SOFT, HARD, None, unflagged].map(|kind| row.iter().filter(|&&found| found == kind).count());
        assert_eq!(counts, [35, 23, 14, 184]);
        assert_eq!([0, 1, 12, 19, 30, 123, 160].map(|x| row[x]), [unflagged, None, SOFT, HARD, unflagged, HARD, None]);
        assert!(level.notes.len() == 1 && noted(&level, "`palette`"));
        let [dirt, rock, cave] = [12, 19, 160].map(|x| level.value.composite([x, 0]));
        assert!(dirt != rock && rock != cave && cave != dirt && cave[3] == 255);
    }
}

#[test]
fn a_filter_lets_shots_through_what_stops_only_worms() {
    let level = decode(&sized([3, 1], &[160, 0, 19])).unwrap().value;
    let stops = |filter: Filter| level.query_with(filter).ray_cast([0.5, 0.5], [1.0, 0.0], 9.0).unwrap().pixel();
    assert_eq!(stops(Filter::ALL.without(Material::SHOTS_ONLY)), [1, 0]);
    assert_eq!(stops(Filter::ALL.without(Material::BODIES_ONLY)), [2, 0]);
}

#[test]
fn every_kind_of_palette_gives_the_same_colours() {
    let act: Vec<_> = vga().iter().map(|value| value * 4).collect();
    let own = classic(&[b"POWERLEVEL", &vga()[..]].concat());
    let indexed = png([1, 1], png::ColorType::Indexed, 8, &[(b"PLTE", &act)], &[0]);
    let files = [&act, &[&act[..], &[1, 0, 255, 255]].concat(), &vga(), &tga(), &indexed, &own];
    let given = files.map(|file| LevelReader::new().palette(file).unwrap().decode(&classic(b"")));
    for level in given.into_iter().chain([decode(&own)]).map(Result::unwrap) {
        assert!((0..=255).all(|x| level.value.composite([x.into(), 7]) == [x % 64 * 4, x / 64 * 4, 252, 255]));
        assert!(level.notes.is_empty());
    }
    let level = LevelReader::new().palette([200; 768]).unwrap().decode(&own).unwrap();
    assert!(level.value.composite([0, 0]) == [0, 0, 252, 255] && noted(&level, "its own palette"));
    assert!(LevelReader::new().palette([200; 767]).is_err());
}

#[test]
fn full_colours_replace_only_the_pixels_that_are_marked() {
    let modern = [&b"MODERNLV"[..], &[3, 2, 1, 255].repeat(3), &[1, 0, 1]].concat();
    let level = decode(&sized([3, 1], &[&[12, 12, 160], &b"POWERLEVEL"[..], &vga(), &modern].concat())).unwrap();
    assert_eq!([0, 1, 2].map(|x| level.value.composite([x, 0])), [[1, 2, 3, 255], [48, 0, 252, 255], [1, 2, 3, 255]]);
    assert_eq!([0, 1, 2].map(|x| substance(&level, [x, 0])), [SOFT, SOFT, None]);
    let level = decode(&classic(&[&b"MODERNLV"[..], &vec![9; 5 * 504 * 350], &[1, 2]].concat())).unwrap();
    assert!(level.value.composite([503, 349]) == [9, 9, 9, 255] && noted(&level, "not animated"));
}

#[test]
fn a_level_that_starts_like_a_picture_is_a_level_and_a_picture_of_its_length_is_a_picture() {
    let mut level = classic(b"");
    level[..2].copy_from_slice(b"BM");
    assert_eq!(decode(&level).unwrap().value.size(), [504, 350]);
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 239, 0, 246, 0, 24, 0];
    let tga = [&header[..], &vec![50; 239 * 246 * 3]].concat();
    let picture = decode(&tga).unwrap();
    assert!(picture.value.size() == [239, 246] && noted(&picture, "`palette`"));
    assert_eq!(LevelReader::new().palette(vga()).unwrap().decode(&tga).unwrap().value.size(), [504, 350]);
}

#[test]
fn faults_are_named() {
    assert_refused(decode(&[0; 999]), "176400 bytes");
    assert_refused(decode(&classic(b"POWERLEVEL12")), "cut short in its palette");
    assert_refused(decode(&classic(b"MODERNLV")), "cut short in its full colours");
    assert_refused(decode(&sized([2, 2], &[0; 3])), "cut short in its pixels");
    assert_refused(decode(&sized([0, 2], &[])), "0x2");
    assert!(matches!(decode(&sized([4097, 1], &[0; 4097])), Err(Error::TooLarge { .. })));
}
