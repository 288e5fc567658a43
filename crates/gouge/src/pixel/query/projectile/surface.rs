//! The smooth surface that a run of pixel stairs stands for.
//!
//! A 5° slope in pixels is level treads and upright risers, and a small ball that bounced off those would
//! come back at its thrower. So the land's outline is followed both ways from the contact for as long as it
//! could be one straight line, and a line is fitted to that stretch. The stretch ends at a real corner, which
//! therefore stays sharp. Such a stretch is known as a digital straight segment.

use super::super::plane::{Vector, floor, split};
use super::super::{Collider, Query};
use crate::vector::{add, along, dot, sub};

/// How far a ball looks past its radius for land, in pixels. Stairs lie within 1.5 of their smooth surface.
const REACH: f64 = 2.0;
/// The most pixel faces that are followed each way. It tells apart slopes about a degree from each other.
const FACES: usize = 34;
/// How many faces round a right angle still pass for a straight line.
const OVERRUN: usize = 2;
/// An arm with fewer faces than this has met a corner, not a curve.
const SHORTEST_CURVE: usize = 3;
/// One lone step tilts the fit by about 1 in 40, and must raise the surface by half a pixel to clear its corner.
const RAISE_PER_TILT: f64 = 24.0;

/// The land as a ball meets it.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// Out of the land, of unit length.
    pub normal: Vector,
    /// From the ball to the smooth surface, which runs over the stairs' outer corners. It is negative while
    /// the ball has sunk between two of them.
    pub gap: f64,
    /// The solid pixel that the surface was found from, and its point nearest to the ball.
    pub pixel: [i32; 2],
    pub point: Vector,
    /// From the ball to `point`.
    pub pixel_gap: f64,
}

impl Surface {
    /// The surface at the solid pixel nearest to a ball, if one is within reach.
    pub fn near(query: Query<'_>, centre: Vector, radius: f64) -> Option<Surface> {
        nearest_pixel(query, centre, radius + REACH).map(|pixel| Surface::at(query, centre, radius, pixel))
    }

    /// The surface at a pixel that the ball touches, or that is nearest to it.
    pub fn at(query: Query<'_>, centre: Vector, radius: f64, pixel: [i32; 2]) -> Surface {
        let bare = Surface::of_pixel(centre, radius, pixel);
        let line = Line::fit(query, Face::towards(pixel, bare.normal));
        // Past the end of the stretch, the ball is going round a real corner.
        if !line.span.contains(&dot(sub(centre, line.origin), line.tangent)) {
            return bare;
        }
        // The fit runs through the middle of the stairs, and their outer corners stand above it. Level and
        // upright land has no stairs.
        let [across, down] = line.normal.map(f64::abs);
        let half_pixel = (across + down) / 2.0;
        let raise = half_pixel.min(RAISE_PER_TILT * across.min(down));
        let over_line = dot(sub(centre, line.origin), line.normal) - raise;
        // On a curve the pixel itself may stand higher still.
        let over_pixel = dot(sub(centre, middle(pixel)), line.normal) - half_pixel;
        Surface { normal: line.normal, gap: over_line.min(over_pixel) - radius, ..bare }
    }

    /// One square pixel, with no smoothing.
    pub fn of_pixel(centre: Vector, radius: f64, pixel: [i32; 2]) -> Surface {
        let point = nearest_point(pixel, centre);
        let (normal, distance) = split(sub(centre, point));
        Surface { normal, gap: distance - radius, pixel, point, pixel_gap: distance - radius }
    }
}

fn middle(pixel: [i32; 2]) -> Vector {
    pixel.map(|v| f64::from(v) + 0.5)
}

fn nearest_point(pixel: [i32; 2], to: Vector) -> Vector {
    [0, 1].map(|axis| to[axis].clamp(pixel[axis].into(), f64::from(pixel[axis]) + 1.0))
}

fn nearest_pixel(query: Query<'_>, centre: Vector, reach: f64) -> Option<[i32; 2]> {
    let disc = Collider::circle(reach as f32);
    let mut nearest: Option<(f64, [i32; 2])> = None;
    for y in query.rows_near_land(&disc, centre) {
        for (left, word) in query.words(y, disc.columns(centre, y)).filter(|&(_, word)| word != 0) {
            // Only the two solid pixels on either side of the centre can be a row's nearest.
            let rightwards = u64::MAX.unbounded_shl((floor(centre[0]) - left).max(0) as u32);
            let on_the_right = (word & rightwards != 0).then(|| (word & rightwards).trailing_zeros());
            let on_the_left = (word & !rightwards).checked_ilog2();
            for bit in [on_the_left, on_the_right].into_iter().flatten() {
                let pixel = [left + bit as i32, y];
                let offset = sub(centre, nearest_point(pixel, centre));
                let squared = dot(offset, offset);
                if nearest.is_none_or(|(least, _)| squared < least) {
                    nearest = Some((squared, pixel));
                }
            }
        }
    }
    nearest.map(|(_, pixel)| pixel)
}

/// One side of a solid pixel that has air beyond it, and a direction along that side.
#[derive(Clone, Copy)]
struct Face {
    pixel: [i32; 2],
    outward: [i32; 2],
    forward: [i32; 2],
}

impl Face {
    /// The side that looks most nearly along `direction`.
    fn towards(pixel: [i32; 2], [x, y]: Vector) -> Face {
        let outward = if x.abs() > y.abs() { [x.signum() as i32, 0] } else { [0, y.signum() as i32] };
        Face { pixel, outward, forward: [-outward[1], outward[0]] }
    }

    fn reversed(self) -> Face {
        Face { forward: self.forward.map(|v| -v), ..self }
    }

