//! Brings captures back to the CPU without waiting for them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use gouge::internal::{Stamp, captured};
use gouge::{Captured, Rect};

use super::WindowJob;
use crate::binding;

/// How many frames of captures can be on their way at once.
pub(super) const FRAMES: usize = 16;

struct Flight {
    buffer: wgpu::Buffer,
    /// Set when the GPU is done: whether the buffer could be mapped, which a lost device prevents.
    mapped: Arc<OnceLock<bool>>,
    stamp: Stamp,
    windows: Vec<WindowJob>,
}

#[derive(Default)]
pub(super) struct Ring {
    flights: VecDeque<Flight>,
    spare: Vec<(wgpu::Buffer, Vec<WindowJob>)>,
}

impl Ring {
    pub fn is_full(&self) -> bool {
        self.flights.len() >= FRAMES
    }

    pub fn pending(&self) -> usize {
        self.flights.iter().map(|flight| flight.windows.len()).sum()
    }

    /// Records the copy of the first `size` bytes of `results`, which hold these windows.
    pub fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        (results, size): (&wgpu::Buffer, u64),
        stamp: Stamp,
        windows: &[WindowJob],
    ) {
        let (buffer, mut list) = self.spare.pop().filter(|(buffer, _)| buffer.size() >= size).unwrap_or_else(|| {
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            (binding::buffer(device, "gouge captures", size.next_power_of_two(), usage), Vec::new())
        });
        list.clear();
        list.extend_from_slice(windows);
        encoder.copy_buffer_to_buffer(results, 0, &buffer, 0, size);
        let mapped = Arc::new(OnceLock::new());
        let done = mapped.clone();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| _ = done.set(result.is_ok()));
        self.flights.push_back(Flight { buffer, mapped, stamp, windows: list });
    }

    /// The prints that have arrived. A window that pressed nothing gives none.
    pub fn receive(&mut self) -> Vec<Captured> {
        let mut arrived = Vec::new();
        while let Some(flight) = self.flights.pop_front_if(|flight| flight.mapped.get().is_some()) {
            if flight.mapped.get() == Some(&true) {
                let bytes = flight.buffer.get_mapped_range(..);
                arrived
                    .extend(flight.windows.iter().filter_map(|w| trim(w, bytemuck::cast_slice(&bytes), flight.stamp)));
                drop(bytes);
                flight.buffer.unmap();
                self.spare.push((flight.buffer, flight.windows));
            }
        }
        arrived
    }
}

/// The rows of a window's result from the first with a print to the last.
fn trim(window: &WindowJob, results: &[u16], stamp: Stamp) -> Option<Captured> {
    let width = window.result_size[0] as usize;
    let result = &results[2 * window.result as usize..][..2 * window.result_words()];
    let rows = result.chunks(width.next_multiple_of(2));
    let pressed = |row: &[u16]| row.iter().fold(0, |all, depth| all | depth) != 0;
    let (first, last) = (rows.clone().position(pressed)?, rows.clone().rposition(pressed)?);
    let mut depths = Vec::with_capacity(width * (last + 1 - first));
    rows.take(last + 1).skip(first).for_each(|row| depths.extend_from_slice(&row[..width]));
    let [x, z] = window.anchor.texel;
    Some(captured(stamp, Rect::new([x, z + first as i32], [width as u32, (last + 1 - first) as u32]), depths))
}
