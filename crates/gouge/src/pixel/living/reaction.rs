//! What two materials do when they touch.

use crate::pixel::Material;

/// "A beside B becomes C and D, with this chance", for [`add_reaction`](crate::PixelTerrain::add_reaction).
///
/// Pixels touch by their sides. `None` stands for an empty pixel. A pixel that keeps its material keeps its colour,
/// and indestructible land never reacts.
///
/// ```
/// use gouge::{Material, Reaction};
///
/// let [seed, water, moss] = [16, 17, 18].map(Material::new);
/// let sprouts = Reaction::between(seed, water).gives(moss, None).chance(0.02);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Reaction {
    pub(crate) agent: Material,
    pub(crate) other: Option<Material>,
    pub(crate) gives: [Option<Material>; 2],
    pub(crate) chance: f32,
}

impl Reaction {
    /// A reaction in which both pixels vanish at once. Name the rarer material first: a step looks round each
    /// pixel of that one.
    pub fn between(first: Material, second: impl Into<Option<Material>>) -> Reaction {
        Reaction { agent: first, other: second.into(), gives: [None; 2], chance: 1.0 }
    }

    /// What the first pixel becomes, and the second.
    pub fn gives(self, first: impl Into<Option<Material>>, second: impl Into<Option<Material>>) -> Reaction {
        Reaction { gives: [first.into(), second.into()], ..self }
    }

    /// The chance for each touching pair in each step, from 0 to 1. 0 turns off a reaction between presets.
    pub fn chance(self, chance: f32) -> Reaction {
        Reaction { chance, ..self }
    }

    /// Whether both are between the same two materials, in either order.
    pub(crate) fn has_pair_of(&self, other: &Reaction) -> bool {
        let pair = [Some(other.agent), other.other];
        pair == [Some(self.agent), self.other] || pair == [self.other, Some(self.agent)]
    }
}
