//! A bridge is shot through, and falls under its crates. Click to shoot it, or its pieces, again.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_gouge::gouge::{Brush, Edit, Layer, PixelTerrain, samples};
use bevy_gouge::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default().with_length_unit(30.0), GougePlugin))
        .insert_resource(Gravity(Vec2::NEG_Y * 500.0))
        .insert_resource(ClearColor(Color::srgb(0.6, 0.78, 0.93)))
        .add_systems(Startup, setup)
        .add_systems(Update, shoot)
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let (mut land, dirt) = (PixelTerrain::blank([1280, 720])?, samples::dirt());
    let cliffs =
        [[0, 330], [330, 330], [380, 620], [640, 660], [900, 620], [950, 330], [1280, 330], [1280, 720], [0, 720]];
    land.fill(&Brush::polygon(cliffs.map(|corner| IVec2::from(corner).as_vec2()))?, [0, 0], dirt);
    land.apply(
        &Edit::fill(Brush::rectangle([1280, 24]), [640, 708], [96, 104, 122]).layer(Layer::Indestructible).replace(),
    );
    land.fill(&Brush::rectangle([680, 26]), [640, 343], [112, 70, 42]);
    for x in (350..950).step_by(30) {
        land.paint(&Brush::rectangle([2, 26]), [x, 343], [60, 36, 22]);
    }
    commands.spawn(Camera2d);
    commands.spawn((Terrain::new(land), FallingPieces::default()));

    for (column, row) in (0..5).flat_map(|column| (0..3 - (column - 2_i32).abs()).map(move |row| (column, row))) {
        let place = Transform::from_xyz(column as f32 * 44.0 - 88.0, 51.0 + row as f32 * 41.0, 1.0);
        let sprite = Sprite::from_color(
            Color::hsl(30.0 + 9.0 * row as f32, 0.75, 0.5 + 0.03 * column as f32),
            Vec2::splat(40.0),
        );
        commands.spawn((sprite, place, RigidBody::Dynamic, Collider::rectangle(40.0, 40.0)));
    }
    Ok(())
}

fn shoot(mut deform: Deform, time: Res<Time>, mouse: Res<ButtonInput<MouseButton>>, window: Single<&Window>) {
    let crater = Brush::explosion(64);
    for (second, x) in [(1.5, -230.0), (2.0, 200.0)] {
        if (time.elapsed_secs() - time.delta_secs()..time.elapsed_secs()).contains(&second) {
            deform.carve(&crater, Vec2::new(x, 17.0)).debris();
        }
    }
    if let Some(cursor) = window.cursor_position().filter(|_| mouse.just_pressed(MouseButton::Left)) {
        deform.carve(&crater, Spot::Viewport(cursor)).debris();
    }
}
