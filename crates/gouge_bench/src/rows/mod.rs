//! The table of rows. A new row is a function and a line here.

mod blast;
mod carve;
mod collider;
mod export;
mod floor;
mod ground_delta;
mod ground_gpu;
mod ground_press;
mod ground_query;
mod islands;
mod living;
mod memory;
mod outline;
mod particles;
mod pixel_copy;
mod pixel_gpu;
mod ray;
mod rollback;
mod soak;
mod soil;
mod stress;
mod world;

use anyhow::Result;
pub use export::export;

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
    Row { name: "blast_64", gpu: false, run: blast::beside_classic },
    Row { name: "ray", gpu: false, run: ray::beside_parry },
    Row { name: "islands", gpu: false, run: islands::beside_labelling },
    Row { name: "outline", gpu: false, run: outline::after_blast },
    Row { name: "collider", gpu: false, run: collider::after_blast },
    Row { name: "rollback", gpu: false, run: rollback::beside_copying },
    Row { name: "pixel_copy", gpu: false, run: pixel_copy::beside_copying },
    Row { name: "memory", gpu: false, run: memory::level },
    Row { name: "gpu_update", gpu: true, run: pixel_gpu::update },
    Row { name: "gpu_draw", gpu: true, run: pixel_gpu::draw },
    Row { name: "particles", gpu: true, run: particles::step },
    Row { name: "ground_update", gpu: true, run: ground_gpu::update },
    Row { name: "ground_draw", gpu: true, run: ground_gpu::draw },
    Row { name: "gpu_floor", gpu: true, run: floor::all },
    Row { name: "ground_press", gpu: false, run: ground_press::wheels },
    Row { name: "ground_query", gpu: false, run: ground_query::wheels },
    Row { name: "ground_read", gpu: false, run: ground_query::read },
    Row { name: "ground_delta", gpu: false, run: ground_delta::cars },
    Row { name: "living_avalanche", gpu: false, run: living::avalanche },
    Row { name: "living_mixed", gpu: false, run: living::mixed },
    Row { name: "living_rollback", gpu: false, run: living::rollback },
    Row { name: "soil_truck", gpu: false, run: soil::truck },
    Row { name: "soil_blade", gpu: false, run: soil::blade },
    Row { name: "soak", gpu: false, run: soak::both },
    Row { name: "stress", gpu: false, run: stress::all },
];