    /// The next face of the outline. Pixels that meet at a corner are joined, since no ball passes between them.
    fn next(self, query: Query<'_>) -> Face {
        let Face { pixel, outward, forward } = self;
        let ahead = [0, 1].map(|axis| pixel[axis] + forward[axis]);
        let above_ahead = [0, 1].map(|axis| ahead[axis] + outward[axis]);
        if query.is_solid(above_ahead) {
            Face { pixel: above_ahead, outward: forward.map(|v| -v), forward: outward }
        } else if query.is_solid(ahead) {
            Face { pixel: ahead, ..self }
        } else {
            Face { pixel, outward: forward, forward: outward.map(|v| -v) }
        }
    }

    fn centre(self) -> Vector {
        along(middle(self.pixel), self.outward.map(f64::from), 0.5)
    }

    fn end(self) -> Vector {
        along(self.centre(), self.forward.map(f64::from), 0.5)
    }
}

/// The outline on one side of the first face.
struct Arm {
    /// 1 ahead of the first face, and -1 behind it.
    sign: f64,
    last: Face,
    /// The centre of each face taken, from that of the first.
    centres: [Vector; FACES],
    length: usize,
    /// Stairs have faces that look two ways: as the first does, and this way.
    riser: Option<[i32; 2]>,
    /// How many of the last faces look the same way.
    final_run: usize,
    has_ended: bool,
}

impl Arm {
    fn new(first: Face, sign: f64) -> Arm {
        Arm { sign, last: first, centres: [[0.0; 2]; FACES], length: 0, riser: None, final_run: 0, has_ended: false }
    }

    /// Takes the next face, if a straight line could still pass through all that both arms have taken.
    ///
    /// Along a straight line drawn in pixels, the height after n faces is within 1 of n times a fixed gain.
    /// `gains` is the range that is left for that gain, and each face narrows it.
    fn grow(&mut self, query: Query<'_>, first: Face, gains: &mut [f64; 2]) {
        let face = self.last.next(query);
        let centre = sub(face.centre(), first.centre());
        let (count, height) = ((self.length + 1) as f64, self.sign * dot(centre, first.outward.map(f64::from)));
        let narrowed = [gains[0].max((height - 1.0) / count), gains[1].min((height + 1.0) / count)];
        let is_stair = face.outward == first.outward || face.outward == *self.riser.get_or_insert(face.outward);
        self.has_ended = !is_stair || narrowed[0] >= narrowed[1];
        if !self.has_ended {
            *gains = narrowed;
            self.final_run = if face.outward == self.last.outward { self.final_run + 1 } else { 1 };
            self.centres[self.length] = centre;
            self.length += 1;
            self.last = face;
        }
    }

    /// How many faces are left without those that may have run round a corner.
    fn trusted(&self) -> usize {
        self.length - self.final_run.min(OVERRUN)
    }

    /// The first `length` faces. Their weights fade outwards, so that the fit changes smoothly as a ball rolls.
    fn samples(&self, length: usize) -> impl Iterator<Item = Sample> {
        (1..).map(f64::from).zip(&self.centres[..length]).map(move |(count, &centre)| {
            let share = count / (length + 1) as f64;
            Sample { number: self.sign * count, centre, weight: 1.0 - share * share }
        })
    }
}

/// A face, numbered along the outline from the first.
struct Sample {
    number: f64,
    centre: Vector,
    weight: f64,
}

/// A straight stretch of the outline.
struct Line {
    origin: Vector,
    tangent: Vector,
    normal: Vector,
    /// Where it begins and ends, as distances from `origin` along `tangent`.
    span: std::ops::RangeInclusive<f64>,
}

impl Line {
    fn fit(query: Query<'_>, first: Face) -> Line {
        let mut arms = [Arm::new(first, 1.0), Arm::new(first.reversed(), -1.0)];
        let mut gains = [-1.0, 1.0];
        // The arms grow in turn, so that neither uses up the other's room.
        for _ in 0..FACES {
            arms.iter_mut().filter(|arm| !arm.has_ended).for_each(|arm| arm.grow(query, first, &mut gains));
        }

        // On a curve both arms end early, and a fit that leant on the longer one would be turned its way.
        let mut lengths = arms.each_ref().map(Arm::trusted);
        let shorter = lengths[0].min(lengths[1]);
        if arms.iter().all(|arm| arm.has_ended) && shorter >= SHORTEST_CURVE {
            lengths = [shorter; 2];
        }
        let samples = arms.iter().zip(lengths).flat_map(|(arm, length)| arm.samples(length));
        let (mean, stride) = least_squares(samples.chain([Sample { number: 0.0, centre: [0.0; 2], weight: 1.0 }]));
        let tangent = stride.map_or(first.forward.map(f64::from), |stride| split(stride).0);
        let origin = add(first.centre(), mean);
        let [end, start] = arms.map(|arm| dot(sub(arm.last.end(), origin), tangent));
        Line { origin, tangent, normal: [tangent[1], -tangent[0]], span: start..=end }
    }
}

/// The samples' mean centre, and the move from one number to the next that best fits them, if there are several.
fn least_squares(samples: impl Iterator<Item = Sample>) -> (Vector, Option<Vector>) {
    let (mut count, mut numbers, mut squares) = (0.0, 0.0, 0.0);
    let (mut sum, mut moment) = ([0.0; 2], [0.0; 2]);
    for Sample { number, centre, weight } in samples {
        count += weight;
        numbers += weight * number;
        squares += weight * number * number;
        sum = along(sum, centre, weight);
        moment = along(moment, centre, weight * number);
    }
    let spread = count * squares - numbers * numbers;
    let stride = [0, 1].map(|axis| (count * moment[axis] - numbers * sum[axis]) / spread);
    (sum.map(|v| v / count), (spread > 0.0).then_some(stride))
}
