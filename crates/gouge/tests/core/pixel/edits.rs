//! Random edits on random levels, held against the model.

use std::collections::BTreeMap;

use gouge::{Brush, Cursor, Image, Ink, Layer, Material, PixelTerrain, Rect, Report};
use proptest::collection::vec;
use proptest::prelude::*;

use super::model::{Action, Cell, Counted, Model, Only, Step};
use super::pixels;

/// An alpha that the builder takes as solid, so that any edited model can be built afresh.
fn solid_colour() -> impl Strategy<Value = [u8; 4]> {
    (any::<[u8; 3]>(), 128..=255u8).prop_map(|([r, g, b], alpha)| [r, g, b, alpha])
}

/// Square patches, from single pixels (many specks) to more than a tile (uniform and empty tiles).
pub(super) fn level() -> impl Strategy<Value = Model> {
    let cell = (0..8, solid_colour(), 0..4u8).prop_map(|(kind, colour, id)| match kind {
        0..=2 => Cell::default(),
        3 => Cell { colour: [colour[0], 7, 9, 60], ..Cell::default() },
        4 => Cell { layer: Some(Layer::Indestructible), colour, material: Some(Material::new(id)) },
        _ => Cell { layer: Some(Layer::Destructible), colour, material: Some(Material::new(id)) },
    });
    let side = || prop_oneof![4 => 100..200u32, 1 => 1..70u32, 1 => Just(128)];
    let patch = prop::sample::select(&[1, 2, 9, 64, 150][..]);
    ([side(), side()], patch, vec(cell, 61)).prop_map(|(size, patch, kinds)| {
        let kind = |[x, y]: [i32; 2]| kinds[((x * x + 11 * y + x * y) % 61) as usize];
        Model { size, cells: pixels(Rect::new([0, 0], size)).map(|at| kind(at.map(|v| v / patch))).collect() }
    })
}

pub(super) fn steps() -> impl Strategy<Value = Vec<Step>> {
    let brush = prop_oneof![
        (0..45u32).prop_map(Brush::circle),
        [0..150u32, 0..150].prop_map(Brush::rectangle),
        ([-70..70, -70..70], 0..9u32).prop_map(|(to, radius)| Brush::capsule([0, 0], to, radius)),
        vec([-60f32..60.0, -60f32..60.0], 3..7).prop_map(|corners| Brush::polygon(corners).unwrap()),
        (1..80u32, 0f32..7.0).prop_map(|(side, angle)| Brush::explosion(side).rotated(angle).unwrap()),
    ];
    let ink = || {
        let pattern = |colours: Vec<[u8; 4]>| Ink::from(Image::from_rgba([5, 3], colours.concat()).unwrap());
        prop_oneof![solid_colour().prop_map(Ink::from), vec(solid_colour(), 15).prop_map(pattern)]
    };
    let select = |values: &'static [u8]| prop::sample::select(values);
    let carve = (select(&[0, 0, 1, 4]), any::<[u8; 4]>(), select(&[0, 0, 1, 4, 30]), select(&[0, 10, 99, 255, 255]));
    let action = prop_oneof![
        3 => (carve, any::<bool>(), prop::bool::weighted(0.2)).prop_map(|((rim, scorch, specks, strength), details, erases)| {
            Action::Carve { erases, rim, scorch, specks, strength, details }
        }),
        2 => (ink(), 0..3, 0..4u8, any::<bool>()).prop_map(|(ink, layer, id, replace)| {
            let layer = if layer == 0 { Layer::Indestructible } else { Layer::Destructible };
            Action::Fill { ink, layer, material: Material::new(id), replace }
        }),
        1 => ink().prop_map(Action::Paint),
        1 => (0..4u8).prop_map(|id| Action::Convert(Material::new(id))),
    ];
    let only = prop_oneof![
        4 => Just(Only::All),
        1 => prop::sample::select(&[Layer::Destructible, Layer::Indestructible][..]).prop_map(Only::Layer),
        1 => (0..4u8).prop_map(|id| Only::Material(Material::new(id))),
    ];
    let step = (brush, [-30..190, -30..190], action, only);
    vec(step.prop_map(|(brush, at, action, only)| Step { brush, at, action, only }), 1..10)
}

pub(super) fn assert_same(terrain: &PixelTerrain, model: &Model) {
    for at in pixels(Rect::new([-1, -1], model.size.map(|side| side + 2))) {
        assert_eq!(Cell::of(terrain, at), model.get(at), "at {at:?}");
    }
    let count = |layer| model.cells.iter().filter(|cell| cell.layer == layer).count() as u64;
    let counts = terrain.counts();
    let expected = [Some(Layer::Destructible), Some(Layer::Indestructible), None].map(count);
    assert_eq!([counts.destructible, counts.indestructible, counts.empty], expected);
}

