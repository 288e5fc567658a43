//! How long a frame's passes take on the GPU, read back without waiting.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use gouge_harness::Gpu;
use gouge_wgpu::wgpu::{self, BufferUsages as Usage};

use crate::model::pipelines::buffer;

const PASSES: [&str; 4] = ["captures", "ground update", "shadows", "picture"];
const MARKS: u32 = PASSES.len() as u32 + 1;

/// Times nothing on a device with no timestamps.
pub struct Timings(Option<Queries>);

struct Queries {
    set: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// Says when `readable` is mapped, while a frame's marks are on their way.
    reading: Option<Receiver<bool>>,
    marked: u32,
    nanoseconds_a_tick: f32,
    microseconds: [f32; PASSES.len()],
}

impl Timings {
    pub fn new(gpu: &Gpu) -> Timings {
        let (device, size) = (&gpu.device, 8 * u64::from(MARKS));
        Timings(device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Queries {
            set: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: MARKS,
            }),
            resolved: buffer(device, size, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            readable: buffer(device, size, Usage::MAP_READ | Usage::COPY_DST),
            reading: None,
            marked: 0,
            nanoseconds_a_tick: gpu.queue.get_timestamp_period(),
            microseconds: [0.0; PASSES.len()],
        }))
    }

    /// Marks the start of the frame, or the end of its next pass.
    pub fn mark(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(queries) = self.0.as_mut().filter(|queries| queries.marked < MARKS) else { return };
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &queries.set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(queries.marked),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        queries.marked += 1;
    }

    pub fn finish(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(queries) = &mut self.0 else { return };
        let whole = std::mem::take(&mut queries.marked) == MARKS;
        match queries.reading.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(true)) => queries.read(),
            _ => {}
        }
        queries.reading = whole.then(|| {
            let (sender, receiver) = channel();
            encoder.resolve_query_set(&queries.set, 0..MARKS, &queries.resolved, 0);
            encoder.copy_buffer_to_buffer(&queries.resolved, 0, &queries.readable, 0, None);
            encoder
                .map_buffer_on_submit(&queries.readable, wgpu::MapMode::Read, .., move |r| _ = sender.send(r.is_ok()));
            receiver
        });
    }

    /// Each pass's name and its time in microseconds, smoothed over a few frames.
    pub fn passes(&self) -> impl Iterator<Item = (&'static str, f32)> {
        self.0.iter().flat_map(|queries| PASSES.into_iter().zip(queries.microseconds))
    }
}

impl Queries {
    fn read(&mut self) {
        let ticks: [u64; MARKS as usize] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..));
        self.readable.unmap();
        for (shown, pair) in self.microseconds.iter_mut().zip(ticks.windows(2)) {
            let latest = pair[1].saturating_sub(pair[0]) as f32 * self.nanoseconds_a_tick / 1000.0;
            *shown += (latest - *shown) * if *shown == 0.0 { 1.0 } else { 0.2 };
        }
    }
}
