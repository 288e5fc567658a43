//! Uploading without compute: scattered rows of words are joined into rectangles, and each of those is a copy.

use bytemuck::cast_slice;
use gouge::internal::SIDE;

use super::store::{LAYER_WORDS, Store};
use crate::error::Refusal;
use crate::staging::Staging;

const ROW_WORDS: u32 = SIDE as u32;

/// Rows that lie one under another, in a store that is seen as being a page wide.
struct Rectangle {
    target: usize,
    /// Its first word in the target, and in the upload.
    place: u32,
    source: u32,
    width: u32,
    rows: u32,
}

#[derive(Default)]
pub(super) struct Copies {
    rectangles: Vec<Rectangle>,
    upload: Vec<u32>,
}

impl Copies {
    /// Adds consecutive words for one of the targets.
    pub fn add(&mut self, target: usize, mut place: u32, mut words: &[u32]) {
        while !words.is_empty() {
            let (row, rest) = words.split_at(words.len().min((ROW_WORDS - place % ROW_WORDS) as usize));
            self.add_row(target, place, row);
            (place, words) = (place + row.len() as u32, rest);
        }
    }

    fn add_row(&mut self, target: usize, place: u32, row: &[u32]) {
        let width = row.len() as u32;
        let is_just_above = |above: &&mut Rectangle| {
            (above.target, above.width, above.place + above.rows * ROW_WORDS) == (target, width, place)
                && above.place / LAYER_WORDS == place / LAYER_WORDS
        };
        match self.rectangles.last_mut().filter(is_just_above) {
            Some(above) => {
                // A copy to a texture wants its rows 256 bytes apart, however short they are.
                self.upload.resize((above.source + above.rows * ROW_WORDS) as usize, 0);
                above.rows += 1;
            }
            None => self.rectangles.push(Rectangle { target, place, source: self.upload.len() as u32, width, rows: 1 }),
        }
        self.upload.extend_from_slice(row);
    }

    /// Records the copies. There must be some.
    pub fn record(
        self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        targets: [&Store; 2],
    ) -> Result<(), Refusal> {
        let staged = staging.stage(device, encoder, &[cast_slice(&self.upload)])?;
        for Rectangle { target, place, source, width, rows } in self.rectangles {
            targets[target].write(encoder, (&staged, source), place, [width, rows]);
        }
        Ok(())
    }
}
