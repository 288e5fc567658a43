//! RAW and R16 files: samples in rows, with no header.
//!
//! Land is smooth, and a wrong reading of it is not. So whatever the caller leaves unsaid is settled
//! by how much samples differ from their neighbours, or else refused.

use std::ops::Range;

use super::holes::may_mark_hole;
use super::options::{ByteOrder, HeightmapReader};
use super::samples::Samples;
use crate::error::{Error, require};
use crate::limits::check_header;

/// Neighbours that differ by this share of what any two samples do are noise.
const NOISE: f64 = 0.6;
/// Fewer samples than this are too few to judge.
const FEWEST: usize = 64;
/// How many pairs a measure looks at.
const PAIRS: u64 = 16384;
/// The magnitudes that a height may have. Bytes that are misread as floats mostly fall outside them.
const PLAUSIBLE: Range<f32> = 1e-20..1e9;
/// Big-endian is the rarer order, so it is chosen only if it has under this share of the other's roughness.
const FAR_SMOOTHER: f64 = 0.5;

/// One way to read the bytes.
#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    /// Bytes in a sample: 1 or 2 for an integer, and 4 for a float.
    step: usize,
    order: ByteOrder,
    signed: bool,
}

impl Reading<'_> {
    fn len(self) -> usize {
        self.bytes.len() / self.step
    }

    #[inline]
    fn at(self, index: usize) -> f32 {
        match (self.step, self.order) {
            (1, _) if self.signed => self.bytes[index].cast_signed().into(),
            (2, ByteOrder::Little) if self.signed => i16::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            (2, ByteOrder::Big) if self.signed => i16::from_be_bytes(self.bytes.as_chunks().0[index]).into(),
            (1, _) => self.bytes[index].into(),
            (2, ByteOrder::Little) => u16::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            (2, ByteOrder::Big) => u16::from_be_bytes(self.bytes.as_chunks().0[index]).into(),
            (_, ByteOrder::Little) => f32::from_le_bytes(self.bytes.as_chunks().0[index]),
            (_, ByteOrder::Big) => f32::from_be_bytes(self.bytes.as_chunks().0[index]),
        }
    }

    /// The mean difference between samples that are `lag` apart, or any distance apart for `None`.
    fn difference(self, lag: Option<usize>) -> f64 {
        let count = self.len().saturating_sub(lag.unwrap_or(0));
        let places = scattered(count, 1).zip(scattered(count, 2));
        let pairs = places.map(|(first, any)| [self.at(first), self.at(lag.map_or(any, |lag| first + lag))]);
        // A hole's mark is no height, and one pair with it would outweigh all the rest.
        let known = pairs.filter(|pair| !pair.iter().copied().any(may_mark_hole));
        known.map(|[first, second]| f64::from(first - second).abs()).sum::<f64>() / PAIRS as f64
    }

    /// About 1 for noise, 0 for level ground, and infinite for floats that are no heights.
    fn roughness(self, lag: usize) -> f64 {
        let absurd = |value: f32| value != 0.0 && !may_mark_hole(value) && !PLAUSIBLE.contains(&value.abs());
        if scattered(self.len(), 1).filter(|&at| absurd(self.at(at))).count() as u64 > PAIRS / 8 {
            return f64::INFINITY;
        }
        self.difference(Some(lag)) / self.difference(None).max(f64::MIN_POSITIVE)
    }

    /// Whether rows of another length line up plainly better than those of `width`.
    fn has_other_width(self, width: usize) -> bool {
        /// Widths are tried up to this factor either way, if they leave at least this many columns and rows.
        const REACH: usize = 8;
        /// The shares that count as plainly better than `width`, and than half a row.
        const BEATS_WIDTH: f64 = 0.7;
        const BEATS_HALF_ROW: f64 = 0.4;
        // At the true width, a sample is compared with the one below it.
        let down = |width: usize| self.difference(Some(width));
        let count = self.len();
        (width.div_ceil(REACH)..=width * REACH)
            .filter(|&other| other >= REACH && count.is_multiple_of(other) && count / other >= REACH)
            // A short step along a row is smooth too, but then half of it is smoother still.
            .any(|other| down(other) < BEATS_WIDTH * down(width) && down(other) < BEATS_HALF_ROW * down(other / 2))
    }

    /// Whether 16-bit samples that were read as unsigned look signed. The top half of the range is negative in
    /// a signed file, so the ground leaps where it crosses zero, and never comes near the middle.
    fn looks_signed(self) -> bool {
        const LEAP: f32 = 60_000.0;
        const MIDDLE: Range<f32> = 12_000.0..53_000.0;
        /// What -32768, the mark of a hole, reads as.
        const VOID: f32 = 32_768.0;
        let leaps = |at: usize| (self.at(at) - self.at(at + 1)).abs() > LEAP;
        let in_middle = |at: usize| MIDDLE.contains(&self.at(at)) && self.at(at) != VOID;
        let places = || scattered(self.len() - 1, 1);
        places().any(leaps) && !places().any(in_middle)
    }
}

