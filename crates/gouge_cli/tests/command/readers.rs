//! The readers' options and notes, as flags and as keys.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::{Desk, stderr};

fn info(desk: &Desk, arguments: &str) -> Value {
    let output = desk.gouge(&Vec::from_iter(["info", "--json"].into_iter().chain(arguments.split(' '))));
    assert!(output.status.success(), "{}", stderr(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_raw_heightmap_takes_its_size_order_and_holes_from_flags_or_keys() {
    let desk = Desk::new();
    fs::write(desk.path("hills.raw"), [300, 301, 7, 303, 304, 305].map(u16::to_be_bytes).concat()).unwrap();
    let facts = info(&desk, "hills.raw --as heightmap --size 3x2 --byte-order big --no-data 7");
    assert_eq!([&facts["width"], &facts["min"], &facts["max"]], [3, 300, 305]);
    assert!(facts["notes"][0].is_string());

    let scene = |map: &str| format!("[ground]\nsize = [2, 2]\nheights = [0, 1]\nheightmap = {map}");
    desk.refuses(&scene("'hills.raw'"), "{ file = 'hills.raw', size = ");
    let output =
        desk.scene(&scene("{ file = 'hills.raw', size = [3, 2], byte_order = 'big', no_data = 7 }"), &["--cpu"]);
    assert!(output.status.success() && stderr(&output).contains("note: hills.raw"), "{}", stderr(&output));
}

#[test]
fn a_liero_level_takes_its_colours_from_a_palette() {
    const DIRT: u8 = 12;
    let desk = Desk::new();
    fs::write(desk.path("old.lev"), vec![DIRT; 504 * 350]).unwrap();
    fs::write(desk.path("red.act"), [200, 10, 20].repeat(256)).unwrap();
    assert!(info(&desk, "old.lev")["notes"][0].as_str().unwrap().contains("palette"));
    assert_eq!(info(&desk, "old.lev --palette red.act")["destructible"], 504 * 350);
    desk.run("[pixel]\nlevel = 'old.lev'\npalette = 'red.act'", &["--cpu"]);
    assert_eq!(desk.picture("out/frame.png").to_rgba8()[(9, 9)], Rgba([200, 10, 20, 255]));
}

#[test]
fn a_keyed_brush_digs_where_it_is_magenta() {
    let desk = Desk::new();
    let keyed = |x, _| Rgba(if x < 3 { [255, 0, 255, 255] } else { [0, 0, 0, 255] });
    RgbaImage::from_fn(8, 4, keyed).save(desk.path("hole.png")).unwrap();
    RgbaImage::from_pixel(20, 20, Rgba([9, 9, 9, 255])).save(desk.path("dirt.png")).unwrap();
    let scene =
        "[pixel]\ndestructible = 'dirt.png'\n[[edit]]\nop = 'carve'\nat = [9, 9]\nbrush = 'hole.png'\nby = 'key'";
    assert_eq!(desk.run(scene, &["--cpu"])["removed"], json!([12]));
    assert_eq!(info(&desk, "hole.png --as brush --by key")["covered"], 12);
}

#[test]
fn an_hgt_file_is_known_by_its_name_and_a_raw_one_is_signed_on_request() {
    let desk = Desk::new();
    for name in ["coast.hgt", "coast.raw"] {
        fs::write(desk.path(name), [-8, 0, 400, 892].map(i16::to_be_bytes).concat()).unwrap();
    }
    for arguments in ["coast.hgt", "coast.raw --byte-order big --signed", "coast.raw --byte-order big --signed true"] {
        let facts = info(&desk, &format!("{arguments} --as heightmap"));
        assert_eq!([&facts["min"], &facts["max"]], [-8, 892]);
    }
    let hash = |map| desk.run(&format!("[ground]\nsize = [2, 2]\nheights = [0, 1]\nheightmap = {map}"), &["--cpu"]);
    let picture = |map| (hash(map), desk.picture("out/frame.png"));
    assert!(picture("'coast.hgt'") == picture("{ file = 'coast.raw', byte_order = 'big', signed = true }"));
    assert!(picture("'coast.hgt'") != picture("{ file = 'coast.raw', byte_order = 'big' }"));
}
