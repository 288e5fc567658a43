//! Deltas, which merge, and repairs, which replace.

use std::sync::Arc;

use super::level;
use super::numbers::{read_pair, tile_counts};
use super::patches::{self, PATCHES};
use super::state::{self, State};
use crate::Cursor;
use crate::error::Error;
use crate::ground::{LAYER_COUNT, SoftGround};
use crate::rect::Rect;
use crate::save::container::Form;
use crate::save::section::{In, Out, Tag};
use crate::save::{Delta, TerrainKind};
use crate::tile::{Coord, SIDE};

const REPAIR: Tag = *b"GREP";

impl SoftGround {
    /// What changed since `cursor` was last passed here, for a peer's [`apply_delta`](Self::apply_delta).
    /// It is right for a peer that has, or will get, all that came before. To send again what was lost, keep a
    /// clone of the cursor from before it. Keep one for each peer, apart from the renderer's.
    ///
    /// A new cursor gives everything, and so does any cursor once after the snowfall has gone back by over 1 cm.
    pub fn delta(&self, cursor: &mut Cursor) -> Result<Delta, Error> {
        let mut moved = cursor.clone();
        let readings = moved.readings(&self.layers.prints.tiles);
        let layers = self.layers.all();
        let written: [_; LAYER_COUNT] = std::array::from_fn(|index| layers[index].places_since(&mut readings[index]));
        // A setback uncovers tiles that the peer may have freed.
        let follows = cursor.setbacks == self.setbacks.count && written.iter().all(Option::is_some);
        let places = written.map(|places| places.filter(|_| follows).unwrap_or_else(|| self.layers.places()));
        let delta = self.delta_at(places, cursor.sent_ground.as_deref().filter(|_| follows), None)?;
        *cursor = self.holding_snapshot(moved);
        Ok(delta)
    }

    /// A cursor that has seen everything so far, for a peer that is up to date.
    pub fn cursor(&self) -> Cursor {
        let mut cursor = Cursor::new();
        for (layer, reading) in self.layers.all().into_iter().zip(cursor.readings(&self.layers.prints.tiles)) {
            *reading = layer.present();
        }
        cursor.snow_and_blur = Some((self.fallen(), self.blur_radius()));
        cursor.placement = self.land.placement;
        cursor.piled = self.land.layer.raised;
        self.holding_snapshot(cursor)
    }

    fn holding_snapshot(&self, mut cursor: Cursor) -> Cursor {
        cursor.setbacks = self.setbacks.count;
        cursor.sent_ground = Some(Arc::new(self.snapshot()));
        cursor
    }

    /// A repair for a peer that has diverged in these regions, which are in texels and come from
    /// [`differences`](Self::differences). Others are widened to the squares that it would give.
    ///
    /// There it replaces the peer's prints and stains, so those that we lack go, and it sets the peer's
    /// snowfall, weather and water to ours. Unlike other deltas, it must be applied before those that we
    /// make after it.
    pub fn delta_of(&self, regions: &[Rect]) -> Result<Delta, Error> {
        let runs = Runs::new(regions.iter().map(|region| region.intersection(self.land.bounds())));
        let mut places = self.layers.places();
        places.retain(|&coord| runs.contains(coord));
        self.delta_at(std::array::from_fn(|_| places.clone()), None, Some(&runs))
    }

    /// Merges a peer's delta. Those from [`delta`](Self::delta) can come in any order, twice or late,
    /// and none brings back what a later one cleared. It fails with [`Error::WrongLevel`] if the peer
    /// has other heights or settings. Its soils may look different.
    ///
    /// Any number of peers can press. Leave clears, restores and snowfall to one: peers still agree
    /// otherwise, but a clear drops the prints that others made near it before they heard of it, two
    /// clears at once may undo each other, and snowfalls do not add up.
    pub fn apply_delta(&mut self, delta: &Delta) -> Result<(), Error> {
        let file = &delta.0;
        file.expect(TerrainKind::Ground, &state::tags_with(&[REPAIR, PATCHES]))?;
        let mut theirs = state::read(file, level::base(file, self)?)?;
        file.section(PATCHES, |input| patches::read(input, &mut theirs))?;
        match file.section(REPAIR, |input| Runs::read(input, tile_counts(&self.land)))? {
            Some(runs) => self.repair(&theirs, |coord| runs.contains(coord)),
            None => self.absorb(&theirs),
        }
        Ok(())
    }

    /// A delta of the tiles and epochs at some places of each layer, for a peer that has been `sent` an earlier state.
    fn delta_at(
        &self,
        mut places: [Vec<Coord>; LAYER_COUNT],
        sent: Option<&SoftGround>,
        repaired: Option<&Runs>,
    ) -> Result<Delta, Error> {
        let with_epochs = places.concat();
        // An emptied tile is not sent: its epoch empties the peer's.
        for (layer, places) in self.layers.all().into_iter().zip(&mut places) {
            places.retain(|&coord| layer.holds(coord));
        }
        let [prints, ..] = &mut places;
        let patches = sent.map_or_else(Vec::new, |sent| patches::take(self, sent, prints));
        let state = State::new(self, places, &with_epochs, 0)?;
        let mut writer = level::writer(self, Form::Delta, &self.land, 0)?;
        state.write(&mut writer);
        writer.section(PATCHES, |out| out.bytes(&patches));
        repaired.into_iter().for_each(|runs| writer.section(REPAIR, |out| runs.write(out)));
        writer.finish().map(Delta)
    }
}

/// A set of tiles: each run's row, first column and last column, in order and apart.
struct Runs(Vec<[u32; 3]>);

impl Runs {
    /// The tiles that some rectangles inside the level touch.
    fn new(regions: impl Iterator<Item = Rect>) -> Runs {
        let mut runs = Vec::new();
        for Rect { min, max } in regions.filter(|region| !region.is_empty()) {
            let [left, top, right, bottom] = [min[0], min[1], max[0] - 1, max[1] - 1].map(|v| v as u32 / SIDE as u32);
            runs.extend((top..=bottom).map(|row| [row, left, right]));
        }
        runs.sort_unstable();
        // Runs of one row that touch or overlap become one.
        runs.dedup_by(|next, kept| {
            let joins = next[0] == kept[0] && next[1] <= kept[2] + 1;
            if joins {
                kept[2] = kept[2].max(next[2]);
            }
            joins
        });
        Runs(runs)
    }

    fn contains(&self, [x, z]: Coord) -> bool {
        let begun = &self.0[..self.0.partition_point(|&[row, first, _]| [row, first] <= [z, x])];
        begun.last().is_some_and(|&[row, _, last]| row == z && x <= last)
    }

    fn write(&self, out: &mut Out) {
        out.varint(self.0.len() as u64);
        self.0.iter().for_each(|run| out.bytes(run.map(u32::to_le_bytes).as_flattened()));
    }

    fn read(input: &mut In, [across, down]: [u32; 2]) -> Result<Runs, Error> {
        let mut runs = Vec::<[u32; 3]>::new();
        for _ in 0..input.varint()? {
            let (row, [first, last]) = (u32::from_le_bytes(input.array()?), read_pair(input)?);
            let follows = runs.last().is_none_or(|&[above, _, end]| [above, end] < [row, first]);
            if !(follows && row < down && first <= last && last < across) {
                return Err(input.malformed("a run is out of order, or outside the level"));
            }
            runs.push([row, first, last]);
        }
        Ok(Runs(runs))
    }
}
