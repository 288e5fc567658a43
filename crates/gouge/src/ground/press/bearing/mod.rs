//! How the soil bears weight.
//!
//! `load` is Bekker's law, which gives a depth for a pressure. `contact` gives the area that a shape has
//! at a depth, and so the pressure. `weight` finds the depth at which the two agree, and `rest` stands
//! the shape that deep in uneven ground.

mod contact;
mod load;
mod rest;
mod weight;

pub use load::Load;
pub(super) use load::check_newtons;
pub(super) use weight::{Caps, Weight};
