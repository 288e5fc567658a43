//! A game's patch changes how its soils look, and its players keep their saves.

use gouge::internal::inflate_sections;
use gouge::{Delta, Error, Save, Soil};

use super::*;

const CLAY: Soil = Soil::MUD.bekker(0.7, 16.0, 1262.0);

fn ash() -> Soil {
    Soil::SAND.rim(0.4).colours([70, 66, 64], [40, 38, 38])
}

fn east() -> Heightmap {
    Heightmap::from_samples([2, 1], [0.0, 1.0]).unwrap()
}

fn of(soils: &[Soil]) -> SoftGround {
    let plan = SoftGround::builder([4.0, 3.0]);
    let plan = soils.first().map_or(plan.clone(), |&soil| plan.soil(soil));
    soils.iter().skip(1).fold(plan, |plan, &soil| plan.soil_where(soil, east())).build().unwrap()
}

/// What the golden files hold.
fn trodden(level: &SoftGround) -> SoftGround {
    let mut ground = level.clone();
    ground.press(&Shape::cuboid([0.2, 0.1, 0.2]), [1.0, 0.3, 1.0]).unwrap();
    ground
}

/// The soil as it is, and with each of its looks changed.
fn restyled(soil: Soil) -> [Soil; 5] {
    [soil, soil.colours([1, 2, 3], [4, 5, 6]), soil.rim(0.33), soil.roughness(0.9), soil.repose_degrees(50.0)]
}

/// Has `take` bring a copy of the level to a state, and checks that it keeps its own looks.
#[track_caller]
fn assert_takes(level: &SoftGround, due: &SoftGround, take: impl FnOnce(&mut SoftGround) -> Result<(), Error>) {
    let mut ground = level.clone();
    take(&mut ground).unwrap();
    assert_eq!(ground.hash(), due.hash());
    assert!([[0.5, 1.0], [3.5, 1.0]].into_iter().all(|place| ground.soil(place) == level.soil(place)));
}

#[test]
fn differences_and_deltas_pass_between_any_looks() {
    let snow_like_sand = Soil::SAND.bekker(1.6, 4.37, 196.72);
    let mut snows = Vec::from(restyled(Soil::SNOW).map(|soil| of(&[soil])));
    snows.extend([of(&[]), of(&[snow_like_sand]), of(&[Soil::SNOW, snow_like_sand])]);
    let sands = restyled(ash()).map(|soil| of(&[soil])).into_iter().chain([of(&[Soil::SAND, ash()])]).collect();
    let beaches = restyled(CLAY).map(|soil| of(&[ash(), soil])).into_iter().chain([of(&[Soil::SAND, CLAY])]).collect();
    for (mut levels, with_prints) in [snows, sands, beaches].into_iter().flat_map(|v| [(v.clone(), false), (v, true)]) {
        levels.iter_mut().filter(|_| with_prints).for_each(|level| step(level, [3.0, 2.0]));
        for (before, after) in levels.iter().flat_map(|before| levels.iter().map(move |after| (before, after))) {
            let played = trodden(before);
            let (save, delta) = (played.to_save_against(before).unwrap(), played.delta(&mut Cursor::new()).unwrap());
            assert_takes(after, &played, |ground| ground.resume(&save));
            assert_takes(after, &played, |ground| ground.resume_against(after, &save));
            assert_takes(after, &played, |ground| ground.resume(&played.to_save_against(after)?));
            assert_takes(after, &played, |ground| ground.apply_delta(&delta));
            assert_takes(after, &played, |ground| {
                ground.apply_delta(&played.delta_of(&[Rect::new([0, 0], [200; 2])])?)
            });
        }
    }
}

fn golden_save(name: &str) -> Save {
    Save::from_bytes(&golden::bytes(name)).unwrap()
}

#[test]
fn golden_files_made_on_presets_open_with_any_looks() {
    for level in restyled(Soil::SNOW).map(|soil| of(&[soil])).into_iter().chain([of(&[])]) {
        assert_takes(&level, &trodden(&level), |ground| ground.resume(&golden_save("snow")));
    }
    let delta = Delta::from_bytes(&golden::bytes("beach-delta")).unwrap();
    for level in restyled(Soil::SAND).into_iter().flat_map(|sand| restyled(CLAY).map(|clay| of(&[sand, clay]))) {
        assert_takes(&level, &trodden(&level), |ground| ground.resume(&golden_save("beach")));
        assert_takes(&level, &trodden(&level), |ground| ground.apply_delta(&delta));
    }
}

