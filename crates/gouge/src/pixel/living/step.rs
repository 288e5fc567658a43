//! A step, from waking tiles to putting them back to sleep.

use super::barriers::Barriers;
use super::budget::Share;
use super::dice::Dice;
use super::passes::Passes;
use super::rows::Rows;
use super::rule;
use super::site::{Turn, tile_at};
use super::state::Living;
use super::stepped::Stepped;
use super::stepping::Stepping;
use super::tile_set::TileSet;
use crate::pixel::PixelTerrain;

/// Falling pixels gain a pixel a step of speed once in so many steps: 900 px/s² at 60 steps a second.
const STEPS_TO_ACCELERATE: u64 = 4;
/// Liquids are levelled once in so many steps.
const STEPS_TO_LEVEL: u64 = 4;

impl PixelTerrain {
    /// Moves the living land on by one step. Call it at a fixed rate: the presets are tuned for 60 a second.
    ///
    /// It costs only the tiles in which something can happen, and does nothing on a terrain with no substance.
    /// What crosses an open [edge](Self::set_edges) drains away, and a solid edge is a wall.
    ///
    /// ```
    /// use gouge::{Brush, Edges, Edit, Material, PixelTerrain, Substance};
    ///
    /// const SAND: Material = Material::new(16);
    /// let mut terrain = PixelTerrain::blank([200, 100])?;
    /// terrain.set_edges(Edges::SOLID);
    /// terrain.set_substance(SAND, Substance::SAND)?;
    /// terrain.apply(&Edit::fill(Brush::circle(10), [100, 20], Substance::SAND.ink()).material(SAND));
    /// while terrain.awake() > 0 {
    ///     terrain.step();
    /// }
    /// assert_eq!(terrain.material([100, 99]), Some(SAND));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn step(&mut self) -> Stepped {
        self.step_with(&Stepping::new())
    }

    /// A [`step`](Self::step) with threads, a budget or bodies in the way.
    pub fn step_with(&mut self, stepping: &Stepping) -> Stepped {
        let (barriers, mut stepped) = (Barriers::new(self.bounds(), self.edges, &stepping.bodies), Stepped::default());
        self.fly(&barriers, &mut stepped);
        let Some(Living { chemistry, steps, wake, .. }) = self.living.as_deref_mut() else { return stepped };
        let (tiles, rows) = (&mut self.tiles, Rows::new());
        *steps = steps.wrapping_add(1);
        wake.notice(tiles, chemistry, barriers, rows);
        if wake.is_asleep {
            return stepped;
        }

        let barriers = &wake.barriers;
        let moving = wake.awake.iter().filter(|&place| tile_at(tiles, place, barriers).life().is_moving());
        let share = Share::of(*steps, stepping.budget, moving);
        // Under a budget, time goes by rounds of all the shares.
        let accelerates = (*steps / share.turns).is_multiple_of(STEPS_TO_ACCELERATE);
        let turn =
            Turn { chemistry, barriers, dice: Dice { step: *steps }, rows, accelerates, coloured: self.coloured };
        let (threads, stirred) = (stepping.threads, wake.awake.empty_like());
        let mut passes = Passes { tiles, turn: &turn, threads, stepped, stirred };

        // A tile that has waited for its turn can still spill into neighbours that have gone to sleep meanwhile.
        let mut active = if wake.has_waiting { wake.awake.grown() } else { wake.awake.clone() };
        passes.wake_stacks(&mut active);
        passes.vertical(&share.split(&active).0);
        active.add(&passes.stirred.grown());
        passes.horizontal(&share.split(&active).0);
        let Passes { mut stepped, mut stirred, .. } = passes;

        wake.unlevelled.add(&stirred);
        if steps.is_multiple_of(STEPS_TO_LEVEL * share.turns) {
            wake.unlevelled = rule::level::level(tiles, &wake.unlevelled.grown(), &turn, &mut stepped);
            stirred.add(&wake.unlevelled);
        }

        let waiting = share.split(&wake.awake).1;
        wake.has_waiting = !waiting.is_empty();
        wake.awake = stirred.grown();
        wake.awake.add(&waiting);
        wake.is_asleep = wake.awake.is_empty() && wake.unlevelled.is_empty();
        wake.reading.advance(tiles);
        stepped
    }

    /// How many squares of 64x64 pixels the coming steps would visit. At 0, nothing will happen until the next edit.
    ///
    /// It may differ between peers that agree: a terrain that was just loaded or cloned has yet to find what is at rest.
    pub fn awake(&self) -> usize {
        let Some(Living { chemistry, wake, .. }) = self.living.as_deref() else { return 0 };
        let mut stirred = TileSet::new(self.size);
        let follows = wake.follows(&self.tiles, chemistry, self.edges);
        let since = if follows { wake.reading.clone().advance(&self.tiles).since } else { None };
        self.tiles.changed_since(since.unwrap_or(0), |coord, _| stirred.insert(coord.map(|v| v as i32)));
        if follows {
            stirred.add(&wake.unlevelled);
            stirred.add(&wake.awake);
        }
        let level = self.bounds();
        self.flying().for_each(|([x, y], ..)| stirred.insert([x, y.max(0)].map(|v| v / crate::tile::SIDE as i32)));
        stirred.iter().filter(|place| level.contains(place.map(|v| v * crate::tile::SIDE as i32))).count()
    }

    /// How many steps the living land has taken.
    pub fn steps(&self) -> u64 {
        self.living.as_ref().map_or(0, |living| living.steps)
    }
}
