//! Ground scenes, against geometry worked out here.

use image::{ImageBuffer, Luma};
use serde_json::json;

use crate::Desk;

/// Each way of making prints, with the flags that it runs under.
pub const WAYS: [(&str, &[&str]); 2] = [("press", &["--cpu"]), ("capture", &[])];

/// A level of 8 m under 0.3 m of snow, probed from its corner in more than one piece.
pub fn scene(ground: &str, actor: &str) -> String {
    let rest = "[time]\nfps = 10\n[camera]\nsize = [64, 36]\n[probe]\ntexels = [0, 0, 400, 200]";
    format!("[ground]\nsize = [8, 8]\n{ground}\n{rest}\n[[actor]]\n{actor}")
}

impl Desk {
    /// The shade of the texel that holds (x, z), in tenths of a millimetre.
    fn shade(&self, name: &str, [x, z]: [f64; 2]) -> u16 {
        self.picture(name).as_luma16().unwrap().get_pixel((x / 0.02) as u32, (z / 0.02) as u32).0[0]
    }

    #[track_caller]
    pub fn has_depth(&self, place: [f64; 2], metres: f64) {
        let got = f64::from(self.shade("out/depth.png", place)) * 1e-4;
        assert!((got - metres).abs() < 0.002, "{got} m deep at {place:?}, not {metres}");
    }

    /// A 16-bit picture that rises along x.
    fn ramp(&self) {
        ImageBuffer::from_fn(3, 2, |x, _| Luma([1000 + 30001 * x as u16])).save(self.path("ramp.png")).unwrap();
    }
}

#[test]
fn a_teleport_breaks_the_trail_exactly_at_its_keys() {
    let desk = Desk::new();
    for ((via, flags), time) in WAYS.into_iter().flat_map(|way| [(way, 0.1), (way, 0.15)]) {
        let path = format!("[[0, 1, 0.4, 2], [{time}, 3, 0.4, 2], [{time}, 5, 0.4, 2], [0.3, 7, 0.4, 2]]");
        desk.run(&scene("", &format!("box = [0.2, 0.2, 0.2]\nvia = '{via}'\npath = {path}")), flags);
        for (x, depth) in [(0.7, 0.0), (2.0, 0.1), (3.1, 0.1), (3.3, 0.0), (4.7, 0.0), (4.9, 0.1), (7.1, 0.1)] {
            desk.has_depth([x, 2.0], depth);
        }
    }
}

#[test]
fn the_drawn_surface_is_read_across_the_whole_probe() {
    let desk = Desk::new();
    let actor = "box = [0.3, 0.2, 0.3]\nvia = 'press'\npath = [[0, 1, 0.4, 2], [0.1, 7, 0.4, 2]]";
    let report = desk.run(&scene("", actor), &[]);
    for x in [1.0, 5.11, 5.13, 7.0] {
        assert!(desk.shade("out/surface.png", [x, 2.0]).abs_diff(32768 - 1000) < 5);
        assert_eq!(desk.shade("out/surface.png", [x, 3.0]), 32768);
    }
    assert!(report["gpu_bytes"].as_u64() > Some(0));
    assert_eq!(report["hash"], desk.run(&scene("", actor), &["--cpu"])["hash"]);
}

#[test]
fn snow_fills_a_print_from_when_it_was_left() {
    let desk = Desk::new();
    for (via, flags) in WAYS {
        let path = "[[0, 1, 0.3, 2], [0.01, 1, 0.3, 2], [0.01, 5, 0.3, 2], [1, 5, 0.3, 2]]";
        desk.run(&scene("snowfall = 0.01", &format!("box = [0.2, 0.2, 0.2]\nvia = '{via}'\npath = {path}")), flags);
        desk.has_depth([1.0, 2.0], 0.19);
        desk.has_depth([5.0, 2.0], 0.2);
    }
}

#[test]
fn an_actor_turns_only_if_it_faces_its_path() {
    let desk = Desk::new();
    for ((via, flags), faces) in WAYS.into_iter().flat_map(|way| [(way, false), (way, true)]) {
        let path = "[[0, 2, 0.4, 2], [0.1, 3, 0.4, 2]]";
        desk.run(&scene("", &format!("box = [0.1, 0.2, 1]\nvia = '{via}'\nface_path = {faces}\npath = {path}")), flags);
        desk.has_depth([3.8, 2.0], if faces { 0.1 } else { 0.0 });
        desk.has_depth([2.5, 2.8], if faces { 0.0 } else { 0.1 });
    }
}

#[test]
fn maps_set_the_bare_height_and_the_depth() {
    let desk = Desk::new();
    desk.ramp();
    let actor = "box = [1, 0.2, 1]\nvia = 'press'\npath = [[0, 4, 0.35, 2]]";
    for ground in ["heightmap = 'ramp.png'\nheights = [10, 10.4]", "depth_map = 'ramp.png'\ndepths = [0.1, 0.5]"] {
        desk.run(&scene(ground, actor), &["--cpu"]);
        desk.has_depth([3.2, 2.0], 0.11);
        desk.has_depth([4.8, 2.0], 0.19);
    }
}

#[test]
fn what_is_out_of_reach_leaves_no_print() {
    let desk = Desk::new();
    for (reach, depth) in [("", 0.0), ("reach = 1", 0.3)] {
        desk.run(&scene(reach, "box = [0.2, 0.1, 0.2]\nvia = 'press'\npath = [[0, 2, -0.6, 2]]"), &["--cpu"]);
        desk.has_depth([2.0, 2.0], depth);
    }
}

