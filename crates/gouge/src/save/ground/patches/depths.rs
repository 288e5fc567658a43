//! The depths of a patch, each coded as its miss from a prediction.
//!
//! A rut's floor is a plane, whose only noise is rounding; its front is curved; and under a load it is level.
//! So several guesses are made from the texels before, and are blended by how well each did for those: T. Seemann
//! and P. Tischer, Generalised Locally Adaptive DPCM, 1997. All is in integers, so both sides predict the same.

use super::coder::{Chance, Coder, Lengths};
use crate::tile::{AREA, Plane, SIDE, ones};

/// A step of depth, in the fixed point of predictions.
const ONE: i32 = 64;
const DEEPEST: i32 = u16::MAX as i32 * ONE;

/// Texels are held with a border above and between the rows, which is never sent, so that all have neighbours.
const BORDER: usize = 4;
const ROW: usize = SIDE + BORDER;
const ROWS: usize = SIDE + BORDER;
/// How far back each neighbour lies.
const LEFT: usize = 1;
const ABOVE: usize = ROW;
const ABOVE_LEFT: usize = ROW + 1;
const ABOVE_RIGHT: usize = ROW - 1;
/// Those, with the columns and rows from each to the texel.
const NEIGHBOURS: [(usize, [i32; 2]); 4] =
    [(LEFT, [1, 0]), (ABOVE, [0, 1]), (ABOVE_LEFT, [1, 1]), (ABOVE_RIGHT, [-1, 1])];
/// Pairs of neighbours that span a parallelogram with the texel, the best first.
const SPANS: [[usize; 2]; 6] =
    [[LEFT, ABOVE], [ABOVE, ABOVE_RIGHT], [LEFT, ABOVE_RIGHT], [LEFT, ABOVE_LEFT], [ABOVE, ABOVE], [LEFT, LEFT]];

const GUESSES: usize = 6;
/// A slope is the mean of up to this many differences, and starts again at one that is this far from it.
const SLOPE_MEMORY: i32 = 12;
const SLOPE_BREAK: i32 = 2 * ONE;
/// A guess weighs the inverse square of its neighbours' summed misses, held between these.
const LEAST_MISSES: i32 = 8;
const MOST_MISSES: i32 = 1 << 15;
/// The neighbours' mean miss picks the chances, by how many of these it reaches.
const ROUGHNESS: [i32; 10] = [3, 14, 24, 40, 72, 150, 320, 800, 2400, 8000];
/// So does the prediction's distance from a whole step, in this many classes, where it is as good as this.
const FRACTIONS: usize = 4;
const FINE_ROUGHNESS: usize = 4;

/// A running mean of the change in depth from texel to texel, and how many changes it stands for.
#[derive(Clone, Copy, Default)]
struct Slope {
    mean: i32,
    count: i32,
}

impl Slope {
    fn with(self, change: i32) -> Slope {
        let count = if (change - self.mean).abs() > SLOPE_BREAK { 1 } else { (self.count + 1).min(SLOPE_MEMORY) };
        Slope { mean: self.mean + (change - self.mean) / count, count }
    }
}

/// What is known of a texel that has been coded.
#[derive(Clone, Copy, Default)]
struct Known {
    /// 0 if it is not in the patch.
    depth: i32,
    /// That, with some of its rounding taken out.
    smoothed: i32,
    /// Along x and z.
    slopes: [Slope; 2],
    /// How far off each guess was, and their blend.
    misses: [i32; GUESSES],
    miss: i32,
}

struct Prediction {
    guesses: [i32; GUESSES],
    blend: i32,
    slopes: [Slope; 2],
    /// Whether the plane was that of the three nearest neighbours.
    is_inside: bool,
    roughness: usize,
}

/// The chances for the misses at one roughness.
#[derive(Clone, Copy)]
struct Odds {
    is_wrong: [Chance; FRACTIONS],
    is_on_nearer_side: [Chance; FRACTIONS],
    excess: Lengths,
}

pub struct DepthModel {
    known: Vec<Known>,
    /// The depth coded last, which is the guess for a texel with no neighbours.
    last: i32,
    /// For texels on an edge and inside.
    odds: [[Odds; ROUGHNESS.len() + 2]; 2],
}

impl DepthModel {
    pub fn new() -> DepthModel {
        let even = [Chance::EVEN; FRACTIONS];
        let odds = Odds { is_wrong: even, is_on_nearer_side: even, excess: Lengths::even() };
        DepthModel { known: vec![Known::default(); ROW * ROWS], last: 0, odds: [[odds; ROUGHNESS.len() + 2]; 2] }
    }

    /// Codes the depths in an outline, row by row. It is `None` if one is read that no print has.
    pub fn code(&mut self, coder: &mut impl Coder, outline: &Plane, depths: &mut [u16; AREA]) -> Option<()> {
        let texels =
            || (0..SIDE).flat_map(|z| ones(outline[z]).map(move |x| (z * SIDE + x, (z + BORDER) * ROW + x + BORDER)));
        for (index, at) in texels() {
            let prediction = self.predict(at);
            depths[index] = self.code_depth(coder, &prediction, depths[index])?;
            self.learn(at, &prediction, i32::from(depths[index]) * ONE);
        }
        texels().for_each(|(_, at)| self.known[at] = Known::default());
        Some(())
    }

