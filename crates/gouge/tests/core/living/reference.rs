//! The rule of living land, one pixel at a time, on a plain array. It has no tiles, no bits and no sleep.

use std::collections::HashSet;

use gouge::internal::{Random, hash2};
use gouge::{Material, Phase, PixelTerrain, Substance};

/// Room round the level, for what drains.
const MARGIN: i32 = 64;
type At = [i32; 2];

#[derive(Clone, Copy)]
enum Choice {
    Death,
    ReactionBelow,
    ReactionBeside,
    Sinking,
    Rising,
    Sliding,
    RowOrder,
    Levelling,
    Wandering = 9,
}

#[derive(Clone, Copy, PartialEq, Debug)]
struct Pixel {
    material: Material,
    /// `None` once the rule has coloured it.
    colour: Option<[u8; 4]>,
    is_hard: bool,
    speed: i32,
}

/// The two that touch, what they become, and the chance.
pub type Rule = ([Option<Material>; 2], [Option<Material>; 2], f32);

#[derive(Clone)]
pub struct Reference {
    size: [i32; 2],
    edges: [bool; 4],
    pixels: Vec<Option<Pixel>>,
    substances: Vec<Substance>,
    rules: Vec<Rule>,
    remains: Vec<(Material, Material)>,
    step: u32,
    pub drained: usize,
}

fn happens(chance: f32, throw: u32) -> bool {
    throw >> 8 < (chance * 16_777_216.0).ceil() as u32
}

impl Reference {
    /// A copy of a terrain that has not been stepped.
    pub fn of(terrain: &PixelTerrain, rules: &[Rule], remains: &[(Material, Material)]) -> Reference {
        let size = terrain.size().map(|side| side as i32);
        let inert = Substance::new(Phase::Solid, [0; 4]);
        let mut reference = Reference {
            size,
            edges: terrain.edges().sides(),
            pixels: vec![None; ((size[0] + 2 * MARGIN) * (size[1] + 2 * MARGIN)) as usize],
            substances: (0..=255).map(|id| terrain.substance(Material::new(id)).unwrap_or(inert)).collect(),
            rules: rules.to_vec(),
            remains: remains.to_vec(),
            step: 0,
            drained: 0,
        };
        for at in reference.places(0) {
            let (colour, is_hard) = (Some(terrain.colour(at)), terrain.layer(at) == Some(gouge::Layer::Indestructible));
            reference.set(at, terrain.material(at).map(|material| Pixel { material, colour, is_hard, speed: 0 }));
        }
        reference
    }

    #[track_caller]
    pub fn assert_is(&self, terrain: &PixelTerrain) {
        for at in self.places(0) {
            let (pixel, step) = (self.get(at), self.step);
            assert_eq!(terrain.material(at), pixel.map(|pixel| pixel.material), "{at:?} in step {step}");
            assert_eq!(terrain.is_solid(at), self.is_solid(at), "{at:?} in step {step}");
            // Gas fades.
            if let Some(colour) = pixel.and_then(|pixel| pixel.colour) {
                assert_eq!(terrain.colour(at)[..3], colour[..3], "{at:?} in step {step}");
            }
        }
    }

