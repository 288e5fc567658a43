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

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)).then(|| (y * self.size[0] + x) as usize)
    }

    pub fn is_solid(&self, at: [i32; 2]) -> bool {
        self.index(at).is_some_and(|index| self.land[index][3] >= SOLID)
    }

    pub fn is_indestructible(&self, at: [i32; 2]) -> bool {
        self.index(at).is_some_and(|index| self.indestructible[index][3] >= SOLID)
    }

    /// Clears a pixel that is not indestructible, and gives its colour if it was solid.
    pub fn take(&mut self, at: [i32; 2]) -> Option<[u8; 4]> {
        let index = self.index(at).filter(|&index| self.land[index][3] > 0 && self.indestructible[index][3] < SOLID)?;
        Some(std::mem::take(&mut self.land[index])).filter(|colour| colour[3] >= SOLID)
    }

    /// Paints a pixel if it is solid, and says whether it was.
    pub fn tint(&mut self, at: [i32; 2], paint: [u8; 4]) -> bool {
        let Some(index) = self.index(at).filter(|&index| self.land[index][3] >= SOLID) else { return false };
        let alpha = u32::from(paint[3]);
        for (under, paint) in self.land[index][..3].iter_mut().zip(paint) {
            *under = ((u32::from(paint) * alpha + u32::from(*under) * (255 - alpha) + 127) / 255) as u8;
        }
        true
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
