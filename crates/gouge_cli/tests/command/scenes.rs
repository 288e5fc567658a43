//! Scenes as people save them, and the mistakes that they make.

use std::fs;

use image::{Rgba, RgbaImage};

use crate::{Desk, stderr};

const CARVE: &str = "[[edit]]\nop = 'carve'\nrectangle = [4, 5]\nat = [10, 10]\n";
const PIXEL: &str = "[pixel]\ndestructible = \"levels/new.png\"\n[camera]\nzoom = 2.0\nsize = [32, 32]\n\
    [[edit]]\nop = 'fill'\ncircle = 3\ncolour = [1, 2, 3]\nat = [5, 5]\nframe = 2\n\
    [[edit]]\nop = 'carve'\nbrush = 'levels/new.png'\nby = 'light'\nscale = 0.5\nrim = 2\nat = [9, 9]\n";
const GROUND: &str = "[ground]\nsize = [4.0, 4.0]\ntexel = 0.05\nmaterial = 'ash'\nheights = [0, 1]\n\
    heightmap = { file = 'levels/new.png' }\n[soil.ash]\nlike = 'sand'\nrepose = 30\n[time]\nfps = 2\n\
    [camera]\nsize = [8, 8]\n[[actor]]\nsphere = 0.25\nvia = 'press'\npath = [[0, 1, 0.4, 1], [2, 3, 0.4, 1]]\n\
    [[weather]]\ntime = 1\nrain = 0.01\n[[stain]]\nat = [1, 1]\nexplosion = 8\ncolour = [9, 9, 9]\n\
    [probe]\ntexels = [0, 0, 16, 16]\n";

/// A desk with solid levels of these names, in `levels`.
fn desk(names: &[&str]) -> Desk {
    let (desk, level) = (Desk::new(), RgbaImage::from_fn(32, 32, |x, _| Rgba([8 * x as u8; 4].map(|v| v | 128))));
    fs::create_dir(desk.path("levels")).unwrap();
    names.iter().for_each(|name| level.save(desk.path("levels").join(name)).unwrap());
    desk
}

#[test]
fn marks_wide_text_and_windows_line_ends_are_read() {
    let desk = desk(&["Bühl 1.png"]);
    let text = format!("\u{feff}[pixel]\ndestructible = 'levels/Bühl 1.png'\n{CARVE}").replace('\n', "\r\n");
    let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        fs::write(desk.path("scene.toml"), bytes).unwrap();
        let output = desk.gouge(&["run", "scene.toml", "--out", "out", "--cpu"]);
        assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
        assert!(fs::read_to_string(desk.path("out/report.json")).unwrap().contains("[20]"));
    }
}

#[test]
fn names_are_found_with_any_slash_case_or_encoding_of_accents() {
    let desk = desk(&["new.png", "up.png", "cafe\u{301}.png", "\u{e9}t\u{e9}.png"]);
    for name in [
        r#""levels\new.png""#,
        r#""levels\up.png""#,
        r#""levels\\new.png""#,
        r"'.\levels\..\levels\new.png'",
        "'LEVELS/New.PNG'",
        r#""levels/caf\u00e9.png""#,
        "'levels/E\u{301}te\u{301}.png'",
    ] {
        assert_eq!(desk.run(&format!("[pixel]\ndestructible = {name}\n{CARVE}"), &["--cpu"])["removed"][0], 20);
    }
}

#[test]
fn whole_numbers_are_the_same_with_or_without_a_point() {
    let desk = desk(&["new.png"]);
    let respelt = PIXEL.replace("2.0", "2").replace("= 3\n", "= 3.0\n").replace("[9, 9]", "[9.0, 0.9e1]");
    assert_eq!(desk.run(&respelt, &["--cpu"]), desk.run(PIXEL, &["--cpu"]));
}

