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
    /// The totals and the counters at the last copy that arrived.
    read: Totals,
    died: u64,
    replaced: u64,
}

impl Tally {
    pub fn new(device: &wgpu::Device) -> Tally {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        Tally {
            counters: binding::storage(device, "gouge particle counters", 8),
            readable: binding::buffer(device, "gouge particle counts", 8, usage),
            reading: None,
            read: Totals::default(),
            died: 0,
            replaced: 0,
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
        // A copy that fails is left on its way for good, since wgpu panics if its buffer is mapped again.
        let Some(&(totals, _)) = self.reading.as_ref().filter(|(_, mapped)| mapped.get() == Some(&true)) else {
            return Ok(());
        };
        require_alive(device)?;
        let [died, replaced]: [u32; 2] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..));
        self.readable.unmap();
        // A counter has gained less than 2^32 since the last copy, so the difference survives its wrapping.
        self.died += u64::from(died.wrapping_sub(self.died as u32));
        self.replaced += u64::from(replaced.wrapping_sub(self.replaced as u32));
        (self.read, self.reading) = (totals, None);
        Ok(())
    }

    pub fn counts(&self) -> ParticleCounts {
        let (spawned, replaced) = (self.read.spawned, self.read.skipped + self.replaced);
        ParticleCounts { alive: spawned.saturating_sub(replaced + self.died), spawned, replaced }
    }
}
