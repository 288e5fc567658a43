//! Generated content, so that a first program needs no files. The art may be improved in any
//! release: do not pin its pixels.

mod caves;
mod hills;
mod treads;
mod workshop;

pub use caves::{Caves, caves, dirt, face};
pub use hills::{hill_depths, hill_heights, hills};
pub use treads::{boot_sole, tyre_tread};
pub use workshop::workshop;
