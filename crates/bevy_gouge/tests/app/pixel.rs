//! Pixel terrain on a server: edits, assets and queries, with `MinimalPlugins` and no GPU.

use std::f32::consts::FRAC_PI_2;
use std::path::Path;
use std::time::Duration;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_gouge::prelude::*;
use gouge::{Cover, Filter, Layer};

pub const SOIL: [u8; 4] = [120, 80, 40, 255];

pub fn slab(size: [u32; 2]) -> Terrain {
    Terrain::new(PixelTerrain::builder().size(size).solid(SOIL).build().unwrap())
}

pub fn deform(app: &mut App, edits: impl Fn(&mut Deform) + Send + Sync + 'static) {
    app.world_mut().run_system_once(move |mut deform: Deform| edits(&mut deform)).unwrap();
}

/// An opaque picture, as an uncompressed DDS file.
fn picture([width, height]: [u32; 2]) -> Vec<u8> {
    let mut header = [0u32; 32];
    header[..6].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x100f, height, width, 4 * width]);
    header[19..28].copy_from_slice(&[32, 0x41, 0, 32, 0xff, 0xff00, 0xff_0000, 0xff00_0000, 0x1000]);
    header.iter().flat_map(|word| word.to_le_bytes()).chain(SOIL.repeat((width * height) as usize)).collect()
}

#[derive(Resource, Default)]
struct Observed(Vec<Deformed>);

pub fn start(mut app: App) -> App {
    app.add_plugins((MinimalPlugins, GougePlugin)).init_resource::<Observed>();
    app.add_observer(|deformed: On<Deformed>, mut observed: ResMut<Observed>| observed.0.push(deformed.clone()));
    app.finish();
    app
}

