//! avian2d bodies on pixel terrain, with no GPU.

use std::time::Duration;

use avian2d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_gouge::gouge::{Brush, PixelTerrain};
use bevy_gouge::prelude::*;

pub const DIRT: [u8; 3] = [120, 80, 40];
/// The world's y of the floor's top, which lies in the middle of a row of tiles.
pub const FLOOR: f32 = -100.0;

/// A level 1024x400 about the origin, with land from row 300 down.
pub fn floor() -> PixelTerrain {
    let mut land = PixelTerrain::blank([1024, 400]).unwrap();
    land.fill(&Brush::rectangle([1024, 100]), [512, 350], DIRT);
    land
}

pub fn app(land: PixelTerrain, parts: impl Bundle) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default().with_length_unit(20.0), GougePlugin));
    app.insert_resource(Gravity(Vec2::NEG_Y * 500.0));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 64.0)));
    app.finish();
    let terrain = app.world_mut().spawn((Terrain::new(land), parts)).id();
    run(&mut app, 2);
    (app, terrain)
}

pub fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

/// A 20 px box whose underside is at `y`.
pub fn put_box(app: &mut App, x: f32, y: f32, parts: impl Bundle) -> Entity {
    app.world_mut()
        .spawn((RigidBody::Dynamic, Collider::rectangle(20.0, 20.0), Transform::from_xyz(x, y + 10.0, 0.0), parts))
        .id()
}

pub fn underside(app: &App, body: Entity) -> f32 {
    app.world().get::<Position>(body).unwrap().y - 10.0
}

pub fn carve(app: &mut App, brush: Brush, x: f32, y: f32) {
    app.world_mut().run_system_once(move |mut deform: Deform| _ = deform.carve(&brush, Vec2::new(x, y))).unwrap();
    app.update();
}

pub fn pieces(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, With<PieceOf>>().iter(app.world()).collect()
}

#[test]
fn colliders_follow_an_edit_in_its_frame_and_only_where_it_was() {
    let (mut app, _) = app(floor(), TerrainColliders::default());
    let areas = |app: &mut App| {
        let mut colliders = app.world_mut().query::<(Entity, &Collider)>();
        let area = |(entity, collider): (Entity, &Collider)| (entity, (collider.mass(1.0), collider.shape().0.clone()));
        std::collections::HashMap::<_, _>::from_iter(colliders.iter(app.world()).map(area))
    };
    let before = areas(&mut app);
    carve(&mut app, Brush::rectangle([20, 20]), 32.0, -150.0);
    let after = areas(&mut app);
    assert!((after.values().map(|(area, _)| area).sum::<f32>() - (1024.0 * 100.0 - 400.0)).abs() < 1.0);
    assert_eq!(
        after.iter().filter(|(entity, (_, shape))| !std::sync::Arc::ptr_eq(shape, &before[*entity].1)).count(),
        1
    );
}

#[test]
fn a_sleeping_body_wakes_and_falls_when_dug_under() {
    let (mut app, _) = app(floor(), TerrainColliders::default());
    let (near, far) = (put_box(&mut app, 30.0, FLOOR, ()), put_box(&mut app, 400.0, FLOOR, ()));
    run(&mut app, 120);
    assert!(app.world().get::<Sleeping>(near).is_some());
    carve(&mut app, Brush::rectangle([50, 80]), 30.0, FLOOR);
    assert!(app.world().get::<Sleeping>(far).is_some());
    run(&mut app, 60);
    assert!((underside(&app, near) - (FLOOR - 40.0)).abs() < 1.0, "{}", underside(&app, near));
}

#[test]
fn colliders_follow_a_restore() {
    let (mut app, terrain) = app(floor(), TerrainColliders::default());
    let before = app.world().get::<Terrain>(terrain).unwrap().snapshot();
    carve(&mut app, Brush::rectangle([50, 80]), 30.0, FLOOR);
    app.world_mut().get_mut::<Terrain>(terrain).unwrap().restore(&before);
    let body = put_box(&mut app, 30.0, FLOOR + 5.0, ());
    run(&mut app, 60);
    assert!((underside(&app, body) - FLOOR).abs() < 1.0, "{}", underside(&app, body));
}

