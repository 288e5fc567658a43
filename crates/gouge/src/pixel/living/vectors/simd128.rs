//! The row loops in WebAssembly's vectors.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::SIDE;

#[derive(Clone, Copy)]
pub(crate) struct Vectors(());

impl Vectors {
    pub fn detect() -> Option<Vectors> {
        crate::simd::use_simd128().then_some(Vectors(()))
    }

    #[inline]
    pub fn equal(self, a: &[Material; SIDE], b: &[Material; SIDE]) -> u64 {
        let (a, b) = (a.as_chunks::<16>().0, b.as_chunks::<16>().0);
        let quarter =
            |index: usize| u64::from(u8x16_bitmask(u8x16_eq(load(&a[index]), load(&b[index])))) << (16 * index);
        quarter(0) | quarter(1) | quarter(2) | quarter(3)
    }

    #[inline]
    pub fn blend_colours(self, to: &mut [Rgba; SIDE], from: &[Rgba; SIDE], mask: u64) {
        /// For each pattern of four bits, all ones in the pixels that it has.
        static CHOSEN: [v128; 16] = {
            let (mut table, mut bits) = ([i32x4(0, 0, 0, 0); 16], 0);
            while bits < 16 {
                table[bits as usize] = i32x4(-(bits & 1), -(bits >> 1 & 1), -(bits >> 2 & 1), -(bits >> 3));
                bits += 1;
            }
            table
        };
        let (to, from) = (to.as_chunks_mut::<4>().0, from.as_chunks::<4>().0);
        // Written out, since a build for size would keep a loop.
        macro_rules! blend {
            ($($index:literal)*) => {$(
                let chosen = CHOSEN[(mask >> (4 * $index) & 15) as usize];
                let blended = v128_bitselect(load(&from[$index]), load(&to[$index]), chosen);
                store(&mut to[$index], blended);
            )*};
        }
        blend!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }

    #[inline]
    pub fn blend_materials(self, to: &mut [Material; SIDE], from: &[Material; SIDE], mask: u64) {
        // Each byte takes the byte of the mask that holds its bit, and then tests that bit.
        const EIGHT: u64 = 0x0101_0101_0101_0101;
        let own_bits = u64x2_splat(0x8040_2010_0804_0201);
        for (index, (to, from)) in (0..).zip(to.as_chunks_mut::<16>().0.iter_mut().zip(from.as_chunks::<16>().0)) {
            let bytes = u8x16_swizzle(u64x2_splat(mask), u64x2(2 * index * EIGHT, (2 * index + 1) * EIGHT));
            store(to, v128_bitselect(load(from), load(to), u8x16_eq(v128_and(bytes, own_bits), own_bits)));
        }
    }
}

#[inline(always)]
fn load<V, const N: usize>(values: &[V; N]) -> v128 {
    const { assert!(size_of::<[V; N]>() == size_of::<v128>()) };
    // SAFETY: it is as long as a vector, and colours and materials are plain bytes.
    unsafe { v128_load(values.as_ptr().cast()) }
}

#[inline(always)]
fn store<V, const N: usize>(values: &mut [V; N], vector: v128) {
    const { assert!(size_of::<[V; N]>() == size_of::<v128>()) };
    // SAFETY: it is as long as a vector, and any bytes are a colour or a material.
    unsafe { v128_store(values.as_mut_ptr().cast(), vector) }
}
