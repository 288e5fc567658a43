//! The rule: what one step does to each pixel. It knows nothing of tiles, which only hold the bits.
//!
//! | Pass | Does, in this order | Each of these is on its own |
//! | --- | --- | --- |
//! | Vertical | `fall`, `age`, `contact` with the pixel below, `rise` | A column of pixels |
//! | Horizontal | `slide`, `contact` with the pixel to the right | A row, which reads its neighbours as they were |
//! | Every fourth step | `level` | A body of liquid |
//!
//! Nothing moves diagonally in one go, so nothing passes a diagonal wall. Every move is a swap, so matter is kept.

mod age;
mod contact;
mod fall;
mod flood;
pub(super) mod level;
mod rise;
mod shift;
mod slide;

pub(super) use slide::Beyond;

use super::site::{Site, Turn};
use super::stepped::Stepped;

/// The vertical pass over some tiles that lie one under another, from the top down.
pub(super) fn vertical(column: &mut [Site], turn: &Turn, stepped: &mut Stepped) {
    fall::fall(column, turn, stepped);
    column.iter_mut().for_each(|site| age::age(site, turn, stepped));
    contact::with_below(column, turn, stepped);
    rise::rise(column, turn, stepped);
}

/// The horizontal pass over some tiles that lie side by side, from the left, with what lies above and below each.
pub(super) fn horizontal(band: &mut [Site], beyond: &[Beyond], turn: &Turn, stepped: &mut Stepped) {
    slide::slide(band, beyond, turn, stepped);
    contact::with_right(band, turn, stepped);
}
