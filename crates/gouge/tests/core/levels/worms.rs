//! Worms Armageddon colour maps.

use gouge::{Error, LevelReader};

use super::{Chunks, Level, decode, png, rgba_png};

/// Columns of red, the first black and a second black, over and over.
pub fn map(width: u32, chunks: Chunks) -> Vec<u8> {
    let indices: Vec<_> = (0..width * 32).map(|at| (at % width % 3) as u8).collect();
    let chunks = [&[(b"PLTE", &[255, 0, 0, 0, 0, 0, 0, 0, 0][..])], chunks].concat();
    png([width, 32], png::ColorType::Indexed, 8, &chunks, &indices)
}

fn solid(level: Level) -> [bool; 3] {
    let level = level.unwrap().value;
    [0, 1, 2].map(|x| level.is_solid([x, 31]))
}

#[test]
fn the_first_black_is_air_unless_a_colour_is_transparent() {
    for name in [b"w2lv", b"waLV"] {
        assert_eq!(solid(decode(&map(640, &[(name, &[0; 40])]))), [true, false, true]);
        assert_eq!(solid(decode(&map(640, &[(name, &[0; 41]), (b"tRNS", &[0])]))), [false, true, true]);
    }
}

#[test]
fn an_unmarked_map_is_ambiguous_until_the_option_settles_it() {
    let unmarked = map(640, &[]);
    let error = decode(&unmarked).unwrap_err();
    assert!(matches!(error, Error::Ambiguous { option: "black_is_air", .. }), "{error}");
    for air in [true, false] {
        assert_eq!(solid(LevelReader::new().black_is_air(air).decode(&unmarked)), [true, !air, true]);
    }
}

#[test]
fn a_picture_that_the_game_would_not_take_or_that_shows_no_black_is_a_picture() {
    let no_black = png([640, 32], png::ColorType::Indexed, 8, &[(b"PLTE", &[9, 9, 9, 0, 0, 0])], &[0; 640 * 32]);
    let full_colour = rgba_png([640, 32], |[x, _]| [x as u8, 0, 0, 255]);
    for picture in [&map(641, &[]), &map(632, &[]), &no_black, &full_colour] {
        assert_eq!(solid(decode(picture)), [true; 3]);
    }
    assert_eq!(solid(LevelReader::new().black_is_air(true).decode(&full_colour)), [false, true, true]);
}
