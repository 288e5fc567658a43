//! Wheels that the soil bears, and shapes that push it, in scenes.

use crate::Desk;

const LEVEL: &str = "[ground]\nsize = [20, 20]\ndepth = 0.6\nmaterial = 'sand'\n[camera]\nsize = [64, 36]\n";
const PATH: &str = "path = [[0, 5, 0.9, 5], [2, 8, 0.9, 5]]\n";

#[test]
fn a_wheel_and_a_blade_report_what_they_feel() {
    let actors = format!(
        "[[actor]]\nwheel = [0.4, 0.25]\nload = 1000\n{PATH}[[actor]]\nsphere = 0.1\nvia = 'press'\n{PATH}\
         [[actor]]\nbox = [0.03, 0.5, 0.5]\npushes = true\n{}",
        PATH.replace(", 5]", ", 12]")
    );
    for fps in [5, 120] {
        let report = Desk::new().run(&format!("{LEVEL}[time]\nfps = {fps}\n{actors}"), &["--cpu"]);
        let felt = |actor: usize, key: &str| report["actors"][actor][key].as_f64();
        // Bekker's closed forms are 34.4 mm and 154 N, and Rankine's force with no heap is 1,562 N.
        assert!((0.032..0.037).contains(&felt(0, "sinkage").unwrap()), "{report}");
        assert!((140.0..170.0).contains(&felt(0, "resistance").unwrap()), "{report}");
        assert!(felt(1, "thrust").is_none() && felt(2, "resistance") > Some(1562.0), "{report}");
    }
}

#[test]
fn mistakes_about_wheels_and_blades_are_named() {
    for (keys, naming) in [
        ("wheel = [0.4, 0]", "`wheel` has 0"),
        ("wheel = [0.4, 0.2]\nvia = 'capture'", "can only be pressed"),
        ("wheel = [0.4, 0.2]\nslip = 0.2", "`slip` needs a `wheel` with a `load`"),
        ("wheel = [0.4, 0.2]\nload = 9\nslip = 1", "`slip` is 1"),
        ("wheel = [0.4, 0.01]\nload = 9", "two texels wide"),
        ("vehicle = true\npushes = true", "`pushes` needs"),
        ("sphere = 1\npushes = true\nload = 9", "takes no `load`"),
    ] {
        Desk::new().refuses(&format!("{LEVEL}[[actor]]\n{keys}\n{PATH}"), naming);
    }
}
