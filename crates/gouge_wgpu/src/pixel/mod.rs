//! Drawing pixel terrain.
//!
//! The GPU holds a bit for every pixel of the level (`planes`), but colour only for what is in view
//! (`pages`, filled by `shrink`). In each frame, `plan` works out what each `view` needs, `level` turns
//! that and the terrain's changes into writes, `scatter` uploads them, and `draw.wgsl` draws one quad.
//! `gpu_terrain` takes those steps in order, and `renderer` is its public face.

mod gpu_terrain;
mod level;
mod lookup;
mod options;
mod pages;
mod plan;
mod planes;
mod renderer;
mod scatter;
mod shaders;
mod shrink;
mod view;

pub use options::PixelOptions;
pub(crate) use planes::{PLANE_CONSTANTS, PLANE_WGSL};
pub use renderer::PixelRenderer;
pub(crate) use shaders::{Filter, Shaders};
pub(crate) use view::MAX_VIEWS;
pub use view::View;

pub(crate) const SHADERS: [crate::shader::Shader; 3] = [shaders::DRAW, scatter::SCATTER, lookup::LOOKUP];
