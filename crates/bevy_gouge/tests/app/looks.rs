//! Soils, stains and water in Bevy's PBR.

use bevy::camera::ScalingMode;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_gouge::prelude::*;
use gouge::{Brush, Heightmap, Soil};

use crate::screen::Screen;

/// The colours at x = -3, -1 and 3.
fn colours(screen: &mut Screen) -> [[u8; 4]; 3] {
    screen.run(4);
    let picture = screen.picture();
    [8, 24, 56].map(|x| picture.pixel([x, 4]).unwrap())
}

#[test]
fn soils_a_late_stain_and_a_rising_flood_all_show() {
    let mut screen = Screen::new([64, 8]);
    let east = Heightmap::from_fn([10, 2], |[x, _]| f32::from(x >= 5)).unwrap();
    let field = SoftGround::builder([8.0, 8.0]).origin([-4.0, 0.0, -4.0]).soil(Soil::SNOW).soil_where(Soil::SAND, east);
    let ground = screen.spawn(Ground::new(field.build().unwrap()));
    let scaling_mode = ScalingMode::Fixed { width: 8.0, height: 1.0 };
    let lens = OrthographicProjection { scaling_mode, far: 10.0, ..OrthographicProjection::default_3d() };
    let eye = |y: f32| Transform::from_xyz(0.0, y, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let camera =
        screen.spawn((Camera3d::default(), screen.target(), Projection::from(lens), eye(2.0), Tonemapping::None));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    screen.spawn((sun, Transform::from_xyz(-1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let [snow, _, sand] = colours(&mut screen);
    assert!(snow[2] >= snow[0] && snow[0] > 150 && sand[0] > sand[2] + 40, "{snow:?} {sand:?}");

    let world = screen.app.world_mut();
    world.get_mut::<Ground>(ground).unwrap().stain(&Brush::circle(30), [-1.0, 0.0], [160, 0, 0, 255]).unwrap();
    let [clean, stained, _] = colours(&mut screen);
    assert!(clean == snow && stained[0] / 2 > stained[1], "{clean:?} {stained:?}");

    // From here the ground is past the far plane, so only boxes that cover the flood are drawn.
    let world = screen.app.world_mut();
    world.entity_mut(camera).insert(eye(22.0));
    world.get_mut::<Ground>(ground).unwrap().set_water_level(Some(20.0)).unwrap();
    let flooded = colours(&mut screen);
    assert!(flooded.iter().all(|[red, green, ..]| *green > red + 15), "{flooded:?}");
}
