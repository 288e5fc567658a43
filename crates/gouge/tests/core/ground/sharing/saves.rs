//! Whole saves and differences.

use gouge::{Error, Point, Presser, Save, samples};

use super::*;
use crate::ground::turned;

#[test]
fn both_forms_bring_back_every_texel() {
    for seed in 0..20 {
        let ground = played(seed);
        assert_same(&SoftGround::from_save(&ground.to_save().unwrap()).unwrap(), &ground);
        for save in [ground.to_save().unwrap(), ground.to_save_against(&level()).unwrap()] {
            let mut later = played(seed + 100);
            later.resume(&Save::from_bytes(save.as_bytes()).unwrap()).unwrap();
            assert_same(&later, &ground);
        }
    }
}

#[test]
fn a_file_written_on_another_thread_keeps_every_setting() {
    let depths = Heightmap::from_fn([3, 7], |[x, z]| 0.1 + 0.03 * (x * z) as f32).unwrap();
    for texel in [0.005, 0.0123457, 9.999_999, 17.000_002] {
        let origin = Point::precise([-1e8 - 0.1, 3.3, 7.0]);
        let mut ground = plan().origin(origin).texel(texel).reach(0.7).depths(depths.clone()).build().unwrap();
        ground.set_name("Piste");
        ground.set_blur(texel).unwrap();
        let (folder, snapshot) = (tempfile::tempdir().unwrap(), ground.snapshot());
        let path = folder.path().join("slot.gouge");
        std::thread::scope(|scope| drop(scope.spawn(|| snapshot.save(&path).unwrap())));
        let loaded = SoftGround::load(&path).unwrap();
        let facts = |g: &SoftGround| {
            let place = Place::precise([-1e8 + 1.1, 8.3]);
            (g.name().to_owned(), g.size(), g.origin(), g.texel(), g.blur(), g.bare_height(place), g.height(place))
        };
        assert_eq!(facts(&loaded), facts(&ground));
        assert!(loaded.to_save_against(&ground).is_ok());
    }
}

#[test]
fn save_and_load_then_load_another_level() {
    let mut ground = level();
    ground.set_name("Piste");
    step(&mut ground, [1.0, 1.0]);
    let (whole, difference) = (ground.to_save().unwrap(), ground.to_save_against(&level()).unwrap());
    let delta = ground.delta(&mut Cursor::new()).unwrap();
    let others =
        [plan().depth(0.2), plan().reach(1.0), plan().origin([0.0, 1.0, 0.0]), SoftGround::builder([4.0, 3.0])];
    for mut other in others.map(|plan| plan.build().unwrap()) {
        other.set_name("Dunes");
        let (before, untouched) = (other.to_save().unwrap(), all_depths(&other));
        let saved = ground.to_save_against(&other).map(drop);
        for refused in [other.resume(&difference), other.apply_delta(&delta), saved] {
            let Err(Error::WrongLevel { needed, found, needed_hash, found_hash, .. }) = refused else { panic!() };
            assert!(needed == "Piste" && found == "Dunes" && needed_hash != found_hash);
        }
        assert_eq!(other.to_save().unwrap(), before);
        other.resume(&whole).unwrap();
        assert_same(&other, &ground);
        other.resume(&before).unwrap();
        assert!(other.name() == "Dunes" && all_depths(&other) == untouched);
    }
    assert!(matches!(SoftGround::from_save(&difference), Err(Error::Unsupported(_))));
}

#[test]
fn a_difference_leaves_out_the_prints_of_its_level_and_needs_them() {
    let mut trodden = level();
    let mut random = Random(3);
    (0..30).for_each(|_| step(&mut trodden, anywhere(&mut random)));
    let mut ground = trodden.clone();
    ground.clear_region([0.0, 0.0], [1.28, 1.28]).unwrap();
    let save = ground.to_save_against(&trodden).unwrap();
    assert!(10 * save.as_bytes().len() < ground.to_save_against(&level()).unwrap().as_bytes().len());
    assert!(matches!(level().resume(&save), Err(Error::WrongLevel { .. })));
    trodden.resume(&save).unwrap();
    assert_same(&trodden, &ground);
}

#[test]
fn what_a_game_does_not_use_takes_no_section() {
    let [mut ground, mut other] = [level(), level()];
    [[1.0, 1.0], [3.0, 2.0]].into_iter().for_each(|place| step(&mut ground, place));
    [[3.0, 2.0], [1.0, 1.0], [3.0, 2.0]].into_iter().for_each(|place| step(&mut other, place));
    other.restore(&other.snapshot());
    let save = ground.to_save_against(&level()).unwrap();
    assert_eq!(save, other.to_save_against(&level()).unwrap());
    assert!(matches!(&gouge::internal::inflate_sections(save.as_bytes()).unwrap()[..], [(tag, _)] if tag == b"GPRT"));
}

#[test]
fn a_kilometre_of_trail_saves_in_under_3_mb() {
    let (flat, hills) = (SoftGround::new([1024.0; 2]).unwrap(), samples::hills());
    let along = |metres: f32, aside: f32| [100.0 + 0.8 * metres - 0.6 * aside, 200.0 + 0.6 * metres + 0.8 * aside];
    let rut = |level: &SoftGround| {
        let (mut ground, mut ball) = (level.clone(), Presser::new(Shape::sphere(0.3)));
        for [x, z] in (0..=1000).map(|metres| along(metres as f32, 0.0)) {
            ball.press(&mut ground, [x, level.bare_height([x, z]).unwrap() + 0.3, z]).unwrap();
        }
        ground
    };
    let mut walk = hills.clone();
    for [x, z] in (0..1430).map(|i| along(0.7 * i as f32, 0.2 * (i % 2) as f32)) {
        let pose = turned([x, hills.bare_height([x, z]).unwrap() + 0.25, z], [0.0, 1.0, 0.0], 0.93);
        walk.press(&Shape::cuboid([0.06, 0.2, 0.15]), pose).unwrap();
    }
    for (name, level, ground) in [("flat", &flat, rut(&flat)), ("hills", &hills, rut(&hills)), ("walk", &hills, walk)] {
        let save = ground.to_save_against(level).unwrap();
        println!("{name}: {} bytes in memory, {} saved", ground.memory(), save.as_bytes().len());
        assert!(ground.memory() > 6_000_000 && save.as_bytes().len() < 3_000_000);
        let mut later = level.clone();
        later.resume(&save).unwrap();
        assert_eq!(later.hash(), ground.hash());
    }
}
