#![doc = include_str!("../README.md")]

mod canvas;
mod gpu;
mod resources;
mod terrain;

pub use canvas::Canvas;
pub use gpu::{Gpu, NoAdapter};
pub use resources::{bind, buffer, shader, texture};
pub use terrain::{read_solidity, read_surface};
