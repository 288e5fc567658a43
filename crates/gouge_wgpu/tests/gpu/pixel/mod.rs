//! `PixelRenderer`, held against the terrain's CPU copy.

mod exact;
mod frames;
mod levels;
mod limits;
mod lookup;
mod screen;
mod zoom;
