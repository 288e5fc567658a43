//! Saves and deltas of soft ground.

mod delta;
mod epochs;
mod land;
mod layers;
mod level;
mod numbers;
mod patches;
mod state;
mod weather;

use std::path::Path;

use self::state::State;
use super::container::{Container, Form, Header, Writer};
use super::section::Tag;
use super::{Save, TerrainKind};
use crate::error::Error;
use crate::ground::SoftGround;

const BLUR: Tag = *b"GBLR";

impl SoftGround {
    /// A save that needs nothing else: settings, heightmaps, prints, stains, weather, blur and name.
    /// Captures that have not been merged yet are not in it.
    pub fn to_save(&self) -> Result<Save, Error> {
        let state = self.state_against(&self.untouched(), land::inflated(&self.land))?;
        let mut writer = Writer::new(&self.header(Form::Whole, self.hash(), 0))?;
        land::write(&mut writer, &self.land);
        self.finish_save(writer, state)
    }

    /// A small save, without the heightmaps or the tiles that are as in `level`. It fails with
    /// [`Error::WrongLevel`] if that has other heights or settings. Its soils may look different.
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
        level::check_shared(self, level)?;
        let state = self.state_against(level, 0)?;
        self.finish_save(level::writer(self, Form::Difference, &level.land, level.marks_hash())?, state)
    }

    /// The ground in a save from [`to_save`](Self::to_save). A difference needs [`resume`](Self::resume).
    pub fn from_save(save: &Save) -> Result<SoftGround, Error> {
        let file = checked(save)?;
        if file.header.form == Form::Difference {
            return Err(file.header.needs_level());
        }
        read_save(file, land::read(file)?)
    }

    /// Takes the state in a save of either form. On the same level, cursors see only the tiles that
    /// differ change. Captures in flight are dropped.
    ///
    /// A difference fails with [`Error::WrongLevel`] on other heights or settings. If its level had
    /// prints or stains of its own, this ground must hold just those.
    ///
    /// The soils' looks, which are all but their Bekker constants, do not make another level. A difference
    /// leaves this ground its own looks, and a whole save brings those that it was made with.
    pub fn resume(&mut self, save: &Save) -> Result<(), Error> {
        let file = checked(save)?;
        let saved = match file.header.form {
            Form::Difference => read_save(file, level::base(file, self)?)?,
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

    /// What differs from `level`, for a file that has `other_bytes` besides.
    fn state_against(&self, level: &SoftGround, other_bytes: u64) -> Result<State<'_>, Error> {
        let tiles = self.layers.all().map(|layer| layer.places_unlike(&level.layers));
        State::new(self, tiles, &self.layers.places(), other_bytes)
    }

    fn finish_save(&self, mut writer: Writer, state: State) -> Result<Save, Error> {
        if self.blur != self.land.default_blur() {
            writer.section(BLUR, |out| out.bytes(&self.blur.to_le_bytes()));
        }
        state.write(&mut writer);
        writer.finish().map(Save)
    }
}

fn checked(save: &Save) -> Result<&Container, Error> {
    let known = [land::SETTINGS, land::BARE, land::LAYER, land::SOILS, land::MASK, land::ROOFS, BLUR];
    save.0.expect(TerrainKind::Ground, &state::tags_with(&known)).map(|()| &save.0)
}

fn read_save(file: &Container, level: SoftGround) -> Result<SoftGround, Error> {
    let mut ground = state::read(file, level)?;
    file.section(BLUR, |input| ground.set_blur(f32::from_le_bytes(input.array()?)).map_err(|e| input.malformed(e)))?;
    ground.set_name(&*file.header.name);
    ground.setbacks.follows = true;
    file.check_hash(ground.hash()).map(|()| ground)
}
