//! Falling sand as it is usually written: arrays with an entry for each pixel, and chunks that sleep.
//!
//! It has Gouge's rule, with the same dice, so the two must come out the same. It knows sand, water, oil, fire and smoke,
//! and the level has walls all round. Each pass skips the chunks that have nothing for it.

use gouge::internal::{Random, hash2};
use gouge::{Material, PixelTerrain};

const CHUNK: usize = 64;

const AIR: u8 = 0;
const FIRE: u8 = 1;
const SMOKE: u8 = 2;
const OIL: u8 = 3;
const WATER: u8 = 4;
const SAND: u8 = 5;
/// The kinds are in order of weight, and land comes last.
const LAND: u8 = 6;

/// The salts of Gouge's dice.
const DEATH: u32 = 0;
const REACTION_BELOW: u32 = 1;
const REACTION_BESIDE: u32 = 2;
const SINKING: u32 = 3;
const RISING: u32 = 4;
const SLIDING: u32 = 5;
const ROW_ORDER: u32 = 6;
const LEVELLING: u32 = 7;
const WANDERING: u32 = 9;

const GASES: u8 = 1 << FIRE | 1 << SMOKE;
/// Among the bits of the kinds: a pixel that is loose and not in free fall.
const SLOW: u8 = 1 << 7;
const LIQUIDS: u8 = 1 << OIL | 1 << WATER;

/// Two pixels of a levelling: their places, their indices, and their kinds when it was planned.
type Swap = ([[i32; 2]; 2], [usize; 2], [u8; 2]);

#[derive(Clone)]
pub struct SandGrid {
    /// With a wall of one pixel all round.
    stride: usize,
    size: [usize; 2],
    kinds: Vec<u8>,
    speeds: Vec<u8>,
    colours: Vec<[u8; 4]>,
    /// The last pass in which each pixel was touched.
    marks: Vec<u32>,
    pass: u32,
    step: u32,
    chunks: [usize; 2],
    awake: Vec<bool>,
    stirred: Vec<bool>,
    unlevelled: Vec<bool>,
    /// A bit for each kind that a chunk may hold.
    holds: Vec<u8>,
}

fn kind_of(material: Option<Material>) -> u8 {
    let known = [Material::FIRE, Material::SMOKE, Material::OIL, Material::WATER, Material::SAND];
    material
        .map_or(AIR, |material| known.iter().position(|&known| known == material).map_or(LAND, |index| index as u8 + 1))
}

fn happens(chance: f32, throw: u32) -> bool {
    throw >> 8 < (chance * 16_777_216.0).ceil() as u32
}

fn flow_of(kind: u8) -> f32 {
    if kind == OIL { 0.6 } else { 1.0 }
}

impl SandGrid {
    /// A copy of a terrain that has not been stepped.
    pub fn new(terrain: &PixelTerrain) -> SandGrid {
        let size = terrain.size().map(|side| side as usize);
        let (area, chunks) = ((size[0] + 2) * (size[1] + 2), size.map(|side| side.div_ceil(CHUNK)));
        let all = vec![true; chunks[0] * chunks[1]];
        let mut grid = SandGrid {
            stride: size[0] + 2,
            size,
            kinds: vec![LAND; area],
            speeds: vec![0; area],
            colours: vec![[0; 4]; area],
            marks: vec![0; area],
            pass: 0,
            step: 0,
            chunks,
            holds: vec![u8::MAX; all.len()],
            stirred: vec![false; all.len()],
            unlevelled: all.clone(),
            awake: all,
        };
        for (index, at) in grid.pixels() {
            (grid.kinds[index], grid.colours[index]) = (kind_of(terrain.material(at)), terrain.colour(at));
        }
        grid
    }

    fn pixels(&self) -> impl Iterator<Item = (usize, [i32; 2])> + use<> {
        let ([width, height], stride) = (self.size, self.stride);
        (0..height).flat_map(move |y| (0..width).map(move |x| ((y + 1) * stride + x + 1, [x as i32, y as i32])))
    }

