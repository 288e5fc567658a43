//! Colliders and pieces of a terrain that is mirrored, disabled, hidden or stripped of components.

use avian2d::prelude::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_gouge::prelude::*;

use crate::physics::{DIRT, FLOOR, app, bridge, carve, floor, pieces, put_box, run, underside};

/// Two blocks that no mirror or turn takes onto themselves.
fn lopsided() -> PixelTerrain {
    let mut land = PixelTerrain::blank([256, 128]).unwrap();
    land.fill(&Brush::rectangle([96, 32]), [64, 96], DIRT);
    land.fill(&Brush::rectangle([32, 64]), [208, 48], DIRT);
    land
}

/// Holds the colliders to the land at each point of a grid that is well inside or outside it.
#[track_caller]
fn assert_colliders_match(app: &mut App) {
    let compare = |land: TerrainQuery, physics: SpatialQuery| {
        let points = (-30..30).flat_map(|x| (-30..30).map(move |y| vec2(x as f32, y as f32) * 10.0));
        let is_clear = |&point: &Vec2| {
            [vec2(4.0, 4.0), vec2(-4.0, 4.0)].iter().all(|&aside| {
                [point + aside, point - aside].iter().all(|&near| land.is_solid(near) == land.is_solid(point))
            })
        };
        let collides = |point: Vec2| !physics.point_intersections(point, &default()).is_empty();
        Vec::from_iter(points.filter(is_clear).map(|point| (land.is_solid(point), collides(point))))
    };
    let found = app.world_mut().run_system_once(compare).unwrap();
    let (solid, wrong) = (found.iter().filter(|it| it.0).count(), found.iter().filter(|it| it.0 != it.1).count());
    assert!(solid > 10 && wrong == 0, "{wrong} points differ, and {solid} are land");
}

const MIRRORS: [Vec3; 4] = [vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, 1.0), vec3(-1.0, -1.0, 1.0), vec3(-2.0, 1.5, 1.0)];

#[test]
fn colliders_are_mirrored_with_their_terrain() {
    for (scale, angle) in MIRRORS.into_iter().flat_map(|scale| [(scale, 0.0), (scale, 0.5)]) {
        let placed = Transform::from_xyz(13.0, 7.0, 0.0).with_rotation(Quat::from_rotation_z(angle)).with_scale(scale);
        let (mut app, terrain) = app(lopsided(), (TerrainColliders::default(), placed));
        for _ in 0..3 {
            app.update();
            let kept = app.world().get::<GlobalTransform>(terrain).unwrap();
            assert!(kept.affine().abs_diff_eq(placed.compute_affine(), 1e-3), "{kept:?} for {placed:?}");
            assert_colliders_match(&mut app);
        }
    }
}

#[test]
fn colliders_follow_a_later_mirroring_of_the_terrain_or_its_parent() {
    let (mut app, terrain) = app(lopsided(), TerrainColliders::default());
    let parent = app.world_mut().spawn(Transform::from_xyz(20.0, 0.0, 0.0)).id();
    for entity in [terrain, parent] {
        for scale in MIRRORS.into_iter().chain([Vec3::ONE]) {
            app.world_mut().get_mut::<Transform>(entity).unwrap().scale = scale;
            run(&mut app, 3);
            assert_colliders_match(&mut app);
            let axes = app.world().get::<GlobalTransform>(terrain).unwrap().affine().matrix3;
            assert!(Mat3::from(axes).abs_diff_eq(Mat3::from_diagonal(scale), 1e-3), "{axes} for {scale}");
        }
        app.world_mut().entity_mut(terrain).insert(ChildOf(parent));
    }
}

#[test]
fn a_box_slides_over_a_mirrored_floor() {
    let mirrored = Transform::from_scale(vec3(-2.0, 1.0, 1.0));
    let (mut app, _) = app(floor(), (TerrainColliders::default(), Friction::ZERO, mirrored));
    let slider = put_box(&mut app, -450.0, FLOOR, (Friction::ZERO, LinearVelocity(Vec2::X * 300.0)));
    run(&mut app, 100);
    assert!(
        app.world().get::<LinearVelocity>(slider).unwrap().x > 297.0 && (underside(&app, slider) - FLOOR).abs() < 0.3
    );
}

