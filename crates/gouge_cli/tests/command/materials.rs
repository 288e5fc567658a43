//! Soils, loads, weather, stains and vehicles in ground scenes.

use gouge::{Save, SoftGround, Soil};

use crate::Desk;
use crate::ground::{WAYS, scene};

/// A plate of 0.6 by 0.2 m, pushed down to the bare ground with 10 kPa.
fn plate(via: &str, x: f64) -> String {
    format!("box = [0.3, 0.05, 0.1]\nvia = '{via}'\nload = 1200\npath = [[0, {x}, 0.05, 2]]")
}

fn bekker([n, kc, kphi]: [f64; 3], kilopascals: f64, width: f64) -> f64 {
    (kilopascals / (kc / width + kphi)).powf(1.0 / n)
}

const SNOW: [f64; 3] = [1.6, 4.37, 196.72];
const SAND: [f64; 3] = [1.1, 0.99, 1528.43];

impl Desk {
    /// The snowy level of [`scene`], as the last run left it.
    fn saved(&self) -> SoftGround {
        let mut ground = SoftGround::builder([8.0, 8.0]).soil(Soil::SNOW).build().unwrap();
        ground.resume(&Save::open(self.path("out/state.gouge")).unwrap()).unwrap();
        ground
    }
}

#[test]
fn a_loaded_shape_sinks_by_the_soil_under_it() {
    let desk = Desk::new();
    image::GrayImage::from_fn(4, 2, |x, _| [255 * (x / 2) as u8].into()).save(desk.path("east.png")).unwrap();
    let ground =
        "[[ground.patch]]\nmaterial = 'ash'\ncover_map = 'east.png'\n[soil.ash]\nlike = 'sand'\nbekker = [1, 0, 200]";
    for (via, flags) in WAYS {
        desk.run(&scene(ground, &format!("{}\n[[actor]]\n{}", plate(via, 1.0), plate(via, 7.0))), flags);
        desk.has_depth([1.0, 2.0], bekker(SNOW, 10.0, 0.2));
        desk.has_depth([7.0, 2.0], 0.05);
    }
}

#[test]
fn weather_changes_at_its_time_and_lasts_into_a_resumed_scene() {
    let desk = Desk::new();
    let hop = "box = [0.2, 0.2, 0.2]\nvia = 'press'\npath = [[0, 1, 0.3, 2], [0.01, 1, 0.3, 2], [0.01, 1, 5, 2], [1, 1, 5, 2]]";
    let weather = "[[weather]]\nwater_level = 0.1\nflood = 0.2\nwetness = 0.5\n[[weather]]\ntime = 0.55\nsnowfall = 0.1\nflood = 0";
    desk.run(&scene(weather, hop), &["--cpu"]);
    desk.has_depth([1.0, 2.0], 0.2 - 0.045);
    let saved = desk.saved();
    assert!((saved.water_level().unwrap() - 0.21).abs() < 1e-4 && (0.4..=0.5).contains(&saved.wetness()));

    let idle = scene("", "sphere = 0.1\nvia = 'press'\npath = [[1, 5, 5, 5]]");
    desk.run(&format!("resume = 'out/state.gouge'\n{idle}"), &["--cpu"]);
    desk.has_depth([1.0, 2.0], 0.2 - 0.145);
}

#[test]
fn a_stain_is_saved_and_drawn_and_so_is_what_falls() {
    let desk = Desk::new();
    let run = |tables: &str| {
        desk.run(&scene(tables, "sphere = 0.05\nvia = 'press'\npath = [[1, 4, 0.5, 4]]"), &[]);
        desk.picture("out/frame.png").to_rgb8()
    };
    let green = |frame: image::RgbImage| frame.pixels().filter(|p| p[1] > p[0].max(p[2]).saturating_add(40)).count();
    assert_eq!(green(run("")), 0);
    assert!(green(run("[[stain]]\nat = [4, 4]\nrectangle = [80, 40]\ncolour = [0, 200, 0]")) > 30);
    let saved = desk.saved();
    assert_eq!(saved.stain_at([4.7, 4.0]), Some([0, 200, 0, 255]));
    assert_eq!(saved.stain_at([4.0, 4.7]).map_or(0, |colour| colour[3]), 0);
    // Both have the same sky, but snow that starts in the last frame has had no time to fall.
    assert_ne!(run("[[weather]]\nsnowfall = 0.01"), run("[[weather]]\ntime = 1\nsnowfall = 0.01"));
}

