//! The wire form of substances and reactions.

use serde::{Deserialize, Serialize};

use super::exact::F32;
use crate::pixel::living::substance::{Preset, Remains};
use crate::{Colour, Material, Phase, Reaction, Substance};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WireSubstance {
    phase: Phase,
    colour: Colour,
    density: F32,
    flow: F32,
    glow: F32,
    lifetime: u32,
    remains: Remains,
    preset: Option<Preset>,
}

impl From<Substance> for WireSubstance {
    fn from(substance: Substance) -> WireSubstance {
        let [density, flow, glow] = [substance.density(), substance.flow(), substance.glow()].map(F32);
        let (phase, colour, lifetime) = (substance.phase(), Colour(substance.colour()), substance.lifetime());
        WireSubstance {
            phase,
            colour,
            density,
            flow,
            glow,
            lifetime,
            remains: substance.remains,
            preset: substance.preset,
        }
    }
}

impl From<WireSubstance> for Substance {
    fn from(wire: WireSubstance) -> Substance {
        let mut substance = Substance::new(wire.phase, wire.colour.0).with_lifetime(wire.lifetime);
        (substance.remains, substance.preset) = (wire.remains, wire.preset);
        substance.with_density(wire.density.0).with_flow(wire.flow.0).with_glow(wire.glow.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WireReaction {
    first: Material,
    second: Option<Material>,
    gives: [Option<Material>; 2],
    chance: F32,
}

impl From<Reaction> for WireReaction {
    fn from(Reaction { agent, other, gives, chance }: Reaction) -> WireReaction {
        WireReaction { first: agent, second: other, gives, chance: F32(chance) }
    }
}

impl From<WireReaction> for Reaction {
    fn from(WireReaction { first, second, gives, chance }: WireReaction) -> Reaction {
        Reaction { agent: first, other: second, gives, chance: chance.0 }
    }
}
