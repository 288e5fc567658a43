//! Snowfall, wind, rain and floods: their rates, the state that they leave, and the step between the two.

mod advance;
mod drift;
mod rates;
mod shelter;
pub(crate) mod state;

pub use rates::Weather;
