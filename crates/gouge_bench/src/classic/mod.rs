//! The classic methods, written plainly: the baseline to beat, and an oracle to match.

mod arrays;
mod blast;
mod explosion_map;
mod sand_grid;
mod snow_map;
mod wheels;

pub use arrays::Arrays;
pub use blast::Blast;
pub use explosion_map::ExplosionMap;
pub use sand_grid::SandGrid;
pub use snow_map::SnowMap;
pub use wheels::FloatMap;

use anyhow::Result;
use glam::Vec2;
use gouge::{Brush, Image, SoftGround};

/// A snow map's side in texels, and a texel's in metres.
pub const MAP_SIDE: usize = 2048;
pub const TEXEL: f32 = 0.02;

/// The least corner of a snow map that is centred on the level.
pub fn map_corner(ground: &SoftGround) -> Vec2 {
    (Vec2::from(ground.size()) - MAP_SIDE as f32 * TEXEL) / 2.0
}

/// The middles of that map's texels, row by row.
pub fn map_places(ground: &SoftGround) -> impl Iterator<Item = Vec2> {
    let corner = map_corner(ground);
    (0..MAP_SIDE).flat_map(move |z| (0..MAP_SIDE).map(move |x| corner + (Vec2::new(x as f32, z as f32) + 0.5) * TEXEL))
}

/// A brush as a classic explosion mask: a square that is black where it destroys, and white elsewhere.
pub fn mask(brush: &Brush, side: u32) -> Result<Image> {
    let covers = |at: [u32; 2]| brush.covers(at.map(|v| v as i32 - side as i32 / 2));
    Ok(Image::from_fn([side; 2], |at| if covers(at) { [0, 0, 0, 255] } else { [255; 4] })?)
}

#[cfg(test)]
mod tests {
    use gouge::{PixelTerrain, Rect};
    use gouge_harness::Gpu;

    use super::*;
    use crate::level::{Level, colours, places};

    /// Land of every alpha, crossed by indestructible bars, in a size that is not whole tiles.
    fn level() -> Level {
        let size = [700, 450];
        let soft = Image::from_fn(size, |[x, y]| [x as u8, y as u8, 7, (x + 2 * y) as u8]).unwrap();
        let hard = Image::from_fn(size, |[x, y]| [9, 9, 9, if (x + y) % 90 < 11 { 255 } else { 0 }]).unwrap();
        Level::from_terrain(&PixelTerrain::builder().destructible(soft).indestructible(hard).build().unwrap()).unwrap()
    }

    /// Some hang over an edge, and some miss the level.
    fn blasts(seed: u64) -> Vec<[i32; 2]> {
        places(Rect::new([-80, -80], [860, 610]), seed).take(16).collect()
    }

    #[test]
    fn the_arrays_give_the_same_counts_and_pixels_as_the_tiles() {
        let level = level();
        for side in [32, 64, 128] {
            let (mut ours, mut classic, brush) =
                (level.terrain().unwrap(), Arrays::new(&level), Brush::explosion(side));
            let mask = mask(&brush, side).unwrap();
            for at in (0..4).flat_map(blasts) {
                assert_eq!(classic.carve(&mask, at), ours.carve(&brush, at).removed(), "{side} px at {at:?}");
            }
            assert!(classic.land() != level.land.as_rgba());
            assert!(classic.land() == colours(&ours, ours.bounds()).unwrap(), "{side} px");
        }
    }

    #[test]
    fn the_explosion_map_gives_the_same_pixels_as_the_tiles() {
        let (gpu, level) = (Gpu::open().unwrap(), level());
        for side in [32, 64, 128] {
            let (mut ours, brush) = (level.terrain().unwrap(), Brush::explosion(side));
            let classic = ExplosionMap::new(&gpu, &level, &mask(&brush, side).unwrap());
            for frame in (0..3).map(blasts) {
                let removed: u64 = frame.iter().map(|&at| ours.carve(&brush, at).removed()).sum();
                gpu.wait();
                gpu.submit(|encoder| classic.carve(encoder, &frame));
                assert!(removed > 0);
                assert!(gpu.read_texture(&classic.land) == colours(&ours, ours.bounds()).unwrap(), "{side} px");
            }
        }
    }
}
