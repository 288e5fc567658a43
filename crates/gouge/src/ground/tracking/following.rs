//! Asking who went by.

use crate::ground::layers::marks::{CELL, CELLS, Mark, MarkTile};
use crate::ground::{Place, SoftGround};
use crate::tile::{self, Coord, SIDE};
use crate::vector::{dot, length, narrow, sub, unit};

/// A search that is wider than this many tiles goes through the marks, and not through the places.
const WIDE: u32 = 64;

/// A spot of a trail: the last print in a square of 8x8 texels, as it was when it was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    maker: u32,
    millis: u64,
    age: f32,
    place: Place,
    heading: Option<[f32; 2]>,
}

impl Trace {
    /// The [`Maker`](crate::Maker)'s number.
    pub fn maker(&self) -> u32 {
        self.maker
    }

    /// The seconds since the maker last stood there, to a quarter of one.
    pub fn age(&self) -> f32 {
        self.age
    }

    /// Where the print is deepest.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The way that the maker went, along x and z and of unit length, if that was known.
    pub fn heading(&self) -> Option<[f32; 2]> {
        self.heading
    }

    /// How far along its own heading it is from a place. That orders the traces of one sweep, which are of one age.
    fn past(&self, place: Place) -> f64 {
        dot(sub(self.place.0, place.0), self.heading.unwrap_or_default().map(f64::from))
    }
}

impl SoftGround {
    /// The last print at a place or within a few texels of it, if it had a maker and has not filled.
    pub fn trace_at(&self, place: impl Into<Place>) -> Option<Trace> {
        let (coord, [x, z]) = tile::locate(self.land.texel_at(self.land.inside(place.into())?));
        let cell = z / CELL * CELLS + x / CELL;
        let mark = &self.layers.marks.tiles.get(coord)?.marks[cell];
        (mark.fills_at > self.fallen()).then(|| self.trace(coord, cell, mark))
    }

    /// The latest print within `radius` metres of a place, of any maker that `wanted` accepts. A hunter that keeps walking
    /// towards it follows the trail, and cuts across its loops.
    ///
    /// ```
    /// # use gouge::{Presser, Shape, SoftGround};
    /// # let mut ground = SoftGround::new([100.0, 100.0])?;
    /// # ground.start_tracking();
    /// # let mut deer = Presser::new(Shape::sphere(0.25)).by(7);
    /// # for x in 10..20 {
    /// #     deer.press(&mut ground, [x as f32, 0.45, 10.0])?;
    /// #     ground.advance(1.0)?;
    /// # }
    /// let mut trace = ground.freshest_trace([11.0, 12.0], 3.0, |maker| maker == 7).unwrap();
    /// while let Some(next) = ground.next_trace(&trace, 1.0) {
    ///     trace = next;
    /// }
    /// assert!(trace.place().to_array()[0] > 19.0);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn freshest_trace(&self, place: impl Into<Place>, radius: f32, wanted: impl Fn(u32) -> bool) -> Option<Trace> {
        let (place, mut freshest) = (place.into(), None::<Trace>);
        self.visit_traces(place, radius, &mut |trace| {
            let order = |trace: &Trace| (trace.millis, trace.past(place));
            if wanted(trace.maker) && freshest.is_none_or(|best| order(&trace) > order(&best)) {
                freshest = Some(trace);
            }
        });
        freshest
    }

    /// The print that the same maker left next after this one, within `radius` metres of it. Make that more than a stride.
    pub fn next_trace(&self, last: &Trace, radius: f32) -> Option<Trace> {
        // Measured along one heading from the origin, so that the order is the same at each step, and a walk ends.
        let order = |trace: &Trace| (trace.millis, trace.past(Place::default()), trace.place.0);
        let mut next = None::<Trace>;
        self.visit_traces(last.place, radius, &mut |trace| {
            let is_later = trace.maker == last.maker && order(&trace) > order(last);
            if is_later && next.is_none_or(|best| order(&trace) < order(&best)) {
                next = Some(trace);
            }
        });
        next
    }

    fn visit_traces(&self, place: Place, radius: f32, visit: &mut dyn FnMut(Trace)) {
        let (at, reach, fallen) = (self.land.to_texels(place), f64::from(radius) / self.land.texel, self.fallen());
        let near = self.land.covered(at.map(|v| v - reach), at.map(|v| v + reach));
        let mut visit_tile = |coord: Coord, tile: &MarkTile| {
            for (cell, mark) in tile.live(fallen) {
                let texel = texel_of(coord, cell, mark).map(|v| f64::from(v) + 0.5);
                if length(sub(texel, at)) <= reach && self.land.is_ground(texel) {
                    visit(self.trace(coord, cell, mark));
                }
            }
        };
        let tiles = &self.layers.marks.tiles;
        if near.size().iter().any(|&side| side > WIDE * SIDE as u32) {
            tiles.for_each(|coord, tile| visit_tile(coord, tile));
        } else {
            tile::touching(near)
                .filter_map(|coord| Some((coord, tiles.get(coord)?)))
                .for_each(|(at, tile)| visit_tile(at, tile));
        }
    }

    fn trace(&self, coord: Coord, cell: usize, mark: &Mark) -> Trace {
        let [x, _, z] = self.land.placement.turn([mark.heading[0].into(), 0.0, mark.heading[1].into()]);
        Trace {
            maker: mark.maker,
            millis: mark.millis,
            age: self.millis().saturating_sub(mark.millis) as f32 / 1e3,
            place: self.texel_middle(texel_of(coord, cell, mark)),
            heading: unit([x, z]).map(narrow),
        }
    }
}

fn texel_of(coord: Coord, cell: usize, mark: &Mark) -> [i32; 2] {
    [0, 1].map(|axis| (coord[axis] as usize * SIDE + mark.place(cell)[axis]) as i32)
}
