//! Reads the drawn surface back, for Gouge's own command and tests.

use gouge::Rect;

use super::{GroundRenderer, surface};
use crate::binding::{self, WRITE};
use crate::device::create;
use crate::harness::Gpu;
use crate::shader::Shader;

pub(super) const PROBE: Shader = Shader::new("gouge probe", &[surface::SOURCE, include_str!("probe.wgsl")]);

/// The drawn surface's height over the untouched ground at each of some texels, row by row. It reads
/// the finest level as the last `prepare` left it, so they must lie within 400 texels of a focus.
/// It is empty if the device is lost, or cannot read so many at once.
pub fn read_surface(gpu: &Gpu, renderer: &GroundRenderer, texels: Rect) -> Vec<f32> {
    let (device, [width, height]) = (&gpu.device, texels.size());
    let count = u64::from(width) * u64::from(height);
    let read = create(device, PROBE.label, || {
        let layout = binding::layout(device, "probe", &[(wgpu::ShaderStages::COMPUTE, WRITE)]);
        let groups = [renderer.bind_group_layout(), &layout];
        let pipeline = binding::compute(device, &PROBE.compile(device), "read_heights", &groups);
        let probe = binding::storage(device, "probe", (4 + count.next_multiple_of(2)).saturating_mul(4));
        gpu.queue.write_buffer(&probe, 0, bytemuck::cast_slice(&[texels.min(), [width as i32, height as i32]]));
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, renderer.bind_group(), &[]);
            pass.set_bind_group(1, &binding::bind(device, &layout, [probe.as_entire_binding()]), &[]);
            pass.dispatch_workgroups(width.div_ceil(64), height, 1);
        });
        probe
    });
    let words = read.map_or(Vec::new(), |probe| gpu.read_buffer(&probe));
    // The rectangle comes before the heights.
    words.into_iter().skip(4).take(count as usize).collect()
}

/// How much of the budget holds pages of prints.
pub fn resident_bytes(renderer: &GroundRenderer) -> u64 {
    let (store, pages) = (&renderer.level.store, &renderer.level.pages);
    store.memory() * pages.resident().len() as u64 / store.slots() as u64
}
