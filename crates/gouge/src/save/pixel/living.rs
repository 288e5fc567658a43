//! The sections of living land: its substances, and its clock with what is in the air.

use std::sync::Arc;

use crate::error::{Error, within};
use crate::pixel::living::bytes::{FLIER_BYTES, REACTION_BYTES};
use crate::pixel::living::chemistry::{Chemistry, Declared, MAX_REACTIONS};
use crate::pixel::living::flier::{FASTEST, FINE, Flier, MAX_FLIERS, SKY};
use crate::pixel::living::state::Living;
use crate::pixel::living::substance::Remains;
use crate::pixel::{Material, Phase, PixelTerrain, Reaction, Substance};
use crate::save::container::{Container, Writer};
use crate::save::section::{In, Tag};

pub(super) const SUBSTANCES: Tag = *b"SUBS";
pub(super) const CLOCK: Tag = *b"LIVE";

pub(super) fn write(file: &mut Writer, living: &Living) {
    file.section(SUBSTANCES, |out| out.bytes(&living.chemistry.declared.to_bytes()));
    file.section(CLOCK, |out| {
        out.bytes(&living.steps.to_le_bytes());
        living.fliers.iter().for_each(|flier| out.bytes(&flier.to_bytes()));
    });
}

/// What the file has in place of a terrain's own living state.
pub(super) fn read(file: &Container, terrain: &PixelTerrain) -> Result<Option<Box<Living>>, Error> {
    let clock = file.section(CLOCK, |input| Ok((u64::from_le_bytes(input.array()?), read_fliers(input, terrain)?)))?;
    let (declared, (steps, fliers)) = match (file.section(SUBSTANCES, read_declared)?, clock) {
        (None, None) => return Ok(None),
        (Some(declared), Some(clock)) => (declared, clock),
        _ => return Err(file.malformed("it has only one of the two sections of living land")),
    };
    // Nearly every delta has the substances that we do, and new tables would wake every tile.
    let chemistry = match terrain.living.as_ref().filter(|own| own.chemistry.declared.to_bytes() == declared.to_bytes())
    {
        Some(own) => own.chemistry.clone(),
        None => Arc::new(Chemistry::new(declared).map_err(|error| file.malformed(error))?),
    };
    let mut living = Living::new(chemistry);
    (living.steps, living.fliers) = (steps, Arc::new(fliers));
    Ok(Some(Box::new(living)))
}

fn read_declared(input: &mut In) -> Result<Declared, Error> {
    let mut declared = Declared::default();
    for _ in 0..u16::from_le_bytes(input.array()?) {
        let (material, substance) = (Material::new(input.array::<1>()?[0]), read_substance(input)?);
        if declared.substances.last_key_value().is_some_and(|(last, _)| *last >= material) {
            return Err(input.malformed("its substances are out of order"));
        }
        declared.substances.insert(material, substance);
    }
    within("reactions", input.left() / REACTION_BYTES as u64, MAX_REACTIONS)?;
    while input.left() > 0 {
        let (agent, other) = (read_content(input)?, read_content(input)?);
        let agent = agent.ok_or_else(|| input.malformed("a reaction has no first material"))?;
        let reaction = Reaction::between(agent, other).gives(read_content(input)?, read_content(input)?);
        declared.reactions.push(reaction.chance(f32::from_le_bytes(input.array()?)));
    }
    Ok(declared)
}

fn read_content(input: &mut In) -> Result<Option<Material>, Error> {
    match input.array()? {
        [0, 0] => Ok(None),
        [1, id] => Ok(Some(Material::new(id))),
        _ => Err(input.malformed("a material is neither there nor absent")),
    }
}

fn read_substance(input: &mut In) -> Result<Substance, Error> {
    let [phase, preset, remains_kind, remains] = input.array()?;
    let unknown = input.malformed("a substance has a phase, a preset or remains that this Gouge does not know");
    let nth_preset = |number: u8| Substance::PRESETS.get(usize::from(number)).and_then(|(.., known)| known.preset);
    let kinds = || {
        let phase = *[Phase::Solid, Phase::Powder, Phase::Liquid, Phase::Gas].get(usize::from(phase))?;
        let preset = if preset == 0 { None } else { Some(nth_preset(preset - 1)?) };
        let remains = match (remains_kind, remains) {
            (0, 0) => Remains::Nothing,
            (1, id) => Remains::Material(Material::new(id)),
            (2, number) => Remains::Preset(nth_preset(number)?),
            _ => return None,
        };
        Some((phase, preset, remains))
    };
    let (phase, preset, remains) = kinds().ok_or(unknown)?;
    let colour = input.array()?;
    let [density, flow, glow] = [input.array()?, input.array()?, input.array()?].map(f32::from_le_bytes);
    let mut substance = Substance::new(phase, colour).with_density(density).with_flow(flow).with_glow(glow);
    (substance.preset, substance.remains) = (preset, remains);
    Ok(substance.with_lifetime(u32::from_le_bytes(input.array()?)))
}

fn read_fliers(input: &mut In, terrain: &PixelTerrain) -> Result<Vec<Flier>, Error> {
    within("pixels in the air", input.left() / FLIER_BYTES as u64, MAX_FLIERS as u64)?;
    let ([width, height], mut fliers) = (terrain.bounds().max, Vec::new());
    while input.left() > 0 {
        let [x, y, across, down] =
            [input.array()?, input.array()?, input.array()?, input.array()?].map(i32::from_le_bytes);
        let is_over_level = (0..width * FINE).contains(&x) && (-SKY * FINE..height * FINE).contains(&y);
        if !is_over_level || across.unsigned_abs().max(down.unsigned_abs()) > FASTEST as u32 {
            return Err(input.malformed("a pixel in the air is out of the level, or too fast"));
        }
        let (material, colour) = (Material::new(input.array::<1>()?[0]), input.array()?);
        fliers.push(Flier { at: [x, y], velocity: [across, down], material, colour });
    }
    Ok(fliers)
}
