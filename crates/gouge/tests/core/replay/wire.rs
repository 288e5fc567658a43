//! The wire form, which must never change.

use std::fmt::Debug;

use gouge::{
    Brush, Colour, Cover, Edit, Filter, GroundRecord, Image, Ink, Layer, Material, PixelRecord, Place, Point, Pose,
    Position, Press, Rect, Shape,
};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::sent;

/// The bytes are in hexadecimal, with spaces for the reader.
#[track_caller]
pub fn pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str, bytes: &str) {
    let written: String = postcard::to_allocvec(&value).unwrap().iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(serde_json::to_string(&value).unwrap(), json.replace([' ', '\n'], ""));
    assert_eq!(written, bytes.replace([' ', '\n'], ""));
    sent(&value).iter().for_each(|back| assert_eq!(*back, value));
}

fn dot() -> Image {
    Image::from_rgba([2, 1], [1, 2, 3, 255, 4, 5, 6, 0]).unwrap()
}

/// The hash of [`dot`] by the reference xxHash library, as text and as postcard's varint.
const DOT: [&str; 2] = ["5a631c1eefeb8fed", "ed9faeffee83c7b15a"];

#[test]
fn edits_keep_their_wire_form() {
    let [hash, varint] = DOT;
    let record = |edit: Edit| PixelRecord::from(&edit);
    pinned(
        record(Edit::carve(Brush::circle(32), [410, -3])),
        r#"{"edit":{"action":"carve","brush":{"shape":{"circle":{"radius":32}},"options":[]},
            "at":[410,-3],"options":[]}}"#,
        "00 00 0020 00 b406 05 00",
    );
    let blast = Edit::carve(Brush::explosion(64).rotated(0.5).unwrap().scaled(2.0).unwrap(), [1, 2]);
    pinned(
        record(blast.rim(5, [9, 8, 7]).specks(8).strength(3).count_materials().debris()),
        r#"{"edit":{"action":"carve",
            "brush":{"shape":{"explosion":{"side":64}},"options":[{"rotation":"0.5"},{"scale":"2.0"}]},"at":[1,2],
            "options":[{"rim":{"width":5,"colour":[9,8,7,255]}},{"specks":8},{"strength":3},
            "count_materials","debris"]}}"#,
        "00 00 0540 02 00000000000000e03f 010000000000000040 0204 05 0005090807ff 0108 0203 06 07",
    );
    let girder = Edit::fill(Brush::rectangle([80, 10]), [1, 2], dot());
    pinned(
        record(girder.layer(Layer::Indestructible).material(Material::ICE).replace()),
        &r#"{"edit":{"action":{"fill":{"pattern":"HASH"}},"brush":{"shape":{"rectangle":{"size":[80,10]}},"options":[]},
            "at":[1,2],"options":[{"layer":"indestructible"},{"material":1},"replace"]}}"#
            .replace("HASH", hash),
        &format!("00 0101{varint} 01500a 00 0204 03 0301 0401 05"),
    );
    pinned(
        record(Edit::paint(Brush::from_image(&dot(), Cover::DARK).unwrap(), [1, 2], Ink::Picture)),
        &r#"{"edit":{"action":{"paint":"picture"},
            "brush":{"shape":{"image":{"hash":"HASH","cover":{"dark":128}}},"options":[]},"at":[1,2],"options":[]}}"#
            .replace("HASH", hash),
        &format!("00 0202 04{varint}0280 00 0204 00"),
    );
    pinned(
        record(Edit::paint(Brush::capsule([0, 1], [2, 3], 4), [1, 2], [5, 6, 7, 8])),
        r#"{"edit":{"action":{"paint":{"colour":[5,6,7,8]}},
            "brush":{"shape":{"capsule":{"from":[0,1],"to":[2,3],"radius":4}},"options":[]},"at":[1,2],"options":[]}}"#,
        "00 020005060708 020002040604 00 0204 00",
    );
    pinned(
        record(Edit::carve(Brush::polygon([[0.0, 0.0], [2.0, 0.0], [0.0, 0.5]]).unwrap(), [1, 2])),
        r#"{"edit":{"action":"carve",
            "brush":{"shape":{"polygon":{"corners":[["0.0","0.0"],["2.0","0.0"],["0.0","0.5"]]}},"options":[]},
            "at":[1,2],"options":[]}}"#,
        "00 00 0303 0000000000000000 0000004000000000 000000000000003f 00 0204 00",
    );
    pinned(
        record(Edit::convert(Brush::circle(3), [1, 2], Material::ICE)),
        r#"{"edit":{"action":{"convert":1},"brush":{"shape":{"circle":{"radius":3}},"options":[]},"at":[1,2],"options":[]}}"#,
        "00 0401 0003 00 0204 00",
    );
    let door = Filter::ALL.layer(Layer::Indestructible).only(Material::new(9));
    let erase = Edit::erase(Brush::circle(3), [1, 2]).only(door);
    let read_back = record(erase.clone()).edit(&gouge::Catalogue::new()).unwrap().unwrap();
    assert_eq!(record(read_back), record(erase.clone()));
    pinned(
        record(erase),
        &r#"{"edit":{"action":"erase","brush":{"shape":{"circle":{"radius":3}},"options":[]},"at":[1,2],
            "options":[{"only":{"destructible":false,"indestructible":true,"materials":[0,2 REST]}}]}}"#
            .replace("REST", &",0".repeat(30)),
        &format!("00 03 0003 00 0204 01 08 0001 0002{}", "00".repeat(30)),
    );
    pinned(PixelRecord::set_hardness(Material::ICE, 9), r#"{"set_hardness":{"material":1,"hardness":9}}"#, "01 01 09");
}