fn assert_reports(report: &Report, action: &Action, Counted { edited, scorched }: &Counted) {
    let count = edited.len() as u64;
    let (counts, detailed) = match action {
        Action::Carve { details, .. } => ([count, 0, scorched.len() as u64], *details),
        Action::Fill { .. } => ([0, count, 0], false),
        Action::Paint(_) | Action::Convert(_) => ([0, 0, count], false),
    };
    assert_eq!([report.removed(), report.added(), report.painted()], counts);
    let counted = edited.iter().map(|(at, _)| at).chain(scorched);
    assert_eq!(report.bounds(), counted.map(|at| Rect::new(*at, [1, 1])).reduce(|a, b| a.union(b)));
    let (mut materials, mut debris) = (BTreeMap::new(), Vec::new());
    for (at, cell) in edited.iter().filter(|_| detailed) {
        *materials.entry(cell.material.unwrap()).or_insert(0) += 1;
        debris.push((*at, cell.colour));
    }
    assert_eq!(report.by_material(), Vec::from_iter(materials));
    let mut reported: Vec<_> = report.debris().pixels().collect();
    reported.sort_unstable();
    debris.sort_unstable();
    assert_eq!(reported, debris);
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn edits_reports_and_dry_runs_match_the_model(mut model in level(), steps in steps()) {
        let (mut terrain, mut reports) = (model.build(), Vec::new());
        for step in &steps {
            let dry = terrain.dry_run(&step.edit());
            assert_same(&terrain, &model);
            reports.push(([dry, terrain.apply(&step.edit())], model.apply(step)));
        }
        assert_same(&terrain, &model);
        // Checked last, because later edits must not alter earlier debris.
        for (step, (both, counted)) in steps.iter().zip(&reports) {
            both.iter().for_each(|report| assert_reports(report, &step.action, counted));
        }
    }

    #[test]
    fn edits_and_hashes_are_the_same_without_simd(model in level(), steps in steps()) {
        let play = || {
            let mut terrain = model.build();
            Vec::from_iter(steps.iter().map(|step| (format!("{:?}", terrain.apply(&step.edit())), terrain.hash())))
        };
        assert_eq!(play(), gouge::internal::without_simd(play));
    }

    #[test]
    fn the_hash_depends_on_content_alone(mut model in level(), steps in steps()) {
        let mut terrain = model.build();
        for step in &steps {
            let (cells, hash) = (model.cells.clone(), terrain.hash());
            let report = terrain.apply(&step.edit());
            model.apply(step);
            assert_eq!(report.is_empty(), report.bounds().is_none() && model.cells == cells);
            assert_eq!(terrain.hash() == hash, model.cells == cells);
        }
        assert_eq!(terrain.hash(), model.build().hash());
    }

    #[test]
    fn readers_at_different_paces_each_keep_a_true_copy(model in level(), steps in steps()) {
        let mut terrain = model.build();
        let mut readers = [1, 2, 5].map(|pace| (pace, Cursor::new(), vec![[0; 4]; model.cells.len()]));
        for (frame, step) in steps.iter().enumerate() {
            terrain.apply(&step.edit());
            for (_, cursor, copy) in readers.iter_mut().filter(|reader| frame % reader.0 == 0) {
                let changes = terrain.changes(cursor);
                assert_eq!(changes.is_whole(), frame == 0);
                for rect in changes.rects() {
                    let mut rgba = vec![[1; 4]; pixels(rect).count()];
                    terrain.read_rgba(rect, rgba.as_flattened_mut()).unwrap();
                    pixels(rect).zip(rgba).for_each(|(at, colour)| copy[model.index(at).unwrap()] = colour);
                }
                assert!(pixels(terrain.bounds()).map(|at| terrain.colour(at)).eq(copy.iter().copied()));
                terrain.dry_run(&steps[0].edit());
                assert!(terrain.changes(cursor).is_empty());
            }
        }
    }

    #[test]
    fn clones_are_independent(model in level(), steps in steps()) {
        let terrain = model.build();
        terrain.hash();
        let mut sides = [(terrain.clone(), model.clone()), (terrain, model)];
        for (turn, step) in steps.iter().enumerate() {
            sides[turn % 2].0.apply(&step.edit());
            sides[turn % 2].1.apply(step);
        }
        for (terrain, model) in &sides {
            assert_same(terrain, model);
            assert_eq!(terrain.hash(), model.build().hash());
        }
    }

    #[test]
    fn a_collision_only_terrain_has_the_same_solidity(model in level(), steps in steps()) {
        let mut client = model.build();
        let mut server = client.without_colour();
        for step in &steps {
            let summary = |report: Report| (report.removed(), report.added(), report.painted(), report.bounds());
            assert_eq!(summary(server.apply(&step.edit())), summary(client.apply(&step.edit())));
        }
        for at in pixels(client.bounds()) {
            assert_eq!(Cell::of(&server, at), Cell { colour: [0; 4], ..Cell::of(&client, at) });
        }
        assert_eq!(server.hash(), client.without_colour().hash());
    }
}
