//! Version 1 of the format: golden files, and damaged copies of them.

use gouge::internal::{Random, inflate_sections, reseal};
use gouge::{Brush, Cursor, Delta, Edges, Edit, Error, Image, Layer, Material, PixelTerrain, Rect, Save};

use super::edits::assert_same;
use super::model::{Cell, Model};
use super::{DIRT, dirt, pixels};

const WHOLE: &[u8] = include_bytes!("../golden/pixel-whole-v1.gouge");
const DIFFERENCE: &[u8] = include_bytes!("../golden/pixel-difference-v1.gouge");
const DELTA: &[u8] = include_bytes!("../golden/pixel-delta-v1.gouge");

const SIZE: [u32; 2] = [200, 70];
const EDGES: Edges = Edges::OPEN.bottom(true);

fn land(layer: Layer, colour: [u8; 4], material: u8) -> Cell {
    Cell { layer: Some(layer), colour, material: Some(Material::new(material)) }
}

/// A plain tile, a patterned one with a soft rim, and some rock.
fn level_cell([x, y]: [i32; 2]) -> Cell {
    match (x, y) {
        (..64, _) => land(Layer::Destructible, DIRT, 0),
        (_, 66..) => land(Layer::Indestructible, [90, 90, 90, 255], 1),
        (..150, 21..) => land(Layer::Destructible, [x as u8, y as u8, 7, 255], (x / 8 % 3) as u8),
        (..150, 20) => Cell { colour: [0, 200, 0, 60], ..Cell::default() },
        _ => Cell::default(),
    }
}

/// The level with a shaft, a cleared tile, a painted patch and a new block.
fn played_cell([x, y]: [i32; 2]) -> Cell {
    match (x, y) {
        (50..80, ..40) | (128..192, ..64) => Cell::default(),
        (100..110, 50..54) => Cell { colour: [255, 0, 0, 255], ..level_cell([x, y]) },
        (194..198, 4..10) => land(Layer::Destructible, [1, 2, 3, 255], 2),
        _ => level_cell([x, y]),
    }
}

fn model(cell: fn([i32; 2]) -> Cell) -> Model {
    Model { size: SIZE, cells: pixels(Rect::new([0, 0], SIZE)).map(cell).collect() }
}

fn sky() -> Image {
    Image::from_fn([3, 2], |[x, y]| [x as u8, y as u8, 200, 255]).unwrap()
}

/// Gives a file to the level, whichever kind it is.
fn take(terrain: &mut PixelTerrain, bytes: &[u8], golden: &[u8]) -> Result<(), Error> {
    match golden == DELTA {
        true => terrain.apply_delta(&Delta::from_bytes(bytes)?),
        false => terrain.resume(&Save::from_bytes(bytes)?),
    }
}

#[test]
fn the_golden_files_hold_every_pixel() {
    for golden in [WHOLE, DIFFERENCE, DELTA] {
        let mut terrain = model(level_cell).build();
        take(&mut terrain, golden, golden).unwrap();
        assert_same(&terrain, &model(played_cell));
        assert_eq!((terrain.edges(), terrain.hardness(Material::BOUNCY)), (EDGES, 100));
    }
    let whole = PixelTerrain::from_save(&Save::from_bytes(WHOLE).unwrap()).unwrap();
    assert_eq!((whole.name(), whole.background()), ("golden", Some(&sky())));
}

/// The compressor may change, so it is the inflated sections that are compared.
#[test]
fn the_same_play_still_writes_the_golden_sections() {
    let mut level = model(level_cell).build();
    level.set_name("golden");
    let (mut terrain, mut sent) = (level.clone(), Cursor::new());
    terrain.delta(&mut sent).unwrap();
    terrain.carve(&Brush::rectangle([30, 40]), [65, 20]);
    terrain.carve(&Brush::rectangle([64, 64]), [160, 32]);
    terrain.paint(&Brush::rectangle([10, 4]), [105, 52], [255, 0, 0]);
    terrain.apply(&Edit::fill(Brush::rectangle([4, 6]), [196, 7], [1, 2, 3]).material(Material::BOUNCY));
    terrain.set_edges(EDGES);
    let (difference, delta) = (terrain.to_save_against(&level).unwrap(), terrain.delta(&mut sent).unwrap());

    // Only a builder gives a background, so this takes the played land to one that has it.
    let mut whole = PixelTerrain::builder().size(SIZE).background(sky()).build().unwrap();
    whole.apply_delta(&terrain.delta_of(&[terrain.bounds()]).unwrap()).unwrap();
    whole.set_name("golden");
    let whole = whole.to_save().unwrap();
    for (made, golden) in [(whole.as_bytes(), WHOLE), (difference.as_bytes(), DIFFERENCE), (delta.as_bytes(), DELTA)] {
        assert!(inflate_sections(made).unwrap() == inflate_sections(golden).unwrap());
    }
}