/// The same places below `count` on every run.
fn scattered(count: usize, seed: u64) -> impl Iterator<Item = usize> {
    let mut random = crate::noise::Random(seed);
    (0..if count == 0 { 0 } else { PAIRS }).map(move |_| (random.bits() % count as u64) as usize)
}

/// Bytes in a sample, going by the distance at which bytes are most alike.
fn likely_step(bytes: &[u8]) -> usize {
    /// Two bytes is the usual size. Another must bring the difference under this share to be chosen.
    const ONE_WINS: f64 = 0.9;
    const FOUR_WINS: f64 = 0.85;
    let plain = Reading { bytes, step: 1, order: ByteOrder::Little, signed: false };
    let [one, two, four] = [1, 2, 4].map(|lag| plain.difference(Some(lag)));
    // 8-bit samples are widened to 16 by writing each twice.
    let doubled = || bytes.as_chunks().0.iter().all(|[low, high]| low == high);
    // A steady slope can repeat its low bytes, but only a float's two halves are unlike each other.
    let unlike = |order| Reading { step: 2, order, ..plain }.roughness(1) > NOISE;
    match bytes.len() {
        length if length < 2 * FEWEST => 2,
        _ if one < ONE_WINS * two.min(four) && !doubled() => 1,
        _ if four < FOUR_WINS * two && unlike(ByteOrder::Little) && unlike(ByteOrder::Big) => 4,
        _ => 2,
    }
}

/// The size, and the bytes in a sample.
fn layout(bytes: &[u8], given: Option<[u32; 2]>, signed: bool) -> Result<([u32; 2], usize), Error> {
    let length = bytes.len();
    if let Some(size) = given {
        let count = u64::from(size[0]) * u64::from(size[1]);
        let step = [1, 2, 4].into_iter().find(|&step| count.checked_mul(step as u64) == Some(length as u64));
        let due = format!("one whose samples, of 1, 2 or 4 bytes each, make the file's {length} bytes");
        require(step.is_some(), "size", size, due)?;
        return Ok((check_header("RAW heightmap", size.map(u64::from))?, step.unwrap_or(2)));
    }
    let step = if signed { 2 } else { likely_step(bytes) };
    let side = (length / step).isqrt();
    if side * side * step != length || side < 2 {
        let kind = sample_name(step);
        return Err(ask_size(format!(
            "it has no known header, and its {length} bytes are no square of {kind} samples"
        )));
    }
    Ok((check_header("RAW heightmap", [side as u64; 2])?, step))
}

fn sample_name(step: usize) -> &'static str {
    ["8-bit", "16-bit", "32-bit float"][step / 2]
}

fn ask_size(cause: String) -> Error {
    Error::ambiguous(cause, "size", "its columns and rows, if it is a RAW heightmap")
}

pub(super) fn decode(bytes: &[u8], options: &HeightmapReader) -> Result<Samples, Error> {
    let signed = options.signed == Some(true);
    let (size, step) = layout(bytes, options.size, signed)?;
    let [little, big] = [ByteOrder::Little, ByteOrder::Big].map(|order| Reading { bytes, step, order, signed });
    let judged = little.len() >= FEWEST;
    let mut notes = Vec::new();

    // Settle the byte order. Even a few floats tell it, since the wrong one makes them absurd.
    let reading = match options.byte_order {
        Some(order) => Reading { order, ..little },
        None if (judged || step == 4) && big.roughness(1) < FAR_SMOOTHER * little.roughness(1) => {
            notes.push("it was read as big-endian, which is far smoother; `byte_order` overrides that".to_owned());
            big
        }
        None => little,
    };

    // Check the reading. A doubt refuses what was guessed, and only remarks on what the caller said.
    let described = format!("{}x{} {} samples", size[0], size[1], sample_name(step));
    let noisy = |lag: usize| reading.roughness(lag) > if judged { NOISE } else { f64::MAX };
    let width = size[0] as usize;
    if noisy(1) || noisy(width) {
        let cause = format!("read as {described}, it looks like noise");
        match (options.size, options.byte_order) {
            (None, _) => return Err(ask_size(cause)),
            (_, None) => return Err(Error::ambiguous(cause, "byte_order", "`little` or `big` to read it even so")),
            _ => notes.push(cause),
        }
    } else if judged && reading.has_other_width(width) {
        let cause = format!("read as {described}, its rows do not line up");
        match options.size {
            None => return Err(ask_size(cause)),
            Some(_) => notes.push(cause),
        }
    }
    if step != 2 {
        notes.push(format!("it was read as {described}"));
    }
    if step == 2 && judged && options.signed.is_none() && reading.looks_signed() {
        notes.push(
            "it was read as unsigned, but leaps between the ends of the range: `signed` may be wanted".to_owned(),
        );
    }
    Ok(Samples { size, values: (0..reading.len()).map(|index| reading.at(index)).collect(), notes })
}
