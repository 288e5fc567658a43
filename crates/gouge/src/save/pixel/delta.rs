//! Bringing a peer's pixel terrain up to date.

use std::sync::Arc;

use super::listed::Listed;
use super::tiles::{self, Bases};
use super::{adopt, state};
use crate::Cursor;
use crate::error::{Error, require};
use crate::pixel::PixelTerrain;
use crate::pixel::store::Store;
use crate::rect::Rect;
use crate::save::Delta;
use crate::save::container::{Container, Form, Writer};
use crate::tile::{self, Coord};

impl PixelTerrain {
    /// The tiles that changed since `cursor` was last passed here, and everything for a new cursor.
    /// A peer must apply each of a cursor's deltas, in order. One that is lost or out of turn is no
    /// error: it shows when the two compare hashes. Where that can happen, send [`packets`](Self::packets).
    ///
    /// The cursor keeps a snapshot, so that only new colours are sent, and a carve sends none.
    ///
    /// ```
    /// # use gouge::{Brush, Cursor, PixelTerrain};
    /// # let mut server = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
    /// let (mut client, mut sent) = (PixelTerrain::blank([1, 1])?, Cursor::new());
    /// client.apply_delta(&server.delta(&mut sent)?)?;
    ///
    /// server.carve(&Brush::circle(32), [410, 220]);
    /// client.apply_delta(&server.delta(&mut sent)?)?;
    /// assert_eq!(client.hash(), server.hash());
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn delta(&self, cursor: &mut Cursor) -> Result<Delta, Error> {
        let mut moved = cursor.clone();
        let packet = moved.collect(&self.tiles);
        let delta = if packet.span.is_whole() {
            state::write(self, Form::Delta, None).map(Delta)?
        } else {
            self.some_tiles(packet.tiles.iter().map(|(coord, _)| *coord).collect(), cursor.sent.as_deref())?
        };
        moved.sent = self.coloured.then(|| Arc::new(self.snapshot()));
        *cursor = moved;
        Ok(delta)
    }

    /// A cursor that has seen everything so far, for a peer that is up to date.
    pub fn cursor(&self) -> Cursor {
        let mut cursor = Cursor::new();
        cursor.readings(&self.tiles)[0].advance(&self.tiles);
        cursor.sent = self.coloured.then(|| Arc::new(self.snapshot()));
        cursor
    }

    /// What differs from `level`, the level as it was loaded: a small delta for a late joiner who
    /// has that. Any other terrain refuses it with [`Error::WrongLevel`].
    ///
    /// Take the joiner's [`cursor`](Self::cursor) at the same moment.
    pub fn delta_against(&self, level: &PixelTerrain) -> Result<Delta, Error> {
        state::write(self, Form::Delta, Some(level)).map(Delta)
    }

    /// All that is in the tiles that `regions` touch, to repair a peer whatever it has there.
    /// [`differences`](Self::differences) finds the regions.
    pub fn delta_of(&self, regions: &[Rect]) -> Result<Delta, Error> {
        let coords = regions.iter().flat_map(|region| tile::touching(region.intersection(self.bounds())));
        self.some_tiles(coords.collect(), None)
    }

    /// Takes a peer's tiles, hardness and edges. Cursors see the tiles as changed. A delta of
    /// everything may be of another size, and brings the background and the name too.
    ///
    /// The tiles' layers and materials become exactly the sender's. Colours that were not sent stay
    /// as they are here, and land that has none turns grey. So a server
    /// [`without_colour`](Self::without_colour) can lead coloured clients; and a terrain without
    /// colour stays so.
    pub fn apply_delta(&mut self, delta: &Delta) -> Result<(), Error> {
        let file = &delta.0;
        state::check(file)?;
        let next = match file.header.hash {
            0 => self.with_tiles(file)?,
            _ => adopt::terrain(state::read(file, (file.header.level_hash != 0).then_some(self))?, self)?,
        };
        self.restore(&next);
        Ok(())
    }

    /// `sent` is the state whose colours the peer has.
    fn some_tiles(&self, coords: Vec<Coord>, sent: Option<&PixelTerrain>) -> Result<Delta, Error> {
        let listed = Listed::new(self, coords, Bases { land: None, colours: sent }, 0)?;
        let mut file = Writer::new(&state::header(self, Form::Delta))?;
        state::write_settings(&mut file, self);
        file.section(state::TILES, |out| listed.write(out));
        file.finish().map(Delta)
    }

    fn with_tiles(&self, file: &Container) -> Result<PixelTerrain, Error> {
        let (size, coloured) = (file.header.size, state::is_coloured(file)?);
        require(size == self.size, "the delta's size", size, format_args!("the terrain's, {:?}", self.size))?;
        let (mut next, mut store) = (self.snapshot(), Store::default());
        state::read_settings(file, &mut next)?;
        file.section(state::TILES, |input| {
            tiles::read(
                input,
                size,
                Bases { land: None, colours: Some(self) },
                next.living.is_some(),
                |coord, tile, kept| {
                    let own = self.tiles.get(coord).map(|own| &**own);
                    let tile = match (self.coloured, coloured) {
                        (false, _) => tile.without_colour(),
                        (true, false) => adopt::dressed(&tile, own, coord, next.living.as_deref()),
                        (true, true) => adopt::with_guesses(tile, kept, own),
                    };
                    store.put(&mut next.tiles, coord, tile);
                },
            )
        })?;
        store.flush(&mut next.tiles);
        if self.living.is_some() && next.living.is_none() {
            next = next.without_life(self.bounds());
        }
        let chemistry = |terrain: &PixelTerrain| terrain.living.as_ref().map(|living| living.chemistry.hash);
        next.sort_since(if chemistry(&next) == chemistry(self) { self.tiles.clock() } else { 0 });
        adopt::fliers(&mut next, coloured);
        Ok(next)
    }
}
