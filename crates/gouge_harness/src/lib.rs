#![doc = include_str!("../README.md")]

pub mod artwork;
mod canvas;
mod gpu;
mod pipelines;
mod resources;
mod solidity;
mod surface;
mod timer;

pub use canvas::{Canvas, depth_pass};
pub use gpu::{Gpu, NoAdapter};
pub use pipelines::{bind, bind_from, compute, fragment, layout, pipeline_layout, shader, vertices_only};
pub use resources::{buffer, flat_texture, texture};
pub use solidity::read_solidity;
pub use surface::read_surface;
pub use timer::GpuTimer;
