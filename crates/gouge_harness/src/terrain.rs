//! Reads back what the renderers hold, as a host's own shader would see it.

use gouge::Rect;
use gouge_wgpu::{GroundRenderer, PixelRenderer};

use crate::gpu::Gpu;
use crate::pipelines::{bind, compute, layout, pipeline_layout, shader};
use crate::resources::buffer;

/// The drawn surface's height over the untouched ground at each of some texels, row by row. It reads
/// the finest level as the last `prepare` left it, so they must lie within 400 texels of a focus.
/// It is empty if the device is lost, or cannot read so many at once.
pub fn read_surface(gpu: &Gpu, renderer: &GroundRenderer, texels: Rect) -> Vec<f32> {
    let source = [&GroundRenderer::wgsl(0), include_str!("surface.wgsl")];
    probe(gpu, &source, renderer.bind_group_layout(), renderer.bind_group(), texels)
}

/// Reads the GPU's copy back, a byte a pixel: 0 empty, 128 destructible, 255 indestructible.
/// It is empty if there is no copy, or the device is lost.
pub fn read_solidity(gpu: &Gpu, renderer: &PixelRenderer) -> Vec<u8> {
    gouge_wgpu::internal::read_solidity(renderer, |buffer| gpu.read_buffer(buffer))
}

/// Runs a shader's `read_cells` once for each cell of `area`, with a renderer's bindings as group 0. Group 1 is one
/// buffer: the area's corner and size, and then a word a cell for the shader to fill.
fn probe<T: bytemuck::Pod>(
    gpu: &Gpu,
    source: &[&str],
    terrain_layout: &wgpu::BindGroupLayout,
    terrain: &wgpu::BindGroup,
    area: Rect,
) -> Vec<T> {
    use wgpu::BufferUsages as Usage;
    const HEADER_WORDS: u64 = 4;
    const LANES: u32 = 64;

    let (device, limits) = (&gpu.device, gpu.device.limits());
    let [width, height] = area.size();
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
    let groups = pipeline_layout(device, &[terrain_layout.clone(), layout.clone()]);
    let pipeline = compute(device, &shader(device, "probe", source), "read_cells", Some(&groups));
    let cells = buffer(device, "probe", size, Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC);
    gpu.queue.write_buffer(&cells, 0, bytemuck::cast_slice(&[area.min(), [width as i32, height as i32]]));
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, terrain, &[]);
        pass.set_bind_group(1, &bind(device, &layout, [cells.as_entire_binding()]), &[]);
        pass.dispatch_workgroups(width.div_ceil(LANES), height, 1);
    });
    gpu.read_buffer(&cells).into_iter().skip(HEADER_WORDS as usize).take(count as usize).collect()
}
