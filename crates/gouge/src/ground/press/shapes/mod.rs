//! What is pressed, and where it is. These are descriptions, which know nothing of the ground.

mod pose;
mod shape;
mod tread;

pub use pose::Pose;
pub(crate) use shape::Kind;
pub use shape::{Shape, scaled_shape};
pub(super) use tread::Tread;
pub(crate) use tread::shade;
