//! Characters and scenery: glTF models, generated meshes, the built-in walker, and their renderer.

pub mod fox;
pub mod gait;
mod import;
mod loft;
pub mod mesh;
pub mod renderer;
pub mod rig;
pub mod shapes;
pub mod truck;
pub mod walker;
