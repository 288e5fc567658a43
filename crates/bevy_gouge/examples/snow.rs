//! A ball, or an animated model, circles in snow: `cargo run --example snow [MODEL.glb [SCALE]]`.

use bevy::{asset::UnapprovedPathMode, core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_gouge::prelude::*;

fn main() {
    let assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), GougePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, walk)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    commands.spawn(Ground::new(SoftGround::builder([200.0, 200.0]).origin([-100.0, 0.0, -100.0]).depth(0.12).build()?));
    let sun = DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 2.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let eye = Transform::from_xyz(0.0, 2.5, 4.0).looking_at(Vec3::ZERO, Vec3::Y);
    let sky = AmbientLight { color: Color::srgb(0.6, 0.75, 1.0), brightness: 500.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, sky, eye));

    let mut walker = commands.spawn((LeavesPrints, DetailFocus));
    let Some(path) = std::env::args().nth(1).map(std::path::absolute).transpose()? else {
        let ball = assets.add(Mesh::from(Sphere::new(0.25)).translated_by(Vec3::Y * 0.28));
        walker
            .insert((Mesh3d(ball), MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.8, 0.2, 0.1).into()))));
        return Ok(());
    };
    let scale = Transform::from_scale(Vec3::splat(std::env::args().nth(2).map_or(Ok(1.0), |scale| scale.parse())?));
    let (graph, clip) = AnimationGraph::from_clip(assets.load(GltfAssetLabel::Animation(1).from_asset(path.clone())));
    walker.insert((WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(path))), scale));
    let graph = AnimationGraphHandle(assets.add(graph));
    commands.add_observer(move |added: On<Add, AnimationPlayer>, mut commands: Commands| {
        let mut player = AnimationPlayer::default();
        player.play(clip).repeat();
        commands.entity(added.entity).insert((player, graph.clone()));
    });
    Ok(())
}

fn walk(time: Res<Time>, mut walker: Single<&mut Transform, With<LeavesPrints>>) {
    walker.rotation = Quat::from_rotation_y(time.elapsed_secs() * 0.6);
    walker.translation = walker.rotation * Vec3::X * (0.4 * (time.elapsed_secs() * 0.2).sin() - 1.4);
}
