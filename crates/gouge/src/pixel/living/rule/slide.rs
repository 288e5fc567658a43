//! Sideways moves: powder slips off a pile, liquid runs to a drop, and gas drifts.
//!
//! Powder and liquid can hop over a few pixels that are falling past them. Without that, a curtain one pixel thick would
//! hold a whole wall of sand upright.
//!
//! Powder and liquid move only towards a place where they can go down, so whatever is level sleeps. Each pixel
//! chooses from the land as it was before any slid. The moves of a row are then made from the left or from the
//! right, as the dice say, and one is dropped if an earlier one has touched its pixels.

use crate::order::Order;
use crate::pixel::life::{Life, has_any};
use crate::pixel::living::barriers::Barriers;
use crate::pixel::living::chemistry::LONGEST_RUN;
use crate::pixel::living::dice::{Chance, Choice};
use crate::pixel::living::site::{Cell, Site, Turn, swap, tile_at};
use crate::pixel::living::stepped::Stepped;
use crate::pixel::living::tile_set::Place;
use crate::pixel::tile::Tile;
use crate::tile::{EMPTY, Grid, Plane, SIDE, ones};
use crate::wide::widest;

/// How far liquid sees a drop, and hops to one, and how far gas sees an opening. With a splash it is
/// less than a tile's side, so a change
/// wakes only the tiles next to it.
const SIGHT: u32 = 48;
/// The farthest that liquid flies on past a brink. It is a mask for the dice too.
const SPLASH: u32 = 15;

/// The pixels of one row that each phase can move into.
#[derive(Clone, Copy, Default)]
struct Room {
    /// Those that are not solid.
    powder: u64,
    /// Those that are empty, or gas.
    liquid: u64,
    /// Those that are empty.
    gas: u64,
}

impl Room {
    #[inline(always)]
    fn new(land: u64, life: &Life, y: usize, [walls, screens]: [u64; 2]) -> Room {
        let solid = land | walls;
        Room { powder: !(solid | screens), liquid: !(solid | life.falls[y]), gas: !(solid | life.fluid[y]) }
    }
}

/// The rows just above and below a tile. They are copied before the pass, since other threads write them.
#[derive(Clone, Copy, Default)]
pub(in crate::pixel::living) struct Beyond([Room; 2]);

impl Beyond {
    pub fn of(tiles: &Grid<Tile>, [x, y]: Place, barriers: &Barriers) -> Beyond {
        let row = |place, y| {
            let tile = tile_at(tiles, place, barriers);
            Room::new(tile.soft[y] | tile.hard()[y], tile.life(), y, barriers.row(place, y))
        };
        Beyond([row([x, y - 1], SIDE - 1), row([x, y + 1], 0)])
    }
}

/// The rooms of one tile, from the row above it to the row below it.
struct Rooms {
    powder: [u64; SIDE + 2],
    liquid: [u64; SIDE + 2],
    gas: [u64; SIDE + 2],
    /// The powder and liquid that have just moved, in the tile's own rows.
    passing: Plane,
}

impl Rooms {
    const CLOSED: Rooms = Rooms { powder: [0; SIDE + 2], liquid: [0; SIDE + 2], gas: [0; SIDE + 2], passing: EMPTY };

    #[inline(always)]
    fn read(&mut self, site: &Site, Beyond([above, below]): Beyond) {
        let (tile, barrier) = (site.tile(), site.barrier());
        let (hard, life) = (tile.hard(), tile.life());
        let mut set = |row: usize, room: Room| {
            (self.powder[row], self.liquid[row], self.gas[row]) = (room.powder, room.liquid, room.gas);
        };
        set(0, above);
        for (y, hard) in hard.iter().enumerate() {
            set(y + 1, Room::new(tile.soft[y] | hard, life, y, [barrier.walls[y], barrier.screens[y]]));
        }
        set(SIDE + 1, below);
        for y in 0..SIDE {
            self.passing[y] = life.falls[y] & life.moving(y) & !barrier.screens[y];
        }
    }
}

/// One row of three tiles side by side.
#[derive(Clone, Copy)]
struct Wide([u64; 3]);

impl Wide {
    /// For each pixel of the middle tile, the bit to its left, and that to its right.
    #[inline(always)]
    fn neighbours(self) -> [u64; 2] {
        let [left, middle, right] = self.0;
        [middle << 1 | left >> (SIDE - 1), middle >> 1 | right << (SIDE - 1)]
    }

    /// The pixels to the left of `x` with the nearest in the top bit, and to its right with the nearest in the lowest.
    #[inline(always)]
    fn around(self, x: usize) -> [u64; 2] {
        let [left, middle, right] = self.0;
        // Shifts that could come to 64 are made in two steps.
        [left >> x | middle << 1 << (SIDE - 1 - x), middle >> 1 >> x | right << (SIDE - 1 - x)]
    }
}

