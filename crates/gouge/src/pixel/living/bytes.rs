//! The bytes of all that a living terrain holds beside its tiles. They are what is hashed, and what is saved.
//! `docs/save-format.md` has the layout.

use super::chemistry::Declared;
use super::flier::Flier;
use super::reaction::Reaction;
use super::substance::{Remains, Substance};
use crate::pixel::Material;

pub(crate) const SUBSTANCE_BYTES: usize = 24;
pub(crate) const REACTION_BYTES: usize = 12;
pub(crate) const FLIER_BYTES: usize = 21;

fn joined<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let (mut bytes, mut length) = ([0; N], 0);
    for part in parts {
        bytes[length..][..part.len()].copy_from_slice(part);
        length += part.len();
    }
    bytes
}

/// Whether there is a material, and which.
fn content_bytes(content: Option<Material>) -> [u8; 2] {
    content.map_or([0; 2], |material| [1, material.id()])
}

impl Substance {
    pub(crate) fn to_bytes(self) -> [u8; SUBSTANCE_BYTES] {
        let remains = match self.remains {
            Remains::Nothing => [0, 0],
            Remains::Material(material) => [1, material.id()],
            Remains::Preset(preset) => [2, preset as u8],
        };
        let kinds = [self.phase() as u8, self.preset.map_or(0, |preset| preset as u8 + 1)];
        let numbers = [self.density(), self.flow(), self.glow()].map(f32::to_le_bytes);
        joined(&[&kinds, &remains, &self.colour(), numbers.as_flattened(), &self.lifetime().to_le_bytes()])
    }
}

impl Reaction {
    pub(crate) fn to_bytes(self) -> [u8; REACTION_BYTES] {
        let contents = [Some(self.agent), self.other, self.gives[0], self.gives[1]].map(content_bytes);
        joined(&[contents.as_flattened(), &self.chance.to_le_bytes()])
    }
}

impl Flier {
    pub(crate) fn to_bytes(self) -> [u8; FLIER_BYTES] {
        let [at, velocity] = [self.at, self.velocity].map(|pair| pair.map(i32::to_le_bytes));
        joined(&[at.as_flattened(), velocity.as_flattened(), &[self.material.id()], &self.colour])
    }
}

impl Declared {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = (self.substances.len() as u16).to_le_bytes().to_vec();
        for (material, substance) in &self.substances {
            bytes.push(material.id());
            bytes.extend(substance.to_bytes());
        }
        bytes.extend(self.reactions.iter().flat_map(|reaction| reaction.to_bytes()));
        bytes
    }
}