#[test]
fn every_flipped_byte_and_every_cut_is_refused() {
    let level = model(level_cell).build();
    let mut terrain = level.clone();
    for golden in [WHOLE, DIFFERENCE, DELTA] {
        for index in 0..golden.len() {
            let mut flipped = golden.to_vec();
            flipped[index] ^= 1 << (index % 8);
            assert!(take(&mut terrain, &flipped, golden).is_err(), "byte {index}");
            assert!(take(&mut terrain, &golden[..index], golden).is_err(), "cut at {index}");
        }
    }
    assert_eq!(terrain.hash(), level.hash());
}

fn mutate(data: &mut Vec<u8>, random: &mut Random) {
    // Half aim at the start, where a few bytes say what the rest means.
    let reach = if random.below(2) == 0 { data.len().min(12) } else { data.len() };
    let index = random.below(reach as u32) as usize;
    match random.below(6) {
        0 => data.truncate(index),
        1 => data.insert(index, random.below(256) as u8),
        2 => drop(data.remove(index)),
        3 => data[index] = random.below(256) as u8,
        _ => data[index] ^= 1 << random.below(8),
    }
}

#[test]
fn altered_sections_with_a_right_checksum_are_refused_or_leave_sound_land() {
    let (level, played, mut random) = (model(level_cell).build(), model(played_cell), Random(3));
    for golden in [WHOLE, DIFFERENCE, DELTA] {
        let mut refused = 0;
        for _ in 0..300 {
            let mut sections = inflate_sections(golden).unwrap();
            let tiles = sections.iter().position(|(tag, _)| tag == b"TILE").unwrap();
            let which = if random.below(3) == 0 { random.below(sections.len() as u32) as usize } else { tiles };
            mutate(&mut sections[which].1, &mut random);
            let (mut terrain, mut cursor) = (level.clone(), Cursor::new());
            terrain.changes(&mut cursor);
            if take(&mut terrain, &reseal(golden, &sections).unwrap(), golden).is_err() {
                assert!(terrain.changes(&mut cursor).is_empty() && terrain.hash() == level.hash());
                refused += 1;
            } else if golden != DELTA {
                assert_same(&terrain, &played);
            } else {
                // Counts read whole planes, so they see a pixel in two layers or outside the level.
                let cells = pixels(terrain.bounds()).map(|at| Cell::of(&terrain, at)).collect();
                assert_same(&terrain, &Model { size: SIZE, cells });
            }
        }
        assert!(refused > 100, "{refused}");
    }
}

#[test]
fn a_tile_that_breaks_a_rule_is_refused_by_name() {
    let mut terrain = dirt([100, 128]);
    let delta = terrain.delta_of(&[]).unwrap();
    // Tiles skipped, the forms of the planes, and those of the values.
    let cases: [(&[u8], &str); 9] = [
        (&[4, 0, 0], "a tile lies outside"),
        (&[3, 0, 0, 0, 0, 0], "a tile lies outside"),
        (&[0, 0b1010, 0], "two layers"),
        (&[0, 0b10_1000, 0], "two layers"),
        (&[0, 0b100_0000, 0], "a fourth plane"),
        (&[1, 0b10, 0], "a pixel lies outside"),
        (&[0, 0, 2], "pixels that it lacks"),
        (&[0, 0b10, 9], "unknown form"),
        (&[0, 0b10, 2, 1, 2, 3, 4], "ends early"),
    ];
    for (tiles, reason) in cases {
        let bytes = reseal(delta.as_bytes(), &[(*b"TILE", tiles.to_vec())]).unwrap();
        let error = take(&mut terrain, &bytes, DELTA).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(terrain.hash(), dirt([100, 128]).hash());
}

#[test]
fn a_background_is_not_allocated_on_its_word() {
    let save = dirt([8, 8]).to_save().unwrap();
    let mut sections = inflate_sections(save.as_bytes()).unwrap();
    sections.push((*b"BACK", [32768u32; 2].map(u32::to_le_bytes).concat()));
    let save = Save::from_bytes(&reseal(save.as_bytes(), &sections).unwrap()).unwrap();
    let cost = allocation_counter::measure(|| assert!(PixelTerrain::from_save(&save).is_err()));
    assert!(cost.bytes_max < 1 << 20, "{}", cost.bytes_max);
}
