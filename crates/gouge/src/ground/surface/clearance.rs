//! Bounds on how far a stretch of a ray is above the untouched top.

use crate::ground::level::Land;

/// A straight stretch of a ray, from its first end to its second.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// In texels.
    pub places: [[f64; 2]; 2],
    /// In metres above the origin.
    pub heights: [f64; 2],
}

impl Stretch {
    /// The least and the greatest corner of the rectangle under it.
    pub fn corners(&self) -> [[f64; 2]; 2] {
        let [from, to] = self.places;
        [f64::min, f64::max].map(|pick| [pick(from[0], to[0]), pick(from[1], to[1])])
    }

    /// The longer side of that rectangle.
    #[inline]
    pub fn span(&self) -> f64 {
        let [from, to] = self.places;
        (from[0] - to[0]).abs().max((from[1] - to[1]).abs())
    }

    /// It is nowhere less than this far above the untouched top. The bound is close once the stretch is no longer
    /// than a cell of the heightmaps, however steep they are.
    pub fn clearance(&self, land: &Land) -> f64 {
        let Some((creases, count)) = self.creases(land) else {
            let [min, max] = self.corners();
            let top = f64::from(land.bare.range(min, max)[1]) + f64::from(land.layer.range(min, max)[1]);
            return self.heights[0].min(self.heights[1]) - top;
        };
        let gap = |share: f64| {
            let between = |from: f64, to: f64| from + (to - from) * share;
            let at = [0, 1].map(|axis| between(self.places[0][axis], self.places[1][axis]));
            between(self.heights[0], self.heights[1]) - land.bare.at(at) - land.layer.at(at)
        };
        // Between two creases the top is bilinear, so the gap is a parabola, which is farthest from its chord half way.
        let (mut start, mut start_gap, mut least) = (0.0, gap(0.0), f64::INFINITY);
        for &end in creases[..count].iter().chain(&[1.0]) {
            let end_gap = gap(end);
            let sag = ((start_gap + end_gap) / 2.0 - gap((start + end) / 2.0)).max(0.0);
            least = least.min(start_gap.min(end_gap) - sag);
            (start, start_gap) = (end, end_gap);
        }
        least
    }

    /// How far along it goes from one cell of a heightmap to the next, from 0 to 1 and in order, and how many
    /// times. It is `None` if it does so twice along one axis of one map.
    fn creases(&self, land: &Land) -> Option<([f64; 4], usize)> {
        let (mut creases, mut count) = ([0.0; 4], 0);
        for field in [&land.bare, &land.layer] {
            for axis in 0..2 {
                let [from, to] = self.places.map(|place| place[axis] * field.step[axis]);
                match (from as u32).abs_diff(to as u32) {
                    0 => continue,
                    1 => creases[count] = (f64::from((from as u32).max(to as u32)) - from) / (to - from),
                    _ => return None,
                }
                count += 1;
            }
        }
        creases[..count].sort_unstable_by(f64::total_cmp);
        Some((creases, count))
    }
}
