//! Heightmaps and colour-keyed brushes from the asset server.

use bevy::prelude::*;
use bevy_gouge::prelude::*;
use gouge::{ByteOrder, Cover, HeightmapReader};

use crate::pixel::{SOIL, deform, run_until, server_with, slab};

#[test]
fn a_heightmap_loads_with_its_settings_and_fails_without_those_it_needs() {
    let oblong = vec![1, 0, 0, 0, 3, 0];
    let (mut app, _) = server_with(&[("told.r16", oblong.clone()), ("untold.r16", oblong)]);
    let assets = app.world().resource::<AssetServer>().clone();
    let settle = |reader: &mut HeightmapReader| {
        *reader = HeightmapReader::new().size([3, 1]).byte_order(ByteOrder::Big).no_data(0.0);
    };
    let told: Handle<Heights> = assets.load_builder().with_settings(settle).load("told.r16");
    let untold: Handle<Heights> = assets.load("untold.r16");
    run_until(&mut app, |_| assets.is_loaded(&told) && assets.load_state(&untold).is_failed());
    assert_eq!(app.world().resource::<Assets<Heights>>().get(&told).unwrap().samples(), [256.0, 512.0, 768.0]);
}

#[test]
fn a_keyed_brush_file_digs_and_paints() {
    // A TGA of three pixels: black, magenta and green.
    let hole = [&[0, 0, 2][..], &[0; 9], &[3, 0, 1, 0, 24, 0], &[0, 0, 0, 255, 0, 255, 0, 255, 0]].concat();
    let (mut app, _) = server_with(&[("hole.tga", hole)]);
    let entity = app.world_mut().spawn(slab([3, 1])).id();
    deform(&mut app, |deform| {
        deform.carve("hole.tga", Vec2::ZERO).cover(Cover::KEY);
    });
    run_until(&mut app, |app| !app.world().get::<Terrain>(entity).unwrap().is_solid([1, 0]));
    let terrain = app.world().get::<Terrain>(entity).unwrap();
    assert_eq!([0, 2].map(|x| terrain.colour([x, 0])), [SOIL, [0, 255, 0, 255]]);
}

#[test]
fn an_srtm_tile_is_known_by_its_name() {
    let metres = [-8i16, 5, 285, 892];
    let (mut app, _) = server_with(&[("N00E000.hgt", metres.map(i16::to_be_bytes).concat())]);
    let assets = app.world().resource::<AssetServer>().clone();
    let tile: Handle<Heights> = assets.load("N00E000.hgt");
    run_until(&mut app, |_| assets.is_loaded(&tile));
    assert_eq!(app.world().resource::<Assets<Heights>>().get(&tile).unwrap().samples(), metres.map(f32::from));
}
