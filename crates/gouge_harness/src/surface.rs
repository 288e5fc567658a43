//! Reads back the surface that a ground renderer draws, through the bindings that it lends a host.

use gouge::Rect;
use gouge_wgpu::GroundRenderer;
use wgpu::BufferUsages as Usage;

use crate::gpu::Gpu;
use crate::pipelines::{bind, compute, layout, pipeline_layout, shader};
use crate::resources::buffer;

/// The shader's buffer starts with the corner and the size of what it reads.
const HEADER_WORDS: u64 = 4;
/// The shader's workgroup size.
const LANES: u32 = 64;

/// The drawn surface's height over the untouched ground at each of some texels, row by row. It reads
/// the finest level as the last `prepare` left it, so they must lie within 400 texels of a focus.
/// It is empty if the device is lost, or cannot read so many at once.
pub fn read_surface(gpu: &Gpu, renderer: &GroundRenderer, texels: Rect) -> Vec<f32> {
    let (device, limits) = (&gpu.device, gpu.device.limits());
    let [width, height] = texels.size();
    let count = u64::from(width) * u64::from(height);
    // The header's vectors align the whole to two words.
    let size = (HEADER_WORDS + count.next_multiple_of(2)).saturating_mul(4);
    let fits = size <= limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
        && width.div_ceil(LANES).max(height) <= limits.max_compute_workgroups_per_dimension;
    if count == 0 || !fits || gpu.is_lost() {
        return Vec::new();
    }

    let ty = wgpu::BufferBindingType::Storage { read_only: false };
    let storage = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let layout = layout(device, wgpu::ShaderStages::COMPUTE, &[storage]);
    let groups = pipeline_layout(device, &[renderer.bind_group_layout().clone(), layout.clone()]);
    let module = shader(device, "probe", &[&GroundRenderer::wgsl(0), include_str!("surface.wgsl")]);
    let pipeline = compute(device, &module, "read_heights", Some(&groups));
    let probe = buffer(device, "probe", size, Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC);
    gpu.queue.write_buffer(&probe, 0, bytemuck::cast_slice(&[texels.min(), [width as i32, height as i32]]));
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, renderer.bind_group(), &[]);
        pass.set_bind_group(1, &bind(device, &layout, [probe.as_entire_binding()]), &[]);
        pass.dispatch_workgroups(width.div_ceil(LANES), height, 1);
    });
    gpu.read_buffer(&probe).into_iter().skip(HEADER_WORDS as usize).take(count as usize).collect()
}
