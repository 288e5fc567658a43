//! avian3d bodies on soft ground, with no GPU.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_gouge::gouge::Press;
use bevy_gouge::prelude::*;

fn app(ground: SoftGround, rate: f64) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), GougePlugin));
    app.insert_resource(Time::<Fixed>::from_hz(rate));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 30.0)));
    app.finish();
    let ground = app.world_mut().spawn((Ground::new(ground), GroundColliders::default())).id();
    (app, ground)
}

/// It rises by a tenth along z, and a twentieth along x.
fn slope(soil: Soil) -> SoftGround {
    let heights = Heightmap::from_samples([2, 2], [0.0, 2.0, 4.0, 6.0]).unwrap();
    SoftGround::builder([40.0, 40.0]).origin([-20.0, -3.0, -20.0]).heights(heights).soil(soil).build().unwrap()
}

fn run(app: &mut App, seconds: u32) {
    (0..30 * seconds).for_each(|_| app.update());
}

fn position(app: &App, body: Entity) -> Vec3 {
    app.world().get::<Position>(body).unwrap().0
}

/// A crate of 125 kg.
fn drop_crate(app: &mut App, x: f32, parts: impl Bundle) -> Entity {
    let body = (RigidBody::Dynamic, Collider::cuboid(0.5, 0.5, 0.5), ColliderDensity(1000.0));
    app.world_mut().spawn((body, Transform::from_xyz(x, 0.8, 0.0), parts)).id()
}

#[test]
fn one_crate_stands_on_the_colliders_another_sinks_and_both_fall_into_a_pit() {
    let (mut app, ground) = app(slope(Soil::MUD), 60.0);
    let stands = drop_crate(&mut app, 0.0, ());
    let sinks = drop_crate(&mut app, 1.0, Sinks::new(Contact::new(Shape::cuboid([0.25; 3]), 125.0)));
    run(&mut app, 4);
    let over_the_top = |app: &App, body| {
        let at = position(app, body);
        at.y - 0.25 - app.world().get::<Ground>(ground).unwrap().untouched_height(at.xz()).unwrap()
    };
    assert!(over_the_top(&app, stands).abs() < 0.01 && (-0.15..-0.02).contains(&over_the_top(&app, sinks)));
    assert!([stands, sinks].iter().all(|&body| app.world().entity(body).contains::<Sleeping>()));

    let pit = Press::new(&Shape::cuboid([2.0, 1.0, 1.0]), [0.5, 0.7, 0.0]);
    app.world_mut().get_mut::<Ground>(ground).unwrap().dig(&pit, f64::INFINITY).unwrap();
    run(&mut app, 2);
    for body in [stands, sinks] {
        assert!((over_the_top(&app, body) + 0.3).abs() < 0.02, "{}", over_the_top(&app, body));
    }

    let colliders = |app: &mut App| app.world_mut().query::<&Collider>().iter(app.world()).count();
    assert!(colliders(&mut app) <= 6);
    app.world_mut().despawn(stands);
    run(&mut app, 1);
    assert_eq!(colliders(&mut app), 1);
}

#[test]
fn a_truck_parks_drives_off_and_leaves_ruts_at_any_rate() {
    let distances = [30.0, 120.0].map(|rate| {
        let (mut app, ground) = app(slope(Soil::SAND), rate);
        let body = (RigidBody::Dynamic, Collider::cuboid(1.5, 0.5, 3.6), ColliderDensity(600.0), SleepingDisabled);
        let truck = app.world_mut().spawn((body, Transform::from_xyz(0.0, 1.35, 0.0))).id();
        for [x, z] in [[-0.9, 1.3], [0.9, 1.3], [-0.9, -1.3], [0.9, -1.3]] {
            let wheel = Contact::new(Shape::wheel(0.45, 0.35), 400.0).suspension(40_000.0, 4000.0, 0.25);
            app.world_mut().spawn((Sinks::new(wheel), Transform::from_xyz(x, -0.45, z), ChildOf(truck)));
        }
        let drive = |app: &mut App, torque, brake, seconds| {
            app.world_mut()
                .query::<&mut Sinks>()
                .iter_mut(app.world_mut())
                .for_each(|mut wheel| wheel.drive(torque, brake));
            run(app, seconds);
            position(app, truck)
        };
        let (parked, later) = (drive(&mut app, 0.0, 3000.0, 5), drive(&mut app, 0.0, 3000.0, 2));
        assert!(parked.distance(later) < 1e-3, "it crept from {parked} to {later} at {rate} Hz");
        let distance = drive(&mut app, 750.0, 0.0, 3).z - parked.z;
        let ground = app.world().get::<Ground>(ground).unwrap();
        assert!((0..10).any(|step| ground.depth([0.1 * step as f32, 0.0]) > Some(0.03)));
        distance
    });
    assert!(distances[0] > 2.0 && (distances[0] / distances[1] - 1.0).abs() < 0.15, "{distances:?}");
}
