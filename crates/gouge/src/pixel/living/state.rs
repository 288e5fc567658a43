//! All that a living terrain holds beside its tiles.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::chemistry::Chemistry;
use super::flier::Flier;
use super::wake::Wake;

#[derive(Clone)]
pub(crate) struct Living {
    pub chemistry: Arc<Chemistry>,
    /// How many steps there have been, which the dice are thrown from.
    pub steps: u64,
    pub fliers: Arc<Vec<Flier>>,
    pub(super) wake: Wake,
}

impl Living {
    pub fn new(chemistry: Arc<Chemistry>) -> Living {
        Living { chemistry, steps: 0, fliers: Arc::default(), wake: Wake::default() }
    }

    pub fn hash(&self, seed: u64) -> u64 {
        let hash = xxh3_64_with_seed([self.chemistry.hash, self.steps].map(u64::to_le_bytes).as_flattened(), seed);
        self.fliers.iter().fold(hash, |hash, flier| xxh3_64_with_seed(&flier.to_bytes(), hash))
    }

    /// The same for a terrain that has no colours.
    pub fn without_colour(&self) -> Box<Living> {
        let fliers = self.fliers.iter().map(|flier| Flier { colour: [0; 4], ..*flier }).collect();
        Box::new(Living { fliers: Arc::new(fliers), ..self.clone() })
    }

    /// Becomes as a snapshot is, but goes on knowing which of its own tiles are asleep.
    pub fn restore(own: &mut Option<Box<Living>>, snapshot: Option<&Living>) {
        let wake = own.take().map(|living| living.wake).unwrap_or_default();
        *own = snapshot.map(|living| Box::new(Living { wake, ..living.clone() }));
    }
}
