//! Living land with edits, queries, outlines and islands.

use gouge::{Anchors, Collider, Filter, Outlines};

use super::*;

const DIRT: [u8; 3] = [120, 80, 40];

/// Water from row 60 down to a bed of dirt at row 100.
fn lake() -> PixelTerrain {
    let mut terrain = tank([200, 160]);
    terrain.apply(&block([0, 100], [200, 60], DIRT));
    pour(&mut terrain, "water", [0, 60], [200, 40]);
    terrain
}

#[test]
fn liquid_is_not_solid_unless_a_filter_asks_and_powder_is() {
    let mut terrain = lake();
    pour(&mut terrain, "sand", [150, 50], [10, 10]);
    let below =
        |filter, x: f32| terrain.query_with(filter).ray_cast([x, 5.0], [0.0, 1.0], 500.0).unwrap().distance() + 5.0;
    let (wet, oily) = (Filter::ALL.with_fluids(), Filter::ALL.with_fluids().without(Material::WATER));
    assert_eq!(
        [below(Filter::ALL, 20.5), below(wet, 20.5), below(oily, 20.5), below(Filter::ALL, 155.5)],
        [100.0, 60.0, 100.0, 50.0]
    );
    let count = |filter| terrain.query_with(filter).count(Collider::rectangle([10.0, 20.0]), [64.0, 100.0]);
    assert_eq!([count(Filter::ALL), count(wet)], [100, 200]);

    let regions = |filter| Outlines::new(0.0).unwrap().filter(filter).update(&terrain).len();
    assert_eq!([regions(Filter::ALL), regions(wet)], [9, 12]);
}

#[test]
fn a_filter_can_pass_through_what_is_in_free_fall() {
    let mut terrain = tank([100, 400]);
    pour(&mut terrain, "sand", [40, 0], [20, 20]);
    (0..20).for_each(|_| drop(terrain.step()));
    let count = |terrain: &PixelTerrain, filter| {
        terrain.query_with(filter).count(Collider::rectangle([100.0, 400.0]), [50.0, 200.0])
    };
    assert_eq!([Filter::ALL, Filter::ALL.without_falling()].map(|filter| count(&terrain, filter)), [400, 0]);
    settle(&mut terrain);
    assert_eq!(count(&terrain, Filter::ALL.without_falling()), 400);
}

#[test]
fn immersion_tells_how_deep_in_what() {
    let mut terrain = lake();
    pour(&mut terrain, "oil", [0, 55], [200, 5]);
    let parts = terrain.query().immersion(Collider::rectangle([10.0, 20.0]), [64.0, 60.0]);
    let seen =
        Vec::from_iter(parts.iter().map(|part| (part.material, part.pixels, part.share, part.centre, part.depth)));
    assert_eq!(seen, [(Material::WATER, 100, 0.5, [64.0, 65.0], 10.0), (Material::OIL, 50, 0.25, [64.0, 57.5], 5.0)]);
    assert_eq!(terrain.query().immersion(Collider::point(), [9.5, 90.5])[0].depth, 31.0);
    assert!(terrain.query().immersion(Collider::circle(9.0), [f32::NAN, 9.0]).is_empty());
}

#[test]
fn new_land_pushes_liquid_aside_and_poured_liquid_takes_only_empty_pixels() {
    let mut terrain = lake();
    wall(&mut terrain, [90, 70], [60, 2]);
    let rock = PixelTerrain::builder().size([30, 20]).solid(DIRT).build().unwrap();
    assert_eq!(terrain.stamp(&rock, [100.0, 75.0], 0.0).unwrap().added(), 600);
    assert_eq!(terrain.apply(&block([10, 50], [20, 30], DIRT)).added(), 600);
    assert_eq!(pixels_of(&terrain, "water").len(), 8000);

    let mut terrain = lake();
    assert_eq!(terrain.pour(&Brush::rectangle([10, 20]), [50, 60], Material::OIL).added(), 100);
    assert_eq!([pixels_of(&terrain, "water").len(), pixels_of(&terrain, "oil").len()], [8000, 100]);
    assert!(!terrain.is_solid([50, 55]) && terrain.colour([50, 65]) == Substance::WATER.colour());
}

#[test]
fn a_carve_leaves_liquid_to_run_into_its_hole_and_an_erase_takes_it() {
    let (mut terrain, hole) = (lake(), Brush::rectangle([20, 20]));
    settle(&mut terrain);
    assert_eq!(terrain.carve(&hole, [100, 100]).removed(), 200);
    settle(&mut terrain);
    assert_eq!((terrain.material([100, 109]), pixels_of(&terrain, "water").len()), (Some(Material::WATER), 8000));
    assert!(!terrain.apply(&Edit::erase(&hole, [30, 80])).is_empty());
    terrain.apply(&Edit::carve(&hole, [60, 80]).only(Filter::ALL.with_fluids()));
    terrain.apply(&Edit::convert(&hole, [150, 100], Material::LAVA));
    assert_eq!([pixels_of(&terrain, "water").len(), pixels_of(&terrain, "lava").len()], [7200, 200]);
    assert!(!terrain.is_solid([150, 105]));
}

#[test]
fn nothing_loose_holds_an_island_up_or_is_one() {
    let mut terrain = lake();
    terrain.apply(&block([20, 50], [10, 10], DIRT));
    terrain.apply(&block([60, 30], [10, 10], DIRT));
    pour(&mut terrain, "sand", [60, 40], [10, 60]);
    pour(&mut terrain, "sand", [120, 10], [10, 10]);
    let islands = terrain.islands(terrain.bounds(), Anchors::default());
    assert_eq!(Vec::from_iter(islands.iter().map(|island| island.area())), [100, 100]);
}

