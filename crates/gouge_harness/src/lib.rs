#![doc = include_str!("../README.md")]

mod canvas;
mod gpu;
mod pipelines;
mod resources;
mod terrain;
mod timer;

pub use canvas::{Canvas, depth_pass};
pub use gpu::{Gpu, NoAdapter};
pub use pipelines::{bind, bind_from, compute, fragment, layout, pipeline_layout, shader, vertices_only};
pub use resources::{buffer, flat_texture, texture};
pub use terrain::{read_solidity, read_surface};
pub use timer::GpuTimer;
