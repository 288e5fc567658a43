//! Counts of particles, read back without waiting.

use std::sync::{Arc, OnceLock};

use crate::binding;
use crate::device::require_alive;
use crate::error::Refusal;

/// How many particles there are and have been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticleCounts {
    /// Those alive.
    pub alive: u64,
    /// All that were ever asked for.
    pub spawned: u64,
    /// Those that lost their place to a newer one before their time was up.
    pub replaced: u64,
}

/// The totals that the CPU knows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Totals {
    pub spawned: u64,
    /// Never given a place, because one frame asked for more than there are.
    pub skipped: u64,
    /// How many steps have been recorded.
    pub steps: u64,
}

pub(super) struct Tally {
    /// The deaths and the replacements so far, each wrapping at 32 bits.
    pub counters: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The totals at the copy that is on its way, and whether it could be mapped.
    reading: Option<(Totals, Arc<OnceLock<bool>>)>,
    read: Totals,
    gone: [u64; 2],
}

impl Tally {
    pub fn new(device: &wgpu::Device) -> Tally {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        Tally {
            counters: binding::storage(device, "gouge particle counters", 8),
            readable: binding::buffer(device, "gouge particle counts", 8, usage),
            reading: None,
            read: Totals::default(),
            gone: [0; 2],
        }
    }

    /// Takes a copy that has arrived, and sends for another if there is news.
    pub fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        totals: Totals,
    ) -> Result<(), Refusal> {
        self.receive(device)?;
        if self.reading.is_none() && self.read != totals {
            let mapped = Arc::new(OnceLock::new());
            self.reading = Some((totals, mapped.clone()));
            encoder.copy_buffer_to_buffer(&self.counters, 0, &self.readable, 0, None);
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |r| _ = mapped.set(r.is_ok()));
        }
        Ok(())
    }

    fn receive(&mut self, device: &wgpu::Device) -> Result<(), Refusal> {
        let Some((totals, mapped)) = self.reading.take_if(|(_, mapped)| mapped.get().is_some()) else { return Ok(()) };
        require_alive(device)?;
        if mapped.get() == Some(&true) {
            let counters: [u32; 2] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..));
            self.readable.unmap();
            self.gone = [0, 1].map(|i| self.gone[i] + u64::from(counters[i].wrapping_sub(self.gone[i] as u32)));
            self.read = totals;
        }
        Ok(())
    }

    pub fn counts(&self) -> ParticleCounts {
        let (spawned, replaced) = (self.read.spawned, self.read.skipped + self.gone[1]);
        ParticleCounts { alive: spawned.saturating_sub(replaced + self.gone[0]), spawned, replaced }
    }
}