    /// Row by row.
    fn places(&self, margin: i32) -> impl DoubleEndedIterator<Item = At> + use<> {
        let [width, height] = self.size;
        (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| [x, y]))
    }

    fn index(&self, [x, y]: At) -> usize {
        ((y + MARGIN) * (self.size[0] + 2 * MARGIN) + x + MARGIN) as usize
    }

    fn get(&self, at: At) -> Option<Pixel> {
        self.pixels[self.index(at)]
    }

    fn set(&mut self, at: At, pixel: Option<Pixel>) {
        let index = self.index(at);
        self.pixels[index] = pixel;
    }

    fn is_inside(&self, [x, y]: At) -> bool {
        (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)
    }

    fn is_wall(&self, [x, y]: At) -> bool {
        [x < 0, x >= self.size[0], y < 0, y >= self.size[1]]
            .into_iter()
            .zip(self.edges)
            .any(|(past, solid)| past && solid)
    }

    fn substance(&self, at: At) -> Option<&Substance> {
        self.get(at).map(|pixel| &self.substances[usize::from(pixel.material.id())])
    }

    fn phase(&self, at: At) -> Option<Phase> {
        Some(if self.get(at)?.is_hard { Phase::Solid } else { self.substance(at)?.phase() })
    }

    fn is_solid(&self, at: At) -> bool {
        self.is_wall(at) || matches!(self.phase(at), Some(Phase::Solid | Phase::Powder))
    }

    fn is_empty(&self, at: At) -> bool {
        !self.is_wall(at) && self.get(at).is_none()
    }

    /// Air is the lightest, and then gases.
    fn weight(&self, at: At) -> Option<(bool, f32)> {
        self.substance(at).map(|substance| (substance.phase() != Phase::Gas, substance.density()))
    }

    fn throw(&self, choice: Choice, [x, y]: At) -> u32 {
        hash2(x, y, self.step << 4 | choice as u32)
    }

    fn three_in_four(&self, choice: Choice, [x, y]: At) -> bool {
        let mut random = Random(self.throw(choice, [x & !63, y]).into());
        (random.bits() | random.bits()) >> (x & 63) & 1 != 0
    }

    fn swap(&mut self, a: At, b: At, speed: i32) {
        let [first, second] = [a, b].map(|at| self.get(at).map(|pixel| Pixel { speed, ..pixel }));
        self.set(a, second);
        self.set(b, first);
    }

    fn transform(&mut self, at: At, to: Option<Material>) {
        if self.get(at).map(|pixel| pixel.material) != to {
            self.set(at, to.map(|material| Pixel { material, colour: None, is_hard: false, speed: 0 }));
        }
    }

    pub fn step(&mut self) {
        self.step += 1;
        self.places(0).rev().for_each(|at| self.fall(at));
        self.places(8).for_each(|at| self.age(at));
        let mut changed = HashSet::new();
        for [x, y] in self.places(8).rev() {
            let pair = [[x, y], [x, y + 1]];
            if !changed.contains(&pair[1]) && (self.react(pair, Choice::ReactionBelow) || self.sink(pair)) {
                changed.insert(pair[0]);
            }
        }
        let rises = |&[x, y]: &At| {
            self.is_empty([x, y])
                && self.phase([x, y + 1]) == Some(Phase::Gas)
                && self.three_in_four(Choice::Rising, [x, y])
        };
        for [x, y] in self.places(9).filter(rises).collect::<Vec<_>>() {
            self.swap([x, y], [x, y + 1], 1);
        }
        self.drain();

        self.slide();
        changed.clear();
        for [x, y] in self.places(9) {
            if !changed.contains(&[x, y]) && self.react([[x, y], [x + 1, y]], Choice::ReactionBeside) {
                changed.insert([x + 1, y]);
            }
        }
        self.drain();
        if self.step.is_multiple_of(4) {
            self.level();
        }
    }

    fn drain(&mut self) {
        for at in self.places(12) {
            if !self.is_inside(at) && self.get(at).is_some() {
                self.set(at, None);
                self.drained += 1;
            }
        }
    }

    fn fall(&mut self, [x, y]: At) {
        let Some(pixel) = self.get([x, y]) else { return };
        self.set([x, y], Some(Pixel { speed: 0, ..pixel }));
        if matches!(self.phase([x, y]), Some(Phase::Powder | Phase::Liquid)) {
            let wanted = (pixel.speed + i32::from(pixel.speed == 0 || self.step.is_multiple_of(4))).min(7);
            let distance = (1..=wanted).take_while(|down| self.is_empty([x, y + down])).count() as i32;
            self.swap([x, y], [x, y + distance], distance);
        }
    }

    fn age(&mut self, at: At) {
        let Some(pixel) = self.get(at).filter(|pixel| !pixel.is_hard && self.is_inside(at)) else { return };
        let lifetime = self.substances[usize::from(pixel.material.id())].lifetime();
        if lifetime > 0 && self.throw(Choice::Death, at) >> 8 < (1 << 24) / lifetime {
            self.transform(at, self.remains.iter().find(|(from, _)| *from == pixel.material).map(|(_, to)| *to));
        }
    }

    fn react(&mut self, pair: [At; 2], choice: Choice) -> bool {
        if pair.iter().any(|&at| !self.is_inside(at) || self.get(at).is_some_and(|pixel| pixel.is_hard)) {
            return false;
        }
        let contents = pair.map(|at| self.get(at).map(|pixel| pixel.material));
        let either_way = self
            .rules
            .iter()
            .flat_map(|&([a, b], [c, d], chance)| [([a, b], [c, d], chance), ([b, a], [d, c], chance)]);
        let found = { either_way }.find(|rule| rule.0 == contents && happens(rule.2, self.throw(choice, pair[0])));
        found.inspect(|(_, gives, _)| (0..2).for_each(|side| self.transform(pair[side], gives[side]))).is_some()
    }

    fn sink(&mut self, [upper, lower]: [At; 2]) -> bool {
        let sinks = self.is_inside(upper)
            && self.is_inside(lower)
            && !matches!(self.phase(upper), None | Some(Phase::Solid))
            && self.get(lower).is_some_and(|pixel| pixel.speed <= 1 && !self.is_solid(lower))
            && self.weight(upper) > self.weight(lower)
            && (self.phase(lower) == Some(Phase::Gas) || self.throw(Choice::Sinking, upper) & 1 != 0);
        if sinks {
            self.swap(upper, lower, 1);
        }
        sinks
    }

    /// How far a pixel would go towards one side, if it would.
    fn way(&self, [x, y]: At, side: i32) -> Option<i32> {
        let to_goal = |is_open: &dyn Fn(At) -> bool, down: i32| {
            let mut path = (1..=48).take_while(|far| is_open([x + side * far, y]));
            path.find(|far| is_open([x + side * far, y + down])).filter(|_| !is_open([x, y + down]))
        };
        match self.phase([x, y])? {
            Phase::Powder => {
                let is_lighter = self.weight([x + side, y]) < self.weight([x, y]);
                to_goal(&|at| !self.is_solid(at), 1).filter(|&far| far == 1 && is_lighter)
            }
            Phase::Liquid => to_goal(&|at| !self.is_solid(at) && self.phase(at) != Some(Phase::Liquid), 1),
            Phase::Gas => to_goal(&|at| self.is_empty(at), -1),
            _ => None,
        }
    }

    fn slide(&mut self) {
        let mut moves = Vec::new();
        for at @ [x, y] in self.places(0).filter(|&at| self.get(at).is_some_and(|pixel| pixel.speed <= 1)) {
            let (substance, throw) = (self.substance(at).unwrap(), self.throw(Choice::Sliding, at));
            let (mut ways, is_gas) = ([-1, 1].map(|side| self.way(at, side)), self.phase(at) == Some(Phase::Gas));
            if ways == [None; 2] && is_gas && substance.lifetime() > 0 && !self.three_in_four(Choice::Wandering, at) {
                ways = [-1, 1].map(|side| self.is_empty([x + side, y]).then_some(1));
            }
            if ways != [None; 2] && happens(substance.flow(), throw) {
                let [left, right] = ways.map(|way| way.unwrap_or(99));
                let far = left.min(right).min(if is_gas { 1 } else { 1 + (7.0 * substance.flow()) as i32 });
                moves
                    .push([at, [if left < right || (left == right && throw & 1 == 0) { x - far } else { x + far }, y]]);
            }
        }
        moves.sort_by_key(|&[[x, y], _]| if self.throw(Choice::RowOrder, [0, y]) & 1 != 0 { -x } else { x });
        let mut touched = HashSet::new();
        for [from, to] in moves {
            if !touched.contains(&from) && !touched.contains(&to) {
                touched.extend([from, to]);
                self.swap(from, to, 1);
            }
        }
    }

    fn level(&mut self) {
        let material = |at: At| self.get(at).map(|pixel| pixel.material);
        let rests = |at: At| self.phase(at) == Some(Phase::Liquid) && self.get(at).unwrap().speed == 0;
        let (mut seen, mut swaps) = (HashSet::new(), Vec::new());
        for seed in self.places(0).filter(|&at| rests(at)) {
            let mut body = Vec::from_iter(seen.insert(seed).then_some(seed));
            let mut next = 0;
            while let Some(&[x, y]) = body.get(next) {
                let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter();
                body.extend(around.filter(|&at| rests(at) && material(at) == material(seed) && seen.insert(at)));
                next += 1;
            }
            let is_lighter = |at: At| !self.is_solid(at) && self.weight(at) < self.weight(seed);
            let is_open = |&at: &At| self.is_inside(at) && is_lighter(at);
            let mut tops: Vec<At> = body.iter().copied().filter(|&[x, y]| is_open(&[x, y - 1])).collect();
            let beside =
                body.iter().flat_map(|&[x, y]| [[x - 1, y], [x + 1, y]]).filter(|&[x, y]| !is_lighter([x, y + 1]));
            let mut places: Vec<At> = tops.iter().map(|&[x, y]| [x, y - 1]).chain(beside.filter(is_open)).collect();
            let throw = |at: At| self.throw(Choice::Levelling, at);
            tops.sort_by_key(|&at| (at[1], throw(at).reverse_bits(), at[0]));
            places.sort_by_key(|&at| (-at[1], throw(at).reverse_bits(), at[0]));
            places.dedup();
            for (top, place) in tops.into_iter().zip(places) {
                if top[1] < place[1] && happens(self.substance(top).unwrap().flow(), throw(top)) {
                    swaps.push(([top, place], [top, place].map(material)));
                }
            }
        }
        swaps.sort();
        for ([top, place], contents) in swaps {
            if [top, place].map(|at| self.get(at).map(|pixel| pixel.material)) == contents {
                self.swap(top, place, 1);
            }
        }
    }
}
