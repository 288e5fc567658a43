//! Drawing pixel terrain.
//!
//! The GPU holds a bit for every pixel of the level (`planes`), but colour only for what is in view
//! (`pages`, filled by `shrink`). In each frame, `plan` works out what each `view` needs, `level` turns
//! that and the terrain's changes into writes, `scatter` uploads them, and `draw.wgsl` draws one quad.
//! `gpu_terrain` takes those steps in order, and `renderer` is its public face. A user's shader reads the
//! planes through `lookup`, which also keeps the `channels` of material and colour for a game that asks.
//! On WebGL2, the `store` of the planes and of the pages is a texture, and uploads are plain `copies`.

mod channels;
mod copies;
mod gpu_terrain;
mod level;
mod living;
mod lookup;
mod options;
mod pages;
mod plan;
mod planes;
mod renderer;
mod scatter;
mod shaders;
mod shrink;
mod store;
mod view;

pub use lookup::{LOOKUP_BINDINGS, lookup_wgsl};
pub use options::PixelOptions;
pub(crate) use planes::{PLANE_CONSTANTS, PLANE_WGSL};
pub use renderer::PixelRenderer;
pub(crate) use shaders::{Filter, Shaders};
pub(crate) use view::MAX_VIEWS;
pub use view::View;

pub(crate) const SHADERS: [crate::shader::Shader; 4] =
    [shaders::DRAW, shaders::DRAW_FROM_TEXTURES, scatter::SCATTER, lookup::LOOKUP];
