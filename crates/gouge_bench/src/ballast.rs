//! Work that keeps the GPU at the clock it would have in a game. A card that only gets a few
//! microseconds of work now and then slows to its idle clock, and times swing severalfold.

use std::time::{Duration, Instant};

use gouge_harness::{Gpu, bind, buffer, compute, shader};
use gouge_wgpu::wgpu;

/// Arithmetic alone, so that it leaves the caches as they were.
const SOURCE: &str = "@group(0) @binding(0) var<storage, read_write> seed: u32;
    @compute @workgroup_size(256) fn spin(@builtin(global_invocation_id) id: vec3u) {
        var hash = seed + id.x;
        for (var i = 0; i < 1024; i++) { hash = (hash ^ (hash >> 15u)) * 0x846ca68bu; }
        if hash == 1u { seed = hash; }
    }";

pub struct Ballast {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
}

impl Ballast {
    pub fn new(device: &wgpu::Device) -> Ballast {
        let pipeline = compute(device, &shader(device, "ballast", &[SOURCE]), "spin", None);
        let seed = buffer(device, "ballast", 4, wgpu::BufferUsages::STORAGE);
        Ballast { group: bind(device, &pipeline.get_bind_group_layout(0), [seed.as_entire_binding()]), pipeline }
    }

    /// Keeps a real GPU busy for about this long, and leaves it idle.
    pub fn run(&self, gpu: &Gpu, time: Duration) {
        let start = Instant::now();
        while !gpu.is_software() && start.elapsed() < time {
            gpu.submit(|encoder| {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                pass.set_pipeline(&self.pipeline);
                pass.set_bind_group(0, &self.group, &[]);
                pass.dispatch_workgroups(16384, 1, 1);
            });
            gpu.wait();
        }
        gpu.wait();
    }
}
