//! How far the drawn surface is sunk, as a pure function of the pressed depths and the soils nearby.
//!
//! It is derived a block at a time, by taking the depths in and round the block through these steps:
//!
//! 1. `ragged` moves the edges of prints by a little noise.
//! 2. `slump` lets their walls fall in to the soil's angle of repose.
//! 3. A narrow `blur` smooths what has settled.
//! 4. A wide blur of the same spreads the hole over the ground outside the print, where it is the `rim`.
//!    It also crumbles the walls of a deep print.
//!
//! Each step reads a bounded distance, and those add up to a texel's [`influence`](Source::influence).
//! This is the twin of the renderer's `derive.wgsl`. Lengths are in texels, and depths in the unit of depths.

mod blur;
mod derive;
mod mix;
mod plane;
mod ragged;
mod rim;
mod slump;

pub(super) use derive::{Block, Source};
pub(super) use plane::BLOCK;
