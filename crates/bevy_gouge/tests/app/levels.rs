//! Other games' levels through the asset server.

use std::io::Cursor;

use bevy::prelude::*;
use bevy_gouge::prelude::*;
use bevy_gouge::{Level, LevelSettings};

use crate::pixel::{SOIL, assets, deform, land, run_until, server_with, start};

fn png(colour: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(8, 4, image::Rgba(colour)).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn spawn(app: &mut App, source: TerrainSource) -> Entity {
    let entity = app.world_mut().spawn(source).id();
    run_until(app, |app| app.world().get::<Terrain>(entity).is_some());
    entity
}

#[test]
fn a_folder_loads_in_any_letter_case_and_keeps_the_edits_made_meanwhile() {
    let (mut app, _) = server_with(&[("maps/Pit/MAP.PNG", png(SOIL)), ("maps/Pit/Mask.png", png([0, 0, 255, 255]))]);
    let source = TerrainSource::folder(&assets(&app), "maps/Pit");
    let terrain = app.world_mut().spawn(source).id();
    deform(&mut app, move |deform| _ = deform.carve(Brush::rectangle([2, 2]), Vec2::ZERO).on(terrain));
    run_until(&mut app, |app| app.world().get::<Terrain>(terrain).is_some_and(|land| land.counts().empty == 4));
    let land = land(&app, terrain);
    assert_eq!((land.name(), land.colour([0, 0]), land.material([0, 0])), ("Pit", SOIL, Some(gouge::Material::ICE)));
}

#[test]
fn saving_any_file_of_a_folder_reloads_it() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().canonicalize().unwrap();
    let write = |name: &str, colour| std::fs::write(path.join("pit").join(name), png(colour)).unwrap();
    std::fs::create_dir(path.join("pit")).unwrap();
    write("map.png", SOIL);
    write("mask.PNG", [255; 4]);
    let mut app = App::new();
    let file_path = path.to_string_lossy().into_owned();
    app.add_plugins(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() });
    let mut app = start(app);
    let source = TerrainSource::folder(&assets(&app), "pit");
    let terrain = spawn(&mut app, source);
    assert_eq!(land(&app, terrain).counts().destructible, 32);

    write("mask.PNG", [255, 0, 0, 255]);
    run_until(&mut app, |app| land(app, terrain).counts().indestructible == 32);
    write("map.png", [1, 2, 3, 255]);
    run_until(&mut app, |app| land(app, terrain).colour([0, 0]) == [1, 2, 3, 255]);
    assert_eq!(land(&app, terrain).counts().indestructible, 32);
}

#[test]
fn settings_give_a_palette_and_say_what_black_is() {
    let files = [("pit.lev", vec![12; 504 * 350]), ("liero.act", vec![200; 768]), ("night.png", png([0, 0, 0, 255]))];
    let (mut app, _) = server_with(&files);
    let [pit, night] = ["pit.lev", "night.png"].map(|name| {
        let options = |settings: &mut LevelSettings| {
            (settings.palette, settings.black_is_air) = (Some("liero.act".into()), Some(true));
        };
        let level: Handle<Level> = assets(&app).load_builder().with_settings(options).load(name);
        spawn(&mut app, TerrainSource::level(level))
    });
    assert_eq!(land(&app, pit).colour([5, 5]), [200, 200, 200, 255]);
    assert_eq!(land(&app, night).counts().empty, 32);
}