pub fn server_with(files: &[(&str, Vec<u8>)]) -> (App, Dir) {
    let (mut app, folder) = (App::new(), Dir::default());
    files.iter().for_each(|(name, bytes)| folder.insert_asset(Path::new(name), bytes.clone()));
    let root = folder.clone();
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
    app.add_plugins(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
    (start(app), folder)
}

pub fn assets(app: &App) -> AssetServer {
    app.world().resource::<AssetServer>().clone()
}

#[track_caller]
pub fn run_until(app: &mut App, done: impl Fn(&App) -> bool) {
    for _ in 0..5000 {
        app.update();
        if done(app) {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("it never happened");
}

/// The tag of each report, and how many pixels it removed or added.
fn observed(app: &App) -> Vec<(u64, u64)> {
    app.world().resource::<Observed>().0.iter().map(|d| (d.tag, d.report.removed() + d.report.added())).collect()
}

pub fn land(app: &App, entity: Entity) -> &Terrain {
    app.world().get(entity).unwrap()
}

#[test]
fn an_edit_hits_every_terrain_under_the_brush_or_the_chosen_one() {
    let mut app = start(App::new());
    let [left, right, _far] =
        [-32.0, 32.0, 500.0].map(|x| app.world_mut().spawn((slab([64, 64]), Transform::from_xyz(x, 0.0, 0.0))).id());
    deform(&mut app, move |deform| {
        deform.carve(Brush::rectangle([20, 10]), vec2(0.0, 20.0)).tag(1);
        deform.carve(Brush::rectangle([8, 10]), vec2(0.0, -20.0)).tag(2).on(right);
        deform.carve(Brush::circle(9), Vec2::NAN).tag(3);
    });
    app.update();
    assert_eq!(observed(&app), [(1, 100), (1, 100), (2, 40)]);
    assert_eq!(app.world().resource::<Messages<Deformed>>().len(), 3);
    assert!(!land(&app, left).is_solid([60, 12]) && land(&app, left).is_solid([62, 52]));
    assert!(!land(&app, right).is_solid([1, 52]));
}

#[test]
fn a_brush_keeps_its_place_size_and_bearing_in_the_world() {
    let mut app = start(App::new());
    let turned = Transform::from_xyz(50.0, -20.0, 0.0).with_rotation(Quat::from_rotation_z(0.6));
    app.world_mut().spawn((slab([256, 256]), turned.with_scale(Vec3::splat(2.0))));
    deform(&mut app, |deform| _ = deform.carve(Brush::rectangle([120, 24]), vec2(70.0, 10.0)));
    app.update();
    let check = |land: TerrainQuery| {
        for offset in (-20..=20).flat_map(|x| (-20..=20).map(move |y| ivec2(4 * x, 2 * y).as_vec2())) {
            let outside = (offset.abs() - vec2(60.0, 12.0)).max_element();
            assert!(outside.abs() < 4.0 || land.is_solid(vec2(70.0, 10.0) + offset) == (outside > 0.0), "{offset}");
        }
    };
    app.world_mut().run_system_once(check).unwrap();
}

#[test]
fn queries_answer_in_world_units_with_the_nearest_terrain() {
    let mut app = start(App::new());
    app.world_mut().spawn((slab([64, 64]), Transform::from_xyz(0.0, -300.0, 0.0)));
    app.world_mut().spawn((slab([64, 64]), Transform::from_scale(Vec3::ZERO)));
    // It covers x from -20 to 20, and y from -100 to 100.
    let upright = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    let tower = app.world_mut().spawn((slab([100, 20]), upright)).id();
    app.update();
    let check = move |land: TerrainQuery| {
        let hit = land.ray_cast(vec2(5.0, 150.0), vec2(0.0, -3.0), 1000.0).unwrap();
        assert_eq!(hit.entity, tower);
        assert!(hit.point.abs_diff_eq(vec2(5.0, 100.0), 1e-3) && hit.normal.abs_diff_eq(Vec2::Y, 1e-4), "{hit:?}");
        assert!((hit.distance - 50.0).abs() < 1e-3);
        assert_eq!(land.ray_cast(vec2(5.0, 150.0), Vec2::NEG_Y, 49.0), None);
        assert!((land.sweep_circle(vec2(80.0, 1.0), vec2(0.0, 1.0), 10.0).unwrap().distance - 50.0).abs() < 1e-3);
        assert!(land.overlaps_circle(vec2(29.0, 0.0), 10.0) && !land.overlaps_circle(vec2(31.0, 0.0), 10.0));
        assert!(land.line_of_sight(vec2(-50.0, 105.0), vec2(50.0, 105.0)));
        assert!(!land.line_of_sight(vec2(-50.0, 95.0), vec2(50.0, 95.0)));
    };
    app.world_mut().run_system_once(check).unwrap();
}

#[test]
fn an_edit_whose_brush_is_loading_waits_and_keeps_its_order() {
    let (mut app, _) = server_with(&[("square.dds", picture([10, 10]))]);
    let terrain = app.world_mut().spawn(slab([64, 64])).id();
    deform(&mut app, |deform| {
        deform.carve(Brush::rectangle([2, 2]), Vec2::ZERO).tag(1);
        deform.carve("square.dds", Vec2::ZERO).cover(Cover::ALPHA).tag(2);
        deform.fill(Brush::rectangle([4, 4]), Vec2::ZERO, SOIL).tag(3);
    });
    app.update();
    assert_eq!(observed(&app), [(1, 4)]);
    run_until(&mut app, |app| observed(app).len() == 3);
    assert_eq!(observed(&app), [(1, 4), (2, 96), (3, 16)]);
    assert_eq!(land(&app, terrain).counts().empty, 84);
}

#[test]
fn land_is_erased_converted_and_carved_by_material() {
    const ICE: gouge::Material = gouge::Material::ICE;
    let (mut app, _) = server_with(&[]);
    let terrain = app.world_mut().spawn(slab([64, 64])).id();
    deform(&mut app, |deform| {
        let square = |side| Brush::rectangle([side, side]);
        deform.fill(square(4), Vec2::ZERO, SOIL).layer(Layer::Indestructible).replace();
        deform.convert(square(8), Vec2::ZERO, ICE);
        deform.carve(square(20), Vec2::ZERO).only(Filter::ALL.only(ICE));
        deform.erase(square(2), Vec2::ZERO);
    });
    app.update();
    let counts = land(&app, terrain).counts();
    assert_eq!((counts.destructible, counts.indestructible), (64 * 64 - 8 * 8, 4 * 4 - 2 * 2));
}

#[test]
fn bad_assets_are_skipped_and_later_edits_go_on() {
    let files = [("junk.png", b"\x89PNG junk".to_vec()), ("a.dds", picture([8, 8])), ("b.dds", picture([4, 4]))];
    let (mut app, _) = server_with(&files);
    let assets = assets(&app);
    let unmade = [
        TerrainSource::level(assets.load("junk.png")),
        TerrainSource::level(assets.load("missing.png")),
        TerrainSource::layers(assets.load("a.dds")).indestructible(assets.load("b.dds")),
    ]
    .map(|source| app.world_mut().spawn(source).id());
    app.world_mut().spawn(slab([64, 64]));
    deform(&mut app, move |deform| {
        for path in ["junk.png", "missing.png", "a.dds", "", "a.dds#", "nowhere://a.dds", "../a.dds"] {
            deform.carve(path, Vec2::ZERO);
        }
        unmade.iter().for_each(|&terrain| _ = deform.carve(Brush::circle(3), Vec2::ZERO).on(terrain));
        deform.carve(Brush::rectangle([2, 2]), Vec2::ZERO).tag(9);
    });
    run_until(&mut app, |app| !observed(app).is_empty());
    assert_eq!(observed(&app), [(9, 4)]);
    assert!(unmade.iter().all(|&entity| app.world().get::<Terrain>(entity).is_none()));
}

#[test]
fn a_path_is_skipped_in_an_app_with_no_asset_server() {
    let mut app = start(App::new());
    app.world_mut().spawn(slab([64, 64]));
    deform(&mut app, |deform| {
        deform.carve("square.dds", Vec2::ZERO);
        deform.carve(Brush::rectangle([2, 2]), Vec2::ZERO).tag(1);
    });
    app.update();
    assert_eq!(observed(&app), [(1, 4)]);
}

#[test]
fn a_level_keeps_its_edits_until_its_file_is_reloaded() {
    let (mut app, folder) = server_with(&[("level.dds", picture([32, 16]))]);
    let source = TerrainSource::level(assets(&app).load("level.dds"));
    let terrain = app.world_mut().spawn(source).id();
    deform(&mut app, move |deform| _ = deform.carve(Brush::rectangle([4, 4]), Vec2::ZERO).on(terrain));
    run_until(&mut app, |app| !observed(app).is_empty());
    (0..3).for_each(|_| app.update());
    assert_eq!((land(&app, terrain).size(), land(&app, terrain).counts().empty), ([32, 16], 16));

    folder.insert_asset(Path::new("level.dds"), picture([8, 8]));
    assets(&app).reload("level.dds");
    run_until(&mut app, |app| land(app, terrain).size() == [8, 8]);
    assert_eq!(land(&app, terrain).counts().empty, 0);
}

#[test]
fn layers_make_a_level_once_all_have_loaded() {
    let (mut app, _) = server_with(&[("land.dds", picture([8, 8])), ("sky.dds", picture([2, 2]))]);
    let assets = assets(&app);
    let source = TerrainSource::layers(assets.load("land.dds")).indestructible(assets.load("land.dds"));
    let terrain = app.world_mut().spawn(source.background(assets.load("sky.dds"))).id();
    run_until(&mut app, |app| app.world().get::<Terrain>(terrain).is_some());
    assert_eq!(land(&app, terrain).layer([3, 3]), Some(Layer::Indestructible));
    assert_eq!(land(&app, terrain).background().unwrap().size(), [2, 2]);
}
