//! The loops over a row's 64 colours or materials, which are most of what a step costs.

use super::vectors::Vectors;
use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::{SIDE, ones};

pub(crate) type Row<V> = [V; SIDE];

/// With so few pixels to copy, it is quicker to go one by one.
const FEW: u32 = 3;
/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Chooses between the vector loops and their portable twins, once for all of a step's threads.
#[derive(Clone, Copy)]
pub(crate) struct Rows(Option<Vectors>);

impl Rows {
    pub fn new() -> Rows {
        Rows(Vectors::detect())
    }

    /// A bit for each pixel whose materials in the two rows are equal.
    #[inline]
    pub fn equal(self, a: &Row<Material>, b: &Row<Material>) -> u64 {
        if let Some(vectors) = self.0 {
            return vectors.equal(a, b);
        }
        let word = |eight: &[Material; 8]| u64::from_le_bytes(eight.map(Material::id));
        let pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
        pairs.enumerate().fold(0, |bits, (index, (a, b))| {
            // Adding 0x7f carries into a byte's top bit unless its low seven are zero (Warren, "Hacker's Delight", 6-1).
            let (differences, low_seven) = (word(a) ^ word(b), 0x7f * LOW_BITS);
            let zeros = (!(((differences & low_seven) + low_seven) | differences) >> 7) & LOW_BITS;
            // The product gathers one bit from each byte into the top byte.
            bits | (zeros.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index)
        })
    }
}

/// A colour or a material.
pub(crate) trait Blend: Copy + PartialEq {
    fn blend_with_vectors(vectors: Vectors, to: &mut Row<Self>, from: &Row<Self>, mask: u64);

    /// Copies the values under `mask`.
    #[inline(always)]
    fn blend(rows: Rows, to: &mut Row<Self>, from: &Row<Self>, mask: u64) {
        // Each round clears the lowest bit.
        let is_few = (0..FEW).fold(mask, |bits, _| bits & bits.wrapping_sub(1)) == 0;
        match rows.0 {
            _ if mask == u64::MAX => *to = *from,
            Some(vectors) if !is_few => Self::blend_with_vectors(vectors, to, from, mask),
            _ => ones(mask).for_each(|x| to[x] = from[x]),
        }
    }
}

impl Blend for Rgba {
    #[inline(always)]
    fn blend_with_vectors(vectors: Vectors, to: &mut Row<Rgba>, from: &Row<Rgba>, mask: u64) {
        vectors.blend_colours(to, from, mask);
    }
}

impl Blend for Material {
    #[inline(always)]
    fn blend_with_vectors(vectors: Vectors, to: &mut Row<Material>, from: &Row<Material>, mask: u64) {
        vectors.blend_materials(to, from, mask);
    }
}
