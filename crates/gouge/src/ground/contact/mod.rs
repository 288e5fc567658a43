//! Soil that pushes back: the forces on a wheel, a track or a foot, and the rut that it leaves.
//!
//! The laws are those of J. Y. Wong, Theory of Ground Vehicles. A step takes these parts in turn:
//!
//! | File | Answers |
//! | --- | --- |
//! | `underside` | How high is the shape over each texel? |
//! | `patch` | How hard does each of those press back, by Bekker's law? |
//! | `balance` | How far up its spring is the shape, when the soil and the spring agree? |
//! | `walls` | What does soil push on an upright face with? |
//! | `grip` | What does shear hold, by Janosi and Hanamoto's law, and how fast does a driven wheel turn? |
//! | `imprint` | What does all that do to the ground? |
//!
//! `sinking` and `shearing` feed those from a step's `situation`, and `respond` puts them together.
//!
//! The depth of a print is the soil's whole memory: what was pressed to a depth bears
//! the pressure that it took to get there.

mod balance;
mod felt;
mod grip;
mod imprint;
mod motion;
mod patch;
mod respond;
mod setup;
mod shearing;
mod sinking;
mod situation;
mod underside;
mod walls;

pub use felt::Felt;
#[cfg(feature = "serde")]
pub(crate) use imprint::{Imprint, Scour, Track};
pub use motion::Motion;
pub use setup::Contact;
