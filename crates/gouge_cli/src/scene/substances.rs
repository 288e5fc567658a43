//! The keys of a `[[substance]]` and a `[[reaction]]`, and the names that scenes give to materials.

use anyhow::{Context, Result, anyhow, ensure};
use gouge::{Material, Phase, PixelTerrain, Reaction, Substance};
use serde::Deserialize;

use super::source::Table;

/// In a reaction, an empty pixel and plain land.
const AIR: &str = "air";
const LAND: &str = "land";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PhaseKey {
    Solid,
    Powder,
    Liquid,
    Gas,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubstanceKeys {
    name: String,
    material: u8,
    like: Option<String>,
    phase: Option<PhaseKey>,
    colour: Option<Vec<u8>>,
    density: Option<f32>,
    flow: Option<f32>,
    lifetime: Option<u32>,
    remains: Option<String>,
    glow: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionKeys {
    between: [String; 2],
    gives: [String; 2],
    chance: Option<f32>,
}

/// The presets, and then a scene's own substances.
pub struct Substances(Vec<(String, Material, Substance)>);

impl Substances {
    pub fn new(own: &[SubstanceKeys]) -> Result<Substances> {
        let mut all =
            Substances(Vec::from_iter(Substance::PRESETS.iter().map(|&(name, id, preset)| (name.into(), id, preset))));
        for (index, keys) in own.iter().enumerate() {
            let substance = keys.substance(&all).with_context(|| Table::named("substance").nth(index))?;
            all.0.push((keys.name.clone(), Material::new(keys.material), substance));
        }
        Ok(all)
    }

    /// The substance that the value of `key` names.
    pub fn named(&self, key: &str, name: &str) -> Result<(Material, Substance)> {
        let found =
            self.0.iter().find(|(known, ..)| known == name).map(|&(_, material, substance)| (material, substance));
        let names = || Vec::from_iter(self.0.iter().map(|(name, ..)| name.as_str())).join(", ");
        found.ok_or_else(|| anyhow!("`{key}` is {name:?}, but must be one of {}", names()))
    }

    /// Each name with its material.
    pub fn materials(&self) -> impl Iterator<Item = (&str, Material)> {
        self.0.iter().map(|(name, material, _)| (name.as_str(), *material))
    }

    /// Gives a terrain all of them, and some reactions.
    pub fn enliven(&self, terrain: &mut PixelTerrain, reactions: &[ReactionKeys]) -> Result<()> {
        terrain.add_presets();
        for (index, &(_, material, substance)) in self.0[Substance::PRESETS.len()..].iter().enumerate() {
            terrain.set_substance(material, substance).with_context(|| Table::named("substance").nth(index))?;
        }
        for (index, keys) in reactions.iter().enumerate() {
            let added = keys.reaction(self).and_then(|reaction| Ok(terrain.add_reaction(reaction)?));
            added.with_context(|| Table::named("reaction").nth(index))?;
        }
        Ok(())
    }

    fn content(&self, key: &str, name: &str) -> Result<Option<Material>> {
        match name {
            AIR => Ok(None),
            LAND => Ok(Some(Material::PLAIN)),
            _ => self
                .named(key, name)
                .map(|(material, _)| Some(material))
                .map_err(|error| anyhow!("{error}, {AIR} or {LAND}")),
        }
    }
}

impl SubstanceKeys {
    fn substance(&self, known: &Substances) -> Result<Substance> {
        let (name, id) = (&self.name, self.material);
        let is_taken = [AIR, LAND].contains(&name.as_str()) || known.named("name", name).is_ok();
        ensure!(!is_taken, "`name` is {name:?}, which is taken");
        let is_free = id >= 16 && known.materials().all(|(_, material)| material.id() != id);
        ensure!(is_free, "`material` is {id}, but must be from 16 to 253, and not another substance's");
        let colour = super::brush::rgba(self.colour.as_deref())?;
        let mut substance = match (&self.like, self.phase, colour) {
            (Some(like), None, _) => known.named("like", like)?.1,
            (None, Some(phase), Some(colour)) => {
                Substance::new([Phase::Solid, Phase::Powder, Phase::Liquid, Phase::Gas][phase as usize], colour)
            }
            _ => return Err(anyhow!("give either `like`, or `phase` and `colour`")),
        };
        substance = colour.into_iter().fold(substance, Substance::with_colour);
        substance = self.density.into_iter().fold(substance, Substance::with_density);
        substance = self.flow.into_iter().fold(substance, Substance::with_flow);
        substance = self.lifetime.into_iter().fold(substance, Substance::with_lifetime);
        substance = self.glow.into_iter().fold(substance, Substance::with_glow);
        let remains = self.remains.as_ref().map(|name| known.content("remains", name)).transpose()?;
        Ok(remains.flatten().into_iter().fold(substance, Substance::with_remains))
    }
}

impl ReactionKeys {
    fn reaction(&self, known: &Substances) -> Result<Reaction> {
        let [first, second] = self.between.each_ref().map(|name| known.content("between", name));
        let first = first?.ok_or_else(|| anyhow!("`between` starts with {AIR:?}, which must come second"))?;
        let [a, b] = self.gives.each_ref().map(|name| known.content("gives", name));
        Ok(Reaction::between(first, second?).gives(a?, b?).chance(self.chance.unwrap_or(1.0)))
    }
}
