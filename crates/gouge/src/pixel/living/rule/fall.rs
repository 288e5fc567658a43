//! Powder and liquid fall through empty pixels, and gather speed.
//!
//! Rows go from the bottom up, so a pixel can follow one that has just left, and a block falls as one. A pixel
//! tries to go as far as it did in the last step. It tries one pixel more if it was at rest, and on every
//! fourth step. The distance that it really goes is its new speed. All 64 pixels of a row do this at once, in bits.

use super::shift::{self, Shift};
use crate::pixel::life::SPEED_BITS;
use crate::pixel::living::site::{Site, Turn};
use crate::pixel::living::stepped::Stepped;
use crate::tile::{EMPTY, SIDE};
use crate::wide::widest;

/// The most pixels that one falls in a step.
const FASTEST: usize = (1 << SPEED_BITS) - 1;
/// The rows that a tile's pixels can reach, and one that they look at.
const REACH: usize = SIDE + FASTEST + 1;

/// The moves within a tile, and those into the tile below.
struct Plan {
    inner: Vec<Shift>,
    leaving: Vec<Shift>,
}

pub(super) fn fall(column: &mut [Site], turn: &Turn, stepped: &mut Stepped) {
    let mut plan = Plan { inner: Vec::with_capacity(2 * SIDE), leaving: Vec::with_capacity(SIDE) };
    for index in (1..column.len()).rev() {
        let [upper, lower] = &mut column[index - 1..=index] else { continue };
        if !(upper.is_active && upper.has_life()) {
            continue;
        }
        stepped.moved += widest(
            #[inline(always)]
            || plan.make(upper, lower, turn.accelerates),
        );
        // What does not move has come to rest.
        if upper.life().is_moving() {
            upper.open().life_mut().speed = [EMPTY; SPEED_BITS];
        }
        shift::between(upper, lower, &plan.leaving, turn.rows);
        shift::within(upper, &plan.inner, turn.rows);
    }
}

/// The pixels of a tile's first rows that nothing can fall into.
#[inline(always)]
fn fill_taken(taken: &mut [u64], site: &Site) {
    let (tile, walls) = (site.tile(), &site.barrier().walls);
    let (hard, fluid) = (tile.hard(), &tile.life().fluid);
    for (y, taken) in taken.iter_mut().enumerate() {
        *taken = tile.soft[y] | hard[y] | fluid[y] | walls[y];
    }
}

impl Plan {
    /// Plans the falls of the upper tile's pixels, and counts them.
    #[inline(always)]
    fn make(&mut self, upper: &Site, lower: &Site, accelerates: bool) -> u64 {
        self.inner.clear();
        self.leaving.clear();
        let (mut taken, mut screens) = ([0; REACH], [0; REACH]);
        fill_taken(&mut taken[..SIDE], upper);
        fill_taken(&mut taken[SIDE..], lower);
        screens[..SIDE].copy_from_slice(&upper.barrier().screens);
        screens[SIDE..].copy_from_slice(&lower.barrier().screens[..REACH - SIDE]);

        let (life, walls, mut count) = (upper.life(), &upper.barrier().walls, 0);
        for y in (0..SIDE).rev() {
            let powder = !life.fluid[y];
            let mut going = life.falls[y] & !(taken[y + 1] | screens[y + 1] & powder);
            if going == 0 {
                continue;
            }
            count += u64::from(going.count_ones());
            taken[y] = taken[y] & !going | walls[y];
            let [ones, twos, fours] = wanted([life.speed[0][y], life.speed[1][y], life.speed[2][y]], accelerates);
            // In open air a row's pixels mostly go together, so the first distances can be passed in one test.
            let all_have = |plane: u64| usize::from(going & !plane == 0);
            let least = all_have(ones) + 2 * all_have(twos) + 4 * all_have(fours);
            let in_the_way = (y + 2..=y + least).fold(0, |all, row| all | taken[row] | screens[row] & powder);
            let first = if going & in_the_way == 0 { least.max(1) } else { 1 };
            for distance in first..=FASTEST {
                let matching = |plane: u64, bit: usize| if distance & bit != 0 { plane } else { !plane };
                let content = matching(ones, 1) & matching(twos, 2) & matching(fours, 4);
                let next = y + distance + 1;
                let mask = going & (content | taken[next] | screens[next] & powder);
                if mask != 0 {
                    let list = if y + distance < SIDE { &mut self.inner } else { &mut self.leaving };
                    list.push(Shift { mask, from: y as u8, to: (y + distance) as u8, speed: distance as u8 });
                    taken[y + distance] |= mask;
                    going ^= mask;
                    if going == 0 {
                        break;
                    }
                }
            }
        }
        count
    }
}

/// How far each pixel of a row tries to fall: its speed, with one added in binary where it gains.
#[inline(always)]
fn wanted([ones, twos, fours]: [u64; SPEED_BITS], accelerates: bool) -> [u64; SPEED_BITS] {
    let gains = if accelerates { !(ones & twos & fours) } else { !(ones | twos | fours) };
    let carry = ones & gains;
    [ones ^ gains, twos ^ carry, fours | twos & carry]
}
