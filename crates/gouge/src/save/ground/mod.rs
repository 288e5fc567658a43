//! Saves and deltas of soft ground.

mod climate;
mod delta;
mod epochs;
mod land;
mod prints;
mod stains;

use std::path::Path;

use super::container::{Container, Form, Header, Writer};
use super::section::{In, Tag};
use super::{Save, TerrainKind};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::tile::{Coord, Grid, SIDE};

const BLUR: Tag = *b"GBLR";
const CLOCK: Tag = *b"GCLK";
/// The sections that saves and deltas share.
const STATE: [Tag; 5] = [CLOCK, epochs::EPOCHS, prints::PRINTS, stains::STAINS, climate::CLIMATE];

impl SoftGround {
    /// A save that needs nothing else: settings, heightmaps, prints, stains, weather, blur and name.
    /// Captures that have not been merged yet are not in it.
    pub fn to_save(&self) -> Result<Save, Error> {
        let mut writer = Writer::new(&self.header(Form::Whole, self.hash(), 0))?;
        land::write(&mut writer, &self.land);
        self.finish_save(writer, &self.untouched())
    }

    /// A small save, without the heightmaps or the tiles that are as in `level`. It fails with
    /// [`Error::WrongLevel`] if that has other heights or settings.
    ///
    /// ```
    /// use gouge::{Shape, SoftGround};
    ///
    /// let level = SoftGround::new([100.0, 100.0])?;
    /// let mut ground = level.clone();
    /// ground.press(&Shape::sphere(0.25), [10.0, 0.4, 10.0])?;
    /// let save = ground.to_save_against(&level)?;
    ///
    /// let mut later = level.clone();
    /// later.resume(&save)?;
    /// assert_eq!(later.hash(), ground.hash());
    /// assert!(SoftGround::builder([100.0, 100.0]).depth(0.1).build()?.resume(&save).is_err());
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn to_save_against(&self, level: &SoftGround) -> Result<Save, Error> {
        if !self.shares_land(level) {
            return Err(self
                .header(Form::Difference, 0, self.land.hash())
                .wrong_level(level.name(), level.land.hash()));
        }
        self.finish_save(Writer::new(&self.header(Form::Difference, self.hash(), level.level_hash()))?, level)
    }

    /// The ground in a save from [`to_save`](Self::to_save). A difference needs [`resume`](Self::resume).
    pub fn from_save(save: &Save) -> Result<SoftGround, Error> {
        let file = checked(save)?;
        if file.header.form == Form::Difference {
            return Err(Error::Unsupported(format!(
                "this save is a difference from the level {:?}: load that level, and resume the save on it",
                file.header.name
            )));
        }
        read_save(file, land::read(file)?)
    }

    /// Takes the state in a save of either form. On the same level, cursors see only the tiles that
    /// differ change. Captures in flight are dropped.
    ///
    /// A difference fails with [`Error::WrongLevel`] on other heights or settings. If its level had
    /// prints or stains of its own, this ground must hold just those.
    pub fn resume(&mut self, save: &Save) -> Result<(), Error> {
        let file = checked(save)?;
        let saved = match file.header.form {
            Form::Difference => read_save(file, self.level_for(&file.header)?)?,
            _ => SoftGround::from_save(save)?,
        };
        self.adopt(saved);
        Ok(())
    }

    /// Takes a difference from `level`, whatever has been done to this ground since: a quickload.
    pub fn resume_against(&mut self, level: &SoftGround, save: &Save) -> Result<(), Error> {
        let mut saved = level.snapshot();
        saved.resume(save).map(|()| self.adopt(saved))
    }