#[test]
fn a_mistake_is_shown_with_its_line_its_key_and_the_nearest_spelling() {
    let desk = desk(&["new.png"]);
    for (scene, from, to, naming) in [
        (PIXEL, "[pixel]", "[Pixle]", "did you mean `pixel`?"),
        (PIXEL, "colour", "color", "`edit.color` is an unknown key; did you mean `colour`?"),
        (PIXEL, "'carve'", "'crave'", "`edit.op` is \"crave\", which is unknown; did you mean `carve`?"),
        (PIXEL, "rim = 2", "rim = 300", "`edit.rim` has 300, but needs a whole number from 0 to 255"),
        (PIXEL, "circle = 3", "circle = 3.5", "`edit.circle` has 3.5"),
        (PIXEL, "[9, 9]", "[9, 9, 9]", "`edit.at` has a list of 3, but needs a list of 2"),
        (PIXEL, "[[edit]]\nop = 'carve'", "[[edit]]", "`edit` needs `op`"),
        (PIXEL, "zoom = 2.0", "zoom = '2'", "`camera.zoom` has the text"),
        (PIXEL, "zoom = 2.0", "zoom = 0", "`zoom`"),
        (PIXEL, "zoom = 2.0", "zoom = 2,5", "zoom = 2,5"),
        (PIXEL, "scale = 0.5", "scale = 0", "edit 2: `scale`"),
        (PIXEL, "'levels/new.png'", "'levels/nwe.png'", "did you mean \"new.png\"?"),
        (PIXEL, "\"levels/new.png\"", r#""levels\""#, "a backslash hides the closing quote"),
        (GROUND, "material = 'ash'", "material = 'snwo'", "did you mean `snow`?"),
        (GROUND, "texel = 0.05", "texel = 0", "`texel`"),
        (GROUND, "{ file", "{ byteorder = 'big', file", "did you mean `byte_order`?"),
        (GROUND, "{ file", "{ size = [1, -1], file", "`ground.heightmap.size` has -1, but needs a whole number"),
        (GROUND, "file = 'levels/new.png'", "signed = true", "`ground.heightmap` needs `file`"),
        (GROUND, "{ file = 'levels/new.png' }", "5", "`ground.heightmap` has 5, but needs a file's name"),
        (GROUND, "via = 'press'", "animation = 1.5", "`actor.animation` has 1.5, but needs a name or an index"),
        (GROUND, "repose = 30", "repose = 3", "`repose`"),
        (GROUND, "rain = 0.01", "rain = -1", "`rain`"),
        (GROUND, "[2, 3,", "[-2, 3,", "`path`"),
    ] {
        let line = 1 + scene[..scene.find(from).unwrap()].matches('\n').count();
        let message = stderr(&desk.scene(&scene.replacen(from, to, 1), &["--cpu"]));
        assert!(message.contains(&format!("scene.toml: line {line}: ")) && message.contains(naming), "{message}");
    }
}

#[test]
fn mutated_scenes_play_or_are_refused_by_their_line() {
    const WORDS: [&str; 16] = [
        "0",
        "-1",
        "1e39",
        "nan",
        "-inf",
        "4294967295",
        "-2147483648",
        "1e-39",
        "''",
        "true",
        "[]",
        "{}",
        "\"\\",
        "\n",
        "é",
        "1979-05-27",
    ];
    let (desk, mut state, mut played) = (desk(&["new.png"]), 8u64, 0);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % count
    };
    for scene in [PIXEL, GROUND].repeat(200) {
        let mut pieces: Vec<_> = scene.split_inclusive([' ', ',', '[', ']', '\n']).map(String::from).collect();
        let numbers = Vec::from_iter((0..pieces.len()).filter(|&i| pieces[i].starts_with(char::is_numeric)));
        let (any, other, number) = (below(pieces.len()), below(pieces.len()), numbers[below(numbers.len())]);
        let word = WORDS[below(WORDS.len())];
        match below(6) {
            0 => pieces.swap(any, other),
            1 => pieces.truncate(any.max(2)),
            2 => pieces[any] = word.into(),
            _ => pieces[number] = format!("{word}{}", pieces[number].pop().unwrap()),
        }
        let text = pieces.concat();
        let output = desk.scene(&text, &["--cpu"]);
        let message = stderr(&output);
        let is_named = message.contains(": line ") || message.contains("a scene needs");
        assert!(output.status.success() || (output.status.code() == Some(1) && is_named), "{text}\n{message}");
        played += usize::from(output.status.success());
    }
    assert!((20..380).contains(&played), "{played}");
}
