//! Grounds in a level: moved by their transforms, textured, wet, many at once, and crossed at speed.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_gouge::prelude::*;

use crate::ground::drawn::settle;
use crate::ground::{TOP, depth, field, put};
use crate::screen::Screen;

fn crate_of(screen: &mut Screen) -> Entity {
    let mesh = screen.app.world_mut().add_asset(Mesh::from(Cuboid::new(0.1, 0.2, 0.3)));
    screen.spawn((Mesh3d(mesh), LeavesPrints, PrintMaker::new(9), Transform::from_xyz(-3.5, 5.0, 0.0)))
}

#[test]
fn a_rigid_mesh_at_speed_leaves_a_tracked_rut_and_one_that_is_put_elsewhere_does_not() {
    let (mut screen, mut land) = (Screen::new([8, 8]), field());
    land.start_tracking();
    let (ground, block) = (screen.spawn(Ground::new(land)), crate_of(&mut screen));
    screen.run(2);
    // 15 m/s at 60 frames a second, and then a jump.
    for x in (0..12).map(|frame| -3.5 + 0.25 * frame as f32).chain([2.0]) {
        put(&mut screen.app, block, x, 0.3, 0.0);
    }
    settle(&mut screen);
    let pressed = |screen: &mut Screen, from: f32| {
        (0..100).filter(|&i| depth(&mut screen.app, from + 0.02 * i as f32, 0.0) > Some(0.09)).count()
    };
    assert_eq!([-2.9, -0.5].map(|from| pressed(&mut screen, from)), [100, 0]);
    let trace = screen.app.world().get::<Ground>(ground).unwrap().trace_at([-2.0, 0.0]).unwrap();
    assert_eq!((trace.maker(), trace.heading()), (9, Some([1.0, 0.0])));
}

#[test]
fn what_rides_on_a_ferry_leaves_one_print() {
    let mut screen = Screen::new([8, 8]);
    let (ferry, block) = (screen.spawn((Ground::new(field()), FollowsTransform)), crate_of(&mut screen));
    screen.app.world_mut().entity_mut(block).insert((ChildOf(ferry), Transform::from_xyz(1.0, 0.3, 0.0)));
    screen.spawn((Presses::new(Shape::sphere(0.2)), ChildOf(ferry), Transform::from_xyz(-1.0, 0.4, 0.0)));
    for frame in 0..12 {
        let place =
            Transform::from_xyz(0.4 * frame as f32, 0.0, 0.0).with_rotation(Quat::from_rotation_y(0.1 * frame as f32));
        screen.app.world_mut().entity_mut(ferry).insert(place);
        screen.run(1);
    }
    settle(&mut screen);
    let ground = screen.app.world().get::<Ground>(ferry).unwrap();
    let mut depths = vec![0.0; 400 * 400];
    ground.read_depths(ground.bounds(), 1, &mut depths).unwrap();
    // The block covers 75 texels, and the ball's print has a radius of 17 cm.
    let pressed = depths.iter().filter(|&&depth| depth > 0.0).count();
    assert!((290..340).contains(&pressed), "{pressed}");
    assert!(ground.depth((vec3(4.4, 0.0, 0.0) + Quat::from_rotation_y(1.1) * Vec3::X).xz()) > Some(0.09));
}

/// Looks straight down on 8 m about the origin, with x to the right and z down, in even light.
fn from_above() -> Screen {
    let mut screen = Screen::new([64, 64]);
    let scaling_mode = bevy::camera::ScalingMode::Fixed { width: 8.0, height: 8.0 };
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() });
    let above = Transform::from_xyz(0.0, 1.5, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let light = AmbientLight { brightness: 900.0, ..default() };
    screen.spawn((Camera3d::default(), screen.target(), projection, above, light, Tonemapping::None, Msaa::Off));
    screen
}

fn colour_at(picture: &gouge::Image, place: Vec2) -> [u8; 4] {
    picture.pixel(((place + 4.0) * 8.0).as_uvec2()).unwrap()
}

#[test]
fn fifty_turned_grounds_are_each_drawn_in_their_place_with_their_textures() {
    let mut screen = from_above();
    let green = GroundTexture::new(&gouge::Image::from_fn([4, 4], |_| [0, 220, 0, 255]).unwrap(), 1.0);
    let middle = |index: u32| vec2((index % 7) as f32 - 3.0, (index / 7) as f32 - 3.5);
    for index in 0..50 {
        let mut plank = SoftGround::builder([0.3, 1.2]).origin([-0.15, 0.0, -0.6]).build().unwrap();
        if index % 2 == 0 {
            plank.set_soil_textures(0, &green, &green).unwrap();
        }
        let place =
            Transform::from_translation(middle(index).extend(0.0).xzy()).with_rotation(Quat::from_rotation_y(0.785));
        screen.spawn((Ground::new(plank), FollowsTransform, place));
    }
    screen.run(4);
    let picture = screen.picture();
    for index in 0..50 {
        let ([red, green, ..], aside) =
            (colour_at(&picture, middle(index) + 0.3), colour_at(&picture, middle(index) + vec2(0.3, -0.3)));
        assert!(
            green > 100 && (red < 50) == (index % 2 == 0) && aside[1] == 0,
            "{red}, {green} and {aside:?} at {index}"
        );
    }
}

#[test]
fn a_leg_shows_through_shallow_water() {
    let (mut screen, mut land) = (from_above(), field());
    land.set_water_level(Some(TOP + 0.15)).unwrap();
    screen.spawn(Ground::new(land));
    let world = screen.app.world_mut();
    let red: Handle<StandardMaterial> =
        world.add_asset(StandardMaterial { base_color: Color::srgb(1.0, 0.0, 0.0), unlit: true, ..default() });
    let mesh = world.add_asset(Mesh::from(Cuboid::new(1.0, 0.2, 1.0)));
    screen.spawn((Mesh3d(mesh), MeshMaterial3d(red), Transform::from_xyz(0.0, TOP, 0.0)));
    screen.run(4);
    let [red, green, blue, _] = colour_at(&screen.picture(), Vec2::ZERO);
    assert!((170..245).contains(&red) && green < 110 && blue > 15, "{red}, {green}, {blue}");
}