    /// Writes [`to_save`](Self::to_save) to a file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.to_save()?.store(path)
    }

    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<SoftGround, Error> {
        let path = path.as_ref();
        SoftGround::from_save(&Save::open(path)?).map_err(|error| error.in_file(path))
    }

    fn header(&self, form: Form, hash: u64, level_hash: u64) -> Header {
        Header { kind: TerrainKind::Ground, form, size: self.land.texels, hash, level_hash, name: self.name().into() }
    }

    fn untouched(&self) -> SoftGround {
        SoftGround::on(self.land.clone())
    }

    /// What a difference is read over.
    fn level_for(&self, header: &Header) -> Result<SoftGround, Error> {
        let mut level = self.untouched();
        if header.level_hash != self.land.hash() {
            let found = self.level_hash();
            if header.level_hash != found {
                return Err(header.wrong_level(self.name(), found));
            }
            level.tiles = self.tiles.clone();
            level.stains = self.stains.clone();
        }
        Ok(level)
    }

    fn finish_save(&self, mut writer: Writer, level: &SoftGround) -> Result<Save, Error> {
        if self.blur != self.land.default_blur() {
            writer.section(BLUR, |out| out.bytes(&self.blur.to_le_bytes()));
        }
        let stained = match (&self.stains.tiles, &level.stains.tiles) {
            (Some(ours), Some(theirs)) => differing(ours, theirs),
            (Some(tiles), None) | (None, Some(tiles)) => differing(tiles, &Grid::new(self.land.texels)),
            (None, None) => Vec::new(),
        };
        write_state(&mut writer, self, [differing(&self.tiles, &level.tiles), stained], &self.places());
        writer.finish().map(Save)
    }
}

fn differing<T: PartialEq>(ours: &Grid<T>, theirs: &Grid<T>) -> Vec<Coord> {
    let mut places = Vec::new();
    ours.differences(theirs, |coord, ours, theirs| places.extend((ours != theirs).then_some(coord)));
    places
}

fn checked(save: &Save) -> Result<&Container, Error> {
    let known = [land::SETTINGS, land::BARE, land::LAYER, land::SOILS, BLUR];
    save.0.expect(TerrainKind::Ground, &[&known[..], &STATE].concat()).map(|()| &save.0)
}

fn read_save(file: &Container, level: SoftGround) -> Result<SoftGround, Error> {
    let mut ground = read_state(file, level)?;
    file.section(BLUR, |input| ground.set_blur(f32::from_le_bytes(input.array()?)).map_err(|e| input.malformed(e)))?;
    ground.set_name(&*file.header.name);
    file.check_hash(ground.hash()).map(|()| ground)
}

/// Writes what saves and deltas share: the clock, the climate, these tiles and the epochs of `places`.
fn write_state(writer: &mut Writer, ground: &SoftGround, [pressed, stained]: [Vec<Coord>; 2], places: &[Coord]) {
    if ground.clock > 0 {
        writer.section(CLOCK, |out| out.bytes(&ground.clock.to_le_bytes()));
    }
    writer.section(epochs::EPOCHS, |out| epochs::write(out, ground, places));
    writer.section(prints::PRINTS, |out| prints::write(out, ground, pressed));
    writer.section(stains::STAINS, |out| stains::write(out, ground, stained));
    writer.section(climate::CLIMATE, |out| climate::write(out, &ground.climate));
}

fn read_state(file: &Container, mut ground: SoftGround) -> Result<SoftGround, Error> {
    if file.header.size != ground.land.texels {
        return Err(file.malformed("the size in its header is not its level's"));
    }
    ground.clock = file.section(CLOCK, read_u64)?.unwrap_or(0);
    file.section(epochs::EPOCHS, |input| epochs::read(input, &mut ground))?;
    file.section(prints::PRINTS, |input| prints::read(input, &mut ground))?;
    file.section(stains::STAINS, |input| stains::read(input, &mut ground))?;
    ground.climate = file.section(climate::CLIMATE, climate::read)?.unwrap_or_default();
    Ok(ground)
}

fn read_u64(input: &mut In) -> Result<u64, Error> {
    input.array().map(u64::from_le_bytes)
}

fn read_pair(input: &mut In) -> Result<[u32; 2], Error> {
    Ok([input.array()?, input.array()?].map(u32::from_le_bytes))
}

/// Reads a tile's place, which must come after the `last`, row by row.
fn read_place(input: &mut In, ground: &SoftGround, last: &mut Option<[u32; 2]>) -> Result<Coord, Error> {
    let ([x, z], [across, down]) = (read_pair(input)?, tile_counts(ground));
    match x < across && z < down && last.replace([z, x]) < Some([z, x]) {
        true => Ok([x, z]),
        false => Err(input.malformed("a tile is out of order, or outside the level")),
    }
}

/// Tiles along x and z.
fn tile_counts(ground: &SoftGround) -> [u32; 2] {
    ground.land.texels.map(|side| side.div_ceil(SIDE as u32))
}