    /// Whether every pixel is of the same kind, and all but gas of the same colour.
    pub fn is(&self, terrain: &PixelTerrain) -> bool {
        self.pixels().all(|(index, at)| {
            self.kinds[index] == kind_of(terrain.material(at))
                && (self.kinds[index] < OIL || self.colours[index] == terrain.colour(at))
        })
    }

    #[inline]
    fn place(&self, index: usize) -> [i32; 2] {
        let (index, stride) = (index as u32, self.stride as u32);
        [(index % stride) as i32 - 1, (index / stride) as i32 - 1]
    }

    #[inline]
    fn throw(&self, salt: u32, [x, y]: [i32; 2]) -> u32 {
        hash2(x, y, self.step << 4 | salt)
    }

    #[inline]
    fn three_in_four(&self, salt: u32, [x, y]: [i32; 2]) -> bool {
        let mut random = Random(self.throw(salt, [x & !63, y]).into());
        (random.bits() | random.bits()) >> (x & 63) & 1 != 0
    }

    /// Keeps a pixel's chunk awake, and notes that it holds a kind.
    #[inline]
    fn stir(&mut self, [x, y]: [i32; 2], kind: u8) {
        let chunk = y as usize / CHUNK * self.chunks[0] + x as usize / CHUNK;
        self.stirred[chunk] = true;
        self.holds[chunk] |= 1 << kind | SLOW;
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.kinds.swap(a, b);
        self.colours.swap(a, b);
        for index in [a, b] {
            self.speeds[index] = u8::from(self.kinds[index] != AIR);
            self.stir(self.place(index), self.kinds[index]);
        }
    }

    fn turn_into(&mut self, index: usize, kind: u8) {
        if self.kinds[index] != kind {
            (self.kinds[index], self.speeds[index], self.colours[index]) = (kind, 0, [255, 176, 40, 255]);
            self.stir(self.place(index), kind);
        }
    }

    /// Visits each pixel of the chunks that are awake and hold one of `kinds`, or lie above or left of one that does.
    #[inline(always)]
    fn sweep(
        &mut self,
        chunks: &[usize],
        kinds: u8,
        upwards: bool,
        mut visit: impl FnMut(&mut SandGrid, usize, [i32; 2]),
    ) {
        for turn in 0..chunks.len() {
            let chunk = chunks[if upwards { chunks.len() - 1 - turn } else { turn }];
            if [0, 1, self.chunks[0]]
                .iter()
                .all(|next| self.holds.get(chunk + next).is_none_or(|holds| holds & kinds == 0))
            {
                continue;
            }
            let [left, top] = [chunk % self.chunks[0] * CHUNK, chunk / self.chunks[0] * CHUNK];
            let [right, bottom] = [(left + CHUNK).min(self.size[0]), (top + CHUNK).min(self.size[1])];
            for row in 0..bottom - top {
                let y = if upwards { bottom - 1 - row } else { top + row };
                (left..right).for_each(|x| visit(self, (y + 1) * self.stride + x + 1, [x as i32, y as i32]));
            }
        }
    }

    /// Those chunks and their neighbours.
    fn around(&self, chunks: &[bool]) -> Vec<bool> {
        let ([across, down], mut grown) = (self.chunks, vec![false; chunks.len()]);
        for (x, y) in (0..chunks.len()).filter(|&chunk| chunks[chunk]).map(|chunk| (chunk % across, chunk / across)) {
            for y in y.saturating_sub(1)..(y + 2).min(down) {
                grown[y * across..][x.saturating_sub(1)..(x + 2).min(across)].fill(true);
            }
        }
        grown
    }

