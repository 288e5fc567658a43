//! A ball leaves prints and stains in four kinds of weather. Keys 1 to 4: snow, sand, mud in rain, a flood.

use bevy::{core_pipeline::tonemapping::Tonemapping, light::CascadeShadowConfigBuilder, prelude::*};
use bevy_gouge::prelude::*;

const LAYER: f32 = 0.15;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin))
        .insert_resource(ClearColor(Color::srgb(0.5, 0.56, 0.65)))
        .add_systems(Startup, setup)
        .add_systems(Update, (switch, roll))
        .run();
}

fn level(key: KeyCode) -> Result<Option<Ground>> {
    let (soil, weather, wetness, water) = match key {
        KeyCode::Digit1 => (Soil::SNOW, Weather::CLEAR.snowfall(0.005).wind([0.8, 0.2]), 0.0, None),
        KeyCode::Digit2 => (Soil::SAND, Weather::CLEAR.wind([3.0, 0.0]), 0.0, None),
        KeyCode::Digit3 => (Soil::MUD, Weather::CLEAR.rain(0.005).wind([1.5, 0.0]), 0.5, None),
        KeyCode::Digit4 => (Soil::MUD, Weather::CLEAR.rain(0.01).flood(0.004), 1.0, Some(LAYER + 0.02)),
        _ => return Ok(None),
    };
    let mut ground = SoftGround::builder([60.0, 60.0]).origin([-30.0, 0.0, -30.0]).depth(LAYER).soil(soil).build()?;
    ground.set_weather(weather)?;
    ground.set_wetness(wetness)?;
    ground.set_water_level(water)?;
    Ok(Some(ground.into()))
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    commands.spawn(level(KeyCode::Digit1)?.ok_or("no such level")?);
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    let shadows = CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 8.0, ..default() }.build();
    commands.spawn((sun, shadows, Transform::from_xyz(-3.0, 2.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let eye = Transform::from_xyz(0.0, 1.8, 3.6).looking_at(Vec3::Y * 0.3, Vec3::Y);
    let sky = AmbientLight { color: Color::srgb(0.7, 0.8, 1.0), brightness: 500.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, Msaa::Off, sky, eye));
    let red = MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.8, 0.2, 0.1).into()));
    commands.spawn((Mesh3d(assets.add(Sphere::new(0.25).into())), red, Presses::new(Shape::sphere(0.25)), DetailFocus));
    Ok(())
}

fn switch(keys: Res<ButtonInput<KeyCode>>, mut ground: Single<&mut Ground>) -> Result {
    for &key in keys.get_just_pressed() {
        if let Some(level) = level(key)? {
            **ground = level;
        }
    }
    Ok(())
}

fn roll(time: Res<Time>, mut ball: Single<&mut Transform, With<Presses>>, mut ground: Single<&mut Ground>) -> Result {
    let (now, last) = (time.elapsed_secs(), ball.translation);
    ball.translation = Quat::from_rotation_y(now) * vec3(1.3 + 0.4 * (now * 0.3).sin(), 0.3, 0.0);
    if now.fract() < time.delta_secs() {
        ground.stain(&Brush::explosion(14), last.xz(), [150, 10, 10, 230])?;
    }
    Ok(())
}
