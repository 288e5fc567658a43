//! Living land, and avian2d bodies in it.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_gouge::gouge::{Edges, Material};
use bevy_gouge::prelude::*;

use super::physics::{FLOOR, app, floor, put_box, run, underside};

fn living_floor() -> PixelTerrain {
    let mut land = floor();
    land.set_edges(Edges::SOLID);
    land.add_presets();
    land
}

#[test]
fn a_crate_floats_as_deep_as_archimedes_says_and_a_stone_sinks() {
    let mut land = living_floor();
    land.pour(&Brush::rectangle([1024, 60]), [512, 270], Material::WATER);
    let (mut app, _) = app(land, (Living::default(), TerrainColliders::default()));
    let [light, stone] = [(-100.0, 0.3), (100.0, 2.5)].map(|(x, density)| {
        put_box(&mut app, x, FLOOR + 62.0, (ColliderDensity(density), LockedAxes::ROTATION_LOCKED))
    });
    run(&mut app, 200);
    let draught = FLOOR + 60.0 - underside(&app, light);
    assert!((draught - 0.3 * 20.0).abs() < 1.5, "{draught}");
    assert!((underside(&app, stone) - FLOOR).abs() < 1.0);
}

#[test]
fn sand_buries_a_crate_and_does_not_enter_it() {
    let (mut app, terrain) = app(living_floor(), (Living::default(), TerrainColliders::default()));
    let body = put_box(&mut app, 0.0, FLOOR, ());
    run(&mut app, 10);
    app.world_mut().get_mut::<Terrain>(terrain).unwrap().pour(&Brush::rectangle([60, 50]), [512, 230], Material::SAND);
    run(&mut app, 10);
    assert!(!app.world().resource::<Messages<Flowed>>().is_empty());
    run(&mut app, 250);
    let land = app.world().get::<Terrain>(terrain).unwrap();
    assert_eq!(
        [[512, 290], [512, 270], [495, 290]].map(|at| land.material(at)),
        [None, Some(Material::SAND), Some(Material::SAND)]
    );
    assert!(app.world().get::<Position>(body).unwrap().distance(vec2(0.0, FLOOR + 10.0)) < 3.0);
}
