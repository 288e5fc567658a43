//! Timing work on the CPU and on the GPU.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gouge_harness::{Gpu, GpuTimer};
use gouge_wgpu::wgpu::{self, Features};

use crate::ballast::Ballast;
use crate::figure::{Spread, Timing};

const REPETITIONS: usize = 21;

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

/// What `work` returns for each input, and the mean nanoseconds for one.
pub fn clock_each<I: Copy, T>(inputs: &[I], mut work: impl FnMut(I) -> T) -> (Vec<T>, f64) {
    let mut results = Vec::with_capacity(inputs.len());
    let ((), time) = clock(|| results.extend(inputs.iter().map(|&input| work(input))));
    (results, time / inputs.len() as f64)
}

/// Runs `pair` once to check it, and then for its two times.
pub fn repeat(mut pair: impl FnMut(bool) -> Result<[f64; 2]>) -> Result<[Spread; 2]> {
    pair(true)?;
    let times = (0..REPETITIONS).map(|_| pair(false)).collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|side| Spread::of(times.iter().map(|pair| pair[side]))))
}

/// One submission's nanoseconds.
pub struct Sample {
    gpu: f64,
    record: f64,
    submit: f64,
}

/// Times one submission after another. Timestamps go in the encoder rather than in a pass, so
/// that they cover recorded copies too. They cannot see `Queue::write_buffer`, which timed work
/// must not use.
pub struct Sampler {
    pub gpu: Gpu,
    marks: GpuTimer,
    ballast: Ballast,
}

impl Sampler {
    pub fn open() -> Result<Sampler> {
        let features = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let gpu = Gpu::open_with(features)?;
        let name = gpu.adapter.get_info().name;
        let marks = GpuTimer::new(&gpu, 2).filter(|_| gpu.device.features().contains(features));
        let marks = marks.with_context(|| format!("{name} has no encoder timestamps; --cpu needs none"))?;
        Ok(Sampler { marks, ballast: Ballast::new(&gpu.device), gpu })
    }

    /// Submits what `record` records to a GPU that has just gone idle, and waits for it.
    pub fn sample(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<()>) -> Result<Sample> {
        let Gpu { device, queue, .. } = &self.gpu;
        self.ballast.run(&self.gpu, Duration::from_millis(1));
        let mut encoder = device.create_command_encoder(&Default::default());
        self.marks.mark(&mut encoder, 0);
        let (recorded, record) = clock(|| record(&mut encoder));
        recorded?;
        self.marks.mark(&mut encoder, 1);
        let (_, submit) = clock(|| queue.submit([encoder.finish()]));
        let gpu = self.marks.read()[0];
        ensure!(gpu >= 0.0, "the GPU's clock ran backwards");
        Ok(Sample { gpu, record, submit })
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
