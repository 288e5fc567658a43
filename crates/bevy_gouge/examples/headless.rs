//! A server with no GPU, window or assets. It drops shells down one shaft until they fall through.

use bevy::prelude::*;
use bevy_gouge::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, GougePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, shell)
        .add_observer(report)
        .run()
}

fn setup(mut commands: Commands) -> Result {
    let land = PixelTerrain::builder().size([640, 240]).solid([120, 80, 40]).collision_only().build()?;
    commands.spawn(Terrain::new(land));
    Ok(())
}

fn shell(land: TerrainQuery, mut deform: Deform, mut exit: MessageWriter<AppExit>) {
    match land.ray_cast(vec2(0.0, 500.0), Vec2::NEG_Y, 1000.0) {
        Some(hit) => _ = deform.carve(Brush::circle(40), hit.point),
        None => _ = exit.write(AppExit::Success),
    }
}

fn report(deformed: On<Deformed>) {
    println!("a shell at {} removed {} pixels", deformed.position, deformed.report.removed());
}
