//! `Presses` on entities that are scaled, disabled and copied. These servers have no `TransformPlugin`.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_gouge::prelude::*;

use crate::ground::{TOP, depth, field, put};

fn server() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GougePlugin)).finish();
    app.world_mut().spawn(Ground::new(field()));
    app
}

/// How far the print reaches from the origin each way along x and z, and its depth there.
fn print(presses: Presses, y: f32, scale: Vec3) -> ([f32; 4], f32) {
    let mut app = server();
    let parent = app.world_mut().spawn(Transform::from_xyz(0.0, y, 0.0).with_scale(scale)).id();
    app.world_mut().spawn((presses, ChildOf(parent)));
    app.update();
    let world = app.world_mut();
    let ground = world.query::<&Ground>().single(world).unwrap();
    let reach = |along: Vec2| {
        (0..300).map(|i| i as f32 * 0.01).rfind(|&metres| ground.depth(along * metres) > Some(0.0)).unwrap_or(0.0)
    };
    ([Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(reach), ground.depth([0.0, 0.0]).unwrap())
}

#[track_caller]
fn assert_print((reaches, depth): ([f32; 4], f32), expected_reaches: [f32; 4], expected_depth: f32) {
    let is_near = reaches.iter().zip(expected_reaches).all(|(found, expected)| (found - expected).abs() < 0.035);
    assert!(is_near && (depth - expected_depth).abs() < 0.002, "{reaches:?}, {depth} deep");
}

#[test]
fn a_shape_is_in_metres_whatever_its_entitys_scale() {
    for scale in [Vec3::splat(0.01), vec3(2.0, 3.0, 4.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, 1.0)] {
        assert_print(print(Presses::new(Shape::cuboid([0.5, 0.1, 0.2])), TOP, scale), [0.5, 0.5, 0.2, 0.2], 0.1);
    }
}

#[test]
fn a_scaled_shape_follows_its_entitys_scale() {
    let scaled = |shape, scale| print(Presses::new(shape).scaled(), TOP, scale);
    assert_print(scaled(Shape::cuboid([0.5, 0.1, 0.2]), vec3(-2.0, 0.5, 3.0)), [1.0, 1.0, 0.6, 0.6], 0.05);
    assert_print(scaled(Shape::sphere(0.1), vec3(1.0, 2.0, 1.0)), [0.2; 4], 0.2);
    assert_print(scaled(Shape::wheel(0.1, 0.2), vec3(5.0, 2.0, 2.0)), [0.5, 0.5, 0.2, 0.2], 0.2);
    assert_print(scaled(Shape::capsule(0.05, 0.05), vec3(2.0, 3.0, 2.0)), [0.1; 4], 0.25);

    // A sole that lacks its first quarter along x and its last along z.
    let sole =
        gouge::Image::from_fn([32, 32], |[x, z]| [255, 255, 255, if x >= 8 && z < 24 { 255 } else { 0 }]).unwrap();
    let stamp = |scale| print(Presses::new(Shape::stamp(&sole, [1.0, 1.0])).scaled(), TOP - 0.1, scale);
    assert_print(stamp(vec3(2.0, 1.0, 1.0)), [1.0, 0.5, 0.25, 0.5], 0.1);
    assert_print(stamp(vec3(-2.0, 1.0, 1.0)), [0.5, 1.0, 0.25, 0.5], 0.1);
    assert_print(stamp(vec3(2.0, 1.0, -1.0)), [1.0, 0.5, 0.5, 0.25], 0.1);
}

#[test]
fn no_trail_leads_to_where_a_shape_is_enabled_again_or_copied() {
    let mut app = server();
    let ball = app.world_mut().spawn(Presses::new(Shape::sphere(0.25))).id();
    put(&mut app, ball, -3.0, 0.4, 0.0);
    app.world_mut().entity_mut(ball).insert(Disabled);
    app.update();
    app.world_mut().entity_mut(ball).remove::<Disabled>();
    put(&mut app, ball, -1.0, 0.4, 0.0);
    let copy = app.world_mut().entity_mut(ball).clone_and_spawn();
    put(&mut app, copy, 1.0, 0.4, 0.0);
    let marked = [-3.0, -2.0, -1.0, 0.0, 1.0].map(|x| depth(&mut app, x, 0.0) > Some(0.1));
    assert_eq!(marked, [true, false, true, false, true]);
}
