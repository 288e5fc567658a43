//! Living land in scenes, and the sandbox.

use crate::{Desk, stderr};

const LEVEL: &str = "[pixel]\nsize = [40, 40]\n";

fn pour(substance: &str, y: i32) -> String {
    format!("[[edit]]\nop = 'fill'\nsubstance = '{substance}'\nrectangle = [40, 4]\nat = [20, {y}]\n")
}

#[test]
fn a_scenes_own_substances_and_reactions_act() {
    let own = "[[substance]]\nname = 'salt'\nmaterial = 20\nlike = 'sand'\ncolour = [250, 250, 250]\n\
               [[substance]]\nname = 'crust'\nmaterial = 21\nphase = 'solid'\ncolour = [9, 9, 9]\n\
               [[reaction]]\nbetween = ['salt', 'wood']\ngives = ['crust', 'air']\n";
    let (desk, edits) = (Desk::new(), pour("salt", 4) + &pour("wood", 30));
    // The level's edges are drains.
    let wall = |x| format!("[[edit]]\nop = 'fill'\nsubstance = 'ice'\nrectangle = [2, 40]\nat = [{x}, 20]\n");
    let edits = wall(1) + &wall(39) + &edits;
    let report = desk.run(&format!("{LEVEL}[time]\nsteps = 60\n{own}{edits}"), &["--cpu"]);
    assert_eq!([&report["substances"]["crust"], &report["substances"]["sand"], &report["awake"]], [21, 5, 0]);
    let ids = desk.picture("out/substances.png").into_luma8();
    assert_eq!([20, 26, 27, 28, 29].map(|y| ids[(9, y)].0[0]), [0, 20, 21, 0, 254]);
    assert_eq!([20, 21].map(|id| ids.pixels().filter(|pixel| pixel.0 == [id]).count()), [108, 36]);
}

#[test]
fn mistakes_about_substances_are_named() {
    let desk = Desk::new();
    let reaction = |keys: &str| format!("[[reaction]]\ngives = ['air', 'air']\n{keys}\n");
    let substance = |keys: &str| format!("[[substance]]\nname = 'tar'\n{keys}\n");
    for (tables, naming) in [
        (pour("snad", 4), "must be one of sand, gravel"),
        (pour("sand", 4) + "material = 3\n", "only one of `substance` and `material`"),
        (reaction("between = ['sand', 'gold']"), "`between` is \"gold\""),
        (reaction("between = ['sand', 'oil']\nchance = 2"), "`chance` is 2.0, but must be from 0 to 1"),
        (substance("material = 5\nlike = 'oil'"), "`material` is 5"),
        (substance("material = 20\nphase = 'gas'"), "`phase` and `colour`"),
        (substance("material = 20\nlike = 'oil'\nflow = -1"), "`flow` is -1.0"),
        ("[time]\nsteps = 100001\n".into(), "`steps` is 100001"),
    ] {
        desk.refuses(&format!("{LEVEL}{tables}"), naming);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_sandbox_with_no_adapter_draws_its_level_in_mid_flow() {
    let desk = Desk::new();
    let output = desk.command(&["sandbox"]).env("WGPU_BACKEND", "noop").output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let [red, _, blue] = desk.picture("gouge-out/sandbox.png").into_rgb8()[(390, 350)].0;
    assert!(blue > 120 && red < 60, "water has risen in the far arm of the U-tube");
}
