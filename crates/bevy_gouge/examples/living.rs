//! Living land. The left button pours, the keys 1 to 5 choose what, and the right button drops a crate.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_gouge::gouge::{Material, samples};
use bevy_gouge::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default().with_length_unit(30.0), GougePlugin))
        .insert_resource(Gravity(Vec2::NEG_Y * 500.0))
        .add_systems(Startup, setup)
        .add_systems(Update, play)
        .run()
}

fn setup(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Terrain::new(samples::workshop()), Living::default(), TerrainColliders::default()));
}

fn play(
    mut commands: Commands,
    mut terrain: Single<&mut Terrain>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    window: Single<&Window>,
    mut chosen: Local<usize>,
) {
    let digits = [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5];
    *chosen = digits.iter().position(|&key| keys.pressed(key)).unwrap_or(*chosen);
    let Some(cursor) = window.cursor_position().map(|at| (at - window.size() / 2.0) * vec2(1.0, -1.0)) else { return };
    if mouse.pressed(MouseButton::Left) {
        let material = [Material::SAND, Material::WATER, Material::OIL, Material::LAVA, Material::FIRE][*chosen];
        let at = terrain.to_pixels(cursor).as_ivec2();
        terrain.pour(&Brush::circle(8), at, material);
    }
    if mouse.just_pressed(MouseButton::Right) {
        let look = (
            Sprite::from_color(Color::srgb(0.8, 0.55, 0.25), Vec2::splat(24.0)),
            Transform::from_translation(cursor.extend(1.0)),
        );
        commands.spawn((look, RigidBody::Dynamic, Collider::rectangle(24.0, 24.0), ColliderDensity(0.5)));
    }
}
