//! Brings captures back to the CPU without waiting for them.
//!
//! Each frame's results are copied to a buffer of their own, a flight, which is mapped once the host has
//! submitted that frame. Flights are read in the order they left, and their buffers are used again.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::{Acquire, Release};

use gouge::internal::Stamp;
use gouge::{Captured, Maker};

use super::fresh::fresh_prints;
use crate::binding;
use crate::device::{create, require_alive};
use crate::error::Refusal;
use crate::ground::jobs::WindowJob;
use crate::ground::level::Level;

/// How many frames of captures can be on their way at once.
const FRAMES: usize = 16;

/// A flight's states. A lost device prevents its buffer from being mapped.
const FLYING: u8 = 0;
const MAPPED: u8 = 1;
const LOST: u8 = 2;

struct Flight {
    buffer: wgpu::Buffer,
    state: Arc<AtomicU8>,
    /// The ground's epoch and snowfall when it left, by which the CPU copy ages its prints.
    stamp: Stamp,
    windows: Vec<(WindowJob, Option<Maker>)>,
}

#[derive(Default)]
pub(super) struct Ring {
    flights: VecDeque<Flight>,
    spare: Vec<Flight>,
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
        windows: impl Iterator<Item = (WindowJob, Option<Maker>)>,
    ) -> Result<(), Refusal> {
        let mut flight = match self.spare.pop().filter(|flight| flight.buffer.size() >= size) {
            Some(flight) => flight,
            None => {
                let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
                let roomy = size.next_power_of_two().min(results.size());
                let buffer = || binding::buffer(device, "gouge captures", roomy, usage);
                let buffer = create(device, "a buffer to read captures from", buffer)?;
                Flight { buffer, state: Arc::default(), stamp, windows: Vec::new() }
            }
        };
        flight.stamp = stamp;
        flight.state.store(FLYING, Release);
        flight.windows.clear();
        flight.windows.extend(windows);
        encoder.copy_buffer_to_buffer(results, 0, &flight.buffer, 0, size);
        let state = flight.state.clone();
        encoder.map_buffer_on_submit(&flight.buffer, wgpu::MapMode::Read, .., move |result| {
            state.store(if result.is_ok() { MAPPED } else { LOST }, Release);
        });
        self.flights.push_back(flight);
        Ok(())
    }

    /// The prints that have arrived, and that `level` lacks. Those on a lost device are dropped.
    pub fn receive(&mut self, device: &wgpu::Device, level: &Level) -> Vec<Captured> {
        let mut arrived = Vec::new();
        while let Some(flight) = self.flights.pop_front_if(|flight| flight.state.load(Acquire) != FLYING) {
            if flight.state.load(Acquire) == MAPPED && require_alive(device).is_ok() {
                let bytes = flight.buffer.get_mapped_range(..);
                let fresh = |(window, maker): &(_, _)| {
                    fresh_prints(window, *maker, bytemuck::cast_slice(&bytes), flight.stamp, level)
                };
                arrived.extend(flight.windows.iter().filter_map(fresh));
                drop(bytes);
                flight.buffer.unmap();
                self.spare.push(flight);
            }
        }
        arrived
    }
}
