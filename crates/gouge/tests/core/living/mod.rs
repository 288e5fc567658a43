//! Living land.

mod behaviour;
mod edits;
mod reference;
mod rule;
mod sharing;

use gouge::{Brush, Edges, Edit, Layer, Material, PixelTerrain, Substance};

fn preset(name: &str) -> Material {
    Substance::PRESETS.iter().find(|(known, ..)| *known == name).unwrap().1
}

/// An empty level with walls all round, and every preset.
fn tank(size: [u32; 2]) -> PixelTerrain {
    let mut terrain = PixelTerrain::blank(size).unwrap();
    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    terrain
}

/// A fill of a rectangle, given its top left corner and its size.
fn block([x, y]: [i32; 2], size: [u32; 2], ink: impl Into<gouge::Ink>) -> Edit {
    Edit::fill(Brush::rectangle(size), [x + size[0] as i32 / 2, y + size[1] as i32 / 2], ink)
}

fn pour(terrain: &mut PixelTerrain, name: &str, corner: [i32; 2], size: [u32; 2]) {
    let ink = terrain.substance(preset(name)).unwrap().ink();
    terrain.apply(&block(corner, size, ink).material(preset(name)));
}

fn wall(terrain: &mut PixelTerrain, corner: [i32; 2], size: [u32; 2]) {
    terrain.apply(&block(corner, size, [90, 90, 90]).layer(Layer::Indestructible));
}

/// The pixels of a preset, row by row.
fn pixels_of(terrain: &PixelTerrain, name: &str) -> Vec<[i32; 2]> {
    let ([width, height], material) = (terrain.size().map(|side| side as i32), Some(preset(name)));
    (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).filter(|&at| terrain.material(at) == material).collect()
}

/// Steps until all is asleep, and gives the steps that it took.
#[track_caller]
fn settle(terrain: &mut PixelTerrain) -> usize {
    let steps = (0..6000).take_while(|_| {
        terrain.step();
        terrain.awake() > 0
    });
    let steps = steps.count();
    assert_eq!(terrain.awake(), 0, "it never came to rest");
    steps
}

/// Every kind of matter, on the move among ledges, in a level that is no whole number of tiles.
fn storm() -> PixelTerrain {
    let mut terrain = tank([500, 400]);
    terrain.set_edges(Edges::SOLID.right(false));
    wall(&mut terrain, [60, 250], [150, 6]);
    pour(&mut terrain, "wood", [230, 300], [120, 12]);
    pour(&mut terrain, "fire", [230, 312], [40, 10]);
    for (index, name) in ["sand", "water", "oil", "lava", "snow", "acid", "gunpowder"].into_iter().enumerate() {
        pour(&mut terrain, name, [10 + 70 * index as i32, 20 + 13 * index as i32], [60, 110]);
    }
    terrain
}
