//! How long a frame's passes take on the GPU, read back without waiting.

use std::sync::mpsc::{Receiver, TryRecvError};

use gouge_harness::{Gpu, GpuTimer};
use gouge_wgpu::wgpu;

const PASSES: [&str; 4] = ["captures", "ground update", "shadows", "picture"];
const MARKS: u32 = PASSES.len() as u32 + 1;
/// The share that the latest frame has in what is shown.
const SMOOTHING: f32 = 0.2;

/// Times nothing on a device with no timestamps.
#[derive(Default)]
pub struct Timings {
    timer: Option<GpuTimer>,
    marked: u32,
    /// An earlier frame's spans, while they are on their way.
    awaited: Option<Receiver<Vec<f64>>>,
    microseconds: [f32; PASSES.len()],
}

impl Timings {
    pub fn new(gpu: &Gpu) -> Timings {
        Timings { timer: GpuTimer::new(gpu, MARKS), ..Default::default() }
    }

    /// Marks the start of the frame, or the end of its next pass.
    pub fn mark(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(timer) = self.timer.as_ref().filter(|_| self.marked < MARKS) {
            timer.mark(encoder, self.marked);
            self.marked += 1;
        }
    }

    pub fn finish(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let is_whole = std::mem::take(&mut self.marked) == MARKS;
        match self.awaited.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(spans)) => self.blend_in(spans),
            _ => {}
        }
        self.awaited = self.timer.as_ref().filter(|_| is_whole).map(|timer| timer.request(encoder));
    }

    fn blend_in(&mut self, spans: Vec<f64>) {
        for (shown, nanoseconds) in self.microseconds.iter_mut().zip(spans) {
            let latest = nanoseconds.max(0.0) as f32 / 1000.0;
            *shown += (latest - *shown) * if *shown == 0.0 { 1.0 } else { SMOOTHING };
        }
    }

    /// Each pass's name and its time in microseconds, smoothed over a few frames.
    pub fn passes(&self) -> impl Iterator<Item = (&'static str, f32)> {
        PASSES.into_iter().zip(self.microseconds).filter(|_| self.timer.is_some())
    }
}
