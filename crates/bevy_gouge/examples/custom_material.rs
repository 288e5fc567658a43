//! A game's own shader on the ground: a crust that glows where a ball has broken it.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_gouge::prelude::*;

const SHADER: Handle<Shader> = uuid_handle!("0b7c9a44-51d3-4f6a-8e21-93d5c0e7a6f8");

/// `GroundMaterial` displaces the ground in every pass, and `Lava` replaces its fragment shader.
type LavaMaterial = ExtendedMaterial<GroundMaterial, Lava>;

#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct Lava {
    #[uniform(100)]
    glow: LinearRgba,
}

impl MaterialExtension for Lava {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GougePlugin, GroundMaterialPlugin::<LavaMaterial>::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, roll)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut shaders: ResMut<Assets<Shader>>) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("custom_material.wgsl"), "custom_material.wgsl"))?;
    let crust = SoftGround::builder([60.0, 60.0]).origin([-30.0, 0.0, -30.0]).depth(0.2).build()?;
    let mut ground = commands.spawn(Ground::new(crust));
    let rock = StandardMaterial { base_color: Color::srgb(0.25, 0.23, 0.23), perceptual_roughness: 0.9, ..default() };
    let base = GroundMaterial { base: rock, extension: GroundLook::new(ground.id()) };
    let extension = Lava { glow: LinearRgba::rgb(4.0, 0.5, 0.03) };
    ground.insert(MeshMaterial3d(assets.add(LavaMaterial { base, extension })));

    let (ball, steel) = (assets.add(Sphere::new(0.3).into()), assets.add(StandardMaterial::default()));
    commands.spawn((Presses::new(Shape::sphere(0.3)), DetailFocus, Mesh3d(ball), MeshMaterial3d(steel)));
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let eye = Transform::from_xyz(0.0, 3.0, 4.5).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, eye));
    Ok(())
}

fn roll(time: Res<Time>, grounds: GroundQuery, mut ball: Single<&mut Transform, With<Presses>>) {
    let place = Vec2::new(2.2 * (0.5 * time.elapsed_secs()).sin(), 1.2 * time.elapsed_secs().sin());
    ball.translation = Vec3::new(place.x, grounds.bare_height(place).unwrap_or(0.0) + 0.34, place.y);
}
