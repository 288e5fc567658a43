//! Living land.

use gouge::{Material, Phase, Reaction, Stepping};
use wasm_bindgen::prelude::*;

use crate::answer::{Address, answer};
use crate::edit::Brush;
use crate::failure::Result;
use crate::level::Terrain;

#[wasm_bindgen]
pub struct Substance(gouge::Substance);

#[wasm_bindgen]
impl Substance {
    /// `phase` is a place in `PHASES` of `living.ts`.
    pub fn plain(phase: usize, colour: u32) -> Substance {
        let phases = [Phase::Solid, Phase::Powder, Phase::Liquid, Phase::Gas];
        Substance(gouge::Substance::new(phases[phase], colour.to_le_bytes()))
    }

    /// The preset that usually has this material.
    pub fn preset(material: u8) -> Option<Substance> {
        let mut presets = gouge::Substance::PRESETS.iter();
        presets.find(|(_, own, _)| own.id() == material).map(|&(.., substance)| Substance(substance))
    }

    pub fn with(
        self,
        colour: Option<u32>,
        density: Option<f32>,
        flow: Option<f32>,
        glow: Option<f32>,
        lifetime: Option<u32>,
        remains: Option<u8>,
    ) -> Substance {
        use gouge::Substance as S;
        let substance = colour.map(u32::to_le_bytes).into_iter().fold(self.0, S::with_colour);
        let substance = flow.into_iter().fold(density.into_iter().fold(substance, S::with_density), S::with_flow);
        let substance = lifetime.into_iter().fold(glow.into_iter().fold(substance, S::with_glow), S::with_lifetime);
        Substance(remains.map(Material::new).into_iter().fold(substance, S::with_remains))
    }
}

/// The shapes that nothing flows into during a step, each with its place and whether it is porous.
#[wasm_bindgen]
#[derive(Default)]
pub struct Bodies(Vec<(gouge::Brush, [i32; 2], bool)>);

#[wasm_bindgen]
impl Bodies {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Bodies {
        Bodies::default()
    }

    pub fn add(&mut self, brush: &Brush, x: i32, y: i32, is_porous: bool) {
        self.0.push((brush.0.clone(), [x, y], is_porous));
    }
}

#[wasm_bindgen]
impl Terrain {
    pub fn add_presets(&mut self) {
        self.0.add_presets();
    }

    pub fn set_substance(&mut self, material: u8, substance: Substance) -> Result<()> {
        Ok(self.0.set_substance(Material::new(material), substance.0)?)
    }

    pub fn has_substance(&self, material: u8) -> bool {
        self.0.substance(Material::new(material)).is_some()
    }

    pub fn add_reaction(
        &mut self,
        first: u8,
        second: Option<u8>,
        first_gives: Option<u8>,
        second_gives: Option<u8>,
        chance: f32,
    ) -> Result<()> {
        let [second, first_gives, second_gives] = [second, first_gives, second_gives].map(|id| id.map(Material::new));
        let reaction = Reaction::between(Material::new(first), second).gives(first_gives, second_gives);
        Ok(self.0.add_reaction(reaction.chance(chance))?)
    }

    pub fn step(&mut self, budget: Option<usize>, bodies: Option<Bodies>) -> Address {
        let mut stepping = budget.into_iter().fold(Stepping::new(), Stepping::budget);
        for (brush, at, is_porous) in bodies.iter().flat_map(|bodies| &bodies.0) {
            stepping = if *is_porous { stepping.porous_body(brush, *at) } else { stepping.body(brush, *at) };
        }
        let stepped = self.0.step_with(&stepping);
        answer(|answer| {
            answer.numbers([stepped.moved() as f64, stepped.landed() as f64]);
            answer.list(stepped.reacted(), |answer, one| answer.numbers(one.at).material(one.from).material(one.to));
            answer.list(stepped.left(), |answer, &(at, material)| answer.numbers(at).numbers([material.id()]));
        })
    }

    pub fn awake(&self) -> usize {
        self.0.awake()
    }

    pub fn flying(&self) -> Address {
        answer(|answer| {
            answer.list(self.0.flying(), |answer, (at, material, colour)| {
                answer.numbers(at).numbers([material.id()]).numbers(colour)
            });
        })
    }
}
