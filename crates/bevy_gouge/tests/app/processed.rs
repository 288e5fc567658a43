//! Files under `AssetMode::Processed`, with Bevy's processor running.

use std::path::PathBuf;

use bevy::asset::processor::{AssetProcessor, FileTransactionLogFactory};
use bevy::image::{CompressedImageFormats, ImageLoader};
use bevy::prelude::*;
use bevy_gouge::prelude::*;
use bevy_gouge::{Level, LevelSettings, Picture};

use crate::pixel::{SOIL, assets, deform, land, run_until, start};

struct Game {
    app: App,
    folder: PathBuf,
    _root: tempfile::TempDir,
}

fn save_png(path: PathBuf, size: u32, colour: [u8; 4]) {
    image::RgbaImage::from_pixel(size, size, image::Rgba(colour))
        .save_with_format(path, image::ImageFormat::Png)
        .unwrap();
}

/// A client has Bevy's own loader of images, which claims every PNG. A server does not.
fn game(is_client: bool) -> Game {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().canonicalize().unwrap().join("assets");
    std::fs::create_dir_all(folder.join("pit")).unwrap();
    let pictures = [("castle.png", 8, SOIL), ("brush.png", 2, [255; 4]), ("night.png", 4, [0, 0, 0, 255])];
    for (name, size, colour) in
        pictures.into_iter().chain([("pit/map.png", 6, SOIL), ("pit/MASK.PNG", 6, [255, 0, 0, 255])])
    {
        save_png(folder.join(name), size, colour);
    }
    let files = [("pit.lev", vec![12; 504 * 350]), ("liero.act", vec![200; 768]), ("broken.png", vec![1, 2, 3])];
    for (name, bytes) in files.into_iter().chain([("hill.r16", [7, 0].repeat(16))]) {
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    let mut app = App::new();
    app.add_plugins(AssetPlugin {
        mode: AssetMode::Processed,
        use_asset_processor_override: Some(true),
        watch_for_changes_override: Some(true),
        file_path: folder.to_string_lossy().into_owned(),
        processed_file_path: folder.with_file_name("imported").to_string_lossy().into_owned(),
        ..default()
    });
    let log = Box::new(FileTransactionLogFactory { file_path: folder.with_file_name("log") });
    app.world().resource::<AssetProcessor>().data().set_log_factory(log).unwrap();
    if is_client {
        app.init_asset::<Image>().register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE));
    }
    Game { app: start(app), folder, _root: root }
}

fn spawn_made<Made: Component>(app: &mut App, source: impl Bundle) -> Entity {
    let entity = app.world_mut().spawn(source).id();
    run_until(app, |app| app.world().get::<Made>(entity).is_some());
    entity
}

#[test]
fn levels_load_with_their_settings() {
    for is_client in [false, true] {
        let Game { app, .. } = &mut game(is_client);
        let server = assets(app);
        let level = |name: &'static str| {
            let options = |settings: &mut LevelSettings| {
                (settings.palette, settings.black_is_air) = (Some("liero.act".into()), Some(true));
            };
            TerrainSource::level(server.load_builder().with_settings(options).load::<Level>(name))
        };
        let sources = [level("pit.lev"), level("night.png"), TerrainSource::folder(&server, "pit")];
        let [liero, night, folder] = sources.map(|source| spawn_made::<Terrain>(app, source));
        assert_eq!(land(app, liero).colour([5, 5]), [200, 200, 200, 255]);
        assert_eq!((land(app, night).name(), land(app, night).counts().empty), ("night.png", 16));
        assert_eq!((land(app, folder).name(), land(app, folder).counts().indestructible), ("pit", 36));
    }
}

#[test]
fn heights_load() {
    for is_client in [false, true] {
        let Game { app, .. } = &mut game(is_client);
        let make = |[bare, layer]: [Heightmap; 2]| {
            SoftGround::builder([8.0, 8.0]).heights(bare).depths(layer.scaled(1e-3, 0.0)?).build()
        };
        let source = GroundSource::new(["hill.r16", "brush.png"].map(|name| assets(app).load(name)), make);
        let ground = spawn_made::<Ground>(app, source);
        let height = app.world().get::<Ground>(ground).unwrap().height([4.0, 4.0]).unwrap();
        assert!((height - 7.255).abs() < 1e-3, "{height}");
    }
}

#[test]
fn layers_and_brushes_load_and_a_broken_brush_holds_nothing_up() {
    for is_client in [false, true] {
        let Game { app, .. } = &mut game(is_client);
        let source = TerrainSource::layers(assets(app).load("castle.png"));
        let terrain = app.world_mut().spawn(source).id();
        deform(app, move |deform| {
            for brush in ["broken.png", "missing.png", "brush.png"] {
                deform.carve(brush, Vec2::ZERO).cover(gouge::Cover::ALPHA).on(terrain);
            }
        });
        run_until(app, |app| app.world().get::<Terrain>(terrain).is_some_and(|land| land.counts().empty == 4));
    }
}

#[test]
fn a_level_reloads_and_its_file_is_still_an_image() {
    let Game { app, folder, .. } = &mut game(true);
    let (image, source) =
        (assets(app).load::<Image>("castle.png"), TerrainSource::level(assets(app).load("castle.png")));
    let terrain = spawn_made::<Terrain>(app, source);
    run_until(app, |app| assets(app).is_loaded(&image));
    // Bevy reloads each file a moment after it is first processed. A change that meets that reload can stall the file for good.
    let start = std::time::Instant::now();
    run_until(app, |_| start.elapsed().as_secs() >= 2);
    save_png(folder.join("castle.png"), 12, SOIL);
    run_until(app, |app| land(app, terrain).size() == [12, 12]);
}

#[test]
fn a_meta_file_names_each_loader_as_the_manual_does() {
    let Game { app, folder, .. } = &mut game(true);
    let loaders = [
        ("night.png", "pixel::level_loader::LevelLoader", "(black_is_air: Some(true))"),
        ("brush.png", "pixel::assets::Loader<bevy_gouge::pixel::assets::Picture>", "()"),
        ("castle.png", "ground::heights::HeightsLoader", "(channel: Some(\"R\"))"),
    ];
    for (name, loader, settings) in loaders {
        let meta = format!(
            r#"(meta_format_version: "1.0", asset: Load(loader: "bevy_gouge::{loader}", settings: {settings}))"#
        );
        std::fs::write(folder.join(format!("{name}.meta")), meta).unwrap();
    }
    let server = assets(app);
    let (level, brush, heights) =
        (server.load::<Level>("night.png"), server.load::<Picture>("brush.png"), server.load::<Heights>("castle.png"));
    let terrain = spawn_made::<Terrain>(app, TerrainSource::level(level.clone()));
    run_until(app, |_| server.is_loaded(&level) && server.is_loaded(&brush) && server.is_loaded(&heights));
    assert_eq!(land(app, terrain).counts().empty, 16);
}
