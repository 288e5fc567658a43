//! Prints that come back from the GPU.

use crate::error::Error;
use crate::ground::layers::prints::PrintTile;
use crate::ground::{Maker, SoftGround};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

/// The state of a ground at the moment of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub(super) ground: u64,
    /// How many clears there had been.
    pub epoch: u64,
    /// How much snow had fallen, in the unit of depths.
    pub fallen: u64,
}

/// The prints of one capture, on their way from a renderer to [`SoftGround::merge`]. It borrows
/// nothing and can go to another thread.
#[derive(Clone)]
#[must_use = "the prints are lost unless they are merged into the ground"]
pub struct Captured {
    stamp: Stamp,
    rect: Rect,
    depths: Vec<u16>,
    maker: Option<Maker>,
}

impl Captured {
    /// Says who made them, for a capture by your own renderer. It fails if the maker is out of range.
    pub fn by(self, maker: impl Into<Maker>) -> Result<Captured, Error> {
        let maker = maker.into();
        maker.check().map(|()| Captured { maker: Some(maker), ..self })
    }
}

/// Wraps the depths of `rect`, row by row.
pub fn captured(stamp: Stamp, rect: Rect, depths: Vec<u16>) -> Captured {
    assert_eq!(depths.len(), rect.size().iter().product::<u32>() as usize);
    Captured { stamp, rect, depths, maker: None }
}

impl SoftGround {
    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { ground: self.layers.prints.tiles.identity(), epoch: self.clears.epoch, fallen: self.fallen() }
    }

    /// Adds captured prints, in any order. What was cleared or refilled since they were taken stays
    /// so. One taken before a restore or a resume, or on another ground or clone, is dropped.
    pub fn merge(&mut self, captures: impl IntoIterator<Item = Captured>) {
        for capture in captures {
            self.merge_one(capture);
        }
    }

    fn merge_one(&mut self, Captured { stamp, rect, mut depths, maker }: Captured) {
        let is_ours = stamp.ground == self.layers.prints.tiles.identity();
        let Some(cleared) = self.clears.since(stamp.epoch).filter(|_| is_ours) else { return };
        // Where one row of a part of the capture lies in `depths`.
        let row = |part: Rect, z: i32| {
            let start = (z - rect.min[1]) as usize * rect.size()[0] as usize + (part.min[0] - rect.min[0]) as usize;
            start..start + part.size()[0] as usize
        };

        // The capture is a few frames old, so first do to it what has since been done to the ground.
        for part in cleared.iter().map(|region| region.intersection(rect)).filter(|part| !part.is_empty()) {
            for z in part.min[1]..part.max[1] {
                depths[row(part, z)].fill(0);
            }
        }
        let refilled = self.fallen().saturating_sub(stamp.fallen).min(u16::MAX.into()) as u16;
        for depth in &mut depths {
            *depth = depth.saturating_sub(refilled);
        }

        let inside = rect.intersection(self.land.bounds());
        for coord in tile::touching(inside) {
            let part = tile::rect_of(coord).intersection(inside);
            if let Some(maker) = maker {
                self.leave(maker, coord, part, |z| &depths[row(part, z)]);
            }
            self.deepen(coord, part, |z| &depths[row(part, z)]);
        }
    }

    /// Deepens each texel of `part`, which lies in one tile, to its value in the rows that `row` gives by z.
    pub(in crate::ground) fn deepen<'a>(&mut self, coord: Coord, part: Rect, row: impl Fn(i32) -> &'a [u16]) {
        let fallen = self.fallen();
        let prints = &mut self.layers.prints.tiles;
        let start = |z: i32| z as usize % SIDE * SIDE + part.min[0] as usize % SIDE;
        // These fold rather than stop early, so that they compile to vector code.
        let is_deeper = |z: &i32| match prints.get(coord) {
            Some(tile) => {
                let refilled = tile.refilled(fallen);
                let pairs = row(*z).iter().zip(&tile.depths[start(*z)..]);
                pairs.fold(false, |any, (new, old)| any | (*new > old.saturating_sub(refilled)))
            }
            None => row(*z).iter().fold(0, |all, new| all | new) != 0,
        };
        // A tile that would not change is left alone, or every reader would be sent it again.
        let Some(first) = (part.min[1]..part.max[1]).find(is_deeper) else { return };
        let tile = PrintTile::open(prints.slot(coord), fallen);
        for z in first..part.max[1] {
            for (old, new) in tile.depths[start(z)..].iter_mut().zip(row(z)) {
                *old = (*old).max(*new);
            }
        }
    }
}

impl std::fmt::Debug for Captured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Captured").field("texels", &self.rect).finish_non_exhaustive()
    }
}
