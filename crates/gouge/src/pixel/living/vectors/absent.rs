//! For a processor with no row loops of its own.

use crate::image::Rgba;
use crate::pixel::Material;
use crate::tile::SIDE;

/// There is none.
#[derive(Clone, Copy)]
pub(crate) enum Vectors {}

impl Vectors {
    pub fn detect() -> Option<Vectors> {
        None
    }

    pub fn equal(self, _: &[Material; SIDE], _: &[Material; SIDE]) -> u64 {
        match self {}
    }

    pub fn blend_colours(self, _: &mut [Rgba; SIDE], _: &[Rgba; SIDE], _: u64) {
        match self {}
    }

    pub fn blend_materials(self, _: &mut [Material; SIDE], _: &[Material; SIDE], _: u64) {
        match self {}
    }
}