#[test]
fn a_box_slides_across_tile_borders_with_no_bump_or_snag() {
    for speed in [60.0, 400.0] {
        let (mut app, _) = app(floor(), (TerrainColliders::default(), Friction::ZERO));
        let slider = put_box(&mut app, -450.0, FLOOR, (Friction::ZERO, SleepingDisabled));
        run(&mut app, 20);
        app.world_mut().entity_mut(slider).insert(LinearVelocity(Vec2::X * speed));
        for _ in 0..140 {
            app.update();
            let velocity = app.world().get::<LinearVelocity>(slider).unwrap();
            assert!((velocity.x - speed).abs() < 0.01 * speed && velocity.y.abs() < 1.0, "{velocity:?}");
            assert!((underside(&app, slider) - FLOOR).abs() < 0.2);
        }
    }
}

#[test]
fn a_wall_still_stops_a_sliding_box() {
    let mut land = floor();
    land.fill(&Brush::rectangle([40, 60]), [596, 270], DIRT);
    let (mut app, _) = app(land, (TerrainColliders::default(), Friction::ZERO));
    let slider = put_box(&mut app, 0.0, FLOOR, (Friction::ZERO, ConstantLinearAcceleration(Vec2::X * 300.0)));
    run(&mut app, 120);
    let position = app.world().get::<Position>(slider).unwrap();
    assert!(position.distance(Vec2::new(54.0, FLOOR + 10.0)) < 0.5, "{position:?}");
}

#[test]
fn bodies_do_not_fall_through_while_the_land_beside_them_is_carved() {
    let (mut app, _) = app(floor(), TerrainColliders::default());
    let boxes = [14.0, 78.0, 142.0].map(|x| put_box(&mut app, x, FLOOR, ()));
    for frame in 0..150 {
        carve(&mut app, Brush::circle(2), 38.0 + (frame % 3 * 64 + frame % 17) as f32, FLOOR - (frame / 8) as f32);
        assert!(boxes.iter().all(|&body| (underside(&app, body) - FLOOR).abs() < 1.5), "frame {frame}");
    }
}

/// The floor, with two pillars and a deck 400x20 between them whose top is at y = 20.
pub fn bridge() -> PixelTerrain {
    let mut land = floor();
    land.fill(&Brush::rectangle([400, 20]), [512, 190], DIRT);
    [302, 722].into_iter().for_each(|x| _ = land.fill(&Brush::rectangle([20, 120]), [x, 240], DIRT));
    land
}

pub fn cut_the_deck(app: &mut App) {
    carve(app, Brush::rectangle([40, 40]), -180.0, 10.0);
    assert_eq!(pieces(app), []);
    carve(app, Brush::rectangle([40, 40]), 180.0, 10.0);
}

#[test]
fn a_bridge_cut_at_both_ends_falls_with_its_load_and_can_be_split_again() {
    let (mut app, _) = app(bridge(), FallingPieces::default());
    let load = put_box(&mut app, 100.0, 20.0, ());
    cut_the_deck(&mut app);
    let [deck] = pieces(&mut app)[..] else { panic!("one piece falls") };
    assert_eq!(app.world().get::<Terrain>(deck).unwrap().counts().destructible, 320 * 20);
    run(&mut app, 120);
    assert!((underside(&app, deck) - FLOOR).abs() < 1.0 && (underside(&app, load) - (FLOOR + 20.0)).abs() < 1.0);

    carve(&mut app, Brush::rectangle([10, 24]), -60.0, FLOOR + 10.0);
    let areas =
        pieces(&mut app).into_iter().map(|piece| app.world().get::<Terrain>(piece).unwrap().counts().destructible);
    assert_eq!(std::collections::BTreeSet::from_iter(areas), [95 * 20, 215 * 20].into());
}

#[test]
fn a_piece_at_rest_can_become_land_again() {
    let (mut app, terrain) = app(bridge(), FallingPieces::default().settle(true));
    cut_the_deck(&mut app);
    run(&mut app, 200);
    assert_eq!(pieces(&mut app), []);
    let land = app.world().get::<Terrain>(terrain).unwrap();
    assert!(
        land.is_solid([512, 282])
            && land.is_solid([512, 298])
            && !land.is_solid([512, 278])
            && !land.is_solid([512, 190])
    );
}