#[test]
fn a_vehicle_sinks_by_its_weight_and_leaves_its_tread_at_any_speed() {
    let desk = Desk::new();
    for (seconds, newtons) in [(0.1, 24_000.0), (9.0, 24_000.0), (1.0, 40_000.0)] {
        let truck = format!("vehicle = true\nload = {newtons}\npath = [[0, 0, 0, 2], [{seconds}, 11, 0, 2]]");
        desk.run(&scene("material = 'sand'", &truck), &["--cpu"]);
        let depths = desk.picture("out/depth.png").to_luma16();
        let row = Vec::from_iter((50..350).map(|x| f64::from(depths.get_pixel(x, 149)[0]) * 1e-4));
        // A tyre stands on 0.25 by 0.42 m, and has 14 lugs of 35 mm on a radius of 0.52 m.
        let lugs = bekker(SAND, newtons / 4e3 / 0.105, 0.25);
        assert!(row.iter().all(|depth| (depth - lugs).abs().min((depth + 0.035 - lugs).abs()) < 0.001), "{row:?}");
        let count = row.windows(2).filter(|pair| pair[1] > pair[0] + 0.02).count();
        assert!((25..=26).contains(&count), "{count} lugs in 6 m");
        desk.has_depth([4.0, 2.0], 0.0);
    }
}

#[test]
fn mistakes_in_soils_loads_weather_and_stains_are_named() {
    let desk = Desk::new();
    for (tables, naming) in [
        ("material = 'lava'", "`material` is \"lava\""),
        ("[soil.ash]\nlike = 'ash'", "`like`"),
        ("[soil.ash]\nlike = 'mud'\nrepose = 3", "[soil.ash]"),
        ("[soil.mud]\nlike = 'mud'", "preset"),
        ("[[ground.patch]]\nmaterial = 'mud'\ncover_map = 'gone.png'", "gone.png"),
        ("[[weather]]\ntime = -1", "`time`"),
        ("[[weather]]\nhail = 1", "hail"),
        ("[[weather]]\ntime = 5\nrain = nan", "weather 1: `rain`"),
        ("[[weather]]\nwetness = 2", "`wetness`"),
        ("[[stain]]\nat = [1, 1]\ncircle = 3", "`colour`"),
        ("[[stain]]\nat = [1, nan]\ncircle = 3\ncolour = [1, 2, 3]", "`at`"),
    ] {
        desk.refuses(&scene(tables, &plate("press", 1.0)), naming);
    }
    for (actor, naming) in [
        (plate("press", 1.0).replace("1200", "-1"), "`load`"),
        (plate("press", 1.0) + "\narea = 1", "`area`"),
        (plate("press", 1.0) + "\nvehicle = true", "`vehicle`"),
        ("vehicle = true\nvia = 'capture'\npath = [[0, 1, 0, 1]]".into(), "`via`"),
        ("vehicle = true\npath = [[0, 1, 0, 1], [1, 9e5, 0, 1]]".into(), "`path`"),
    ] {
        desk.refuses(&scene("", &actor), naming);
    }
}

#[test]
fn the_tour_pictures_each_material() {
    let desk = Desk::new();
    let output = desk.gouge(&["snow"]);
    assert!(output.status.success(), "{}", crate::stderr(&output));
    let [snow, sand, mud, flood] = ["snow", "sand", "mud", "flood"].map(|name| {
        assert!(crate::stderr(&output).lines().any(|line| line.ends_with(&format!("{name}.png"))));
        let picture = desk.picture(&format!("gouge-out/{name}.png"));
        let ground = picture.crop_imm(0, picture.height() / 2, picture.width(), picture.height() / 2);
        ground.thumbnail_exact(1, 1).to_rgb8()[(0, 0)].0.map(i32::from)
    });
    assert!(snow[2] > 180 && sand[0] > sand[2] + 25 && mud[0] < sand[0] - 25, "{snow:?} {sand:?} {mud:?}");
    assert_ne!(flood, mud);
}
