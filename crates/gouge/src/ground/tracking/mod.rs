//! What a press leaves when it is known who made it.
//!
//! | File | Holds |
//! | --- | --- |
//! | `maker` | Who presses, and how their prints are to be treated |
//! | `leaving` | Writing a mark in each cell that a print touches |
//! | `throwing` | The clumps that fly from it |
//! | `fading` | Ending prints whose lifetime is up |
//! | `following` | Finding marks again |

mod fading;
mod following;
mod leaving;
mod maker;
mod throwing;

pub use following::Trace;
pub use maker::Maker;
