//! Seeded levels and edits.

use gouge::{Brush, Edit, Image, Layer, PixelTerrain};

/// Knuth's MMIX generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as u32 % limit
    }

    pub fn colour(&mut self, alpha: u8) -> [u8; 4] {
        [self.below(256) as u8, self.below(256) as u8, self.below(256) as u8, alpha]
    }
}

/// An opaque picture in which any misplaced pixel shows.
pub fn noise(size: [u32; 2], seed: u64) -> Image {
    let mut dice = Dice(seed);
    Image::from_fn(size, |_| dice.colour(255)).unwrap()
}

/// Sky over soil with bars of rock, in front of a background that repeats.
pub fn layered(size: [u32; 2]) -> PixelTerrain {
    let mut dice = Dice(1);
    let soil = Image::from_fn(size, |[_, y]| dice.colour(if y >= size[1] / 3 { 255 } else { 0 })).unwrap();
    let rock = Image::from_fn(size, |[x, y]| dice.colour(if (x + 2 * y) % 190 > 175 { 255 } else { 0 })).unwrap();
    PixelTerrain::builder().destructible(soil).indestructible(rock).background(noise([75, 41], 2)).build().unwrap()
}

/// Applies one edit of any kind, which may hang over the level's edge.
pub fn edit(terrain: &mut PixelTerrain, dice: &mut Dice) {
    let at = terrain.size().map(|side| dice.below(side + 20) as i32 - 10);
    let (round, block) = (Brush::circle(dice.below(30)), Brush::rectangle([1 + dice.below(150), 1 + dice.below(150)]));
    terrain.apply(&match dice.below(8) {
        0 => Edit::carve(round, at),
        1 => Edit::carve(block, at),
        2 => Edit::carve(round, at).rim(5, dice.colour(200)).specks(4),
        3 => Edit::fill(block, at, dice.colour(255)),
        4 => Edit::fill(round, at, dice.colour(255)).replace(),
        5 => Edit::fill(round, at, dice.colour(255)).layer(Layer::Indestructible),
        _ => Edit::paint(round, at, dice.colour(140)),
    });
}
