//! Weather by Bevy's time, its particles, and waiting for captures.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_gouge::prelude::*;
use bevy_gouge::{AwaitCaptures, CapturesMerged};

const STEP: TimeUpdateStrategy = TimeUpdateStrategy::ManualDuration(Duration::from_millis(100));

fn field() -> Ground {
    SoftGround::builder([8.0, 8.0]).origin([-4.0, 0.0, -4.0]).depth(0.3).build().unwrap().into()
}

fn server() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GougePlugin)).insert_resource(STEP);
    let ground = app.world_mut().spawn(field()).id();
    app.update();
    (app, ground)
}

fn ground(app: &mut App, entity: Entity) -> Mut<'_, Ground> {
    app.world_mut().get_mut(entity).unwrap()
}

/// The depth at the origin, each time that the captures were said to be merged.
#[derive(Resource, Default)]
struct Saved(Vec<f32>);

fn save_when_merged(app: &mut App, entity: Entity) {
    let save = |merged: On<CapturesMerged>, grounds: Query<&Ground>, mut saved: ResMut<Saved>| {
        saved.0.extend(grounds.get(merged.entity).unwrap().depth([0.0, 0.0]));
    };
    app.init_resource::<Saved>().world_mut().entity_mut(entity).insert(AwaitCaptures).observe(save);
}

#[test]
fn a_server_fills_prints_and_floods_by_its_time_unless_paused() {
    let (mut app, entity) = server();
    ground(&mut app, entity).apply(&gouge::Press::new(&Shape::sphere(0.25), [0.0, 0.35, 0.0])).unwrap();
    ground(&mut app, entity).set_water_level(Some(0.0)).unwrap();
    ground(&mut app, entity).set_weather(Weather::CLEAR.snowfall(0.05).flood(0.02)).unwrap();
    app.world_mut().write_message(Kick::new(Vec3::ZERO, Vec3::Y, 10));
    (0..10).for_each(|_| app.update());
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    (0..10).for_each(|_| app.update());
    let ground = ground(&mut app, entity);
    assert!((ground.depth([0.0, 0.0]).unwrap() - 0.15).abs() < 0.002);
    assert!((ground.water_level().unwrap() - 0.02).abs() < 0.001);
}

#[test]
fn clear_weather_marks_nothing_as_changed_and_lets_wet_ground_drain() {
    let (mut app, entity) = server();
    let before = ground(&mut app, entity).last_changed();
    (0..3).for_each(|_| app.update());
    assert_eq!(ground(&mut app, entity).last_changed(), before);
    ground(&mut app, entity).set_wetness(0.5).unwrap();
    (0..20).for_each(|_| app.update());
    assert!(ground(&mut app, entity).wetness() < 0.5);
}

#[test]
fn a_server_has_no_captures_to_wait_for() {
    let (mut app, entity) = server();
    save_when_merged(&mut app, entity);
    (0..3).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Saved>().0, [0.0]);
}

#[cfg(feature = "3d")]
mod drawn {
    use bevy::camera::Hdr;
    use bevy::core_pipeline::tonemapping::Tonemapping;
    use bevy::render::render_resource::PollType;
    use bevy::render::renderer::RenderDevice;

    use super::*;
    use crate::screen::Screen;

    fn finish_frames(screen: &mut Screen, frames: u32) {
        for _ in 0..frames {
            screen.run(1);
            screen.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        }
    }

    /// Looks up at a black sky, so that only particles can be seen.
    fn skyward(camera: impl Bundle) -> (Screen, Entity) {
        let mut screen = Screen::new([96, 96]);
        screen.app.insert_resource(STEP);
        let eye = Transform::from_xyz(0.0, 0.5, 1.0).looking_to(vec3(0.0, 1.0, -1.0), Vec3::Y);
        let light = AmbientLight { brightness: 1000.0, ..default() };
        screen.spawn((Camera3d::default(), screen.target(), eye, light, Tonemapping::None, camera));
        let ground = screen.spawn(field());
        screen.run(2);
        (screen, ground)
    }

    fn lit(screen: &mut Screen) -> usize {
        screen.picture().as_rgba().chunks(4).filter(|pixel| pixel[0] > 30).count()
    }

    fn held(screen: &mut Screen) -> usize {
        finish_frames(screen, 3);
        let report = screen.app.world().resource::<RenderDevice>().wgpu_device().generate_allocator_report();
        report.unwrap().allocations.iter().filter(|allocation| allocation.name == "gouge ground particles").count()
    }

    #[test]
    fn snow_is_drawn_with_hdr_and_msaa_or_neither_and_is_freed_with_its_ground() {
        let (mut screen, entity) = skyward(Msaa::Off);
        assert_eq!((lit(&mut screen), held(&mut screen)), (0, 0));
        ground(&mut screen.app, entity).set_weather(Weather::CLEAR.snowfall(0.01)).unwrap();
        let world = screen.app.world_mut();
        let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
        for (hdr, msaa) in [(false, Msaa::Off), (false, Msaa::Sample4), (true, Msaa::Sample4), (true, Msaa::Off)] {
            screen.app.world_mut().entity_mut(camera).insert(msaa);
            if hdr {
                screen.app.world_mut().entity_mut(camera).insert(Hdr);
            }
            screen.run(8);
            let lit = lit(&mut screen);
            assert!((50..4000).contains(&lit), "{lit} with {hdr} and {msaa:?}");
        }
        assert!(held(&mut screen) > 0);
        screen.app.world_mut().despawn(entity);
        assert_eq!((lit(&mut screen), held(&mut screen)), (0, 0));
    }

    #[test]
    fn a_kick_is_drawn_beside_a_bad_one() {
        let (mut screen, _) = skyward(());
        screen.app.world_mut().write_message(Kick::new(Vec3::ZERO, Vec3::NAN, 300));
        screen.app.world_mut().write_message(Kick::new(Vec3::Y * 1.5, Vec3::Y, 300));
        screen.run(2);
        assert!(lit(&mut screen) > 20);
    }

    #[test]
    fn a_save_that_waits_has_the_print_of_a_body_that_goes_on_printing() {
        let mut screen = Screen::new([8, 8]);
        let entity = screen.spawn(field());
        let mesh = screen.app.world_mut().add_asset(Cuboid::new(0.4, 0.4, 0.4));
        let body = screen.spawn((LeavesPrints, Mesh3d(mesh), Transform::from_xyz(0.0, 0.45, 0.0)));
        finish_frames(&mut screen, 4);
        screen.app.world_mut().entity_mut(body).insert(Transform::from_xyz(0.0, 0.3, 0.0));
        save_when_merged(&mut screen.app, entity);
        finish_frames(&mut screen, 8);
        let saved = &screen.app.world().resource::<Saved>().0;
        assert!(saved.len() == 1 && (saved[0] - 0.2).abs() < 0.002, "{saved:?}");
        assert!(screen.app.world().get::<AwaitCaptures>(entity).is_none());
    }
}
