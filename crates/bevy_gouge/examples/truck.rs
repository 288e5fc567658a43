//! A truck in sand and mud, with avian3d. The arrow keys drive it, and Space lowers its plough.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_gouge::gouge::samples;
use bevy_gouge::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), GougePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, drive)
        .run()
}

#[derive(Component)]
struct Wheel;

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let mud = Heightmap::from_fn([2, 21], |[_, z]| f32::from(z == 12))?;
    let ground = SoftGround::builder([200.0, 200.0]).origin([-100.0, 0.0, -100.0]).soil(Soil::SAND);
    commands.spawn((Ground::new(ground.soil_where(Soil::MUD, mud).build()?), GroundColliders::default()));
    let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-3.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let paint = MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.8, 0.2, 0.1).into()));
    let looks = |mesh: Mesh| (Mesh3d(assets.add(mesh)), paint.clone());
    let body = (RigidBody::Dynamic, Collider::cuboid(1.5, 0.5, 3.6), ColliderDensity(600.0));
    let mut truck =
        commands.spawn((body, looks(Cuboid::new(1.5, 0.5, 3.6).into()), Transform::from_xyz(0.0, 1.3, 0.0)));
    truck.with_child((Camera3d::default(), Transform::from_xyz(4.0, 2.5, -6.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let plough = Sinks::new(Contact::new(Shape::cuboid([1.2, 0.4, 0.04]), 1600.0).pushes());
    truck.with_child((plough, looks(Cuboid::new(2.4, 0.8, 0.08).into()), Transform::from_xyz(0.0, 0.0, 2.3)));
    let tyre = Mesh::from(Cylinder::new(0.45, 0.35)).rotated_by(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    for [x, z] in [[-0.95, 1.3], [0.95, 1.3], [-0.95, -1.3], [0.95, -1.3]] {
        let wheel = Contact::new(Shape::wheel(0.45, 0.35), 400.0).suspension(40_000.0, 4000.0, 0.25);
        let wheel = Sinks::new(wheel.tread(Shape::stamp(&samples::tyre_tread(), [0.35, 0.56])));
        truck.with_child((
            Wheel,
            wheel,
            Transform::from_xyz(x, -0.45, z),
            Visibility::default(),
            children![looks(tyre.clone())],
        ));
    }
    Ok(())
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    mut wheels: Query<(&mut Sinks, &mut Transform, &GlobalTransform, &Children), With<Wheel>>,
    mut plough: Single<&mut Transform, (With<Sinks>, Without<Wheel>)>,
    mut tyres: Query<&mut Transform, Without<Sinks>>,
) -> Result {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (throttle, left) = (axis(KeyCode::ArrowDown, KeyCode::ArrowUp), axis(KeyCode::ArrowRight, KeyCode::ArrowLeft));
    for (mut sinks, mut mount, hanging, children) in &mut wheels {
        sinks.drive(900.0 * throttle, if throttle == 0.0 { 1500.0 } else { 0.0 });
        mount.rotation = Quat::from_rotation_y(if mount.translation.z > 0.0 { 0.45 * left } else { 0.0 });
        // The tyre is drawn where it rides on its spring.
        if let Some(felt) = sinks.felt() {
            tyres.get_mut(children[0])?.translation.y =
                felt.pose().position().to_array()[1] as f32 - hanging.translation().y;
        }
    }
    plough.translation.y = if keys.pressed(KeyCode::Space) { -0.38 } else { 0.0 };
    Ok(())
}
