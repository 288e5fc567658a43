//! One ground over another.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_gouge::prelude::*;

/// A valley at 0, a deck over it at 3 m, and over half of that a roof that rises from 6 to 8 m along x.
/// Each has 0.2 m of snow.
fn storeys() -> (App, [Entity; 3]) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GougePlugin)).finish();
    let ramp = Heightmap::from_fn([9, 2], |[x, _]| x as f32 / 4.0).unwrap();
    let builders = [
        SoftGround::builder([40.0, 40.0]).origin([-20.0, 0.0, -20.0]),
        SoftGround::builder([16.0, 4.0]).origin([-8.0, 3.0, -2.0]),
        SoftGround::builder([8.0, 4.0]).origin([0.0, 6.0, -2.0]).heights(ramp),
    ];
    let grounds = builders.map(|builder| app.world_mut().spawn(Ground::new(builder.depth(0.2).build().unwrap())).id());
    (app, grounds)
}

fn ask<T: 'static>(app: &mut App, question: impl Fn(&GroundQuery) -> T + Send + Sync + 'static) -> T {
    app.world_mut().run_system_once(move |grounds: GroundQuery| question(&grounds)).unwrap()
}

#[test]
fn a_shape_rests_on_the_storey_that_it_is_in() {
    let (mut app, _) = storeys();
    for (y, rest) in [(-5.0, 0.7), (0.5, 0.7), (2.5, 0.7), (3.1, 3.7), (5.0, 3.7)] {
        let ball = Transform::from_xyz(4.0, y, 0.0);
        let found =
            ask(&mut app, move |grounds| grounds.rest_height(&Shape::sphere(0.5), &ball, 0.0)).unwrap().unwrap();
        assert!((found - rest).abs() < 2e-3, "{found} from {y}");
    }
}

#[test]
fn a_point_is_over_the_storey_that_it_is_in_and_a_place_is_on_the_highest() {
    let (mut app, [valley, deck, roof]) = storeys();
    for (y, expected) in [(-5.0, valley), (2.7, valley), (2.8, deck), (6.5, deck), (7.1, roof), (99.0, roof)] {
        assert_eq!(ask(&mut app, move |grounds| Some(grounds.beneath(vec3(4.0, y, 0.0))?.0)), Some(expected), "{y}");
    }
    assert!(ask(&mut app, |grounds| grounds.beneath(vec3(30.0, 1.0, 0.0)).is_none()));
    assert_eq!(ask(&mut app, |grounds| Some(grounds.at(vec2(4.0, 0.0))?.0)), Some(roof));
}

#[test]
fn a_ray_passes_under_a_deck_and_meets_it_from_below() {
    let (mut app, [valley, deck, roof]) = storeys();
    let rays = [
        (vec3(4.0, 1.0, 0.0), Vec3::NEG_Y, 99.0, Some((valley, 0.8))),
        (vec3(4.0, 1.0, 0.0), Vec3::Y * 5.0, f32::INFINITY, Some((deck, 2.0))),
        (vec3(4.0, 1.0, 0.0), Vec3::Y, 1.9, None),
        (vec3(4.0, 1.0, 0.0), Vec3::X, f32::INFINITY, None),
        // In from the side: under it, down to the valley, up into it, up past its far side, and into its edge.
        (vec3(4.0, 1.0, -9.0), Vec3::Z, 99.0, None),
        (vec3(4.0, 1.7, -3.6), vec3(0.0, -5.0, 12.0), 99.0, Some((valley, 3.9))),
        (vec3(4.0, 0.5, -6.0), vec3(0.0, 5.0, 12.0), 99.0, Some((deck, 6.5))),
        (vec3(4.0, 0.5, -6.0), vec3(0.0, 1.0, 12.0), 99.0, None),
        (vec3(4.0, 3.1, -9.0), Vec3::Z, 99.0, Some((deck, 7.0))),
        (vec3(4.0, 4.0, 0.0), Vec3::NEG_Y, 99.0, Some((deck, 0.8))),
        (vec3(4.0, 4.0, 0.0), Vec3::Y, 99.0, Some((roof, 3.0))),
        (vec3(12.0, 6.5, 0.0), Vec3::NEG_X, 99.0, Some((roof, 10.0))),
        // Buried in a deck's snow, and in the earth.
        (vec3(4.0, 3.1, 0.0), Vec3::Y, 99.0, Some((deck, 0.0))),
        (vec3(4.0, -5.0, 0.0), Vec3::Y, 99.0, Some((valley, 0.0))),
    ];
    for (origin, direction, range, expected) in rays {
        let hit = ask(&mut app, move |grounds| grounds.ray_cast(origin, direction, range));
        let found = hit.map(|(entity, hit)| (entity, (hit.distance() * 100.0).round() / 100.0));
        assert_eq!(found, expected, "from {origin} along {direction}");
    }
    let (_, hit) = ask(&mut app, |grounds| grounds.ray_cast(vec3(4.0, 4.0, 0.0), Vec3::Y, 99.0)).unwrap();
    assert!(Vec3::from(hit.normal()).abs_diff_eq(vec3(1.0, -4.0, 0.0).normalize(), 1e-3), "{hit:?}");
    assert!((hit.point().to_array()[1] - 7.0).abs() < 1e-3);
}

#[test]
fn a_press_marks_only_its_own_storey() {
    let (mut app, grounds) = storeys();
    app.world_mut().spawn((Presses::new(Shape::sphere(0.25)), Transform::from_xyz(2.0, 0.35, 0.0)));
    app.world_mut().spawn((Presses::new(Shape::sphere(0.25)), Transform::from_xyz(6.0, 3.35, 0.0)));
    app.update();
    let marked = |x: f32| grounds.map(|ground| app.world().get::<Ground>(ground).unwrap().depth([x, 0.0]) > Some(0.05));
    assert_eq!([marked(2.0), marked(6.0)], [[true, false, false], [false, true, false]]);
}
