//! The built-in level of the arena: the caves, with lakes, dunes and pools of oil.

use gouge::{Brush, Edges, Material, PixelTerrain, samples};

/// What is poured, in turn, and the radius of each blob.
const POURED: [(Material, u32); 5] =
    [(Material::WATER, 46), (Material::SAND, 34), (Material::WATER, 40), (Material::OIL, 22), (Material::SAND, 28)];
const BLOBS: usize = 40;
/// Enough for most of it to come to rest. What still trickles does so in play.
const SETTLING_STEPS: usize = 400;

pub fn built_in() -> PixelTerrain {
    let mut terrain = samples::caves();
    terrain.set_edges(Edges::SOLID.top(false));
    terrain.add_presets();
    let floors: Vec<_> = terrain.query().spawn_places([24.0, 24.0], 7).take(BLOBS).collect();
    for ([x, y], &(material, radius)) in floors.into_iter().zip(POURED.iter().cycle()) {
        terrain.pour(&Brush::circle(radius), [x as i32, y as i32 - radius as i32 / 2], material);
    }
    (0..SETTLING_STEPS).for_each(|_| drop(terrain.step()));
    terrain
}
