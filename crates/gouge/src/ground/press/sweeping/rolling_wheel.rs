//! A wheel that does not slip sideways. What it sweeps is one solid: a stadium, drawn out along the axle.
//!
//! This is the commonest press, and as convex pieces it would be drawn three times over. Seen along the
//! axle, the lowest point over a place belongs to the tyre at just one moment of its run. That moment has a
//! closed form, so each texel takes one chord of one circle.

use super::convex::{Round, Slab};
use super::swept_shape::disc_extent;
use crate::ground::press::rasterising::{Bounds, CellRows, Frame, Lanes, Solid};
use crate::vector::{Vector3, add, along, dot, length};

/// The hub is taken to move at least this far on the level, in metres, so that its slope is finite.
const LEAST_RUN: f64 = 1e-9;

pub struct RollingWheel {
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

impl RollingWheel {
    /// It moves from `-travel` to `travel` about the frame's middle. `ahead` is level.
    pub fn new(
        frame: &Frame,
        radius: f32,
        width: f32,
        [axle, ahead, up]: [Vector3; 3],
        travel: Vector3,
    ) -> RollingWheel {
        let centre = frame.locate([0.0; 3]);
        let (radius, half_width) = (f64::from(radius), f64::from(width) / 2.0);
        let standing_extent = along(disc_extent(axle, radius), axle.map(f64::abs), half_width);
        let extent = add(standing_extent, travel.map(f64::abs));
        let (tyre, stretch) = Round::new(&centre, up, [ahead, [0.0; 3]], radius);
        let (run, climb) = (dot(travel, ahead), dot(travel, up));
        // Either direction sweeps the same solid. So the run is made positive, and the climb is measured upwards.
        let climb = if (run < 0.0) == (up[1] < 0.0) { climb } else { -climb };
        let run = run.abs().max(LEAST_RUN);
        RollingWheel {
            bounds: centre.bounds(extent),
            tyre,
            faces: Slab::new(&centre, axle, half_width),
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

impl Solid for RollingWheel {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn strips(&self, heights: [f32; 2], mut strip: impl FnMut([f32; 3], f32)) {
        self.faces.strip(heights, &mut strip);
        self.tyre.strips(self.bounds, [self.run, self.run * self.slope.abs()], heights, &mut strip);
    }

    #[inline(always)]
    fn sink<L: Lanes>(&self, rows: CellRows<L>) {
        let (mut p, mut middle) = (rows.stepper(self.tyre.p), rows.height(self.tyre.middle));
        let mut faces = rows.height(self.faces.middle);
        // While the hub is above the layer, the top of the tyre makes no difference.
        if rows.clears(middle, self.run * self.slope.abs()) {
            rows.press(
                #[inline(always)]
                || {
                    let [hub, half] = self.chord(p.step(), middle.step(), self.lead);
                    self.faces.cut(faces.step(), [hub - half, L::all(f32::MAX)])
                },
            );
        } else {
            rows.press(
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
