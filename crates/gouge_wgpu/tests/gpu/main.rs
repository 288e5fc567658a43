//! The renderers, on a real device. These tests read no files, so the binary runs anywhere.

mod allocations;
mod devices;
mod ground;
mod particles;
mod pixel;
mod shaders;

use std::sync::OnceLock;

use gouge_harness::Gpu;

/// A device of its own, with these limits and those of the features that the adapter has.
fn gpu_with(required_limits: wgpu::Limits, features: wgpu::Features) -> Gpu {
    let adapter = gpu().adapter.clone();
    let required_features = features & adapter.features();
    let descriptor = wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu { device, queue, adapter }
}

/// The device that the tests share. With no adapter, they fail.
fn gpu() -> &'static Gpu {
    static GPU: OnceLock<Gpu> = OnceLock::new();
    GPU.get_or_init(|| Gpu::open().unwrap_or_else(|error| panic!("{error}")))
}
