//! Where water stands.
//!
//! A flood is one plane. A puddle's brim is the lowest height at which water could leave its hollow, which is the same all
//! over it, so it is level. `level::basins` finds the brims in the level as it was built, and `puddles` those in its prints and pits.
//! Every puddle lies the same way below its brim, by a `drop` that the wetness sets. Nothing flows, and no volume is kept.

mod depth;
mod puddles;

pub(crate) use puddles::Puddles;
pub use puddles::{BRIM_CELL, BrimTile};
