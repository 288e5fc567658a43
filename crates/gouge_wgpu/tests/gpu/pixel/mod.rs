//! `PixelRenderer`, held against the terrain's CPU copy.

mod exact;
mod frames;
mod levels;
mod limits;
mod living;
mod lookup;
mod pieces;
mod screen;
mod zoom;
