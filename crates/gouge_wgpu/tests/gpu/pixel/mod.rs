//! `PixelRenderer`, held against the terrain's CPU copy.

mod exact;
mod frames;
mod levels;
mod limits;
mod screen;
mod zoom;
