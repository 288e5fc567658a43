//! Capturing prints in soft ground, and drawing it.
//!
//! `state` holds all that the GPU has of one ground. Whatever draws it borrows that: `draw` for the
//! public `renderer`, `hosted` for an engine's materials, `flurry` for particles, and a user's shader
//! through `bindings`. A packet's tiles reach the GPU through `layers`.

mod bindings;
mod budget;
mod capture;
mod checks;
mod constants;
mod draw;
mod fields;
mod flurry;
mod foci;
pub mod hosted;
mod jobs;
mod layers;
mod level;
mod limits;
mod moved;
mod options;
mod paged;
mod pages;
mod probe;
mod renderer;
mod soils;
mod stains;
mod state;
mod store;
mod surface;
mod update;
mod water;
mod words;

pub use capture::{Capture, CaptureWindow};
pub use flurry::{GroundParticles, Speck, SpeckKind, read_specks};
pub use options::{GroundOptions, GroundView, Light};
pub use probe::resident_bytes;
pub use renderer::GroundRenderer;

use crate::shader::Shader;

pub(crate) const SHADERS: [Shader; 4] = [update::UPDATE, draw::DRAW, flurry::STEP, flurry::DRAW];
