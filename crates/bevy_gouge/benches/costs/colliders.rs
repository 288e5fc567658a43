//! From a blast to avian colliders, beside bevy_collider_gen, which traces a whole image.

use std::time::Duration;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_collider_gen::prelude::{AbstractCollider, AbstractCollidersBuilder};
use bevy_gouge::prelude::*;
use gouge::internal::Random;

use crate::{median, microseconds};

const BLASTS: usize = 101;

pub fn run() {
    let (level, brush, mut random) = (gouge::samples::caves(), Brush::circle(32), Random(1));
    let places = std::iter::repeat_with(|| level.size().map(|side| random.below(side) as i32));
    let blasts = Vec::from_iter(places.filter(|&at| level.layer(at) == Some(gouge::Layer::Destructible)).take(BLASTS));

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), GougePlugin));
    // The clock stands still, so that a frame has no physics step in it.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).finish();
    let terrain = app.world_mut().spawn((Terrain::new(level.clone()), TerrainColliders::default())).id();
    app.update();
    let idle = median((0..BLASTS).map(|_| microseconds(|| app.update())));
    let blasted = median(blasts.iter().map(|&at| {
        microseconds(|| {
            app.world_mut().get_mut::<Terrain>(terrain).expect("it was spawned").carve(&brush, at);
            app.update();
        })
    }));
    let area: f32 = app.world_mut().query::<&Collider>().iter(app.world()).map(|collider| collider.mass(1.0)).sum();
    let land = app.world().get::<Terrain>(terrain).expect("it was spawned");
    let solid = land.counts().destructible + land.counts().indestructible;
    assert!((area / solid as f32 - 1.0).abs() < 0.005, "the colliders cover {area} pixels, and the land {solid}");

    let [width, height] = land.size();
    let shade = |x, y| image::LumaA([if land.is_solid([x as i32, y as i32]) { 255 } else { 0 }; 2]);
    let picture = image::DynamicImage::from(image::GrayAlphaImage::from_fn(width, height, shade));
    let mut loops = 0;
    let traced = median((0..5).map(|_| {
        microseconds(|| {
            let outlines = AbstractCollidersBuilder::from(&picture).polyline().multiple();
            loops = Vec::from_iter(outlines.into_iter().filter_map(AbstractCollider::to_avian)).len();
        })
    }));
    assert!(loops > 0, "bevy_collider_gen found no land");
    println!("colliders: a frame takes {blasted:.0} µs with a blast and {idle:.0} µs without");
    println!("  bevy_collider_gen takes {traced:.0} µs for the level, in {loops} polyline(s) with no holes");
}