#[test]
fn presses_keep_their_wire_form() {
    let [hash, varint] = DOT;
    let pose = r#"{"position":["1.0","0.5","2.0"],"rotation":["0.0","0.0","0.0","1.0"]}"#;
    let pose_bytes = "000000000000f03f 000000000000e03f 0000000000000040 00000000 00000000 00000000 0000803f";
    let stamp = format!(r#"{{"stamp":{{"hash":"{hash}","size":["1.0","2.0"],"relief":"0.5"}}}}"#);
    for (shape, json, bytes) in [
        (Shape::sphere(0.1), r#"{"sphere":{"radius":"0.1"}}"#, "00 cdcccc3d"),
        (Shape::capsule(1.0, 2.0), r#"{"capsule":{"radius":"1.0","half_length":"2.0"}}"#, "01 0000803f 00000040"),
        (Shape::cuboid([1.0; 3]), r#"{"cuboid":{"half_extents":["1.0","1.0","1.0"]}}"#, "02 0000803f0000803f0000803f"),
        (Shape::wheel(1.0, 2.0), r#"{"wheel":{"radius":"1.0","width":"2.0"}}"#, "03 0000803f 00000040"),
        (Shape::stamp(&dot(), [1.0, 2.0]).relief(0.5), &stamp, &format!("04 {varint} 0000803f 00000040 0000003f")),
    ] {
        pinned(
            GroundRecord::from(&Press::new(&shape, [1.0, 0.5, 2.0])),
            &format!(r#"{{"press":{{"shape":{json},"pose":{pose},"options":[]}}}}"#),
            &format!("00 {bytes} {pose_bytes} 00"),
        );
    }
    pinned(
        GroundRecord::from(&Press::new(&Shape::sphere(1.0), [0.0; 3]).swept_from([1.0, 0.5, 2.0])),
        &r#"{"press":{"shape":{"sphere":{"radius":"1.0"}},
            "pose":{"position":["0.0","0.0","0.0"],"rotation":["0.0","0.0","0.0","1.0"]},
            "options":[{"swept_from":POSE}]}}"#
            .replace("POSE", pose),
        &format!("00 000000803f {}0000803f 01 00 {pose_bytes}", "00".repeat(36)),
    );
    pinned(GroundRecord::clear(), r#""clear""#, "01");
    pinned(
        GroundRecord::clear_region([1.0, 2.0], [0.5, f32::INFINITY]),
        r#"{"clear_region":{"corners":[["1.0","2.0"],["0.5","inf"]]}}"#,
        "02 000000000000f03f 0000000000000040 000000000000e03f 000000000000f07f",
    );
    pinned(GroundRecord::refill(0.5), r#"{"refill":{"metres":"0.5"}}"#, "03 0000003f");
}

#[test]
fn plain_values_keep_their_wire_form() {
    pinned(Rect::new([-1, 2], [3, 4]), r#"{"min":[-1,2],"max":[2,6]}"#, "0104 040c");
    pinned(Material::new(200), "200", "c8");
    pinned(Layer::Destructible, r#""destructible""#, "00");
    pinned(Colour::from([1, 2, 3]), "[1,2,3,255]", "010203ff");
    pinned(Position::from([1, 2]), "[1,2]", "0204");
    pinned(Place::from([1.0, 2.0]), r#"["1.0","2.0"]"#, "000000000000f03f 0000000000000040");
    pinned(
        [Cover::ALPHA, Cover::LIGHT.threshold(9), Cover::default()],
        r#"[{"alpha":128},{"light":9},{"default":128}]"#,
        "0080 0109 0380",
    );
}

#[test]
fn a_record_written_by_hand_may_have_bare_numbers_and_no_options() {
    let text = r#"{"press":{"shape":{"sphere":{"radius":0.25}},"pose":{"position":[1,-2,0.5],"rotation":[0,0,0,1]}}}"#;
    let expected = GroundRecord::from(&Press::new(&Shape::sphere(0.25), [1.0, -2.0, 0.5]));
    assert_eq!(serde_json::from_str::<GroundRecord>(text).unwrap(), expected);
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn floats_come_back_bit_for_bit(position: [u64; 3], rotation: [u32; 4]) {
        let (point, turn) = (position.map(f64::from_bits), rotation.map(f32::from_bits));
        prop_assume!(!point.iter().any(|v| v.is_nan()) && !turn.iter().any(|v| v.is_nan()));
        for pose in sent(&Pose::new(Point::precise(point)).rotated(turn)) {
            prop_assert_eq!(pose.position().to_array().map(f64::to_bits), position);
            prop_assert_eq!(pose.rotation().map(f32::to_bits), rotation);
        }
    }
}

#[test]
fn a_record_of_any_nan_equals_itself_after_a_trip_through_text() {
    let record = GroundRecord::refill(f32::from_bits(0xffc0_1234));
    sent(&record).iter().for_each(|back| assert_eq!(*back, record));
    assert_ne!(GroundRecord::refill(0.0), GroundRecord::refill(-0.0));
}
