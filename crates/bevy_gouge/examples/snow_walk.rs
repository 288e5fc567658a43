//! Walk through snow with the arrow keys, and push the ball. Space starts and stops the snowfall.

use std::f32::consts::PI;

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_gouge::prelude::*;

// Lengths are metres, with y up, and times are seconds.
const FIELD: f32 = 200.0;
const WALK_SPEED: f32 = 1.4;
const STEP: f32 = 0.6;
/// How far under the top of the snow a planted sole is.
const SINK: f32 = 0.08;
const BOOT: Vec3 = vec3(0.13, 0.16, 0.3);
const BALL_RADIUS: f32 = 0.3;
const BALL_NEWTONS: f32 = 400.0;

#[derive(Component, Default)]
struct Walker {
    /// How far it has walked, in steps.
    steps: f32,
}

#[derive(Component)]
struct Boot {
    /// How many steps it is ahead of the walker's count: 0 for one boot, and 1 for the other.
    lead: f32,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin))
        .insert_resource(ClearColor(Color::srgb(0.6, 0.75, 0.95)))
        .add_systems(Startup, (lay_snow, spawn_actors))
        .add_systems(Update, ((walk, swing_boots, push_ball, follow).chain(), switch_weather))
        .run()
}

fn lay_snow(mut commands: Commands) -> Result {
    let hills = Heightmap::from_fn([201, 201], |[x, z]| (x as f32 / 14.0).sin() * (z as f32 / 17.0).cos())?;
    let snow = SoftGround::builder([FIELD, FIELD])
        .origin([-FIELD / 2.0, 0.0, -FIELD / 2.0])
        .heights(hills)
        .depth(0.25)
        .soil(Soil::SNOW)
        .build()?;
    commands.spawn(Ground::new(snow));

    // A low sun shows prints best.
    let sun = DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 2.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let sky = AmbientLight { color: Color::srgb(0.6, 0.75, 1.0), brightness: 500.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, sky));
    Ok(())
}

fn spawn_actors(mut commands: Commands, assets: Res<AssetServer>) {
    let part = |mesh: Mesh, colour: Color| {
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(StandardMaterial::from(colour))))
    };
    let coat = part(Capsule3d::new(0.2, 0.6).into(), Color::srgb(0.8, 0.2, 0.1));
    let boot = part(Cuboid::from_size(BOOT).into(), Color::srgb(0.2, 0.15, 0.1));
    commands.spawn((
        Walker::default(),
        LeavesPrints,
        DetailFocus,
        Transform::default(),
        Visibility::default(),
        children![
            (coat, Transform::from_xyz(0.0, 0.95, 0.0)),
            (boot.clone(), Boot { lead: 0.0 }, Transform::from_xyz(-0.13, 0.0, 0.0)),
            (boot, Boot { lead: 1.0 }, Transform::from_xyz(0.13, 0.0, 0.0)),
        ],
    ));
    commands.spawn((
        part(Sphere::new(BALL_RADIUS).into(), Color::srgb(0.1, 0.3, 0.8)),
        Presses::new(Shape::sphere(BALL_RADIUS)),
        Transform::from_xyz(0.1, 0.0, -1.2),
    ));
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    grounds: GroundQuery,
    walker: Single<(&mut Walker, &mut Transform)>,
) {
    let (mut walker, mut transform) = walker.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    transform.rotate_y(axis(KeyCode::ArrowRight, KeyCode::ArrowLeft) * 2.0 * time.delta_secs());
    let distance = axis(KeyCode::ArrowDown, KeyCode::ArrowUp) * WALK_SPEED * time.delta_secs();
    let next = transform.translation + transform.forward() * distance;

    // There is no height outside the field, so the walker stops at its edge.
    if let Some(top) = grounds.untouched_height(next.xz()) {
        transform.translation = next.with_y(top - SINK);
        walker.steps += distance / STEP;
    }
}

fn swing_boots(walker: Single<&Walker>, mut boots: Query<(&Boot, &mut Transform)>) {
    for (boot, mut transform) in &mut boots {
        // For one step a boot goes back as fast as the walker goes on, so it stays put in the snow.
        // For the next it swings forward through the air.
        let phase = (walker.steps + boot.lead).rem_euclid(2.0);
        let (back, lift) = if phase < 1.0 { (phase, 0.0) } else { (2.0 - phase, ((phase - 1.0) * PI).sin().abs()) };
        transform.translation.z = (back - 0.5) * STEP;
        transform.translation.y = BOOT.y / 2.0 + 0.25 * lift.sqrt();
    }
}

fn push_ball(
    grounds: GroundQuery,
    walker: Single<&Transform, With<Walker>>,
    ball: Single<(&Presses, &mut Transform), Without<Walker>>,
) -> Result {
    let (presses, mut ball) = ball.into_inner();
    let away = (ball.translation - walker.translation).with_y(0.0);
    let pushed = Transform::from_translation(walker.translation + away.clamp_length_min(BALL_RADIUS + 0.5));
    if let Some(height) = grounds.rest_height(presses.shape(), &pushed, BALL_NEWTONS)? {
        ball.translation = pushed.translation.with_y(height);
    }
    Ok(())
}

fn follow(
    walker: Single<&Transform, With<Walker>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Walker>)>,
) {
    let eye = walker.transform_point(vec3(2.0, 3.0, 4.0));
    **camera = Transform::from_translation(eye).looking_at(walker.translation, Vec3::Y);
}

fn switch_weather(keys: Res<ButtonInput<KeyCode>>, mut ground: Single<&mut Ground>) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        let snowfall = if ground.weather().snowfall_rate() > 0.0 { 0.0 } else { 0.005 };
        ground.set_weather(Weather::CLEAR.snowfall(snowfall))?;
    }
    Ok(())
}
