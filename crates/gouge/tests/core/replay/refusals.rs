//! Records that are damaged, oversized or from a later version.

use gouge::{
    Brush, Catalogue, Cover, Edit, Error, GroundRecord, Heightmap, PixelRecord, PixelTerrain, Pose, Press, Rect, Shape,
    SoftGround,
};
use proptest::prelude::*;

use super::script::{self, Step};

fn small() -> PixelTerrain {
    PixelTerrain::builder().size([100, 70]).solid([9, 9, 9]).build().unwrap()
}

fn carve(shape: &str, options: &str) -> serde_json::Result<PixelRecord> {
    let brush = format!(r#"{{"shape":{shape},"options":[{options}]}}"#);
    serde_json::from_str(&format!(r#"{{"edit":{{"action":"carve","brush":{brush},"at":[50,35]}}}}"#))
}

#[track_caller]
fn refused_name<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Invalid { name, .. }) => name,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_unknown_image_is_named_and_changes_nothing() {
    let (image, none, mut terrain, mut ground) = (script::picture(), Catalogue::new(), small(), script::ground());
    let brush = Brush::from_image(&image, Cover::ALPHA).unwrap();
    let errors = [
        terrain.replay(&(&Edit::carve(&brush, [9, 9])).into(), &none).unwrap_err(),
        terrain.replay(&(&Edit::paint(Brush::circle(9), [9, 9], image.clone())).into(), &none).unwrap_err(),
        ground.replay(&(&Press::new(&Shape::stamp(&image, [1.0; 2]), [4004.0, 0.2, 0.0])).into(), &none).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(error, Error::UnknownImage { hash, .. } if hash == image.hash()));
        assert!(error.to_string().contains(&format!("{:016x}", image.hash())));
    }
    assert_eq!([terrain.hash(), ground.hash()], [small().hash(), script::ground().hash()]);
}

#[test]
fn values_out_of_range_are_refused_by_name() {
    let circle = r#"{"circle":{"radius":5}}"#;
    for (shape, options, name) in [
        (circle, r#"{"rotation":"NaN"}"#, "radians"),
        (circle, r#"{"scale":"1e300"}"#, "scale"),
        (circle, r#"{"scale":0}"#, "scale"),
        (r#"{"polygon":{"corners":[]}}"#, "", "corners"),
        (r#"{"polygon":{"corners":[[0,0],[9,0],[0,"inf"]]}}"#, "", "corner"),
        (r#"{"explosion":{"side":4096}}"#, "", "side"),
    ] {
        assert_eq!(refused_name(small().replay(&carve(shape, options).unwrap(), &Catalogue::new())), name);
    }
    for (record, name) in [
        (GroundRecord::refill(-1.0), "refill"),
        (GroundRecord::clear_region([f32::NAN; 2], [0.0; 2]), "corners"),
        ((&Press::new(&Shape::sphere(1e9), [0.0; 3])).into(), "radius"),
        ((&Press::new(&Shape::sphere(1.0), [f32::NAN; 3])).into(), "position"),
    ] {
        for record in super::sent(&record) {
            assert_eq!(refused_name(script::ground().replay(&record, &Catalogue::new())), name);
        }
    }
    assert!(serde_json::from_str::<Rect>(r#"{"min":[5,5],"max":[4,9]}"#).is_err());
}

#[test]
fn a_costly_brush_replays_only_from_the_catalogue() {
    let brush = Brush::polygon((0..2000).map(|i| [i as f32 / 50.0, (i % 2 * 30) as f32])).unwrap();
    let (record, mut expected) = (PixelRecord::from(&Edit::carve(&brush, [9, 9])), small());
    assert_eq!(refused_name(small().replay(&record, &Catalogue::new())), "corners");
    let report = small().replay(&record, Catalogue::new().add_brush(&brush)).unwrap();
    assert_eq!(report.removed(), expected.carve(&brush, [9, 9]).removed());
}

#[test]
fn a_huge_brush_costs_only_the_level() {
    for shape in [
        r#"{"circle":{"radius":4294967295}}"#,
        r#"{"rectangle":{"size":[4294967295,4294967295]}}"#,
        r#"{"capsule":{"from":[-2147483648,-2147483648],"to":[2147483647,2147483647],"radius":4294967295}}"#,
        r#"{"polygon":{"corners":[[-1e9,-1e9],[1e9,-1e9],[0,1e9]]}}"#,
    ] {
        let (record, mut terrain) = (carve(shape, r#"{"rotation":1e300},{"scale":256}"#).unwrap(), small());
        let memory = allocation_counter::measure(|| drop(terrain.replay(&record, &Catalogue::new()).unwrap()));
        assert_eq!(terrain.counts().destructible, 0, "{shape}");
        assert!(memory.bytes_max < 100_000, "{shape}: {memory:?}");
    }
}

#[test]
fn a_huge_press_is_refused_unless_the_level_bounds_it() {
    let (mut ground, none) = (SoftGround::new([16_000.0; 2]).unwrap(), Catalogue::new());
    let before = ground.hash();
    let across = |shape: Shape| (&Press::new(&shape, [16_000.0, 0.2, 16_000.0]).swept_from([0.0, 0.2, 0.0])).into();
    let boulder = GroundRecord::from(&Press::new(&Shape::sphere(100.0), [500.0, 0.0, 500.0]));
    assert_eq!(refused_name(ground.replay(&boulder, &none)), "texels marked");
    assert_eq!(refused_name(ground.replay(&across(Shape::sphere(0.5)), &none)), "texels marked");
    let dragged = Press::new(&Shape::stamp(&script::picture(), [20.0; 2]), [0.0; 3]);
    let dragged = GroundRecord::from(&dragged.swept_from([300.0, 0.0, 0.0]));
    assert_eq!(refused_name(ground.replay(&dragged, &script::catalogue())), "texels visited");
    assert_eq!(ground.hash(), before);

    let trail = Press::new(&Shape::wheel(0.4, 0.25), [9.0, 0.5, 500.0]).swept_from([9.0, 0.5, 0.0]);
    ground.replay(&(&trail).into(), &none).unwrap();
    let mut garden = SoftGround::new([8.0; 2]).unwrap();
    garden.replay(&(&Press::new(&Shape::sphere(100.0), [4.0, 0.0, 4.0])).into(), &none).unwrap();
    assert!(ground.depth([9.0, 250.0]) > Some(0.1) && garden.depth([1.0, 1.0]) > Some(0.1));
}

/// Replays a press that hangs just above the snow, which is vetted like any other and costs no memory.
fn vetted(shape: &Shape, half_height: f32, [from, to]: [[f32; 4]; 2]) -> Result<(), Error> {
    // The peak in the corner keeps the press from being clipped away unvetted.
    let peak = Heightmap::from_fn([100, 100], |at| if at == [0, 0] { 500.0 } else { 0.0 })?;
    let pose = |rotation| Pose::new([500.0, half_height + 1.0, 500.0]).rotated(rotation);
    let press = Press::new(shape, pose(to)).swept_from(pose(from));
    SoftGround::builder([1000.0; 2]).heights(peak).build()?.replay(&(&press).into(), &script::catalogue())
}

#[test]
fn a_press_replays_up_to_the_area_of_a_square_of_115_m_however_it_is_turned() {
    let square = |side: f32| Shape::cuboid([side / 2.0, 0.5, side / 2.0]);
    for yaw in [0.0, 0.1, 0.414, 1.0].map(|tangent| [[0.0, tangent, 0.0, 1.0]; 2]) {
        for (shape, half_height) in [
            (square(82.0), 0.5),
            (square(115.0), 0.5),
            (Shape::cuboid([100.0, 30.0, 32.0]), 30.0),
            (Shape::stamp(&script::picture(), [100.0; 2]), 0.0),
            (Shape::sphere(65.0), 65.0),
            (Shape::capsule(60.0, 50.0), 110.0),
            (Shape::wheel(65.0, 100.0), 65.0),
        ] {
            vetted(&shape, half_height, yaw).unwrap();
        }
        assert_eq!(refused_name(vetted(&square(116.0), 0.5, yaw)), "texels marked");
        assert_eq!(refused_name(vetted(&Shape::sphere(66.0), 66.0, yaw)), "texels marked");
    }
    let quarter_turn = [[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]];
    assert_eq!(refused_name(vetted(&Shape::cuboid([100.0, 0.5, 0.5]), 0.5, quarter_turn)), "texels marked");
}

#[test]
fn a_stain_of_40_m_replays_wherever_it_lies() {
    // It is clear, so it is vetted and takes no memory.
    let stain = |side: u32, x: f32| GroundRecord::stain(&Brush::rectangle([side; 2]), [x, x], [0; 4]);
    let mut ground = SoftGround::new([200.0; 2]).unwrap();
    for x in [100.0, 100.3, 100.6, 100.9] {
        ground.replay(&stain(2000, x), &Catalogue::new()).unwrap();
        assert!(matches!(ground.replay(&stain(2049, x), &Catalogue::new()), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn what_a_later_version_adds_is_refused_rather_than_skipped() {
    assert!(carve(r#"{"star":{"points":5}}"#, "").unwrap_err().to_string().contains("star"));
    assert!(carve(r#"{"circle":{"radius":5,"hole":2}}"#, "").unwrap_err().to_string().contains("hole"));
    assert!(carve(r#"{"circle":{"radius":5}}"#, r#""mirror""#).unwrap_err().to_string().contains("mirror"));
    let mut bytes = postcard::to_allocvec(&GroundRecord::from(&Press::new(&Shape::sphere(1.0), [0.0; 3]))).unwrap();
    bytes.pop();
    bytes.extend([1, 99, 0, 0, 0, 0]);
    assert!(postcard::from_bytes::<GroundRecord>(&bytes).is_err());
}

fn damaged(mut bytes: Vec<u8>, damage: &[(usize, u8)]) -> Vec<u8> {
    let length = bytes.len();
    damage.iter().for_each(|&(at, byte)| bytes[at % length] = byte);
    bytes
}

#[test]
fn a_damaged_record_is_applied_or_changes_nothing() {
    let (edits, catalogue) = (script::edits(), script::catalogue());
    let records: Vec<_> = script::steps().iter().map(Step::record).collect();
    let damage = prop::collection::vec(any::<(usize, u8)>(), 1..4);
    proptest!(crate::seeded(150), |(pick in any::<usize>(), damage in damage)| {
        let bytes = postcard::to_allocvec(&PixelRecord::from(&edits[pick % edits.len()])).unwrap();
        if let Ok(record) = postcard::from_bytes(&damaged(bytes, &damage)) {
            let mut terrain = script::terrain();
            prop_assert!(terrain.replay(&record, &catalogue).is_ok() || terrain.hash() == script::terrain().hash());
        }
        let bytes = postcard::to_allocvec(&records[pick % records.len()]).unwrap();
        if let Ok(record) = postcard::from_bytes(&damaged(bytes, &damage)) {
            let mut ground = script::ground();
            prop_assert!(ground.replay(&record, &catalogue).is_ok() || ground.hash() == script::ground().hash());
        }
    });
}
