//! Saves, against per-pixel reads.

use gouge::internal::inflate_sections;
use gouge::{Brush, Edges, Error, Image, Material, PixelTerrain, Save};
use proptest::prelude::*;

use super::edits::{assert_same, level, steps};
use super::{DIRT, dirt};

fn reread(save: Save) -> Save {
    Save::from_bytes(save.as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn both_forms_bring_back_every_pixel_and_hold_no_history(mut model in level(), steps in steps()) {
        let (level, twin) = (model.build(), model.build());
        let mut terrain = level.clone();
        for step in &steps {
            terrain.apply(&step.edit());
            model.apply(step);
        }
        let (whole, difference) = (terrain.to_save().unwrap(), terrain.to_save_against(&level).unwrap());
        assert_eq!(whole, model.build().to_save().unwrap());
        assert_eq!(difference, model.build().to_save_against(&twin).unwrap());
        assert_same(&PixelTerrain::from_save(&whole).unwrap(), &model);
        for (mut later, save) in [(dirt([5, 5]), whole), (twin, difference)] {
            later.resume(&reread(save)).unwrap();
            assert_same(&later, &model);
            assert_eq!(later.hash(), terrain.hash());
        }
    }
}

#[test]
fn a_file_saved_on_another_thread_keeps_the_name_background_hardness_and_edges() {
    let sky = Image::from_fn([7, 3], |[x, y]| [x as u8 * 30, y as u8, 200, 255]).unwrap();
    let mut terrain = PixelTerrain::builder().size([90, 70]).solid(DIRT).background(sky.clone()).build().unwrap();
    terrain.set_name("Höhle");
    terrain.set_hardness(Material::new(200), 9);
    terrain.set_edges(Edges::OPEN.right(true));
    let folder = tempfile::tempdir().unwrap();
    let (snapshot, path) = (terrain.snapshot(), folder.path().join("slot.gouge"));
    std::thread::scope(|scope| {
        scope.spawn(|| snapshot.save(&path).unwrap());
        terrain.carve(&Brush::circle(9), [40, 40]);
    });
    let loaded = PixelTerrain::load(&path).unwrap();
    assert!(loaded.is_solid([40, 40]));
    assert_eq!((loaded.name(), loaded.background()), ("Höhle", Some(&sky)));
    assert_eq!((loaded.hardness(Material::new(200)), loaded.edges()), (9, Edges::OPEN.right(true)));

    let (mut plain, difference) = (dirt([90, 70]), loaded.to_save_against(&dirt([90, 70])).unwrap());
    plain.resume(&difference).unwrap();
    assert_eq!(plain.background(), Some(&sky));
    plain.resume(&dirt([90, 70]).to_save_against(&loaded).unwrap()).unwrap();
    assert_eq!((plain.background(), plain.edges()), (None, Edges::OPEN));
}

#[test]
fn state_that_is_not_used_has_no_section() {
    let tags = |save: Save| Vec::from_iter(inflate_sections(save.as_bytes()).unwrap().into_iter().map(|(tag, _)| tag));
    let mut terrain = dirt([200, 200]);
    terrain.set_hardness(Material::ICE, 5);
    terrain.set_hardness(Material::ICE, 0);
    assert_eq!(tags(terrain.to_save().unwrap()), [*b"TILE"]);
    assert!(tags(terrain.to_save_against(&dirt([200, 200])).unwrap()).is_empty());
}

#[test]
fn a_save_without_colour_resumes_on_either_kind_of_level_and_leaves_it_that_kind() {
    let level = dirt([200, 200]);
    let mut server = level.without_colour();
    server.carve(&Brush::circle(20), [60, 60]);
    let difference = server.to_save_against(&level).unwrap();
    for (mut later, save) in
        [(level.clone(), &server.to_save().unwrap()), (level.without_colour(), &difference), (level, &difference)]
    {
        let colour = later.colour([60, 60]);
        later.resume(save).unwrap();
        assert_eq!(later.without_colour().hash(), server.hash());
        later.fill(&Brush::circle(3), [60, 60], DIRT);
        assert_eq!((later.is_solid([60, 60]), later.colour([60, 60])), (true, colour));
    }
}

#[test]
fn a_difference_refuses_any_other_level_by_name_and_hash() {
    let (mut level, mut other) = (dirt([200, 200]), dirt([200, 200]));
    level.set_name("quarry");
    other.set_name("pit");
    other.carve(&Brush::circle(1), [5, 5]);
    let (save, hash) = (level.to_save_against(&level).unwrap(), other.hash());
    let Err(Error::WrongLevel { needed, needed_hash, found, found_hash, .. }) = other.resume(&save) else { panic!() };
    assert_eq!((&*needed, needed_hash, &*found, found_hash), ("quarry", level.hash(), "pit", hash));
    assert_eq!((other.name(), other.hash()), ("pit", hash));
    assert!(matches!(dirt([9, 9]).resume(&save), Err(Error::WrongLevel { .. })));
    assert!(PixelTerrain::from_save(&save).unwrap_err().to_string().contains("quarry"));
    assert!(matches!(level.to_save_against(&dirt([9, 9])), Err(Error::Invalid { .. })));
}

#[test]
fn uniform_tiles_are_shared_after_a_load() {
    let level = dirt([4096, 4096]);
    let save = level.to_save().unwrap();
    assert!(save.as_bytes().len() < 300);
    assert_eq!(PixelTerrain::from_save(&save).unwrap().memory(), level.memory());
}

#[cfg(feature = "png")]
#[test]
fn a_level_is_named_after_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quarry.png");
    image::RgbaImage::from_pixel(8, 8, image::Rgba(DIRT)).save(&path).unwrap();
    assert_eq!(PixelTerrain::open(&path).unwrap().name(), "quarry.png");
}

#[cfg(feature = "samples")]
#[test]
fn the_difference_after_a_thousand_blasts_is_small() {
    let level = gouge::samples::caves();
    for brush in [Brush::circle(32), Brush::explosion(64)] {
        let (mut terrain, mut random) = (level.clone(), gouge::internal::Random(1));
        for _ in 0..1000 {
            terrain.carve(&brush, [2048; 2].map(|side| random.below(side) as i32));
        }
        let save = terrain.to_save_against(&level).unwrap();
        assert!(save.as_bytes().len() < 100_000, "{save:?}");
        let mut later = level.clone();
        later.resume(&save).unwrap();
        assert_eq!(later.counts(), terrain.counts());
    }
}

#[test]
fn a_difference_finds_its_tile_after_a_gap_of_any_length() {
    let level = dirt([64 * 131, 8]);
    // A count of skipped tiles takes a second byte from 128 on.
    for skipped in [0, 127, 128, 129] {
        let (mut terrain, mut later) = (level.clone(), level.clone());
        terrain.carve(&Brush::circle(2), [64 * skipped + 32, 4]);
        later.resume(&terrain.to_save_against(&level).unwrap()).unwrap();
        assert!(!later.is_solid([64 * skipped + 32, 4]));
    }
}
