//! A terrain's substances and reactions, and the tables that a step looks them up in.

use std::collections::BTreeMap;

use super::dice::Chance;
use super::presets::{BY_PRODUCTS, REACTIONS, Side};
use super::reaction::Reaction;
use super::substance::{Phase, Preset, Remains, Substance};
use crate::error::{Error, require, within};
use crate::image::Rgba;
use crate::pixel::Material;

/// The colour of plain land that a reaction makes.
const STONE: Substance = Substance::new(Phase::Solid, [92, 86, 90, 255]);
/// The farthest that a pixel goes sideways in one step.
pub(super) const LONGEST_RUN: u32 = 8;
pub(crate) const MAX_REACTIONS: u64 = 4096;
/// The materials, and the empty pixel.
const CONTENTS: usize = 257;

/// What a user has set. This is what is hashed and saved.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Declared {
    pub substances: BTreeMap<Material, Substance>,
    pub reactions: Vec<Reaction>,
}

/// What a step needs to know of one material.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub fluid: bool,
    pub falls: bool,
    pub agent: bool,
    /// Orders what sinks through what. Every gas is lighter than everything else.
    pub weight: u32,
    pub flow: Chance,
    /// How far a liquid runs sideways in a step.
    pub run: u32,
    pub death: Chance,
    pub remains: Option<Material>,
}

/// What two touching pixels may become, in the order in which they were asked about.
#[derive(Clone, Copy)]
pub(super) struct Products {
    pub chance: Chance,
    pub gives: [Option<Material>; 2],
}

pub(crate) struct Chemistry {
    pub declared: Declared,
    /// A hash of that.
    pub hash: u64,
    /// With the by-products.
    substances: [Option<Substance>; 256],
    traits: [Traits; 256],
    /// For each two contents, a place in `products` plus one, or 0 if they do not react.
    pairs: Vec<u32>,
    products: Vec<Products>,
}

fn pair_index([a, b]: [Option<Material>; 2]) -> usize {
    let index = |content: Option<Material>| content.map_or(CONTENTS - 1, |material| material.id().into());
    index(a) * CONTENTS + index(b)
}

impl Chemistry {
    /// Checks what was declared, and makes its tables.
    pub fn new(declared: Declared) -> Result<Chemistry, Error> {
        let mut substances = [None; 256];
        for (material, substance) in BY_PRODUCTS.into_iter().chain(declared.substances.clone()) {
            substance.check()?;
            substances[usize::from(material.id())] = Some(substance);
        }
        let (traits, pairs) = ([Traits::of(&STONE, None); 256], vec![0; CONTENTS * CONTENTS]);
        let hash = xxhash_rust::xxh3::xxh3_64(&declared.to_bytes());
        let mut chemistry = Chemistry { declared, hash, substances, traits, pairs, products: Vec::new() };
        for (id, substance) in substances.iter().enumerate() {
            let Some(substance) = substance else { continue };
            let remains = match substance.remains {
                Remains::Nothing => None,
                Remains::Material(material) => chemistry.known("remains", material).map(Some)?,
                Remains::Preset(preset) => chemistry.material_of(preset),
            };
            chemistry.traits[id] = Traits::of(substance, remains);
        }
        chemistry.add_reactions_of_presets();
        // The user's come last, and so replace those.
        within("reactions", chemistry.declared.reactions.len() as u64, MAX_REACTIONS)?;
        for reaction in chemistry.declared.reactions.clone() {
            chemistry.check(&reaction)?;
            chemistry.add(&reaction);
        }
        Ok(chemistry)
    }

    fn known(&self, name: &'static str, material: Material) -> Result<Material, Error> {
        let is_known = material == Material::PLAIN || self.substance(material).is_some();
        require(is_known, name, material, "plain land, or a material that has been given a substance")
            .map(|()| material)
    }

    fn check(&self, reaction: &Reaction) -> Result<(), Error> {
        let Reaction { agent, other, gives: [first, second], chance } = *reaction;
        for material in [Some(agent), other, first, second].into_iter().flatten() {
            self.known("the reaction's material", material)?;
        }
        require(other != Some(agent), "the reaction's second material", agent, "other than its first")?;
        require((0.0..=1.0).contains(&chance), "chance", chance, "from 0 to 1")
    }

    /// Any number of materials may be one preset, and each reacts as that does.
    fn add_reactions_of_presets(&mut self) {
        for &(sides, gives, chance) in REACTIONS {
            let [agents, others] = sides.map(|side| self.contents_that_are(side));
            for (agent, &other) in agents.iter().flatten().flat_map(|&agent| others.iter().map(move |o| (agent, o))) {
                let gives = [0, 1].map(|which| match gives[which] {
                    side if side == sides[which] => [Some(agent), other][which],
                    side => self.contents_that_are(side).pop().flatten(),
                });
                self.add(&Reaction { agent, other, gives, chance });
            }
        }
    }

    /// By rising id, so the last is the user's own where there is one.
    fn contents_that_are(&self, side: Side) -> Vec<Option<Material>> {
        let is = |material, preset| self.substance(material).is_some_and(|substance| substance.preset == Some(preset));
        match side {
            Side::Air => vec![None],
            Side::Land => vec![Some(Material::PLAIN)],
            Side::Is(preset) => (0..=u8::MAX).map(Material::new).filter(|&m| is(m, preset)).map(Some).collect(),
        }
    }

    fn add(&mut self, &Reaction { agent, other, gives: [first, second], chance }: &Reaction) {
        self.traits[usize::from(agent.id())].agent = true;
        for (pair, gives) in [([Some(agent), other], [first, second]), ([other, Some(agent)], [second, first])] {
            self.products.push(Products { chance: Chance::new(chance), gives });
            // A pair that would stay as it is must not keep its tile awake.
            let does_nothing = chance == 0.0 || gives == pair;
            self.pairs[pair_index(pair)] = if does_nothing { 0 } else { self.products.len() as u32 };
        }
    }

    fn material_of(&self, preset: Preset) -> Option<Material> {
        self.contents_that_are(Side::Is(preset)).pop().flatten()
    }

    #[inline]
    pub fn substance(&self, material: Material) -> Option<&Substance> {
        self.substances[usize::from(material.id())].as_ref()
    }

    #[inline]
    pub fn traits(&self, material: Material) -> &Traits {
        &self.traits[usize::from(material.id())]
    }

    #[inline]
    pub(super) fn products(&self, pair: [Option<Material>; 2]) -> Option<&Products> {
        self.products.get((self.pairs[pair_index(pair)] as usize).wrapping_sub(1))
    }

    /// The colour of a new pixel.
    pub fn shade(&self, material: Material, dice: u32) -> Rgba {
        self.substance(material).unwrap_or(&STONE).shade(dice)
    }
}

impl Traits {
    fn of(substance: &Substance, remains: Option<Material>) -> Traits {
        let phase = substance.phase();
        Traits {
            fluid: phase.is_fluid(),
            falls: matches!(phase, Phase::Powder | Phase::Liquid),
            agent: false,
            // Positive floats are ordered as their bits are, which leaves the top bit free.
            weight: substance.density().to_bits() | u32::from(phase != Phase::Gas) << 31,
            flow: Chance::new(substance.flow()),
            run: 1 + (substance.flow() * (LONGEST_RUN - 1) as f32) as u32,
            death: Chance::one_in(substance.lifetime()),
            remains,
        }
    }
}