#[test]
fn a_golden_file_made_on_a_games_own_looks_opens_by_way_of_those() {
    let (mut old, new) = (of(&[ash()]), of(&[ash().rim(0.1)]));
    assert!(matches!(new.clone().resume(&golden_save("ash")), Err(Error::WrongLevel { .. })));
    old.resume(&golden_save("ash")).unwrap();
    assert_takes(&new, &trodden(&new), |ground| ground.resume(&old.to_save_against(&new)?));
}

#[test]
fn the_golden_headers_are_still_written_and_only_a_section_that_readers_may_skip_is_added() {
    for (name, level) in [("snow", of(&[Soil::SNOW])), ("beach", of(&[Soil::SAND, CLAY])), ("ash", of(&[ash()]))] {
        let save = trodden(&level).to_save_against(&level).unwrap();
        let mut sections = inflate_sections(save.as_bytes()).unwrap();
        sections.retain(|(tag, _)| tag != b"glev");
        assert_eq!(save.info(), golden_save(name).info());
        assert!(sections == inflate_sections(&golden::bytes(name)).unwrap());
    }
    let presets = of(&[Soil::SAND, Soil::MUD, Soil::SNOW]);
    assert!(inflate_sections(presets.to_save_against(&presets).unwrap().as_bytes()).unwrap().is_empty());
}

#[test]
fn a_whole_save_or_a_snapshot_brings_its_looks_and_peers_follow_it_back() {
    let earlier = trodden(&of(&[ash()]));
    let ways: [fn(&mut SoftGround, &SoftGround); 2] =
        [SoftGround::restore, |ground, earlier| ground.resume(&earlier.to_save().unwrap()).unwrap()];
    for go_back in ways {
        let (mut host, mut peer) = (of(&[Soil::SAND]), of(&[Soil::SAND]));
        let (mut sent, mut drawn) = (Cursor::new(), Cursor::new());
        step(&mut host, [3.0, 2.0]);
        peer.apply_delta(&host.delta(&mut sent).unwrap()).unwrap();
        drop(host.changes(&mut drawn));
        go_back(&mut host, &earlier);
        assert_eq!(host.soil([1.0, 1.0]), Some(ash()));
        assert!(ground_parts(host.changes(&mut drawn)).layers.prints.span.is_whole(), "a renderer must start over");
        peer.apply_delta(&host.delta(&mut sent).unwrap()).unwrap();
        assert_same(&peer, &earlier);
    }
}

#[test]
fn what_bears_weight_otherwise_is_another_level_and_the_error_says_how() {
    let level = of(&[ash(), CLAY]);
    let (save, delta) = (level.to_save_against(&level).unwrap(), level.delta(&mut Cursor::new()).unwrap());
    let plan = |size| SoftGround::builder(size).soil(ash()).soil_where(CLAY, east());
    let others = [
        (of(&[ash(), Soil::MUD]), "soils", "Bekker"),
        (of(&[CLAY, ash()]), "soils", "covers"),
        (plan([4.0, 3.0]).heights(east()).build().unwrap(), "heights", "their heights differ"),
        (plan([4.0, 3.0]).depth(0.2).build().unwrap(), "depths", "depths differ"),
        (plan([5.0, 3.0]).build().unwrap(), "200x150 texels, and this is 250x150", "250x150"),
    ];
    for (mut other, on_reading, on_writing) in others {
        let written = level.to_save_against(&other).map(drop);
        let results =
            [(other.resume(&save), on_reading), (other.apply_delta(&delta), on_reading), (written, on_writing)];
        for (result, due) in results {
            let Err(error @ Error::WrongLevel { .. }) = result else { panic!("{result:?}") };
            assert!(error.to_string().contains(due) && !error.to_string().contains("\"\""), "{error}");
        }
    }
    assert!(SoftGround::from_save(&save).unwrap_err().to_string().contains("an unnamed level of 200x150 texels"));
}
