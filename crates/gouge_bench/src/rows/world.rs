//! Levels of two sizes with the same land, for the rows that show that size costs nothing.

use anyhow::Result;
use gouge::{PixelTerrain, Rect};

use crate::level::Level;

pub const SMALL: u32 = 2048;
pub const LARGE: u32 = 16384;

/// A square terrain covered in copies of one region.
pub struct World {
    pub terrain: PixelTerrain,
    /// The copy near the middle, where the work is done.
    pub region: Rect,
}

impl World {
    /// `region` is [`SMALL`] pixels a side, and `side` a multiple of that.
    pub fn new(region: &Level, side: u32) -> Result<World> {
        let (mut terrain, excerpt) = (region.blank(side)?, region.excerpt(Rect::new([0, 0], region.size()))?);
        let across = side / SMALL;
        for copy in 0..across * across {
            excerpt.lay(&mut terrain, [copy % across, copy / across].map(|v| (v * SMALL) as i32));
        }
        Ok(World { terrain, region: Rect::new([(across / 2 * SMALL) as i32; 2], region.size()) })
    }
}
