//! The times and the memory of a soak, frame by frame.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use gouge::Rect;
use gouge_harness::Gpu;

use crate::figure::{Figure, Spread};

/// In one frame.
pub const SECONDS: f32 = 1.0 / 60.0;
/// What the process may grow by for reasons of its own: the allocator's slack, and the driver's.
const SLACK: u64 = 48 << 20;

/// What a run has cost so far.
pub struct Log {
    times: Vec<f64>,
    /// The squares of 64x64 that an edit could have reached.
    touched: HashSet<[i32; 2]>,
    /// The terrain's bytes and the process's after the first frame, and the most that the terrain's grew.
    start: [u64; 2],
    grown: u64,
    bytes_a_square: u64,
    /// What the renderer may hold, which is in the process if the adapter is a software one.
    pub on_gpu: u64,
}

impl Log {
    pub fn new(bytes_a_square: u64) -> Log {
        Log { times: Vec::new(), touched: HashSet::new(), start: [0; 2], grown: 0, bytes_a_square, on_gpu: 0 }
    }

    pub fn touch(&mut self, rect: Rect) {
        let [columns, rows] = [0, 1].map(|axis| rect.min()[axis] >> 6..=(rect.max()[axis] - 1) >> 6);
        self.touched.extend(rows.flat_map(|y| columns.clone().map(move |x| [x, y])));
    }

    /// Frame 0 loads the level, and is not counted. Memory is checked in every thousandth after it.
    pub fn end_frame(
        &mut self,
        frame: u64,
        time: f64,
        gpu: Option<&Gpu>,
        memory: impl FnOnce() -> usize,
    ) -> Result<()> {
        gpu.into_iter().for_each(Gpu::wait);
        if frame == 0 {
            self.start = [memory() as u64, resident_bytes()];
            return Ok(());
        }
        self.times.push(time);
        if frame.is_multiple_of(1000) {
            let allowed = self.touched.len() as u64 * self.bytes_a_square;
            self.grown = self.grown.max((memory() as u64).saturating_sub(self.start[0]));
            ensure!(self.grown <= allowed, "the terrain grew by {} bytes, for {allowed} touched", self.grown);
            let process = resident_bytes().saturating_sub(self.start[1]);
            ensure!(
                process <= self.grown + self.on_gpu + SLACK,
                "the process grew by {process} bytes, the terrain by {}",
                self.grown
            );
        }
        Ok(())
    }

    pub fn figure(mut self, name: String) -> Figure {
        self.times.sort_by(f64::total_cmp);
        let frames = self.times.len();
        Figure::new(name, Spread::of(self.times.iter().copied()))
            .counting("p999_ns", self.times[(frames * 999).div_ceil(1000) - 1] as u64)
            .counting("frames", frames as u64)
            .counting("grown_bytes", self.grown)
            .counting("touched_tiles", self.touched.len() as u64)
    }
}

/// The process's memory, or 0 where the system has no `/proc`.
fn resident_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    1024 * kilobytes.unwrap_or(0)
}
