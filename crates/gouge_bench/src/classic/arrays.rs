//! The classic CPU copy: full-colour arrays, cut pixel by pixel.

use gouge::Image;

use crate::level::{Level, SOLID};

pub struct Arrays {
    size: [i32; 2],
    land: Vec<[u8; 4]>,
    indestructible: Vec<[u8; 4]>,
}

impl Arrays {
    pub fn new(level: &Level) -> Arrays {
        let array = |image: &Image| image.as_rgba().as_chunks().0.to_vec();
        let size = level.size().map(|side| side as i32);
        Arrays { size, land: array(&level.land), indestructible: array(&level.indestructible) }
    }

    pub fn land(&self) -> &[u8] {
        self.land.as_flattened()
    }

    /// Copies the array that a carve alters. The other never changes, so a rollback can leave it.
    pub fn copy_land(&mut self, from: &Arrays) {
        self.land.copy_from_slice(&from.land);
    }

    /// Clears the land under the black pixels of a mask centred on `at`, and counts what was solid.
    pub fn carve(&mut self, mask: &Image, at: [i32; 2]) -> u64 {
        let [width, height] = mask.size().map(|side| side as i32);
        let (left, top) = (at[0] - width / 2, at[1] - height / 2);
        let (mask, mut removed) = (mask.as_rgba().as_chunks::<4>().0, 0);
        for y in top.max(0)..(top + height).min(self.size[1]) {
            for x in left.max(0)..(left + width).min(self.size[0]) {
                let index = (y * self.size[0] + x) as usize;
                let black = mask[((y - top) * width + x - left) as usize][0] == 0;
                if black && self.land[index][3] > 0 && self.indestructible[index][3] < SOLID {
                    removed += u64::from(self.land[index][3] >= SOLID);
                    self.land[index] = [0; 4];
                }
            }
        }
        removed
    }
}
