//! The limits and units of particles, which the CPU and the shaders must agree on.

use gouge::internal::require;

use crate::pixel::MAX_VIEWS;
use crate::shader::Constant;

/// How far from the origin particles can start, and how fast they can go.
pub(super) const MAX_REACH: f32 = 65536.0;
pub(super) const MAX_SPEED: f32 = 20_000.0;
pub(super) const MAX_PUSHES: usize = 256;

/// The bits of a particle's tag that hold its kind. Kind 0 marks a dead one.
const KIND_BITS: u32 = 6;
pub(super) const MAX_KINDS: usize = (1 << KIND_BITS) - 1;
/// Ticks of the clock to a second. The rest of a tag holds a birth by it, which wraps after 18 hours.
pub(super) const CLOCK_RATE: f64 = 1024.0;

const FRACTION_BITS: u32 = 14;
/// Steps of a position to a pixel.
pub(super) const ONE: f64 = (1 << FRACTION_BITS) as f64;

pub(super) const LIMITS: &[Constant] = &[
    Constant::F32("MAX_SPEED", MAX_SPEED),
    Constant::U32("MAX_PUSHES", MAX_PUSHES as u32),
    Constant::U32("MAX_VIEWS", MAX_VIEWS as u32),
    Constant::U32("MAX_KINDS", MAX_KINDS as u32),
    Constant::U32("KIND_BITS", KIND_BITS),
    Constant::F32("CLOCK_RATE", CLOCK_RATE as f32),
    Constant::U32("FRACTION_BITS", FRACTION_BITS),
    Constant::F32("ONE", ONE as f32),
];

pub(super) fn check_within<const N: usize>(
    name: &'static str,
    values: [f32; N],
    limit: f32,
) -> Result<(), gouge::Error> {
    require(values.iter().all(|v| v.abs() <= limit), name, values, format_args!("within {limit} of zero"))
}
