//! A frame's work, laid out as the update's shaders read it.

use bytemuck::{Pod, Zeroable};
use gouge::Rect;
use gouge::internal::MAX_SOILS;

use super::fields::Anchor;

/// One frame's work.
#[derive(Default)]
pub(super) struct Jobs {
    /// Slots to zero.
    pub wipes: Vec<u32>,
    /// Entries of the table, each after its index.
    pub table_edits: Vec<[u32; 3]>,
    /// Squares of 32x32 depths: the column and row of each, and all their depths.
    pub places: Vec<[u32; 2]>,
    pub depths: Vec<u16>,
    /// Blocks to derive, each as its page's place and a word from [`pack_block`].
    pub blocks: Vec<[u32; 2]>,
    /// The moved soil under the windows that have any.
    pub rises: Vec<i16>,
}

impl Jobs {
    pub fn clear(&mut self) {
        self.wipes.clear();
        self.table_edits.clear();
        self.places.clear();
        self.depths.clear();
        self.blocks.clear();
        self.rises.clear();
    }
}

/// As `block.wgsl` unpacks it. Unless `watched` is 0, the block is derived only if a capture has just
/// deepened a texel that near it.
pub(super) fn pack_block(slot: usize, level: u32, block: u32, watched: u16) -> u32 {
    slot as u32 | level << 16 | block << 20 | u32::from(watched) << 24
}

/// `Header` in `shared.wgsl`. Each list is a count, and the word of the upload at which it starts.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub wipes: [u32; 2],
    pub patches: [u32; 2],
    pub places: [u32; 2],
    pub blocks: [u32; 2],
    pub depths: u32,
    pub fallen: u32,
    pub table_mask: u32,
    pub atlas_across: u32,
    pub blur: f32,
    pub texel: f32,
    pub reach: f32,
    pub serial: u32,
    pub windows: u32,
    pub rises: u32,
}

/// `Window` in `update/shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WindowJob {
    pub anchor: Anchor,
    pub result_size: [i32; 2],
    pub offset: [i32; 2],
    pub atlas: [i32; 2],
    pub size: [i32; 2],
    pub sweep: [f32; 2],
    pub rise: f32,
    pub low: f32,
    pub span: f32,
    pub result: u32,
    pub caps: [f32; MAX_SOILS],
    pub first_group: u32,
    pub rises: u32,
}

impl WindowJob {
    /// Two texels to a word, and each row a whole number of words.
    pub fn result_words(&self) -> usize {
        (self.result_size[0] as usize).div_ceil(2) * self.result_size[1] as usize
    }

    pub fn texels(&self) -> Rect {
        Rect::new(self.anchor.texel, self.result_size.map(|side| side as u32))
    }
}
