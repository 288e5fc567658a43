//! Sources that are copied, removed and put back.

use bevy::prelude::*;
use bevy_gouge::Level;
use bevy_gouge::prelude::*;

use crate::pixel::{land, server_with, slab};

#[test]
fn a_used_ground_source_makes_ground_for_another_entity_and_where_it_is_put_back() {
    let (mut app, _) = server_with(&[]);
    let map = app.world_mut().add_asset(Heights::from(Heightmap::from_samples([1, 1], [2.0]).unwrap()));
    let source = GroundSource::new([map], |[heights]| SoftGround::builder([8.0, 8.0]).heights(heights).build());
    let first = app.world_mut().spawn(source).id();
    app.update();
    let (source, _) = app.world_mut().entity_mut(first).take::<(GroundSource, Ground)>().unwrap();
    let second = app.world_mut().spawn(source.clone()).id();
    app.world_mut().entity_mut(first).insert(source);
    app.update();
    let height = |entity| app.world().get::<Ground>(entity)?.bare_height([1.0, 1.0]);
    assert_eq!([first, second].map(height), [Some(2.0); 2]);
}

#[test]
fn a_terrain_source_that_is_put_back_makes_its_level_afresh() {
    let (mut app, _) = server_with(&[]);
    let source = TerrainSource::level(app.world_mut().add_asset(Level::from(PixelTerrain::clone(&slab([8, 8])))));
    let entity = app.world_mut().spawn(source.clone()).id();
    app.update();
    app.world_mut().entity_mut(entity).remove::<Terrain>().insert(source.clone());
    app.update();
    app.world_mut().get_mut::<Terrain>(entity).expect("it is made again").carve(&Brush::circle(20), [4, 4]);
    app.update();
    assert_eq!(land(&app, entity).counts().destructible, 0);
    app.world_mut().entity_mut(entity).remove::<TerrainSource>().insert(source);
    app.update();
    assert_eq!(land(&app, entity).counts().destructible, 64);
}
