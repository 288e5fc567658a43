//! The rule of living land, one pixel at a time, on a plain array. It has no tiles, no bits and no sleep.

use std::collections::HashSet;

use gouge::internal::{Random, hash2};
use gouge::{Material, Phase, PixelTerrain, Substance};

/// Room round the level, for what drains.
const MARGIN: i32 = 66;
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
        for at in self.places(MARGIN) {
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
        let hop = |most: i32, is_open: &dyn Fn(At) -> bool| {
            let far = (1..=most).find(|far| !self.is_passing([x + side * far, y]))?;
            (!is_open([x, y + 1]) && is_open([x + side * far, y]) && is_open([x + side * far, y + 1])).then_some(far)
        };
        match self.phase([x, y])? {
            Phase::Powder => {
                hop(8, &|at| !self.is_solid(at)).filter(|far| self.weight([x + side * far, y]) < self.weight([x, y]))
            }
            Phase::Liquid => {
                let is_open = |at| !self.is_solid(at) && self.phase(at) != Some(Phase::Liquid);
                to_goal(&is_open, 1).or_else(|| hop(48, &is_open))
            }
            Phase::Gas => to_goal(&|at| self.is_empty(at), -1),
            _ => None,
        }
    }

    fn is_passing(&self, at: At) -> bool {
        matches!(self.phase(at), Some(Phase::Powder | Phase::Liquid)) && self.get(at).unwrap().speed > 0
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
                let side = if left < right || (left == right && throw & 1 == 0) { -1 } else { 1 };
                let run = if is_gas { 1 } else { 1 + (7.0 * substance.flow()) as i32 };
                let far = left.min(right).min(if self.is_passing([x + side, y]) { 48 } else { run });
                let is_open = |at| !self.is_solid(at) && self.phase(at) != Some(Phase::Liquid);
                let splashes = self.phase(at) == Some(Phase::Liquid) && far == left.min(right);
                let beyond = (1..=(throw >> 1 & 15) as i32 * run / 8).map(|more| x + side * (far + more));
                let far =
                    far + beyond.take_while(|&x| splashes && is_open([x, y]) && is_open([x, y + 1])).count() as i32;
                moves.push([at, [x + side * far, y]]);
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
            let is_same = |at: At| !self.is_solid(at) && material(at) == material(seed);
            let mut places = Vec::new();
            for ([x, y], way) in body.iter().flat_map(|&at| [[-1, 0], [1, 0], [0, -1]].map(|way| (at, way))) {
                let along = |far: i32| [x + way[0] * far, y + way[1] * far];
                let is_shore = !(is_same(along(1)) && rests(along(1)));
                places.extend(
                    (1..=16)
                        .map(along)
                        .find(|&at| !is_same(at))
                        .filter(|at| is_shore && is_open(at))
                        .map(|at| (at, way)),
                );
            }
            let mut tops = Vec::from_iter(places.iter().filter(|(_, way)| way[1] < 0).map(|&([x, y], _)| [x, y + 1]));
            let throw = |at: At| self.throw(Choice::Levelling, at);
            tops.sort_by_key(|&at| (at[1], throw(at).reverse_bits(), at[0]));
            places.sort_by_key(|&(at, way)| (-at[1], throw(at).reverse_bits(), at[0], way[1], way[0]));
            tops.dedup();
            places.dedup_by_key(|(at, _)| *at);
            for (top @ [x, y], (place, way)) in tops.into_iter().zip(places) {
                if y < place[1] && happens(self.substance(top).unwrap().flow(), throw(top)) {
                    let pairs = (0..(1 + (place[1] - y) / 6).min(12))
                        .map(|far| [[x, y + far], [0, 1].map(|axis| place[axis] + way[axis] * far)]);
                    swaps.extend(
                        pairs
                            .take_while(|[from, to]| is_same(*from) && is_open(to))
                            .map(|pair| (pair, pair.map(material))),
                    );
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