    fn predict(&self, at: usize) -> Prediction {
        let depth = |back: usize| Some(self.known[at - back].depth).filter(|&depth| depth > 0);
        let near = NEIGHBOURS.map(|(back, offset)| (&self.known[at - back], offset));
        let near = || near.iter().filter(|(known, _)| known.depth > 0);
        let count = near().count() as i32;
        if count == 0 {
            let (guesses, roughness) = ([self.last; GUESSES], ROUGHNESS.len() + 1);
            return Prediction { guesses, blend: self.last, slopes: Default::default(), is_inside: false, roughness };
        }

        // The neighbours' slopes count by how much each has seen.
        let slopes = [0, 1].map(|axis| {
            let (mut sum, mut weight, mut count) = (0, 0, 0);
            for Slope { mean, count: seen } in near().map(|(known, _)| known.slopes[axis]) {
                (sum, weight, count) = (sum + mean * seen, weight + seen, count.max(seen));
            }
            Slope { mean: sum / weight.max(1), count }
        });
        let along_slopes =
            |(known, [x, z]): &(&Known, [i32; 2])| known.smoothed + x * slopes[0].mean + z * slopes[1].mean;
        let smooth = near().map(along_slopes).sum::<i32>() / count;

        // The plane through three neighbours, then that with the twist of those nearby, then with the twist's own plane.
        let spanned =
            |back: usize, [a, b]: [usize; 2]| Some(depth(back + a)? + depth(back + b)? - depth(back + a + b)?);
        let twist = |back: usize, span| Some(depth(back)? - spanned(back, span)?);
        let plane = SPANS.into_iter().find_map(|span| spanned(0, span)).unwrap_or(smooth);
        let curved = SPANS.into_iter().find_map(|span| {
            let plane = spanned(0, span)?;
            let twists = NEIGHBOURS.into_iter().filter_map(|(back, _)| twist(back, span));
            let (sum, count) = twists.fold((0, 0), |(sum, count), twist| (sum + twist, count + 1));
            Some(plane + i32::checked_div(sum, count)?)
        });
        let curved = curved.unwrap_or(plane);
        let steep = |span @ [a, b]: [usize; 2]| {
            Some(spanned(0, span)? + twist(a, span)? + twist(b, span)? - twist(a + b, span)?)
        };
        let steep = SPANS.into_iter().find_map(steep).unwrap_or(curved);
        let is_inside = spanned(0, SPANS[0]).is_some();
        let [left, above] = [[LEFT, ABOVE], [ABOVE, LEFT]].map(|[a, b]| depth(a).or(depth(b)).unwrap_or(smooth));
        let guesses = [smooth, plane, curved, steep, left, above].map(|guess| guess.clamp(0, DEEPEST));

        let (mut sum, mut total) = (0, 0);
        for (index, guess) in guesses.into_iter().enumerate() {
            let misses = near().map(|(known, _)| known.misses[index]).sum::<i32>().clamp(LEAST_MISSES, MOST_MISSES);
            let weight = i64::from(MOST_MISSES * MOST_MISSES / (misses * misses));
            (sum, total) = (sum + weight * i64::from(guess), total + weight);
        }
        let miss = near().map(|(known, _)| known.miss).sum::<i32>() / count;
        let roughness = ROUGHNESS.iter().filter(|&&least| miss >= least).count();
        Prediction { guesses, blend: (sum / total) as i32, slopes, is_inside, roughness }
    }

    /// Codes whether the nearest whole step is wrong, on which side, and by how much more than one.
    fn code_depth(&mut self, coder: &mut impl Coder, prediction: &Prediction, depth: u16) -> Option<u16> {
        let nearest = (prediction.blend + ONE / 2) / ONE;
        let off = prediction.blend - nearest * ONE;
        let fraction = match prediction.roughness <= FINE_ROUGHNESS {
            true => (off.unsigned_abs() as usize * 2 * FRACTIONS / ONE as usize).min(FRACTIONS - 1),
            false => 0,
        };
        let odds = &mut self.odds[usize::from(prediction.is_inside)][prediction.roughness];
        let nearer_side = if off < 0 { -1 } else { 1 };
        let mut miss = (i32::from(depth) - nearest) * nearer_side;
        if coder.bit(miss != 0, &mut odds.is_wrong[fraction]) {
            let side = if coder.bit(miss > 0, &mut odds.is_on_nearer_side[fraction]) { 1 } else { -1 };
            let excess = coder.number(miss.unsigned_abs().saturating_sub(1).into(), &mut odds.excess);
            miss = side * (i32::from(u16::try_from(excess).ok()?) + 1);
        } else {
            miss = 0;
        }
        u16::try_from(nearest + miss * nearer_side).ok().filter(|&depth| depth > 0)
    }

    fn learn(&mut self, at: usize, prediction: &Prediction, depth: i32) {
        let Prediction { guesses, blend, slopes, .. } = *prediction;
        let [smooth, ..] = guesses;
        let slope = |axis: usize, back: usize| match self.known[at - back].depth {
            0 => slopes[axis],
            before => slopes[axis].with(depth - before),
        };
        self.known[at] = Known {
            depth,
            smoothed: depth + (smooth - depth).clamp(-ONE / 2, ONE / 2) * 3 / 4,
            slopes: [slope(0, LEFT), slope(1, ABOVE)],
            misses: guesses.map(|guess| (depth - guess).abs()),
            miss: (depth - blend).abs(),
        };
        self.last = depth;
    }
}
