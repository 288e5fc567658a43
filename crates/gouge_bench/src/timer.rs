//! Timing work on the CPU and on the GPU.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gouge_harness::{Gpu, buffer};
use gouge_wgpu::wgpu::{self, BufferUsages, Features};

use crate::ballast::Ballast;
use crate::figure::{Spread, Timing};

/// What `work` returns, and the nanoseconds that it took.
pub fn clock<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_nanos() as f64)
}

/// The same in the thread's CPU time, which leaves out whatever else the machine is doing.
pub fn cpu_clock<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_time::ThreadTime::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_nanos() as f64)
}

/// One submission's nanoseconds.
pub struct Sample {
    gpu: f64,
    record: f64,
    submit: f64,
}

/// Timestamps go in the encoder rather than in a pass, so that they cover recorded copies too.
/// They cannot see `Queue::write_buffer`, which timed work must not use.
pub struct GpuTimer {
    pub gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    ballast: Ballast,
}

impl GpuTimer {
    pub fn open() -> Result<GpuTimer> {
        let features = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let gpu = Gpu::open_with(features)?;
        let name = gpu.adapter.get_info().name;
        ensure!(gpu.device.features().contains(features), "{name} has no encoder timestamps; --cpu needs none");
        let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let resolved = buffer(&gpu.device, "timestamps", 16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        Ok(GpuTimer {
            queries: gpu.device.create_query_set(&queries),
            resolved,
            ballast: Ballast::new(&gpu.device),
            gpu,
        })
    }

    /// Submits what `record` records to a GPU that has just gone idle, and waits for it.
    pub fn sample(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<()>) -> Result<Sample> {
        let Gpu { device, queue, .. } = &self.gpu;
        self.ballast.run(&self.gpu, Duration::from_millis(1));
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.write_timestamp(&self.queries, 0);
        let (recorded, record) = clock(|| record(&mut encoder));
        recorded?;
        encoder.write_timestamp(&self.queries, 1);
        let (_, submit) = clock(|| queue.submit([encoder.finish()]));
        self.gpu.wait();
        self.gpu.submit(|encoder| encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0));
        let ticks = self.gpu.read_buffer::<u64>(&self.resolved);
        ensure!(ticks[1] >= ticks[0], "the GPU's clock ran backwards");
        Ok(Sample { gpu: (ticks[1] - ticks[0]) as f64 * f64::from(queue.get_timestamp_period()), record, submit })
    }

    /// Calls `repetition` with 0, 1, 2 and so on. It sets up, then takes one [`sample`](Self::sample).
    pub fn measure(&self, mut repetition: impl FnMut(u64) -> Result<Sample>) -> Result<Timing> {
        self.measure_in_turns(|index| Ok([repetition(index)?])).map(|[timing]| timing)
    }

    /// The same for several sides that take turns, so that a drift in the machine falls on all alike.
    pub fn measure_in_turns<const N: usize>(
        &self,
        repetition: impl FnMut(u64) -> Result<[Sample; N]>,
    ) -> Result<[Timing; N]> {
        let (warm_up, counted) = if self.gpu.is_software() { (1, 3) } else { (20, 201) };
        self.ballast.run(&self.gpu, Duration::from_millis(200));
        let samples = (0..warm_up + counted).map(repetition).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|side| {
            let spread =
                |part: fn(&Sample) -> f64| Spread::of(samples[warm_up as usize..].iter().map(|all| part(&all[side])));
            Timing { time: spread(|s| s.gpu), host: Some([spread(|s| s.record), spread(|s| s.submit)]) }
        }))
    }
}
