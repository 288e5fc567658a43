//! Characters and scenery: glTF models, generated meshes, the built-in walker, and their renderer.

pub mod buildings;
mod flex;
pub mod fox;
pub mod gait;
mod import;
mod loft;
pub mod material;
pub mod mesh;
pub mod pipelines;
pub mod renderer;
pub mod rig;
pub mod shapes;
pub mod tools;
pub mod truck;
pub mod walker;

/// In one model. Their buffer must fit any GPU.
pub const MAX_VERTICES: usize = 2_000_000;
