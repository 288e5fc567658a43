//! What a tile's channels hold, colours and materials, as a caller's buffers have them.

use bytemuck::Pod;

use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::SIDE;

pub(super) trait Value: Copy + Default + PartialEq {
    /// One pixel of a buffer.
    type Raw: Pod;

    fn from_raw(raw: Self::Raw) -> Self;

    /// A whole row. `spare` is filled and used if the two types differ.
    fn row_from_raw<'a>(raw: &'a [Self::Raw; SIDE], spare: &'a mut [Self; SIDE]) -> &'a [Self; SIDE];

    /// As `==`, in a form that compares many pixels at once.
    fn rows_are_equal(ours: &[Self; SIDE], theirs: &[Self; SIDE]) -> bool;
}

impl Value for Rgba {
    type Raw = Rgba;

    #[inline(always)]
    fn from_raw(raw: Rgba) -> Rgba {
        raw
    }

    #[inline(always)]
    fn row_from_raw<'a>(raw: &'a [Rgba; SIDE], _: &'a mut [Rgba; SIDE]) -> &'a [Rgba; SIDE] {
        raw
    }

    #[inline(always)]
    fn rows_are_equal(ours: &[Rgba; SIDE], theirs: &[Rgba; SIDE]) -> bool {
        ours.as_flattened() == theirs.as_flattened()
    }
}

impl Value for Material {
    type Raw = u8;

    #[inline(always)]
    fn from_raw(id: u8) -> Material {
        Material::new(id)
    }

    #[inline(always)]
    fn row_from_raw<'a>(ids: &'a [u8; SIDE], spare: &'a mut [Material; SIDE]) -> &'a [Material; SIDE] {
        *spare = std::array::from_fn(|x| Material::new(ids[x]));
        spare
    }

    #[inline(always)]
    fn rows_are_equal(ours: &[Material; SIDE], theirs: &[Material; SIDE]) -> bool {
        ours.iter().zip(theirs).fold(0, |all, (ours, theirs)| all | (ours.id() ^ theirs.id())) == 0
    }
}
