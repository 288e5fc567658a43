//! A solid that holds all that a box or a stamp fills in a run of steps, and little more.
//!
//! It must be tight, since a flat floor ties with what it has pressed already. A point's distance from a face changes
//! almost linearly with time, so what is inside a face at any step is inside it at the first or the last, give or
//! take the sag of an arc from its chord. A face that turns in its own plane has no sag.

use super::convex::{Convex, Slab};
use super::step::{Gait, Step};
use crate::ground::SoftGround;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::{Field, Land};
use crate::ground::press::bearing::Caps;
use crate::ground::press::rasterising::{Bounds, CellRows, Frame, LEAST_LEAN, Lanes, Solid, TileRows};
use crate::ground::press::shapes::Kind;
use crate::rect::Rect;
use crate::vector::{Vector3, add, along, dot, length, scale, sub};

/// The most that a face's height is out in `f32`, as a share of the lengths that it is made from: 16 roundings.
const FACE_ROUNDING: f64 = 1e-6;
/// An arc of up to half a turn is at most this many times its chord.
const ARC_TO_CHORD: f64 = std::f64::consts::FRAC_PI_2;
/// A stamp whose normal rises less than this is nearly on edge, where its heights are too rough to bound.
const LEAST_STAMP_RISE: f64 = 0.2;

/// The metres by which a hull must be grown to allow for rounding, on level ground.
pub fn rounding(land: &Land, gait: &Gait, run: &[Step]) -> f64 {
    let size = gait.bound + length(half_travel(gait, run)) + land.layer.highest() + land.reach;
    FACE_ROUNDING * size
}

/// The texels that a run may mark.
pub fn texels(land: &Land, gait: &Gait, run: &[Step]) -> Rect {
    let (middle, travel) = (middle(run), half_travel(gait, run));
    let corner = |sign: f64| {
        [0, 2].map(|axis| ((middle[axis] + sign * (travel[axis].abs() + gait.bound)) / land.texel + 2.0 * sign) as i32)
    };
    Rect { min: corner(-1.0), max: corner(1.0) }.intersection(land.bounds())
}

/// What a run may do anywhere: how low it reaches, in metres from the origin, and how deep its load lets it go.
pub struct Reach {
    lowest: f64,
    cap: f64,
}

impl Reach {
    pub fn new(run: &[Step], block: &Block) -> Reach {
        let lowest = |step: &Step| {
            let half_height = dot(step.axes.map(|axis| axis[1].abs()), block.half_extents) + block.smear[1].abs();
            step.middle[1] + step.axes[1][1] * block.lift - half_height
        };
        let cap = deepest_caps(run).map_or(f32::MAX, |caps| caps.metres.into_iter().fold(0.0, f32::max));
        Reach { lowest: run.iter().map(lowest).fold(f64::MAX, f64::min), cap: cap.into() }
    }

    /// The deepest that any of these texels can be pressed, in the unit of depths.
    pub fn ceiling(&self, land: &Land, texels: Rect, slack: f64) -> u16 {
        let highest = |field: &Field| f64::from(field.range(texels.min.map(f64::from), texels.max.map(f64::from))[1]);
        let layer = highest(&land.layer);
        let depth = (highest(&land.bare) + layer - self.lowest).min(layer).min(self.cap);
        ((depth + slack) / DEPTH_UNIT + 0.5) as u16
    }
}

/// Those of `rows` that any step of a run may deepen. `slack` is from [`rounding`].
pub fn open_rows(
    ground: &SoftGround,
    gait: &Gait,
    run: &[Step],
    block: &Block,
    slack: f64,
    rows: &TileRows,
) -> TileRows {
    let frame = Frame::new(middle(run), ground.land.texel);
    rows.deepened_by(ground, &frame, &[BoxHull::new(&frame, gait, run, block, slack)], deepest_caps(run).as_ref())
}

fn deepest_caps(run: &[Step]) -> Option<Caps> {
    run[0].caps?;
    run.iter().filter_map(|step| step.caps).reduce(|deepest, caps| Caps {
        metres: std::array::from_fn(|soil| deepest.metres[soil].max(caps.metres[soil])),
        ..deepest
    })
}

fn ends(run: &[Step]) -> [&Step; 2] {
    [&run[0], &run[run.len() - 1]]
}

fn middle(run: &[Step]) -> Vector3 {
    let [first, last] = ends(run);
    scale(add(first.middle, last.middle), 0.5)
}

/// How far the shape moves each way from the run's middle.
fn half_travel(gait: &Gait, run: &[Step]) -> Vector3 {
    scale(gait.half_travel, run.len() as f64)
}

