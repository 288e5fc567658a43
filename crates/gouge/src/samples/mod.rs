//! Generated content, so that a first program needs no files. The art may be improved in any
//! release: do not pin its pixels.

mod caves;

pub use caves::{Caves, caves, dirt, face};
