//! Telling a terrain what its materials do.

use std::sync::Arc;

use super::chemistry::{Chemistry, Declared};
use super::matter;
use super::reaction::Reaction;
use super::rows::Rows;
use super::state::Living;
use super::substance::Substance;
use crate::error::Error;
use crate::pixel::tile::Tile;
use crate::pixel::{Material, PixelTerrain};
use crate::rect::Rect;
use crate::tile;

impl PixelTerrain {
    /// Has a material behave as a substance from the next [`step`](Self::step) on, wherever it is destructible.
    /// Like hardness, this is saved, sent and hashed. It reads every tile, so do it while loading.
    ///
    /// The first call also sets the presets of [`Material::WATER`], `FIRE`, `EMBER`, `SMOKE` and `STEAM`, so that reactions
    /// between presets can make those. Where you give one of them an id of your own, they make yours.
    ///
    /// It fails if a value is out of range, or if the substance's remains have no substance themselves.
    pub fn set_substance(&mut self, material: Material, substance: Substance) -> Result<(), Error> {
        self.declare(|declared| _ = declared.substances.insert(material, substance))
    }

    /// Sets every preset, each on the material of its name, such as [`Material::SAND`]. Those are ids that are kept for
    /// Gouge, but for wood's and gunpowder's, which are 254 and 255. A material that has a substance already keeps it.
    pub fn add_presets(&mut self) {
        let declared = self.declare(|declared| {
            for &(_, material, substance) in Substance::PRESETS {
                declared.substances.entry(material).or_insert(substance);
            }
        });
        declared.expect("the presets are in range");
    }

    /// Adds a reaction, in place of any other between the same two materials.
    ///
    /// It fails if its chance is out of range, if its two materials are the same, or if it names one that has no
    /// substance, other than [`Material::PLAIN`].
    pub fn add_reaction(&mut self, reaction: Reaction) -> Result<(), Error> {
        self.declare(|declared| {
            declared.reactions.retain(|known| !known.has_pair_of(&reaction));
            declared.reactions.push(reaction);
        })
    }

    /// How a material behaves, if it has been told to.
    pub fn substance(&self, material: Material) -> Option<Substance> {
        self.living.as_ref()?.chemistry.substance(material).copied()
    }

    /// A copy with no substances, and with no liquid or gas in the tiles that `rect` touches.
    pub(crate) fn without_life(&self, rect: Rect) -> PixelTerrain {
        let mut dead = PixelTerrain { living: None, ..self.snapshot() };
        for coord in tile::touching(rect.intersection(self.bounds())) {
            if let Some(tile) = self.tiles.get(coord).filter(|tile| tile.life.is_some()) {
                let tile = Tile { life: None, ..Tile::clone(tile) };
                *dead.tiles.slot(coord) = (!tile.is_clear()).then(|| triomphe::Arc::new(tile));
            }
        }
        dead
    }

    fn declare(&mut self, change: impl FnOnce(&mut Declared)) -> Result<(), Error> {
        let mut declared = self.living.as_ref().map(|living| living.chemistry.declared.clone()).unwrap_or_default();
        change(&mut declared);
        let chemistry = Arc::new(Chemistry::new(declared)?);
        self.living.get_or_insert_with(|| Box::new(Living::new(chemistry.clone()))).chemistry = chemistry.clone();
        // Land that is now a liquid stops being solid at once, and not only at the next step.
        self.sort_since(0);
        Ok(())
    }

    /// Makes the planes agree with the materials, in each tile that was written since the grid's clock read `since`.
    pub(crate) fn sort_since(&mut self, since: u64) {
        let Some(living) = &self.living else { return };
        let mut coords = Vec::new();
        self.tiles.changed_since(since, |coord, _| coords.push(coord));
        coords.into_iter().for_each(|coord| matter::sort(&mut self.tiles, coord, &living.chemistry, Rows::new()));
    }
}
