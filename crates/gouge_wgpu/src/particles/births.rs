//! The particles asked for since the last step, in runs: an emitter's, or a row of a blast's.

use bytemuck::{Pod, Zeroable};

use super::Burst;

/// `Run` in `births.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Run {
    pub centre: [f32; 2],
    pub speed: [f32; 2],
    pub velocity: [f32; 2],
    pub pixel: [i32; 2],
    pub mask: [u32; 2],
    pub first: u32,
    pub kind: u32,
    pub colour: u32,
    pub radius: f32,
}

#[derive(Default)]
pub(super) struct Births {
    pub runs: Vec<Run>,
    pub colours: Vec<[u8; 4]>,
    pub count: u32,
    /// The longest that any of them can live, in seconds.
    pub longest: f32,
}

impl Births {
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.runs[..]) + size_of_val(&self.colours[..])) as u64
    }

    fn run(&mut self, burst: &Burst, count: u32) -> Run {
        let Burst { kind, centre, speed, velocity, radius } = *burst;
        self.count += count;
        Run {
            centre,
            speed,
            velocity,
            pixel: [0; 2],
            mask: [0; 2],
            first: self.count - count,
            kind: kind.0.into(),
            colour: 0,
            radius,
        }
    }

    pub fn emit(&mut self, burst: &Burst, count: u32, colour: [u8; 4]) {
        let run = Run { colour: u32::from_le_bytes(colour), ..self.run(burst, count) };
        self.runs.push(run);
    }

    /// One particle for each bit of `mask`, which is not 0. Bit 0 is `pixel`, and has `colours[0]`.
    pub fn row(&mut self, burst: &Burst, [x, y]: [i32; 2], mask: u64, colours: &[[u8; 4]]) {
        let (from, to) = (mask.trailing_zeros(), 64 - mask.leading_zeros());
        let run = Run {
            pixel: [x + from as i32, y],
            mask: [(mask >> from) as u32, (mask >> from >> 32) as u32],
            colour: self.colours.len() as u32,
            ..self.run(burst, mask.count_ones())
        };
        self.runs.push(run);
        self.colours.extend_from_slice(&colours[from as usize..to as usize]);
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.colours.clear();
        (self.count, self.longest) = (0, 0.0);
    }
}
