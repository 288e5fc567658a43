//! Timing a whole Bevy frame, on the CPU and on the GPU.

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice, RenderQueue};
use gouge_harness::{Gpu, GpuTimer, buffer};
use gouge_wgpu::wgpu::{self, BufferUsages};

use crate::microseconds;

/// A frame is several submissions, and the GPU would idle between them while the CPU records. So it is
/// first given copying to do for longer than that, and then takes the whole frame in one go.
pub struct Stopwatch {
    pub gpu: Gpu,
    timer: GpuTimer,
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
            timer: GpuTimer::new(&gpu, 3).expect("the GPU has no timestamps"),
            ballast: [(); 2].map(|()| buffer(device, "ballast", 256 << 20, copied)),
            copies: 1,
            gpu,
        }
    }

    /// The microseconds of `frame` on the CPU and on the GPU.
    pub fn time(&mut self, frame: impl FnOnce()) -> [f64; 2] {
        let Stopwatch { gpu, timer, ballast: [from, to], copies } = self;
        gpu.submit(|encoder| {
            timer.mark(encoder, 0);
            (0..if gpu.is_software() { 0 } else { *copies })
                .for_each(|_| encoder.copy_buffer_to_buffer(from, 0, to, 0, None));
            timer.mark(encoder, 1);
        });
        let cpu = microseconds(frame);
        gpu.submit(|encoder| timer.mark(encoder, 2));
        let spans = timer.read();
        let [ballast, drawing] = [0, 1].map(|span| spans[span].max(0.0) / 1e3);
        *copies = (f64::from(*copies) * 2.0 * cpu / ballast).ceil().clamp(1.0, 200.0) as u32;
        // Where the CPU outlasted the copying, the GPU's time includes waiting and is no measure.
        [cpu, if ballast > cpu { drawing } else { f64::INFINITY }]
    }
}