    pub fn step(&mut self) {
        self.step += 1;
        let list = |chunks: &[bool]| Vec::from_iter((0..chunks.len()).filter(|&chunk| chunks[chunk]));
        self.fall();
        let awake = list(&self.awake);
        self.sweep(&awake, GASES, false, SandGrid::age);
        self.pass += 1;
        self.sweep(&awake, GASES | LIQUIDS, true, SandGrid::meet_below);
        self.pass += 1;
        self.sweep(&awake, GASES, false, SandGrid::rise);

        let awake = list(&Vec::from_iter(self.around(&self.stirred).iter().zip(&self.awake).map(|(a, b)| a | b)));
        let mut moves = Vec::new();
        self.sweep(&awake, SLOW, false, |grid, index, at| moves.extend(grid.slide(index, at)));
        moves.sort_by_key(|&(order, ..)| order);
        self.pass += 1;
        for (_, from, to) in moves {
            if self.marks[from] != self.pass && self.marks[to] != self.pass {
                (self.marks[from], self.marks[to]) = (self.pass, self.pass);
                self.swap(from, to);
            }
        }
        self.pass += 1;
        self.sweep(&awake, 1 << FIRE, false, |grid, index, at| {
            if grid.marks[index] != grid.pass && grid.react([index, index + 1], at, REACTION_BESIDE) {
                grid.marks[index + 1] = grid.pass;
            }
        });

        if self.step.is_multiple_of(4) {
            let seeds =
                list(&self.around(&Vec::from_iter(self.unlevelled.iter().zip(&self.stirred).map(|(a, b)| a | b))));
            self.unlevelled.fill(false);
            self.level(&seeds);
        }
        self.unlevelled.iter_mut().zip(&self.stirred).for_each(|(unlevelled, stirred)| *unlevelled |= stirred);
        self.awake = self.around(&self.stirred);
        self.stirred.fill(false);
    }

    /// From the bottom up. It also takes stock of each chunk, and wakes the one above any that moved.
    fn fall(&mut self) {
        let (stride, accelerates) = (self.stride, self.step.is_multiple_of(4));
        for chunk in (0..self.awake.len()).rev() {
            if !self.awake[chunk] || self.holds[chunk] & !(1 << AIR | 1 << LAND) == 0 {
                continue;
            }
            let [left, top] = [chunk % self.chunks[0] * CHUNK, chunk / self.chunks[0] * CHUNK];
            let [right, bottom] = [(left + CHUNK).min(self.size[0]), (top + CHUNK).min(self.size[1])];
            let (mut holds, mut has_changed, mut lowest) = (0, false, 0);
            for y in (top..bottom).rev() {
                for index in (y + 1) * stride + left + 1..=(y + 1) * stride + right {
                    let kind = self.kinds[index];
                    if kind == AIR || kind == LAND {
                        continue;
                    }
                    holds |= 1 << kind;
                    let speed = std::mem::take(&mut self.speeds[index]);
                    let wanted = if kind < OIL { 0 } else { (speed + u8::from(speed == 0 || accelerates)).min(7) };
                    let (mut to, mut distance) = (index, 0);
                    while distance < wanted && self.kinds[to + stride] == AIR {
                        (to, distance) = (to + stride, distance + 1);
                    }
                    holds |= u8::from(distance <= 1) * SLOW;
                    has_changed |= speed | distance != 0;
                    if distance > 0 {
                        (self.kinds[to], self.speeds[to], self.colours[to]) = (kind, distance, self.colours[index]);
                        self.kinds[index] = AIR;
                        lowest = lowest.max(y + usize::from(distance));
                    }
                }
            }
            (self.holds[chunk], self.stirred[chunk]) = (holds, has_changed);
            if lowest >= bottom {
                self.holds[chunk + self.chunks[0]] |= holds;
                self.stirred[chunk + self.chunks[0]] = true;
            }
            if has_changed && top > 0 {
                self.awake[chunk - self.chunks[0]] = true;
            }
        }
    }

    #[inline]
    fn age(&mut self, index: usize, at: [i32; 2]) {
        if let kind @ (FIRE | SMOKE) = self.kinds[index] {
            self.stir(at, kind);
            let (death, throw) = ((1 << 24) / if kind == FIRE { 14 } else { 120 }, self.throw(DEATH, at) >> 8);
            if throw < death {
                self.turn_into(index, AIR);
            } else if throw < 5 * death {
                self.colours[index][3] -= self.colours[index][3] / 4;
            }
        }
    }

