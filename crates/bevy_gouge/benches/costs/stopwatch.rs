//! Timing a whole Bevy frame, on the CPU and on the GPU.

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice, RenderQueue};
use gouge_harness::{Gpu, buffer};
use gouge_wgpu::wgpu::{self, BufferUsages};

use crate::microseconds;

/// A frame is several submissions, and the GPU would idle between them while the CPU records. So it is
/// first given copying to do for longer than that, and then takes the whole frame in one go.
pub struct Stopwatch {
    pub gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    ballast: [wgpu::Buffer; 2],
    /// As many as would have taken twice the last frame's CPU time.
    copies: u32,
}

impl Stopwatch {
    pub fn new(world: &World) -> Stopwatch {
        let gpu = Gpu {
            device: world.resource::<RenderDevice>().wgpu_device().clone(),
            queue: wgpu::Queue::clone(&world.resource::<RenderQueue>().0),
            adapter: wgpu::Adapter::clone(&world.resource::<RenderAdapter>().0),
        };
        let (device, copied) = (&gpu.device, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Stopwatch {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 3,
            }),
            resolved: buffer(device, "timestamps", 24, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            ballast: [(); 2].map(|()| buffer(device, "ballast", 256 << 20, copied)),
            copies: 1,
            gpu,
        }
    }

    /// The microseconds of `frame` on the CPU and on the GPU.
    pub fn time(&mut self, frame: impl FnOnce()) -> [f64; 2] {
        let Stopwatch { gpu, queries, resolved, ballast: [from, to], copies } = self;
        gpu.submit(|encoder| {
            encoder.write_timestamp(queries, 0);
            (0..if gpu.is_software() { 0 } else { *copies })
                .for_each(|_| encoder.copy_buffer_to_buffer(from, 0, to, 0, None));
            encoder.write_timestamp(queries, 1);
        });
        let cpu = microseconds(frame);
        gpu.submit(|encoder| encoder.write_timestamp(queries, 2));
        gpu.wait();
        gpu.submit(|encoder| encoder.resolve_query_set(queries, 0..3, resolved, 0));
        let (ticks, period) = (gpu.read_buffer::<u64>(resolved), f64::from(gpu.queue.get_timestamp_period()));
        let [ballast, drawing] = [0, 1].map(|i| ticks[i + 1].saturating_sub(ticks[i]) as f64 * period / 1e3);
        *copies = (f64::from(*copies) * 2.0 * cpu / ballast).ceil().clamp(1.0, 200.0) as u32;
        // Where the CPU outlasted the copying, the GPU's time includes waiting and is no measure.
        [cpu, if ballast > cpu { drawing } else { f64::INFINITY }]
    }
}
