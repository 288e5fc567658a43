//! Dig with the left mouse button, build with the right, and pan with the arrow keys.

use bevy::prelude::*;
use bevy_gouge::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, (dig, pan))
        .run()
}

fn setup(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_xyz(0.0, 300.0, 0.0)));
    // For a level of your own: `TerrainSource::level(asset_server.load("castle.png"))`.
    commands.spawn(Terrain::new(bevy_gouge::gouge::samples::caves()));
}

fn dig(mut deform: Deform, mouse: Res<ButtonInput<MouseButton>>, window: Single<&Window>) {
    let Some(cursor) = window.cursor_position().map(Spot::Viewport) else { return };
    if mouse.just_pressed(MouseButton::Left) {
        deform.carve(Brush::explosion(128), cursor).rim(6, [20, 10, 5, 200]).specks(8).debris();
    } else if mouse.pressed(MouseButton::Left) {
        deform.carve(Brush::circle(20), cursor).debris();
    } else if mouse.pressed(MouseButton::Right) {
        deform.fill(Brush::circle(20), cursor, [170, 120, 70]);
    }
}

fn pan(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut camera: Single<&mut Transform, With<Camera2d>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (x, y) = (axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    camera.translation += vec3(x, y, 0.0) * 600.0 * time.delta_secs();
}
