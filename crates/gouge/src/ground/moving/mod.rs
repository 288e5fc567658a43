//! Moving soil: digging it, dumping it and pushing it, and letting it slide. Volume is kept exactly, in integers.
//!
//! | File | Does |
//! | --- | --- |
//! | `tools` | The public calls |
//! | `cut` | Takes away what lies over a swept shape |
//! | `heap` | Lays a volume down at its repose, round a point or before a blade |
//! | `slide`, `sliding`, `slope` | Let what is too steep fall in, a step at a time |
//! | `shift` | Writes any of those to the tiles, and sees to the prints and stains there |
//! | `footprint` | The rectangle that a shape covers, seen from above |
//! | `read` | Copies rectangles out of the tiles |
//! | `crests`, `heights` | Bound the heaps, for presses and rays |

mod crests;
mod cut;
mod footprint;
mod heap;
mod heights;
mod read;
mod shift;
mod slide;
mod sliding;
mod slope;
mod tools;

pub(super) use crests::Crests;
#[cfg(feature = "serde")]
pub(super) use cut::LIMIT;
pub(super) use footprint::Footprint;
pub(super) use shift::Taking;
pub(super) use sliding::Sliding;
