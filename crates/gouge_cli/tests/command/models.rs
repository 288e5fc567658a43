//! glTF models as actors. Each file is a level square, 0.6 m a side.

use serde_json::{Value, json};

use crate::Desk;
use crate::ground::scene;

const MORPHED: &str = include_str!("files/morph.gltf");

/// Holds a model with its origin 50 mm under the snow's top.
fn hold(desk: &Desk, model: &str, keys: &str) {
    std::fs::write(desk.path("model.gltf"), model).unwrap();
    desk.run(&scene("", &format!("model = 'model.gltf'\npath = [[0, 2, 0.25, 2], [0.5, 2, 0.25, 2]]\n{keys}")), &[]);
}

#[test]
fn morph_targets_and_further_joints_deepen_a_print_and_looks_do_not() {
    let desk = Desk::new();
    for (model, depth) in [
        (MORPHED, 0.15),
        (include_str!("files/joints1.gltf"), 0.15),
        (include_str!("files/textransform.gltf"), 0.05),
        (include_str!("files/pointer.gltf"), 0.05),
    ] {
        hold(&desk, model, "");
        desk.has_depth([2.0, 2.0], depth);
    }
}

#[test]
fn an_animated_morph_target_prints_as_far_as_it_got() {
    let (desk, mut model) = (Desk::new(), serde_json::from_str::<Value>(MORPHED).unwrap());
    // Accessor 7 holds 0 and 1, so the target, which is 0.1 m down, is half applied after half a second.
    let channel = json!({"sampler": 0, "target": {"node": 0, "path": "weights"}});
    model["animations"] = json!([{"samplers": [{"input": 7, "output": 7}], "channels": [channel]}]);
    hold(&desk, &model.to_string(), "animation = 0");
    desk.has_depth([2.0, 2.0], 0.1);
}

#[test]
fn a_model_keeps_its_own_colour() {
    let (desk, mut model) = (Desk::new(), serde_json::from_str::<Value>(MORPHED).unwrap());
    model["materials"] = json!([{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.4, 0.1, 1]}}]);
    model["nodes"][0]["translation"] = json!([0, 1, 0]);
    hold(&desk, &model.to_string(), "");
    let [red, green, blue] = desk.picture("out/frame.png").to_rgb8()[(32, 18)].0;
    assert!(green > red.max(blue).saturating_add(30), "{red} {green} {blue}");
}
