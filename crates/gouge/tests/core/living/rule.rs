//! The rule against its reference, and the same however it is run.

use gouge::internal::{Random, without_simd};
use gouge::{Error, Phase, Reaction, Stepping, Threads};

use super::reference::{Reference, Rule};
use super::*;

const IDS: [Material; 9] = {
    let (mut ids, mut index) = ([Material::PLAIN; 9], 1);
    while index < ids.len() {
        ids[index] = Material::new(20 + index as u8);
        index += 1;
    }
    ids
};

/// Blobs of substances of our own, so that the reference needs no table of presets.
fn jumble(seed: u64) -> (PixelTerrain, Reference) {
    let [land, dust, flakes, brine, syrup, fume, vapour, fuel, spark] = IDS;
    let mut random = Random(seed);
    let mut terrain = PixelTerrain::blank([130 + random.below(70), 130 + random.below(70)]).unwrap();
    let [left, right, top, bottom] = [0; 4].map(|_| random.below(3) > 0);
    terrain.set_edges(Edges::OPEN.left(left).right(right).top(top).bottom(bottom));
    let new = |phase, density| Substance::new(phase, [200, 100, 50, 255]).with_density(density);
    let substances = [
        (dust, new(Phase::Powder, 1500.0)),
        (flakes, new(Phase::Powder, 200.0).with_flow(0.3)),
        (brine, new(Phase::Liquid, 1000.0)),
        (syrup, new(Phase::Liquid, 1300.0).with_flow(0.4)),
        (vapour, new(Phase::Gas, 0.5)),
        (fume, new(Phase::Gas, 1.0).with_lifetime(30).with_remains(brine)),
        (fuel, new(Phase::Solid, 500.0)),
        (spark, new(Phase::Solid, 500.0).with_lifetime(20)),
    ];
    substances.into_iter().for_each(|(material, substance)| terrain.set_substance(material, substance).unwrap());
    let rules: [Rule; 4] = [
        ([Some(spark), Some(fuel)], [Some(spark), Some(spark)], 0.2),
        ([Some(spark), None], [Some(spark), Some(fume)], 0.1),
        ([Some(syrup), Some(land)], [None, Some(dust)], 0.02),
        ([Some(flakes), Some(brine)], [Some(vapour), Some(brine)], 0.05),
    ];
    for ([first, second], [a, b], chance) in rules {
        terrain.add_reaction(Reaction::between(first.unwrap(), second).gives(a, b).chance(chance)).unwrap();
    }
    // Every other seed has so few blobs that most tiles sleep.
    for _ in 0..[30, 6][seed as usize % 2] {
        let (at, material) = ([0; 2].map(|_| random.below(200) as i32), IDS[random.below(9) as usize]);
        let layer = if random.below(8) == 0 { Layer::Indestructible } else { Layer::Destructible };
        let material =
            if layer == Layer::Indestructible { [land, dust, fuel][random.below(3) as usize] } else { material };
        let brush = Brush::rectangle([1 + random.below(50), 1 + random.below(140)]);
        terrain.apply(&Edit::fill(brush, at, Substance::SAND.ink()).material(material).layer(layer));
    }
    // Has the fluids melt.
    terrain.set_substance(dust, substances[0].1).unwrap();
    let reference = Reference::of(&terrain, &rules, &[(fume, brine)]);
    (terrain, reference)
}

#[test]
fn every_pixel_goes_where_the_reference_takes_it() {
    for seed in 0..10 {
        let (mut terrain, mut reference) = jumble(seed);
        let mut drained = 0;
        for step in 0..120 {
            drained += if seed % 3 == 0 { without_simd(|| terrain.step()) } else { terrain.step() }.left().len();
            reference.step();
            if step % 4 == 3 {
                reference.assert_is(&terrain);
            }
        }
        assert_eq!(drained, reference.drained);
    }
}

/// Runs each job on a thread of its own, last first.
struct Backwards;

impl Threads for Backwards {
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| (0..count).rev().for_each(|index| drop(scope.spawn(move || job(index)))));
    }
}

#[test]
fn threads_simd_and_sleep_make_no_difference() {
    for stepping in [Stepping::new(), Stepping::new().budget(7), Stepping::new().budget(16)] {
        let [mut plain, mut threaded, mut portable, mut sleepless] = [(); 4].map(|()| storm());
        for step in 0..400 {
            let stepped = plain.step_with(&stepping);
            if step < 60 && !cfg!(target_family = "wasm") {
                assert!(threaded.step_with(&stepping.clone().threads(&Backwards)) == stepped);
                assert!(without_simd(|| portable.step_with(&stepping)) == stepped);
                assert_eq!([threaded.hash(), portable.hash()], [plain.hash(); 2]);
            }
            // A clone does not know what sleeps.
            sleepless = sleepless.clone();
            assert!(sleepless.step_with(&stepping) == stepped, "step {step}");
        }
        assert_eq!(sleepless.hash(), plain.hash());
    }
}

#[test]
fn a_rollback_in_mid_flow_goes_on_the_same() {
    let mut terrain = storm();
    for _ in 0..12 {
        (0..9).for_each(|_| drop(terrain.step()));
        let before = terrain.snapshot();
        let play = |terrain: &mut PixelTerrain| Vec::from_iter((0..8).map(|_| (terrain.step(), terrain.hash())));
        let first = play(&mut terrain);
        terrain.carve(&Brush::circle(40), [250, 350]);
        terrain.step();
        terrain.restore(&before);
        assert!(play(&mut terrain) == first);
    }
}

#[test]
fn a_budget_caps_the_tiles_that_change_and_all_still_settles() {
    let mut terrain = tank([1280, 256]);
    pour(&mut terrain, "sand", [0, 0], [1280, 100]);
    let (stepping, mut cursor) = (Stepping::new().budget(8), gouge::Cursor::new());
    terrain.step_with(&stepping);
    terrain.changes(&mut cursor);
    for _ in 0..900 {
        terrain.step_with(&stepping);
        // What moves in one tile may land in the next, and start what lay still there.
        assert!(terrain.changes(&mut cursor).rects().count() <= 20);
    }
    assert_eq!((terrain.awake(), pixels_of(&terrain, "sand").len()), (0, 128_000));
}

#[test]
fn what_makes_no_sense_is_refused_and_changes_nothing() {
    let (mut terrain, unknown, sand) = (tank([64, 64]), Material::new(200), preset("sand"));
    let before = terrain.hash();
    let substances = [
        Substance::SAND.with_density(0.0),
        Substance::SAND.with_density(f32::NAN),
        Substance::SAND.with_flow(1.5),
        Substance::SAND.with_glow(-1.0),
        Substance::SAND.with_lifetime(u32::MAX),
        Substance::SMOKE.with_remains(Material::new(201)),
    ];
    let reactions = [
        Reaction::between(unknown, sand),
        Reaction::between(sand, None).gives(None, unknown),
        Reaction::between(sand, sand),
        Reaction::between(sand, None).chance(f32::NAN),
        Reaction::between(sand, None).chance(1.1),
    ];
    let mut results = Vec::from_iter(substances.map(|substance| terrain.set_substance(unknown, substance)));
    results.extend(reactions.map(|reaction| terrain.add_reaction(reaction)));
    assert!(results.iter().all(|result| matches!(result, Err(Error::Invalid { .. }))), "{results:?}");
    assert_eq!((terrain.hash(), terrain.substance(unknown)), (before, None));
}
