//! What a step did.

use crate::pixel::Material;

/// What one [`step`](crate::PixelTerrain::step) did. Its lists are in the same order on every machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stepped {
    pub(crate) moved: u64,
    pub(crate) landed: u64,
    pub(crate) reacted: Vec<Reacted>,
    pub(crate) left: Vec<([i32; 2], Material)>,
}

/// A pixel that a reaction, or the end of its lifetime, changed. `None` is an empty pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reacted {
    /// Where it was.
    pub at: [i32; 2],
    /// What it was.
    pub from: Option<Material>,
    /// What it became.
    pub to: Option<Material>,
}

impl Stepped {
    /// How many moves pixels made. One that fell and then slid counts twice.
    pub fn moved(&self) -> u64 {
        self.moved
    }

    /// How many [thrown](crate::Edit::throw) pixels came down, and are land again.
    pub fn landed(&self) -> u64 {
        self.landed
    }

    /// The pixels that became something else.
    pub fn reacted(&self) -> &[Reacted] {
        &self.reacted
    }

    /// The pixels that drained out by an open edge: where each got to, just outside the level, and what it was.
    pub fn left(&self) -> &[([i32; 2], Material)] {
        &self.left
    }

    pub(crate) fn append(&mut self, mut other: Stepped) {
        self.moved += other.moved;
        self.reacted.append(&mut other.reacted);
        self.left.append(&mut other.left);
    }
}
