//! The table of rows. A new row is a function and a line here.

mod carve;
mod pixel_gpu;
mod world;

use anyhow::Result;

use crate::bench::Bench;
use crate::figure::Figure;

pub struct Row {
    pub name: &'static str,
    /// Whether `--cpu` leaves it out.
    pub gpu: bool,
    /// Given the row's name, which its first figure takes. It fails if its methods disagree.
    pub run: fn(&Bench, &str) -> Result<Vec<Figure>>,
}

pub const ROWS: &[Row] = &[
    Row { name: "carve_32", gpu: false, run: carve::beside_classic::<32> },
    Row { name: "carve_64", gpu: false, run: carve::beside_classic::<64> },
    Row { name: "carve_128", gpu: false, run: carve::beside_classic::<128> },
    Row { name: "carve_scale", gpu: false, run: carve::scale },
    Row { name: "gpu_update", gpu: true, run: pixel_gpu::update },
    Row { name: "gpu_draw", gpu: true, run: pixel_gpu::draw },
];
