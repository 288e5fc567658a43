//! Where an image's strips or tiles lie, in the image and in the file.

use std::ops::Range;

use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::tags::{Decoder, refused};
use crate::error::{Error, within};
use crate::limits::{MAX_CHUNKS, MAX_INFLATED, check_header};

pub(super) struct Chunks {
    /// The image's columns and rows.
    pub size: [u32; 2],
    /// A chunk's columns and rows. Tiles at the right and bottom edges are padded to it.
    pub full: [usize; 2],
    /// How many there are in one plane.
    pub count: usize,
    /// The bytes of each in the file, plane after plane.
    stored: Vec<Range<usize>>,
}

impl Chunks {
    /// Those of the decoder's current image, if inflating `bits` for each pixel is within the limits.
    pub fn of(decoder: &mut Decoder, bits: usize) -> Result<Chunks, Error> {
        let (width, height) = decoder.dimensions().map_err(refused)?;
        let size = check_header("TIFF", [width.into(), height.into()])?;
        let tiled = decoder.get_chunk_type() == ChunkType::Tile;
        let (across, down) = decoder.chunk_dimensions();
        let [across, down] =
            check_header("TIFF", [across, if tiled { down } else { down.min(height) }].map(u64::from))?;
        let (columns, rows) = (width.div_ceil(across), height.div_ceil(down));
        let count = u64::from(columns) * u64::from(rows);
        within("strips or tiles", count, MAX_CHUNKS)?;
        let padded = u64::from(columns * across) * u64::from(if tiled { rows * down } else { height });
        within("inflated bytes", padded * bits as u64 / 8, MAX_INFLATED)?;

        let tags =
            if tiled { [Tag::TileOffsets, Tag::TileByteCounts] } else { [Tag::StripOffsets, Tag::StripByteCounts] };
        let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(refused));
        let file_length = decoder.inner().get_ref().len() as u64;
        let range = |(offset, length): (u64, u64)| {
            let end = offset.checked_add(length).filter(|&end| end <= file_length);
            end.map(|end| offset as usize..end as usize).ok_or_else(|| Error::malformed("TIFF", "it is cut short"))
        };
        let stored = offsets?.into_iter().zip(lengths?).map(range).collect::<Result<_, _>>()?;
        Ok(Chunks { size, full: [across as usize, down as usize], count: count as usize, stored })
    }

    pub fn area(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// A chunk's bytes in the file. There are none where a sparse file leaves it out.
    pub fn stored(&self, index: usize) -> Result<Range<usize>, Error> {
        self.stored.get(index).cloned().ok_or_else(|| Error::malformed("TIFF", "it lists too few strips or tiles"))
    }

    /// For each row of a chunk that is in the image, the indices of the pixels that it covers.
    pub fn rows(&self, index: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
        let ([width, height], [across, down]) = (self.size.map(|side| side as usize), self.full);
        let columns = width.div_ceil(across);
        let (left, top) = (index % columns * across, index / columns * down);
        (top..height.min(top + down)).map(move |y| y * width + left..y * width + width.min(left + across))
    }
}