    #[inline]
    fn react(&mut self, [a, b]: [usize; 2], at: [i32; 2], salt: u32) -> bool {
        let (fire, other) = match (self.kinds[a], self.kinds[b]) {
            (FIRE, _) => (a, b),
            (_, FIRE) => (b, a),
            _ => return false,
        };
        let (gives, chance) = match self.kinds[other] {
            OIL => ([FIRE, FIRE], 0.25),
            WATER => ([AIR, WATER], 1.0),
            AIR => ([SMOKE, AIR], 0.008),
            _ => return false,
        };
        let reacts = happens(chance, self.throw(salt, at));
        if reacts {
            self.turn_into(fire, gives[0]);
            self.turn_into(other, gives[1]);
        }
        reacts
    }

    #[inline]
    fn meet_below(&mut self, index: usize, at: [i32; 2]) {
        let below = index + self.stride;
        let (upper, lower) = (self.kinds[index], self.kinds[below]);
        if upper == lower || upper == LAND || self.marks[below] == self.pass {
            return;
        }
        if self.react([index, below], at, REACTION_BELOW) {
            self.marks[index] = self.pass;
        } else if upper > lower && lower != AIR && self.speeds[below] <= 1 {
            self.stir(at, upper);
            if lower < OIL || self.throw(SINKING, at) & 1 != 0 {
                self.swap(index, below);
                self.marks[index] = self.pass;
            }
        }
    }

    #[inline]
    fn rise(&mut self, index: usize, at: [i32; 2]) {
        let below = index + self.stride;
        let is_able =
            matches!(self.kinds[below], FIRE | SMOKE) && self.kinds[index] == AIR && self.marks[index] != self.pass;
        if is_able && self.three_in_four(RISING, at) {
            self.swap(index, below);
            self.marks[below] = self.pass;
        }
    }

    /// A pixel's move along its row: its place in the order of moves, where from and where to.
    #[inline]
    fn slide(&mut self, index: usize, at: [i32; 2]) -> Option<(i32, usize, usize)> {
        let (kind, stride) = (self.kinds[index], self.stride as isize);
        // The kinds below `open` make way for it. It looks `down` for a goal, up to `sight` away.
        let (open, down, sight) = match kind {
            _ if self.speeds[index] > 1 => return None,
            SAND => (SAND, stride, 1),
            OIL | WATER => (OIL, stride, 48),
            FIRE | SMOKE => (FIRE, -stride, 48),
            _ => return None,
        };
        let is_open = |offset: isize| self.kinds[index.wrapping_add_signed(offset)] < open;
        let way =
            |side: isize| (1..=sight).take_while(|far| is_open(side * far)).find(|far| is_open(side * far + down));
        let is_passing = |offset: isize| {
            let there = index.wrapping_add_signed(offset);
            kind >= OIL && self.speeds[there] > 0 && self.kinds[there] >= OIL
        };
        let hop = |side: isize| {
            (2..=sight.max(8))
                .find(|far| !is_passing(side * far))
                .filter(|far| is_open(side * far) && is_open(side * far + down))
        };
        let mut ways = if is_open(down) {
            [None; 2]
        } else {
            [-1, 1].map(|side| if is_passing(side) { hop(side) } else { way(side) })
        };
        if ways == [None; 2] && kind < OIL && !self.three_in_four(WANDERING, at) {
            ways = [-1, 1].map(|side| is_open(side).then_some(1));
        }
        ways[0].or(ways[1])?;
        let hops = [-1, 1].map(is_passing);
        self.stir(at, kind);
        let (throw, [left, right]) = (self.throw(SLIDING, at), ways.map(|way| way.unwrap_or(99)));
        let goes_left = left < right || (left == right && throw & 1 == 0);
        let run = if kind < OIL { 1 } else { 1 + (7.0 * flow_of(kind)) as isize };
        let far = left.min(right).min(if hops[usize::from(!goes_left)] { 48 } else { run });
        let side = if goes_left { -1 } else { 1 };
        let splash = if matches!(kind, OIL | WATER) && far == left.min(right) {
            (throw >> 1 & 15) as isize * run / 8
        } else {
            0
        };
        let is_open = |offset: isize| self.kinds[index.wrapping_add_signed(offset)] < open;
        let by = side
            * (far
                + (far + 1..=far + splash).take_while(|far| is_open(side * far) && is_open(side * far + down)).count()
                    as isize);
        let order = if self.throw(ROW_ORDER, [0, at[1]]) & 1 != 0 { -at[0] } else { at[0] };
        happens(flow_of(kind), throw).then(|| (order, index, index.wrapping_add_signed(by)))
    }