/// How far a pixel must go along `path` to its left, and to its right, to be at one of `goals`.
#[inline(always)]
fn distances(path: Wide, goals: Wide, x: usize) -> [Option<u32>; 2] {
    let ([path_left, path_right], [goals_left, goals_right]) = (path.around(x), goals.around(x));
    let reached = |clear: u32, before_goal: u32| (before_goal < clear.min(SIGHT)).then_some(before_goal + 1);
    [
        reached(path_left.leading_ones(), goals_left.leading_zeros()),
        reached(path_right.trailing_ones(), goals_right.trailing_zeros()),
    ]
}

/// How far a pixel must hop to its left, and to its right, to be past what is `passing` and over a drop.
/// It goes no farther than `most`.
#[inline(always)]
fn hops(passing: Wide, here: Wide, below: Wide, x: usize, most: u32) -> [Option<u32>; 2] {
    let ([passing_left, passing_right], here, below) = (passing.around(x), here.around(x), below.around(x));
    let (left, right) = (passing_left.leading_ones(), passing_right.trailing_ones());
    [
        (left < most && (here[0] & below[0]) << left >> (SIDE - 1) != 0).then_some(left + 1),
        (right < most && (here[1] & below[1]) >> right & 1 != 0).then_some(right + 1),
    ]
}

/// A pixel that is to move along its row.
struct Move {
    from: Cell,
    by: i32,
}

/// Plans the moves of one site.
struct Planner<'a> {
    /// The site, between its neighbours.
    sites: &'a [Site],
    index: usize,
    turn: &'a Turn<'a>,
    moves: &'a mut Vec<Move>,
    is_restless: bool,
}

pub(super) fn slide(band: &mut [Site], beyond: &[Beyond], turn: &Turn, stepped: &mut Stepped) {
    let mut moves = Vec::new();
    // The rooms of the last three sites that were read, each at its index modulo three, and the index after theirs.
    let (mut rooms, mut read) = ([Rooms::CLOSED; 3], 0);
    for index in 1..band.len().saturating_sub(1) {
        if !(band[index].is_active && band[index].has_life()) {
            continue;
        }
        let mut planner = Planner { sites: band, index, turn, moves: &mut moves, is_restless: false };
        widest(
            #[inline(always)]
            || {
                let (life, mut slow) = (band[index].life(), EMPTY);
                for (y, slow) in slow.iter_mut().enumerate() {
                    *slow = (life.falls[y] | life.fluid[y]) & !life.fast(y);
                }
                if has_any(&slow) {
                    for site in read.max(index - 1)..=index + 1 {
                        rooms[site % 3].read(&band[site], beyond[site]);
                    }
                    read = index + 2;
                    planner.plan(&slow, [&rooms[(index - 1) % 3], &rooms[index % 3], &rooms[(index + 1) % 3]]);
                }
            },
        );
        band[index].is_restless |= planner.is_restless;
    }
    make(band, &moves, turn, stepped);
}

