//! Pressing shapes into the ground on the CPU.
//!
//! A press starts in `presser`, and is the work of four parts. Each uses only those above it here.
//!
//! | Part | Answers |
//! | --- | --- |
//! | `shapes` | What is pressed, and where is it? |
//! | `bearing` | How deep can a loaded shape go before the soil bears it, and where does it stand? |
//! | `rasterising` | Which texels does a solid mark, and how deep? |
//! | `sweeping` | Which solids does a moving shape fill? It makes them a step at a time, and rasterises each |
//!
//! All of it uses only arithmetic that IEEE 754 fixes, or `libm`, so the prints are the same on every machine.

mod bearing;
mod presser;
mod rasterising;
mod shapes;
mod sweeping;

pub use bearing::Load;
pub use presser::{Press, Presser};
pub(crate) use shapes::{Kind, shade};
pub use shapes::{Pose, Shape, scaled_shape};
pub(crate) use sweeping::Limit;
