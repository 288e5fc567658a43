//! Saves and deltas of pixel terrain.
//!
//! Each is a list of tiles, coded against a base that the reader has: a blank level for a whole save, the level
//! as it was loaded for a difference, and the colours last sent for a delta. `state` chooses the base and the
//! sections, `listed` writes the list and `tiles` reads it. Within a tile, `plane` codes which pixels there are,
//! and `channel` their colours and materials.

mod adopt;
mod channel;
mod delta;
mod listed;
mod living;
mod plane;
mod state;
mod tiles;

use std::path::Path;

use super::Save;
use super::container::Form;
use crate::error::Error;
use crate::pixel::PixelTerrain;

impl PixelTerrain {
    /// A save that needs nothing else: the land, the background, the hardness, the edges and the name.
    /// Equal terrains give equal bytes, whatever edits led to them.
    pub fn to_save(&self) -> Result<Save, Error> {
        state::write(self, Form::Whole, None).map(Save)
    }

    /// A small save of what differs from `level`, which is the level as it was loaded.
    /// It fails if that is of another size.
    pub fn to_save_against(&self, level: &PixelTerrain) -> Result<Save, Error> {
        state::write(self, Form::Difference, Some(level)).map(Save)
    }

    /// The terrain in a save from [`to_save`](Self::to_save). For a difference, load the level that
    /// the error names, and [`resume`](Self::resume).
    pub fn from_save(save: &Save) -> Result<PixelTerrain, Error> {
        state::check(&save.0)?;
        if save.0.header.form == Form::Difference {
            return Err(save.0.header.needs_level());
        }
        state::read(&save.0, None)
    }

    /// Becomes the terrain in a save of either form, as by [`restore`](Self::restore).
    ///
    /// For a difference, this must be the level as it was loaded, or it fails with
    /// [`Error::WrongLevel`]. Only the pixels count for that, and not the name, hardness or edges.
    ///
    /// The save of a server [`without_colour`](Self::without_colour) leaves this terrain its colours.
    pub fn resume(&mut self, save: &Save) -> Result<(), Error> {
        state::check(&save.0)?;
        let saved = state::read(&save.0, (save.0.header.form == Form::Difference).then_some(self))?;
        self.restore(&if self.coloured { adopt::terrain(saved, self)? } else { saved });
        Ok(())
    }

    /// Takes a difference from `level`, whatever has been done to this terrain since: a quickload.
    pub fn resume_against(&mut self, level: &PixelTerrain, save: &Save) -> Result<(), Error> {
        let mut saved = level.snapshot();
        saved.resume(save).map(|()| self.restore(&saved))
    }

    /// Writes [`to_save`](Self::to_save) to a file. After a crash or a full disk, the old one is intact.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.to_save()?.store(path)
    }

    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<PixelTerrain, Error> {
        PixelTerrain::from_save(&Save::open(&path)?).map_err(|error| error.in_file(path.as_ref()))
    }
}
