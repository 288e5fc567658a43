//! Pixel scenes, and `gouge info`.

use image::{Rgba, RgbaImage};

use crate::{Desk, stderr};

const LEVEL: &str = "[pixel]\ndestructible = 'dirt.png'\n";

/// A desk with a level whose lower 150x50 pixels are land.
fn desk() -> Desk {
    let desk = Desk::new();
    let dirt = RgbaImage::from_fn(150, 101, |x, y| Rgba([x as u8, y as u8, 9, if y > 50 { 255 } else { 0 }]));
    dirt.save(desk.path("dirt.png")).unwrap();
    desk
}

#[test]
fn edits_apply_by_frame_and_are_reported_in_file_order() {
    let (desk, carve) = (desk(), "[[edit]]\nop = 'carve'\nat = [70, 80]\n");
    let scene = format!("{LEVEL}{carve}rectangle = [20, 10]\nframe = 3\n{carve}rectangle = [10, 10]\n");
    let report = desk.run(&scene, &[]);
    assert_eq!(report["removed"], serde_json::json!([100, 100]));
    assert_eq!(desk.picture("out/solid.png"), desk.picture("out/solid-gpu.png"));
    let drawn = desk.picture("out/frame.png");
    assert_eq!(desk.run(&scene, &["--cpu"])["hash"], report["hash"]);
    assert_eq!(desk.picture("out/frame.png"), drawn);
}

#[test]
fn land_is_converted_carved_by_material_and_erased() {
    let edits = [
        "op = 'fill'\nrectangle = [4, 4]\ncolour = [9, 9, 9]\nindestructible = true",
        "op = 'fill'\nrectangle = [20, 20]\ncolour = [9, 9, 9]",
        "op = 'convert'\nrectangle = [8, 8]\nmaterial = 20",
        "op = 'carve'\nrectangle = [20, 20]\nonly = [7, 20]",
        "op = 'erase'\nrectangle = [2, 2]",
    ];
    let scene = LEVEL.to_owned() + &edits.map(|keys| format!("[[edit]]\nat = [70, 20]\n{keys}\n")).concat();
    assert_eq!(desk().run(&scene, &["--cpu"])["removed"], serde_json::json!([0, 0, 0, 8 * 8 - 4 * 4, 2 * 2]));
}

#[test]
fn mistakes_are_named_and_leave_no_output() {
    let (desk, edit) = (desk(), format!("{LEVEL}[[edit]]\nat = [1, 1]\n"));
    desk.refuses(&format!("{LEVEL}backgrond = 'x.png'"), "backgrond");
    desk.refuses(&format!("{LEVEL}[camera]\nzoom = 0"), "zoom");
    desk.refuses(&format!("{edit}op = 'carve'\nbrush = 'absent.dds'"), "absent.dds");
    desk.refuses(&format!("{edit}op = 'carve'"), "circle");
    desk.refuses(&format!("{edit}op = 'fill'\ncircle = 3"), "colour");
    desk.refuses(&format!("{edit}op = 'convert'\ncircle = 3"), "needs `material`");
    desk.refuses(&format!("{edit}op = 'carve'\ncircle = 3\nonly = []"), "at least one material");
}

#[test]
fn info_counts_levels_and_brushes() {
    let desk = desk();
    let info = |kind| {
        serde_json::from_slice::<serde_json::Value>(&desk.gouge(&["info", "dirt.png", "--json", "--as", kind]).stdout)
    };
    assert_eq!(info("level").unwrap()["empty"], 150 * 51);
    assert_eq!(info("brush").unwrap()["covered"], 150 * 50);
}

#[test]
fn verbose_logs_each_edit_with_its_mode() {
    let scene = format!("{LEVEL}[[edit]]\nop = 'carve'\ncircle = 3\nat = [7, 60]\nspace = 'screen'");
    let log = stderr(&desk().scene(&scene, &["--cpu", "--verbose"]));
    assert!(log.contains("x=7 y=60 mode=\"screen\""), "{log}");
}

#[test]
fn debris_is_counted_and_filmed() {
    use image::AnimationDecoder;

    let (desk, carve) = (desk(), "[[edit]]\nop = 'carve'\nat = [70, 80]\nrectangle = [20, 10]\ndebris = true\n");
    let report = desk.run(&format!("{LEVEL}[time]\nseconds = 0.5\nfps = 20\nanimation = true\n{carve}"), &[]);
    assert_eq!(report["particles"], serde_json::json!({ "alive": 200, "spawned": 200, "replaced": 0 }));
    let file = std::io::BufReader::new(std::fs::File::open(desk.path("out/animation.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() == 11 && frames[0].buffer() != frames[10].buffer());
}

#[test]
fn a_list_that_is_too_long_is_refused() {
    let desk = desk();
    desk.refuses(&format!("{LEVEL}[[edit]]\nop = 'carve'\ncircle = 3\nat = [1, 2, 3]"), "`edit.at`");
    desk.refuses("[ground]\nsize = [100, 0.5, 100]", "`ground.size`");
}

#[test]
fn a_key_that_would_do_nothing_is_refused() {
    let (desk, edit) = (desk(), format!("{LEVEL}[[edit]]\nat = [1, 1]\ncircle = 3\ncolour = [1, 2, 3]\n"));
    desk.refuses(&format!("{edit}op = 'fill'\nrim = 2"), "`rim` needs");
    desk.refuses(&format!("{edit}op = 'paint'\nindestructible = true"), "`indestructible` needs");
    desk.refuses(&format!("{edit}op = 'carve'\npattern = 'dirt.png'"), "`pattern` needs");
    desk.refuses(&format!("{edit}op = 'carve'\nby = 'dark'"), "`by` needs");
}

#[test]
fn the_arena_refuses_a_level_too_narrow_for_a_worm() {
    let desk = Desk::new();
    RgbaImage::new(4, 100).save(desk.path("slit.png")).unwrap();
    let output = desk.gouge(&["arena", "slit.png"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("slit.png: its width is 4"), "{}", stderr(&output));
}

#[test]
fn a_run_resumes_from_its_saved_state_on_that_level_alone() {
    let (desk, carve) = (desk(), |x: u32| format!("[[edit]]\nop = 'carve'\ncircle = 9\nat = [{x}, 70]\n"));
    let whole = desk.run(&format!("{LEVEL}{}{}", carve(30), carve(40)), &["--cpu"]);
    let half = desk.run(&format!("{LEVEL}{}", carve(30)), &["--cpu"]);
    std::fs::rename(desk.path("out/state.gouge"), desk.path("half")).unwrap();
    let resumed = desk.run(&format!("resume = 'half'\n{LEVEL}{}", carve(40)), &["--cpu"]);
    assert_eq!((&resumed["hash"], &resumed["removed"][0]), (&whole["hash"], &whole["removed"][1]));

    let info: serde_json::Value = serde_json::from_slice(&desk.gouge(&["info", "half", "--json"]).stdout).unwrap();
    assert_eq!((&info["hash"], &info["width"], &info["version"]), (&half["hash"], &150.into(), &1.into()));

    std::fs::remove_dir_all(desk.path("out")).unwrap();
    desk.refuses("resume = 'half'\n[pixel]\nsize = [150, 101]", info["level_hash"].as_str().unwrap());
    desk.refuses("resume = 'half'\n[ground]\nsize = [8, 8]", "holds pixel terrain");
}
