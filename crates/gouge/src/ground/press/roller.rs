//! A wheel that does not slip sideways. What it sweeps is one body: a stadium, drawn out along the axle.

use super::band::Band;
use super::body::Body;
use super::frame::{Bounds, Frame};
use super::lanes::Lanes;
use super::piece::{Round, Slab};
use super::solid::disc;
use crate::vector::{Vector3, along, dot, length};

/// The hub is taken to move at least this far on the level, in metres, so that its slope is finite.
const LEAST_RUN: f64 = 1e-9;

pub(super) struct Roller {
    bounds: Bounds,
    /// The tyre halfway along, as an endless tube. The rest is in the units of its `p`.
    tyre: Round,
    faces: Slab,
    /// How far the hub moves each way, and how much it climbs for each unit of that.
    run: f32,
    slope: f32,
    /// How far ahead of the hub the tyre touches the floor of what it sweeps. The roof is as far behind.
    lead: f32,
}

impl Roller {
    /// It moves from `-travel` to `travel` about the frame's middle. `ahead` is level.
    pub(super) fn new(
        frame: &Frame,
        radius: f32,
        width: f32,
        [axle, ahead, up]: [Vector3; 3],
        travel: Vector3,
    ) -> Roller {
        let (spot, radius, half_width) = (frame.locate([0.0; 3]), f64::from(radius), f64::from(width) / 2.0);
        let extent = along(along(disc(axle, radius), axle.map(f64::abs), half_width), travel.map(f64::abs), 1.0);
        let (tyre, stretch) = Round::new(&spot, up, [ahead, [0.0; 3]], radius);
        let (run, climb) = (dot(travel, ahead), dot(travel, up));
        let climb = if (run < 0.0) == (up[1] < 0.0) { climb } else { -climb };
        let run = run.abs().max(LEAST_RUN);
        Roller {
            bounds: spot.bounds(extent),
            tyre,
            faces: Slab::new(&spot, axle, half_width),
            run: (run * stretch) as f32,
            slope: (climb / run) as f32,
            lead: (radius * stretch * climb / length([run, climb])) as f32,
        }
    }

    /// The height of the hub, and half the tyre's upright chord, when the hub is as near as it gets to `lead` behind `p`.
    #[inline(always)]
    fn chord<L: Lanes>(&self, p: L, middle: L, lead: f32) -> [L; 2] {
        let hub = (p - L::all(lead)).greater(L::all(-self.run)).lesser(L::all(self.run));
        let (off, radius) = (p - hub, self.tyre.radius);
        [middle + hub * L::all(self.slope), (L::all(radius * radius) - off * off).sqrt()]
    }
}

impl Body for Roller {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn strips(&self, heights: [f32; 2], mut strip: impl FnMut([f32; 3], f32)) {
        self.faces.strip(heights, &mut strip);
        self.tyre.strips(self.bounds, [self.run, self.run * self.slope.abs()], heights, &mut strip);
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, band: Band<L>) {
        let (mut p, mut middle) = (band.slope(self.tyre.p), band.height(self.tyre.middle));
        let mut faces = band.height(self.faces.middle);
        // While the hub is above the layer, the top of the tyre makes no difference.
        if band.clears(middle, self.run * self.slope.abs()) {
            band.press(
                #[inline(always)]
                || {
                    let [hub, half] = self.chord(p.step(), middle.step(), self.lead);
                    self.faces.cut(faces.step(), [hub - half, L::all(f32::MAX)])
                },
            );
        } else {
            band.press(
                #[inline(always)]
                || {
                    let (p, middle) = (p.step(), middle.step());
                    let (floor, roof) = (self.chord(p, middle, self.lead), self.chord(p, middle, -self.lead));
                    self.faces.cut(faces.step(), [floor[0] - floor[1], roof[0] + roof[1]])
                },
            );
        }
    }
}
