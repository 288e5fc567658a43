//! The renderers, on a real device. These tests read no files, so the binary runs anywhere.

mod allocations;
mod ground;
mod particles;
mod pixel;
mod shaders;

use std::sync::OnceLock;

use gouge_wgpu::internal::Gpu;

/// The device that the tests share. With no adapter, they fail.
fn gpu() -> &'static Gpu {
    static GPU: OnceLock<Gpu> = OnceLock::new();
    GPU.get_or_init(|| Gpu::open().unwrap_or_else(|error| panic!("{error}")))
}
