//! Sinking bodies into the tiles, a span of a row at a time.

use super::band::Band;
use super::piece::Frame;
use super::solid::MAX_PIECES;
use super::weight::Caps;
use crate::ground::SoftGround;
use crate::ground::land::{Field, Land};
use crate::ground::tile::DEPTH_UNIT;
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// Texels that are worked on together.
pub(super) const LANES: usize = 4;
pub(super) type Lanes = [f32; LANES];

/// The least and the greatest corner of a box, in a [`Frame`].
pub(super) type Bounds = [[f32; 3]; 2];

/// Spans are this much wider than they need be, in texels, to allow for rounding.
const SLACK: f32 = 0.02;

/// Something that holds one stretch of each vertical line, in a [`Frame`].
pub(super) trait Body {
    fn bounds(&self) -> Bounds;

    /// Gives strips `|a x + b z + c| <= half` that hold all of the body that is between two heights.
    fn strips(&self, _heights: [f32; 2], _strip: impl FnMut([f32; 3], f32)) {}

    /// The lowest and highest point over each texel. They cross where the body misses it.
    fn heights(&self, x: Lanes, z: f32) -> [Lanes; 2];

    /// How far up a tread a texel is, from 0 to 1, and the tread's height. `shades` bounds its luma.
    fn groove(&self, _x: f32, _z: f32, _shades: [u8; 2]) -> (f32, f32) {
        (0.0, 0.0)
    }
}

/// Unlike `f32::max` this is one instruction, and treats zeros alike on every machine.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The texels that a body can mark: a box, cut by the slanting strips `|x - slope z - middle| <= half`.
#[derive(Clone, Copy, Default)]
struct Footprint {
    x: [f32; 2],
    z: [f32; 2],
    strips: [[f32; 3]; 6],
    count: usize,
}

impl Footprint {
    fn new(body: &impl Body, [low, high]: [f32; 2]) -> Option<Footprint> {
        let [min, max] = body.bounds();
        let heights = [greater(low, min[1]), lesser(high, max[1])];
        if heights[0] > heights[1] {
            return None;
        }
        let [x, z] = [0, 2].map(|axis| [min[axis] - SLACK, max[axis] + SLACK]);
        let mut print = Footprint { x, z, ..Footprint::default() };
        body.strips(heights, |[a, b, c], half| {
            let narrow = |span: &mut [f32; 2], factor: f32, other: f32, [from, to]: [f32; 2]| {
                let middle = -(c + other * (from + to) / 2.0) / factor;
                let half = (half + other.abs() * (to - from) / 2.0) / factor.abs() + SLACK;
                *span = [greater(span[0], middle - half), lesser(span[1], middle + half)];
            };
            if a.abs() > 1e-3 * b.abs() + 1e-9 {
                narrow(&mut print.x, a, b, z);
                if b.abs() > 0.02 * a.abs() {
                    print.strips[print.count] = [-b / a, -c / a, (half + SLACK * b.abs()) / a.abs() + SLACK];
                    print.count += 1;
                }
            }
            if b.abs() > 1e-3 * a.abs() + 1e-9 {
                narrow(&mut print.z, b, a, x);
            }
        });
        (print.x[0] <= print.x[1] && print.z[0] <= print.z[1]).then_some(print)
    }

    #[inline(always)]
    fn span(&self, z: f32) -> [f32; 2] {
        let cut = |[from, to]: [f32; 2], &[slope, middle, half]: &[f32; 3]| {
            [greater(from, slope * z + middle - half), lesser(to, slope * z + middle + half)]
        };
        self.strips[..self.count].iter().fold(self.x, cut)
    }
}

/// The first whole number above `from`, and the first above `to`.
#[inline(always)]
fn whole(span: [f32; 2]) -> [i32; 2] {
    span.map(|v| (v as i32).saturating_add(i32::from(v >= (v as i32) as f32)))
}

/// The level's texels between two corners in a frame.
fn texels(land: &Land, frame: &Frame, x: [f32; 2], z: [f32; 2]) -> Rect {
    let spans = [whole(x), whole(z)];
    let [min, max] = [0, 1].map(|end| [0, 1].map(|axis| spans[axis][end].saturating_add(frame.anchor[axis])));
    Rect { min, max }.intersection(land.bounds())
}