    fn level(&mut self, seeds: &[usize]) {
        self.pass += 1;
        let mut swaps = Vec::new();
        self.sweep(seeds, LIQUIDS, false, |grid, index, at| {
            let kind = grid.kinds[index];
            if matches!(kind, OIL | WATER) && grid.is_unclaimed(index, kind) && grid.level_body(index, &mut swaps) {
                grid.stir(at, kind);
            }
        });
        swaps.sort_unstable();
        for (_, [top, place], kinds) in swaps {
            if [self.kinds[top], self.kinds[place]] == kinds {
                self.swap(top, place);
            }
        }
    }

    #[inline]
    fn is_unclaimed(&self, index: usize, kind: u8) -> bool {
        self.kinds[index] == kind && self.speeds[index] == 0 && self.marks[index] != self.pass
    }

    /// Fills a body a run at a time, and plans its swaps. Says whether it had any to throw dice for.
    fn level_body(&mut self, seed: usize, swaps: &mut Vec<Swap>) -> bool {
        let (kind, stride) = (self.kinds[seed], self.stride);
        let (mut stack, mut places) = (vec![seed], Vec::new());
        while let Some(index) = stack.pop() {
            if !self.is_unclaimed(index, kind) {
                continue;
            }
            let start = (0..index).rev().find(|&index| !self.is_unclaimed(index, kind)).unwrap_or(0) + 1;
            let end = (index..self.kinds.len()).find(|&index| !self.is_unclaimed(index, kind)).unwrap_or(index);
            self.marks[start..end].fill(self.pass);
            let above = (start..end).map(|index| (index - stride, -(stride as isize)));
            for (first, way) in [(start - 1, -1), (end, 1)].into_iter().chain(above) {
                if self.kinds[first] != kind || self.speeds[first] > 0 {
                    let past_skin = (0..16)
                        .map(|far| first.wrapping_add_signed(way * far))
                        .find(|&index| self.kinds[index] != kind);
                    places.extend(past_skin.filter(|&index| self.kinds[index] < kind).map(|index| (index, way)));
                }
            }
            for first in [start - stride, start + stride] {
                let begins_run = |&index: &usize| {
                    self.is_unclaimed(index, kind) && (index == first || !self.is_unclaimed(index - 1, kind))
                };
                stack.extend((first..first + end - start).filter(begins_run));
            }
        }
        let mut tops = Vec::from_iter(places.iter().filter(|(_, way)| *way < -1).map(|(place, _)| place + stride));
        let highest = tops.iter().min().map_or(usize::MAX, |top| top / stride);
        places.retain(|(place, _)| place / stride > highest);
        if places.is_empty() {
            return false;
        }
        let key = |index: usize, down: i32| {
            let at = self.place(index);
            (down * at[1], self.throw(LEVELLING, at).reverse_bits(), at[0])
        };
        tops.sort_by_cached_key(|&top| key(top, 1));
        places.sort_by_cached_key(|&(place, way)| (key(place, -1), way));
        tops.dedup();
        places.dedup_by_key(|(place, _)| *place);
        for (top, (place, way)) in
            tops.into_iter().zip(places).take_while(|(top, (place, _))| top / stride < place / stride)
        {
            if happens(flow_of(kind), self.throw(LEVELLING, self.place(top))) {
                let count = (1 + (place / stride - top / stride) / 6).min(12);
                let pairs = (0..count).map(|far| [top + far * stride, place.wrapping_add_signed(way * far as isize)]);
                for [from, to] in pairs.take_while(|&[from, to]| self.kinds[from] == kind && self.kinds[to] < kind) {
                    swaps.push(([self.place(from), self.place(to)], [from, to], [kind, self.kinds[to]]));
                }
            }
        }
        true
    }
}
