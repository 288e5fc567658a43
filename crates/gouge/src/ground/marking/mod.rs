//! The ways, other than presses, that marks come and go.

mod capture;
mod clear;
mod pending;
mod stain;

pub use capture::{Captured, Stamp, captured};
pub use pending::PendingCapture;