/// The heights in a frame between which a body can mark these texels.
fn touchable(land: &Land, frame: &Frame, rect: Rect) -> [f32; 2] {
    let [min, max] = [rect.min, rect.max].map(|corner| corner.map(f64::from));
    let range = |field: &Field| match field.map.range() {
        level @ [low, high] if low == high => level.map(f64::from),
        _ => field.range(min, max).map(f64::from),
    };
    let [low, high] = range(&land.bare);
    [low - land.reach, high + range(&land.layer)[1]].map(|height| (height - frame.height) as f32)
}

/// Presses up to [`MAX_PIECES`] bodies into the ground.
pub(super) fn sink(ground: &mut SoftGround, frame: &Frame, bodies: &[impl Body], caps: Option<Caps>) {
    let cover = |[min, max]: Bounds| texels(&ground.land, frame, [min[0], max[0]], [min[2], max[2]]);
    let rough = bodies.iter().fold(Rect::default(), |all, body| all.union(cover(body.bounds())));
    if rough.is_empty() {
        return;
    }
    let heights = touchable(&ground.land, frame, rough);
    let (mut prints, mut all) = ([(Footprint::default(), Rect::default()); MAX_PIECES], Rect::default());
    for (body, slot) in bodies.iter().zip(&mut prints) {
        if let Some(print) = Footprint::new(body, heights) {
            *slot = (print, texels(&ground.land, frame, print.x, print.z));
            all = all.union(slot.1);
        }
    }
    let mut rows = [[0; SIDE]; SIDE];
    for coord in tile::touching(all) {
        let part = tile::rect_of(coord).intersection(all);
        let (left, width) = (part.min[0] as usize % SIDE, part.size()[0] as usize);
        let mut top = part.min[1];
        while top < part.max[1] {
            let band = Band::new(&ground.land, frame.height, Rect { min: [part.min[0], top], max: part.max });
            for (body, (print, rect)) in bodies.iter().zip(&prints) {
                sink_body(frame, body, print, rect.intersection(band.rect), &band, &mut rows);
            }
            top = band.rect.max[1];
        }
        if let Some(caps) = &caps {
            caps.hold(&ground.land, frame, &bodies[0], part, &mut rows);
        }
        ground.deepen(coord, part, |z| &rows[z as usize % SIDE][left..left + width]);
        (part.min[1]..part.max[1]).for_each(|z| rows[z as usize % SIDE] = [0; SIDE]);
    }
}

/// Deepens `rows`, a tile's depths, over `rect`, which lies in the band.
#[inline(never)]
fn sink_body(
    frame: &Frame,
    body: &impl Body,
    print: &Footprint,
    rect: Rect,
    band: &Band,
    rows: &mut [[u16; SIDE]; SIDE],
) {
    if rect.is_empty() {
        return;
    }
    let left = rect.min[0] - rect.min[0] % SIDE as i32;
    let shift = left - frame.anchor[0];
    let limits = [rect.min[0], rect.max[0] - 1].map(|x| (x - left) as f32);
    for row in rect.min[1]..rect.max[1] {
        let (z, down) = ((row - frame.anchor[1]) as f32, (row - band.rect.min[1]) as f32);
        let [from, to] = print.span(z);
        let [from, to] = [greater(from - shift as f32 + 1.0, limits[0]), lesser(to - shift as f32, limits[1])];
        if from >= to + 1.0 {
            continue;
        }
        let depths = rows[row as usize % SIDE].as_chunks_mut().0;
        let (first, last) = (from as u8 as usize / LANES, to as u8 as usize / LANES);
        for (group, depths) in depths.iter_mut().enumerate().take(last + 1).skip(first) {
            let x = (shift + (group * LANES) as i32) as f32;
            let heights = body.heights(std::array::from_fn(|i| x + i as f32), z);
            deepen_lanes(depths, heights, band.bare.at(group, down), band.layer.at(group, down), band.reach);
        }
    }
}

#[inline(always)]
fn deepen_lanes(depths: &mut [u16; LANES], [low, high]: [Lanes; 2], bare: Lanes, layer: Lanes, reach: f32) {
    for i in 0..LANES {
        let depth = greater(layer[i] - greater(low[i] - bare[i], 0.0), 0.0);
        let depth = if high[i] >= greater(low[i], bare[i] - reach) { depth } else { 0.0 };
        depths[i] = depths[i].max(to_units(depth));
    }
}

/// A depth that is not negative, and can be stored, as it is stored.
#[inline(always)]
pub(super) fn to_units(metres: f32) -> u16 {
    // Adding 2^23 leaves the rounded number in the low bits, with none of the checks of a cast.
    (metres * (1.0 / DEPTH_UNIT) as f32 + 8_388_608.0).to_bits() as u16
}