#[test]
fn an_animated_model_prints_each_pose_and_is_not_swept() {
    let desk = Desk::new();
    // A unit square, whose node sinks from y = 0.4 to 0 over a second.
    let data = [0f32, 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1., 0., 1., 0., 0.4, 0., 0., 0., 0.];
    let accessor = |first: u32, count: u32, shape: &str| json!({"bufferView": 0, "byteOffset": 4 * first, "count": count, "type": shape, "componentType": 5126});
    let mut file = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "buffers": [{"uri": "data.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [accessor(0, 4, "VEC3"), accessor(12, 2, "SCALAR"), accessor(14, 2, "VEC3")],
        "animations": [{"name": "Sink", "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    });
    (file["accessors"][0]["min"], file["accessors"][0]["max"]) = (json!([0, 0, 0]), json!([1, 0, 1]));
    std::fs::write(desk.path("data.bin"), bytemuck::cast_slice(&data)).unwrap();
    std::fs::write(desk.path("square.gltf"), file.to_string()).unwrap();

    let actor = "model = 'square.gltf'\nscale = 0.5\npath = [[0, 1, 0, 2], [0.2, 5, 0, 2]]";
    for animation in ["'Sink'", "0"] {
        desk.run(&scene("", &format!("{actor}\nanimation = {animation}")), &[]);
        for (x, depth) in [(1.25, 0.1), (1.75, 0.0), (3.25, 0.12), (4.5, 0.0), (5.25, 0.14)] {
            desk.has_depth([x, 2.25], depth);
        }
    }
    // 4 kPa on snow, by Bekker's law.
    desk.run(&scene("", &format!("{actor}\nload = 1000\narea = 0.25\nwidth = 0.5")), &[]);
    desk.has_depth([3.0, 2.25], (4.0f64 / (4.37 / 0.5 + 196.72)).powf(1.0 / 1.6));
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    desk.refuses(&scene("", &format!("{actor}\nload = 1000")), "`area`");
    desk.refuses(&scene("", &format!("{actor}\nanimation = 'Run'")), "0 (Sink)");
    desk.refuses(&scene("", &format!("{actor}\nvia = 'press'")), "`via`");
}

#[test]
fn a_bad_ground_scene_is_refused_by_its_key() {
    let desk = Desk::new();
    let actor = "sphere = 0.3\nvia = 'press'\npath = [[0, 2, 0.4, 2]]";
    let good = scene("texel = 0.02", actor);
    for (from, to, naming) in [
        ("texel = 0.02", "texel = 0", "texel"),
        ("texel = 0.02", "texle = 0.02", "texle"),
        ("texel = 0.02", "blur = 9", "blur"),
        ("texel = 0.02", "snowfall = -1", "`snowfall`"),
        ("texel = 0.02", "heightmap = 'gone.png'", "`heights`"),
        ("texel = 0.02", "heightmap = 'gone.png'\nheights = [0, 1]", "gone.png"),
        ("[8, 8]", "[8, 20000]", "size"),
        ("fps = 10", "fps = 0", "`fps`"),
        ("fps = 10", "seconds = 1e9", "`seconds`"),
        ("fps = 10", "seconds = nan", "`seconds`"),
        ("[64, 36]", "[64, 0]", "`size`"),
        ("[64, 36]", "[64, 36]\neye = [0, inf, 0]", "`eye`"),
        ("400, 200]", "401, 200]", "`texels`"),
        ("400, 200]", "400, 0]", "`texels`"),
        ("sphere = 0.3", "sphere = nan", "`sphere`"),
        ("sphere = 0.3", "sphere = 0.3\nbox = [1, 1, 1]", "`box`"),
        ("'press'", "'capture'", "`via`"),
        ("[[0, 2, 0.4, 2]]", "[]", "`path`"),
        ("0.4, 2]]", "nan, 2]]", "`path`"),
        ("0.4, 2]]", "0, 4, 2]]", "`actor.path`"),
        ("0.4, 2]]", "0.4, 2], [-1, 2, 0.4, 2]]", "`path`"),
    ] {
        desk.refuses(&good.replace(from, to), naming);
    }
    desk.refuses(&(good + &format!("\n[[actor]]\n{actor}").repeat(64)), "[[actor]]");
}

#[test]
fn info_gives_a_heightmaps_samples_as_stored() {
    let desk = Desk::new();
    desk.ramp();
    let output = desk.gouge(&["info", "ramp.png", "--as", "heightmap", "--json"]);
    let facts: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(facts, json!({"width": 3, "height": 2, "min": 1000, "max": 61002}));
}

#[test]
fn prints_are_resumed_from_the_saved_state() {
    let desk = Desk::new();
    desk.run(&scene("", "box = [0.2, 0.2, 0.2]\npath = [[0, 1, 0.4, 2]]"), &[]);
    let second = scene("", "box = [0.2, 0.2, 0.2]\nvia = 'press'\npath = [[0, 3, 0.3, 2]]");
    desk.run(&format!("resume = 'out/state.gouge'\n{second}"), &["--cpu"]);
    desk.has_depth([1.0, 2.0], 0.1);
    desk.has_depth([3.0, 2.0], 0.2);
}
