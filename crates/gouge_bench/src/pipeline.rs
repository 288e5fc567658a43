//! Pipelines for the benchmarks' own shaders.

use gouge_wgpu::wgpu;

/// The pipeline of a compute shader, with the layout that it implies.
pub fn compute(device: &wgpu::Device, module: &wgpu::ShaderModule, entry: &str) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: None,
        module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}