impl Planner<'_> {
    /// `slow` is the loose matter that is not in free fall.
    #[inline(always)]
    fn plan(&mut self, slow: &Plane, [left, own, right]: [&Rooms; 3]) {
        let life = self.sites[self.index].life();
        for y in (0..SIDE).filter(|&y| slow[y] != 0) {
            let (powder, gas) = (slow[y] & !life.fluid[y], slow[y] & life.gas(y));
            let liquid = slow[y] & !powder & !gas;
            // The rooms start one row above the tile.
            let (above, here, below, first_move) = (y, y + 1, y + 2, self.moves.len());
            let passing = Wide([left.passing[y], own.passing[y], right.passing[y]]);
            if powder != 0 {
                let wide = |row: usize| Wide([left.powder[row], own.powder[row], right.powder[row]]);
                self.powder(y, powder, wide(here), wide(below), passing);
            }
            if liquid != 0 {
                let wide = |row: usize| Wide([left.liquid[row], own.liquid[row], right.liquid[row]]);
                self.liquid(y, liquid, wide(here), wide(below), passing);
            }
            if gas != 0 {
                let wide = |row: usize| Wide([left.gas[row], own.gas[row], right.gas[row]]);
                self.gas(y, gas, wide(here), wide(above));
            }
            if self.moves.len() > first_move + 1 {
                self.moves[first_move..].order_by(|planned| planned.from.1[0]);
            }
        }
    }

    /// A grain that lies on something solid slips to a side that has nothing solid under it.
    #[inline(always)]
    fn powder(&mut self, y: usize, grains: u64, here: Wide, below: Wide, passing: Wide) {
        let (sides, corners, [left, right]) = (here.neighbours(), below.neighbours(), passing.neighbours());
        for x in ones(grains & !below.0[1] & (sides[0] & corners[0] | sides[1] & corners[1] | left | right)) {
            let weight = |(site, [x, y]): Cell| {
                self.sites[site].tile().content(x, y).map(|material| self.turn.chemistry.traits(material).weight)
            };
            // It pushes aside only a fluid that is lighter.
            let (from, [left, right]) = ((self.index, [x, y]), hops(passing, here, below, x, LONGEST_RUN));
            let can_go = |by: i32| weight(along(from, by)) < weight(from);
            let ways = [left.filter(|&far| can_go(-(far as i32))), right.filter(|&far| can_go(far as i32))];
            self.choose([x, y], ways, [true; 2], Wide([0; 3]));
        }
    }

    /// A liquid that cannot fall runs towards the nearest drop that it has a clear way to.
    #[inline(always)]
    fn liquid(&mut self, y: usize, drops: u64, here: Wide, below: Wide, passing: Wide) {
        let over_drops = Wide([here.0[0] & below.0[0], here.0[1] & below.0[1], here.0[2] & below.0[2]]);
        let (sides, passed) = (here.neighbours(), passing.neighbours());
        for x in ones(drops & !below.0[1] & (sides[0] | sides[1] | passed[0] | passed[1])) {
            let (runs, hops) = (distances(here, below, x), hops(passing, here, below, x, SIGHT));
            self.choose(
                [x, y],
                [runs[0].or(hops[0]), runs[1].or(hops[1])],
                [runs[0].is_none(), runs[1].is_none()],
                over_drops,
            );
        }
    }

    /// A gas that cannot rise makes for an opening. Otherwise one with a lifetime wanders, and any other is still.
    #[inline(always)]
    fn gas(&mut self, y: usize, gas: u64, here: Wide, above: Wide) {
        let (sides, mortal) = (here.neighbours(), self.sites[self.index].life().mortal[y]);
        // A quarter of them wander in each step, so that a plume holds together.
        let wanders = mortal & !self.turn.dice.most_of_row(Choice::Wandering, self.sites[self.index].pixel([0, y]));
        for x in ones(gas & (sides[0] | sides[1]) & (wanders | !above.0[1])) {
            let mut ways = if above.0[1] >> x & 1 == 0 { distances(here, above, x) } else { [None; 2] };
            if ways == [None; 2] && wanders >> x & 1 != 0 {
                ways = sides.map(|side| (side >> x & 1 != 0).then_some(1));
            }
            self.choose([x, y], ways, [false; 2], Wide([0; 3]));
        }
    }

    /// Sends a pixel the shorter of two ways, left and right, if its flow lets it. Only a hop is made whole.
    /// One that gets there flies on a little, as far as the dice say and `onward` lets it.
    #[inline(always)]
    fn choose(&mut self, [x, y]: [usize; 2], ways: [Option<u32>; 2], is_hop: [bool; 2], onward: Wide) {
        if ways == [None; 2] {
            return;
        }
        let site = &self.sites[self.index];
        let traits = self.turn.chemistry.traits(site.tile().materials.get(x, y));
        self.is_restless |= traits.flow != Chance::NEVER;
        let throw = self.turn.dice.throw(Choice::Sliding, site.pixel([x, y]));
        if traits.flow.happens(throw) {
            let [left, right] = ways.map(|way| way.unwrap_or(u32::MAX));
            let goes_left = left < right || (left == right && throw & 1 == 0);
            let run = if traits.falls { traits.run } else { 1 };
            let way = left.min(right);
            let mut distance = way.min(if is_hop[usize::from(!goes_left)] { SIGHT } else { run });
            if distance == way {
                // Liquid that stopped at the brink would come down as a thin curtain, and stand in heaps like sand.
                let [to_left, to_right] = onward.around(x);
                let room = if goes_left { (to_left << way).leading_ones() } else { (to_right >> way).trailing_ones() };
                distance += room.min((throw >> 1 & SPLASH) * run / LONGEST_RUN);
            }
            let distance = distance as i32;
            self.moves.push(Move { from: (self.index, [x, y]), by: if goes_left { -distance } else { distance } });
        }
    }
}

#[inline(always)]
fn along((site, [x, y]): Cell, by: i32) -> Cell {
    let x = (site * SIDE + x).wrapping_add_signed(by as isize);
    (x / SIDE, [x % SIDE, y])
}

/// Makes the moves. They are listed by site, then row, then column.
fn make(band: &mut [Site], moves: &[Move], turn: &Turn, stepped: &mut Stepped) {
    if moves.is_empty() {
        return;
    }
    let from_right: [bool; SIDE] =
        std::array::from_fn(|y| turn.dice.throw(Choice::RowOrder, [0, band[0].pixel([0, y])[1]]) & 1 != 0);
    let mut touched = vec![EMPTY; band.len()];
    let backwards = moves.iter().rev().filter(|planned| from_right[planned.from.1[1]]);
    for &Move { from, by } in moves.iter().filter(|planned| !from_right[planned.from.1[1]]).chain(backwards) {
        let cells = [from, along(from, by)];
        if cells.iter().all(|&(site, [x, y])| touched[site][y] >> x & 1 == 0) {
            cells.iter().for_each(|&(site, [x, y])| touched[site][y] |= 1 << x);
            swap(band, cells, turn);
            stepped.moved += 1;
        }
    }
}