#[test]
fn thrown_debris_lands_and_piles_up_with_its_colours_and_none_is_lost() {
    let mut terrain = tank([300, 200]);
    terrain.apply(&block([0, 150], [300, 50], DIRT));
    let land = terrain.counts().destructible;
    let removed = terrain.apply(&Edit::carve(Brush::circle(20), [150, 152]).throw(Material::SAND, 9)).removed();
    assert_eq!(terrain.flying().count() as u64, removed);
    let (mut landed, mut highest) = (0, 200);
    while terrain.awake() > 0 {
        landed += terrain.step().landed();
        highest = terrain.flying().fold(highest, |highest, ([_, y], ..)| highest.min(y));
    }
    let sand = pixels_of(&terrain, "sand");
    assert_eq!((landed, sand.len() as u64, terrain.counts().destructible), (removed, removed, land));
    assert!(highest < 110 && sand.iter().any(|[x, _]| (x - 150).abs() > 60), "it rose to row {highest}");
    assert!(sand.iter().all(|&[x, y]| terrain.colour([x, y])[..3] == DIRT && terrain.is_solid([x, y + 1])));
}

#[test]
fn debris_thrown_in_a_sealed_cave_or_under_water_is_kept() {
    for is_wet in [false, true] {
        let mut terrain = lake();
        let land = terrain.counts().destructible;
        terrain
            .apply(&Edit::carve(Brush::circle(15), [100, if is_wet { 100 } else { 130 }]).throw(Material::SAND, 255));
        settle(&mut terrain);
        assert_eq!((terrain.counts().destructible, pixels_of(&terrain, "water").len()), (land, 8000));
    }
}

#[test]
fn a_carve_loosens_the_land_round_it_but_not_what_is_too_hard() {
    let mut terrain = tank([100, 100]);
    terrain.apply(&block([0, 0], [100, 100], DIRT));
    terrain.apply(&Edit::convert(Brush::rectangle([100, 40]), [50, 80], Material::BOUNCY));
    terrain.set_hardness(Material::BOUNCY, 9);
    let report =
        terrain.apply(&Edit::carve(Brush::rectangle([20, 20]), [50, 50]).strength(1).loosen(1, Material::SAND));
    assert_eq!((report.painted(), pixels_of(&terrain, "sand").len()), (60, 60));
    settle(&mut terrain);
    assert!(pixels_of(&terrain, "sand").iter().all(|&[_, y]| (45..60).contains(&y)));
}

#[test]
fn a_copied_rectangle_brings_its_liquid_and_replaces_what_was_there() {
    let mut source = lake();
    pour(&mut source, "sand", [70, 50], [10, 10]);
    for to in [[0, 0], [7, 35]] {
        let mut target = lake();
        pour(&mut target, "oil", [0, 0], [200, 60]);
        let (before, rect) = (target.clone(), gouge::Rect::new([0, 0], [128, 120]));
        target.copy_from(&source, rect, to);
        let seen = |terrain: &PixelTerrain, at| (terrain.material(at), terrain.is_solid(at), terrain.colour(at));
        for at @ [x, y] in (0..160).flat_map(|y| (0..200).map(move |x| [x, y])) {
            let from = [x - to[0], y - to[1]];
            assert_eq!(
                seen(&target, at),
                if rect.contains(from) { seen(&source, from) } else { seen(&before, at) },
                "{at:?}"
            );
        }
        assert_eq!(PixelTerrain::from_save(&target.to_save().unwrap()).unwrap().hash(), target.hash());
    }
}

#[test]
fn debris_that_is_buried_in_flight_comes_up_and_debris_lands_on_bodies() {
    let mut terrain = tank([200, 200]);
    terrain.apply(&block([0, 100], [200, 100], DIRT));
    let removed = terrain.apply(&Edit::carve(Brush::circle(6), [100, 150]).throw(Material::SAND, 9)).removed();
    terrain.fill(&Brush::circle(20), [100, 150], DIRT);
    let body = Brush::rectangle([60, 20]);
    (0..200).for_each(|_| drop(terrain.step_with(&gouge::Stepping::new().porous_body(&body, [100, 90]))));
    let sand = pixels_of(&terrain, "sand");
    assert_eq!((sand.len() as u64, terrain.awake()), (removed, 0));
    assert!(sand.iter().all(|&[_, y]| y < 80));
}

#[test]
fn displaced_liquid_takes_the_place_of_gas_under_a_roof() {
    let mut terrain = lake();
    wall(&mut terrain, [0, 50], [200, 2]);
    pour(&mut terrain, "smoke", [0, 52], [200, 8]);
    terrain.apply(&block([90, 70], [20, 20], DIRT));
    assert_eq!(pixels_of(&terrain, "water").len(), 8000);
}

#[test]
fn liquid_never_turns_to_paint_and_writing_it_back_changes_nothing() {
    let (mut source, blank) = (lake(), PixelTerrain::blank([200, 160]).unwrap());
    let (mut copied, mut stamped, mut repaired) = (blank.clone(), blank.clone(), source.clone());
    copied.copy_from(&source, source.bounds(), [0, 0]);
    stamped.stamp(&source, [0.0, 0.0], 0.0).unwrap();
    repaired.apply_delta(&blank.delta_of(&[gouge::Rect::new([0, 0], [1, 1])]).unwrap()).unwrap();
    for dry in [copied, stamped, repaired] {
        assert_eq!((dry.colour([99, 80]), dry.is_solid([99, 120])), ([0; 4], true));
        assert_eq!(PixelTerrain::from_save(&dry.to_save().unwrap()).unwrap().hash(), dry.hash());
    }
    assert!(source.copy_from(&source.snapshot(), source.bounds(), [0, 0]).is_empty());
}
