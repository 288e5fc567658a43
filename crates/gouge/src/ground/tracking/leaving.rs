//! Writing down who made a print.

use triomphe::Arc as Shared;

use super::Maker;
use super::throwing::Dent;
use crate::ground::SoftGround;
use crate::ground::layers::marks::{CELL, CELLS, Mark, MarkTile};
use crate::ground::weather::state::{Conditions, Extras};
use crate::rect::Rect;
use crate::tile::{Coord, SIDE};
use crate::vector::unit;

/// A shape that comes this near the floor of an older print has trodden there too, in the unit of depths.
const TOUCHING: u16 = 200;
/// A maker that stays in a cell renews its mark after this many milliseconds, and not in every frame.
const RENEWAL: u64 = 250;

/// What one print does to one cell.
#[derive(Clone, Copy, Default)]
struct Touch {
    /// The deepest that it touches, and where in the cell.
    depth: u16,
    texel: [u8; 2],
    /// The deepest that the cell then is.
    deepest: u16,
    /// The sum of what its texels gain in depth.
    gain: u32,
}

impl SoftGround {
    /// From now on, remembers the [`Maker`] of each print that has one, and runs a clock for their ages, which
    /// [`advance`](Self::advance) moves. That is saved, sent, restored and hashed with the rest.
    ///
    /// ```
    /// use gouge::{Presser, Shape, SoftGround};
    ///
    /// let mut ground = SoftGround::new([100.0, 100.0])?;
    /// ground.start_tracking();
    /// let mut sled = Presser::new(Shape::sphere(0.25)).by(7);
    /// for x in 10..20 {
    ///     sled.press(&mut ground, [x as f32, 0.45, 10.0])?;
    ///     ground.advance(1.0)?;
    /// }
    /// let trace = ground.trace_at([14.5, 10.0]).unwrap();
    /// assert_eq!((trace.maker(), trace.age(), trace.heading()), (7, 5.0, Some([1.0, 0.0])));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn start_tracking(&mut self) {
        let now = self.weather.now;
        self.weather.set(Conditions { extras: Extras { micros: now.extras.micros.max(1), ..now.extras }, ..now });
    }

    /// Whether [`start_tracking`](Self::start_tracking) has been called, here or by the author of a save or a delta.
    pub fn is_tracking(&self) -> bool {
        self.weather.now.extras.micros > 0
    }

    /// The clock that marks are dated by.
    pub(in crate::ground) fn millis(&self) -> u64 {
        self.weather.now.extras.micros / 1000
    }

    /// Notes a print that is about to be made in `part` of a tile, and whose rows `row` gives by z.
    pub(in crate::ground) fn leave<'a>(
        &mut self,
        maker: Maker,
        coord: Coord,
        part: Rect,
        row: impl Fn(i32) -> &'a [u16],
    ) {
        let touches = self.touches(coord, part, row);
        let [x, z] = maker.heading.unwrap_or_default().map(f64::from);
        let [x, _, z] = self.land.placement.unturn([x, 0.0, z]);
        let heading = unit([x, z]);
        let (fallen, millis) = (self.fallen(), self.millis());
        for (cell, touch) in touches.iter().enumerate().filter(|(_, touch)| touch.depth > 0) {
            let old = self.layers.marks.tiles.get(coord).map_or_else(Mark::default, |tile| tile.marks[cell]);
            let mark = Mark {
                fills_at: fallen.saturating_add(touch.deepest.into()).max(old.fills_at),
                millis,
                maker: maker.id,
                lifetime: maker.lifetime.map_or(0, |seconds| (f64::from(seconds) * 1e3) as u32),
                // One that has stopped keeps the heading that it came by.
                heading: heading
                    .map_or(if old.maker == maker.id && old.fills_at > fallen { old.heading } else { [0; 2] }, |way| {
                        way.map(|v| (v * 127.0).round() as i8)
                    }),
                texel: touch.texel,
            };
            let is_current =
                old.maker == mark.maker && old.fills_at == mark.fills_at && millis < old.millis.saturating_add(RENEWAL);
            if self.is_tracking() && !is_current {
                // Peers keep the greater, so one that comes in the same millisecond as the last is dated a little later.
                let mark = if mark > old { mark } else { Mark { millis: old.millis.saturating_add(1), ..mark } };
                let slot = self.layers.marks.tiles.slot(coord);
                let tile = Shared::make_mut(slot.get_or_insert_with(|| Shared::new(MarkTile::new(fallen))));
                tile.catch_up(fallen);
                tile.marks[cell] = mark;
            }
            if let Some(heading) = heading.filter(|_| maker.throws && maker.lifetime.is_none() && touch.gain > 0) {
                let texel = [0, 1].map(|axis| (coord[axis] as usize * SIDE + mark.place(cell)[axis]) as i32);
                self.throw_clumps(Dent { texel, depth: touch.depth, gain: touch.gain, heading });
            }
        }
    }

    fn touches<'a>(&self, coord: Coord, part: Rect, row: impl Fn(i32) -> &'a [u16]) -> [Touch; CELLS * CELLS] {
        let (prints, fallen) = (self.layers.prints.tiles.get(coord), self.fallen());
        let mut touches = [Touch::default(); CELLS * CELLS];
        for world_z in part.min[1]..part.max[1] {
            let (z, first) = (world_z as usize % SIDE, part.min[0] as usize % SIDE);
            for (x, &new) in (first..).zip(row(world_z)).filter(|(_, new)| **new > 0) {
                let old = prints.map_or(0, |tile| tile.depth(x, z, fallen));
                let touch = &mut touches[z / CELL * CELLS + x / CELL];
                touch.deepest = touch.deepest.max(old).max(new);
                touch.gain += u32::from(new.saturating_sub(old));
                if new > touch.depth && new.saturating_add(TOUCHING) >= old {
                    (touch.depth, touch.texel) = (new, [x, z].map(|v| (v % CELL) as u8));
                }
            }
        }
        touches
    }
}
