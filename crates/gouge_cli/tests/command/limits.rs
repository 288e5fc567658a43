//! Scenes that are too large, and runs that fail.

use std::fs;

use crate::{Desk, stderr};

const BLANK: &str = "[pixel]\nsize = [16, 16]\n";

#[test]
fn scenes_past_a_limit_are_refused() {
    let (desk, field) = (Desk::new(), "[ground]\nsize = [8000, 8000]\n");
    let actor = format!("{field}[[actor]]\nvia = 'press'\nsphere = 50\n");
    let stain = "[[stain]]\nat = [900, 900]\ncircle = 1900\ncolour = [1, 2, 3]\n";
    desk.refuses(&format!("{BLANK}#{}", " ".repeat(8 << 20)), "the limit is 8388608");
    desk.refuses(&format!("{BLANK}{}", "{".repeat(1_000_000)), "the limit is 1000000 keys");
    desk.refuses(&format!("{BLANK}[time]\nseconds = 1e4"), "100000 frames");
    desk.refuses(&format!("{BLANK}[[edit]]\nop = 'carve'\nat = [0, 0]\nexplosion = 9999"), "the limit is 2048");
    desk.refuses(&format!("{actor}path = [[0, 0, 0, 0], [1, 8000, 0, 8000]]"), "actors may mark");
    desk.refuses(&format!("{field}{}", stain.repeat(7)), "texels under all stains");
}

#[test]
fn a_run_that_cannot_write_one_file_leaves_the_earlier_results_as_they_were() {
    let desk = Desk::new();
    desk.run(BLANK, &["--cpu"]);
    fs::remove_file(desk.path("out/report.json")).unwrap();
    fs::create_dir(desk.path("out/report.json")).unwrap();
    let output = desk.scene("[pixel]\nsize = [9, 9]", &["--cpu"]);
    assert!(!output.status.success() && stderr(&output).contains("report.json"), "{}", stderr(&output));
    assert_eq!([desk.picture("out/solid.png").width(), desk.picture("out/frame.png").width()], [16, 16]);
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 4);
}

#[test]
fn a_result_of_another_run_is_pointed_out_and_kept() {
    let desk = Desk::new();
    desk.run(BLANK, &["--cpu"]);
    let output = desk.scene("[ground]\nsize = [2, 2]", &["--cpu"]);
    assert!(stderr(&output).contains("solid.png is not from this run") && desk.path("out/solid.png").exists());
}
