//! Prints that come back from the GPU.

use super::SoftGround;
use crate::rect::Rect;
use crate::tile;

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
}

/// Wraps the depths of `rect`, row by row.
pub fn captured(stamp: Stamp, rect: Rect, depths: Vec<u16>) -> Captured {
    assert_eq!(depths.len(), rect.size().iter().product::<u32>() as usize);
    Captured { stamp, rect, depths }
}

impl SoftGround {
    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { ground: self.tiles.identity(), epoch: self.clears.epoch, fallen: self.fallen() }
    }

    /// Adds captured prints, in any order. What was cleared or refilled since they were taken stays
    /// so. One taken before a restore or a resume, or on another ground or clone, is dropped.
    pub fn merge(&mut self, captures: impl IntoIterator<Item = Captured>) {
        for Captured { stamp, rect, mut depths } in captures {
            let cleared = self.clears.since(stamp.epoch).filter(|_| stamp.ground == self.tiles.identity());
            let Some(cleared) = cleared else { continue };
            let span = |part: Rect, z: i32| {
                let start = (z - rect.min[1]) as usize * rect.size()[0] as usize + (part.min[0] - rect.min[0]) as usize;
                start..start + part.size()[0] as usize
            };
            for part in cleared.iter().map(|region| region.intersection(rect)).filter(|part| !part.is_empty()) {
                (part.min[1]..part.max[1]).for_each(|z| depths[span(part, z)].fill(0));
            }
            let refilled = self.fallen().saturating_sub(stamp.fallen).min(u16::MAX.into()) as u16;
            depths.iter_mut().for_each(|depth| *depth = depth.saturating_sub(refilled));
            let inside = rect.intersection(self.land.bounds());
            for coord in tile::touching(inside) {
                let part = tile::rect_of(coord).intersection(inside);
                self.deepen(coord, part, |z| &depths[span(part, z)]);
            }
        }
    }
}

impl std::fmt::Debug for Captured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Captured").field("texels", &self.rect).finish_non_exhaustive()
    }
}