#[test]
fn a_piece_of_mirrored_land_has_mirrored_colliders_and_settles_where_it_lies() {
    let mut land = bridge();
    land.fill(&Brush::rectangle([40, 40]), [420, 160], DIRT);
    let (mut app, _) = app(land, (FallingPieces::default().settle(true), Transform::from_scale(MIRRORS[0])));
    app.insert_resource(Gravity::ZERO);
    [-180.0, 180.0].into_iter().for_each(|x| carve(&mut app, Brush::rectangle([40, 40]), x, 10.0));
    run(&mut app, 2);
    assert_eq!(pieces(&mut app).len(), 1);
    assert_colliders_match(&mut app);
    run(&mut app, 100);
    assert_eq!(pieces(&mut app), []);
    let solid = |land: TerrainQuery| [92.0, -92.0].map(|x| land.is_solid(vec2(x, 40.0)));
    assert_eq!(app.world_mut().run_system_once(solid).unwrap(), [true, false]);
}

type Change = fn(&mut EntityWorldMut);

#[test]
fn colliders_go_and_come_back_with_what_they_depend_on() {
    let changes: [(&str, Change, Change); 5] = [
        ("colliders", |it| _ = it.remove::<TerrainColliders>(), |it| _ = it.insert(TerrainColliders::default())),
        ("terrain", |it| _ = it.remove::<Terrain>(), |it| _ = it.insert(Terrain::new(floor()))),
        ("disabled", |it| _ = it.insert(Disabled), |it| _ = it.remove::<Disabled>()),
        ("no collider", |it| _ = it.insert(ColliderDisabled), |it| _ = it.remove::<ColliderDisabled>()),
        ("layers", |it| _ = it.insert(CollisionLayers::NONE), |it| _ = it.remove::<CollisionLayers>()),
    ];
    let mut wrong = Vec::new();
    for (name, take, give_back) in changes {
        let (mut app, terrain) = app(floor(), TerrainColliders::default());
        let sleeper = put_box(&mut app, 30.0, FLOOR, ());
        run(&mut app, 70);
        assert!(app.world().get::<Sleeping>(sleeper).is_some());
        take(&mut app.world_mut().entity_mut(terrain));
        run(&mut app, 30);
        let fell = underside(&app, sleeper) < FLOOR - 30.0;
        app.world_mut().despawn(sleeper);
        give_back(&mut app.world_mut().entity_mut(terrain));
        let dropped = put_box(&mut app, 30.0, FLOOR + 5.0, ());
        run(&mut app, 30);
        let (stands, children) = ((underside(&app, dropped) - FLOOR).abs() < 1.0, app.world().get::<Children>(terrain));
        // The floor lies across 16 by 3 tiles.
        wrong.extend((!fell || !stands || children.map(|it| it.len()) != Some(48)).then_some((name, fell, stands)));
    }
    assert_eq!(wrong, []);
}

#[test]
fn colliders_come_back_after_the_terrains_children_are_despawned() {
    let (mut app, terrain) = app(lopsided(), TerrainColliders::default());
    app.world_mut().entity_mut(terrain).despawn_related::<Children>();
    run(&mut app, 2);
    assert_colliders_match(&mut app);
}

#[cfg(feature = "2d")]
#[test]
fn a_piece_is_shown_as_its_terrain_is_from_its_first_frame() {
    use bevy::camera::visibility::{RenderLayers, VisibilityPlugin};

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), bevy::mesh::MeshPlugin, VisibilityPlugin));
    app.add_plugins((PhysicsPlugins::default(), GougePlugin)).finish();
    let (look, parent) = (TerrainLook::default().square_pixels(true), (Transform::IDENTITY, Visibility::Inherited));
    let parent = app.world_mut().spawn(parent).id();
    let parts = (FallingPieces::default(), RenderLayers::layer(3), look, ChildOf(parent));
    let terrain = app.world_mut().spawn((Terrain::new(bridge()), parts)).id();
    let shown = |app: &mut App| {
        let parts = |piece: Entity| {
            let (visible, layers, look) =
                app.world()
                    .entity(piece)
                    .components::<(&InheritedVisibility, Option<&RenderLayers>, Option<&TerrainLook>)>();
            (visible.get(), layers.cloned(), look.copied())
        };
        Vec::from_iter(app.world().try_query_filtered::<Entity, With<PieceOf>>().unwrap().iter(app.world()).map(parts))
    };
    app.update();
    crate::physics::cut_the_deck(&mut app);
    assert_eq!(shown(&mut app), [(true, Some(RenderLayers::layer(3)), Some(look))]);

    app.world_mut().entity_mut(parent).insert(Visibility::Hidden);
    carve(&mut app, Brush::rectangle([10, 60]), 0.0, 10.0);
    assert_eq!(shown(&mut app), vec![(false, Some(RenderLayers::layer(3)), Some(look)); 2]);

    app.world_mut().entity_mut(terrain).remove::<(ChildOf, TerrainLook)>().insert(RenderLayers::layer(1));
    app.update();
    assert_eq!(shown(&mut app), vec![(true, Some(RenderLayers::layer(1)), None); 2]);
}