/// The most radians between the middle step of a run and any other.
fn sway(gait: &Gait, run: &[Step]) -> f64 {
    gait.radians * (run.len() / 2) as f64
}

/// A box that holds a step.
pub struct Block {
    half_extents: Vector3,
    /// How far its middle is from the step's, along the second axis.
    lift: f64,
    /// How far it is drawn out each way, along the world's axes.
    smear: Vector3,
}

impl Block {
    /// One that serves for every step of a run, if there is any.
    pub fn of(gait: &Gait, run: &[Step]) -> Option<Block> {
        match *gait.kind {
            Kind::Cuboid { half_extents } => {
                Some(Block { half_extents: half_extents.map(f64::from), lift: 0.0, smear: gait.half_travel })
            }
            Kind::Stamp { size: [x, z], relief, .. } => {
                // A stamp is a rectangle halfway up its relief, from which its pixels stand straight up and down.
                let (lift, mut rises) = (f64::from(relief) / 2.0, run.iter().map(|step| step.axes[1][1].abs()));
                let smear = [0.0, lift * rises.clone().fold(0.0, f64::max) + gait.half_travel[1].abs(), 0.0];
                let half_extents = [x / 2.0, 0.0, z / 2.0].map(f64::from);
                rises.all(|rise| rise >= LEAST_STAMP_RISE).then_some(Block { half_extents, lift, smear })
            }
            _ => None,
        }
    }
}

/// The hull of a box that moves and turns.
struct BoxHull {
    /// A looser one, which says where to look.
    rough: Convex,
    /// Each pair of faces, at the first step and the last.
    faces: [[Slab; 2]; 3],
}

impl BoxHull {
    fn new(frame: &Frame, gait: &Gait, run: &[Step], block: &Block, slack: f64) -> BoxHull {
        let (centre, travel) = (middle(run), half_travel(gait, run));
        let reach = length(block.half_extents) + block.lift + length(block.smear);
        let (distance, radians) = (2.0 * length(travel), gait.radians * (run.len() - 1) as f64);
        let half = |axes: [Vector3; 3], i: usize| block.half_extents[i] + dot(axes[i], block.smear).abs() + slack;

        let axes = run[run.len() / 2].axes;
        let halves = [0, 1, 2].map(|i| half(axes, i) + dot(axes[i], travel).abs() + reach * sway(gait, run));
        let extent = (0..3).fold([0.0; 3], |sum, i| along(sum, axes[i].map(f64::abs), halves[i]));
        let mut rough = Convex::default();
        rough.place(frame, scale(axes[1], block.lift), extent);
        (0..3).for_each(|i| rough.slab(axes[i], halves[i]));

        let faces = [0, 1, 2].map(|i| {
            let [from, to] = ends(run).map(|step| step.axes[i]);
            // A function strays from its chord by at most an eighth of its second derivative. For the distance
            // from a face, that has one part from turning, and one from moving while turning.
            let arc = ARC_TO_CHORD * length(sub(to, from));
            let sag = arc * (radians * (reach + distance) + 2.0 * distance) / 8.0;
            let half = ends(run).map(|step| half(step.axes, i) + sag).into_iter().fold(0.0, f64::max);

            let upward = if from[1] + to[1] < 0.0 { -1.0 } else { 1.0 };
            // Faces that pass through upright swap their floor and their roof, and bound no heights.
            if upward * from[1] <= -LEAST_LEAN || upward * to[1] <= -LEAST_LEAN {
                return [Slab::EVERYWHERE; 2];
            }
            ends(run).map(|step| {
                let [x, y, z] = scale(step.axes[i], upward);
                let middle = along(sub(step.middle, centre), step.axes[1], block.lift);
                Slab::new(&frame.locate(middle), [x, y.max(0.0), z], half)
            })
        });
        BoxHull { rough, faces }
    }
}

impl Solid for BoxHull {
    fn bounds(&self) -> Bounds {
        self.rough.bounds()
    }

    fn strips(&self, heights: [f32; 2], strip: impl FnMut([f32; 3], f32)) {
        self.rough.strips(heights, strip);
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, rows: CellRows<L>) {
        rows.press_placed(
            #[inline(always)]
            |x, z| {
                let [mut low, mut high] = [L::all(f32::MIN), L::all(f32::MAX)];
                for [first, last] in &self.faces {
                    let (first, last) = (first.heights(x, z), last.heights(x, z));
                    low = low.greater(first[0].lesser(last[0]));
                    high = high.lesser(first[1].greater(last[1]));
                }
                [low, high]
            },
        );
    }
}
