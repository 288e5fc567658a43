//! The ways, other than presses, that marks come and go.

mod capture;
mod clear;
mod stain;

pub use capture::{Captured, Stamp, captured};
