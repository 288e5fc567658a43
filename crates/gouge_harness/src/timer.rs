//! Times work by the GPU's own clock.

use std::sync::mpsc::{Receiver, channel};

use wgpu::{BufferUsages as Usage, CommandEncoder, Features};

use crate::gpu::Gpu;
use crate::resources::buffer;

/// A number of marks to put among commands, and the nanoseconds from each to the next. A span is
/// negative if the clock ran backwards.
pub struct GpuTimer {
    gpu: Gpu,
    marks: u32,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

impl GpuTimer {
    /// There is none for a device without timestamps.
    pub fn new(gpu: &Gpu, marks: u32) -> Option<GpuTimer> {
        let device = &gpu.device;
        let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: marks };
        device.features().contains(Features::TIMESTAMP_QUERY).then(|| GpuTimer {
            gpu: gpu.clone(),
            marks,
            queries: device.create_query_set(&queries),
            resolved: buffer(device, "timestamps", 8 * u64::from(marks), Usage::QUERY_RESOLVE | Usage::COPY_SRC),
        })
    }

    /// Records the mark with this index. Where an encoder cannot hold one, an empty pass does.
    pub fn mark(&self, encoder: &mut CommandEncoder, index: u32) {
        if self.gpu.device.features().contains(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS) {
            return encoder.write_timestamp(&self.queries, index);
        }
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }

    /// Sends for the spans, once every mark is recorded. They arrive after the GPU has run this encoder.
    pub fn request(&self, encoder: &mut CommandEncoder) -> Receiver<Vec<f64>> {
        let readable = buffer(&self.gpu.device, "timestamps", self.resolved.size(), Usage::MAP_READ | Usage::COPY_DST);
        encoder.resolve_query_set(&self.queries, 0..self.marks, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readable, 0, None);

        let (sender, receiver) = channel();
        let nanoseconds_a_tick = f64::from(self.gpu.queue.get_timestamp_period());
        encoder.map_buffer_on_submit(&readable.clone(), wgpu::MapMode::Read, .., move |mapped| {
            if mapped.is_ok() {
                let ticks: Vec<i64> =
                    readable.get_mapped_range(..).chunks(8).map(bytemuck::pod_read_unaligned).collect();
                let spans = ticks.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]) as f64 * nanoseconds_a_tick);
                _ = sender.send(spans.collect());
            }
        });
        receiver
    }

    /// Waits for all that is submitted, and then for the spans.
    pub fn read(&self) -> Vec<f64> {
        self.gpu.wait();
        let spans = self.gpu.submit(|encoder| self.request(encoder));
        self.gpu.wait();
        spans.recv().expect("the GPU stopped answering")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_lie_between_their_marks_with_or_without_marks_in_encoders() {
        assert!(GpuTimer::new(&Gpu::open().unwrap(), 3).is_none());
        for more in [Features::empty(), Features::TIMESTAMP_QUERY_INSIDE_ENCODERS] {
            let gpu = Gpu::open_with(Features::TIMESTAMP_QUERY | more).unwrap();
            let timer = GpuTimer::new(&gpu, 3).unwrap();
            for index in 0..3 {
                gpu.submit(|encoder| timer.mark(encoder, index));
                gpu.wait();
            }
            assert!(matches!(timer.read()[..], [first, second] if first > 0.0 && second > 0.0));
        }
    }
}
