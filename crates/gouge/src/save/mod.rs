//! Saves and deltas of both terrains.
//!
//! Either is a `container` of named `section`s. What goes in the sections is up to `pixel` and `ground`, and
//! `atomic` puts the file on a disk, and `network` carries deltas in packets.

mod atomic;
mod container;
mod ground;
mod kind;
mod network;
mod pixel;
mod section;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use container::{Container, Form};
pub use container::{inflate_sections, reseal};
pub use kind::TerrainKind;
pub use network::{Feed, Follower};

use crate::error::Error;

/// A saved terrain: compressed bytes whose checksum is right.
///
/// It is either whole, from a terrain's `to_save`, or a small difference from a level, from
/// `to_save_against`. A terrain's `resume` takes both.
///
/// ```
/// use gouge::{Brush, PixelTerrain, Save};
///
/// let level = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let mut terrain = level.clone();
/// terrain.carve(&Brush::circle(32), [410, 220]);
/// let mut file = Vec::new();
/// terrain.to_save_against(&level)?.write(&mut file)?;
///
/// let mut later = level.clone();
/// later.resume(&Save::read(&file[..])?)?;
/// assert_eq!(later.hash(), terrain.hash());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Save(Container);

/// What a [`Save`] holds, as its header tells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The kind of terrain.
    pub kind: TerrainKind,
    /// The format's version.
    pub version: u32,
    /// The level's name, which may be empty.
    pub name: String,
    /// The level's size in pixels or texels.
    pub size: [u32; 2],
    /// The saved terrain's hash.
    pub hash: u64,
    /// For a difference, the hash that identifies the level that it needs.
    pub level_hash: Option<u64>,
}

impl Save {
    /// Reads a file. Like each way of reading, it fails if the save is cut, damaged, too large or newer.
    ///
    /// A pipe or a device is refused, since it could block for ever. Give such a stream to [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Save, Error> {
        let path = path.as_ref();
        // Asked before opening, which would itself block on a pipe.
        let read = || match path.metadata()? {
            about if about.is_file() || about.is_dir() => Container::read_all(File::open(path)?, "save"),
            _ => Err(Error::Unsupported("it is a device or a pipe, not a file".into())),
        };
        read().map(Save).map_err(|error| error.in_file(path))
    }

    /// Reads one save from a stream, and leaves what follows it, so that it can lie inside your own file.
    pub fn read(reader: impl Read) -> Result<Save, Error> {
        Container::read(reader, "save").map(Save)
    }

    /// Reads bytes that hold one save and nothing else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save, Error> {
        Container::read_all(bytes, "save").map(Save)
    }

    /// Whether a file that starts with these bytes is meant to be a save. Eight are enough.
    pub fn is_save(start: &[u8]) -> bool {
        start.starts_with(container::MAGIC)
    }

    /// Writes a file atomically: after a crash or a full disk, the old one is intact. It fails if
    /// that is read-only. Drafts that killed processes left in the folder are removed.
    pub fn store(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        atomic::replace(path, |file| file.write_all(self.as_bytes())).map_err(|error| Error::from(error).in_file(path))
    }

    /// Writes it to a stream, and flushes that.
    pub fn write(&self, mut writer: impl Write) -> Result<(), Error> {
        writer.write_all(self.as_bytes())?;
        Ok(writer.flush()?)
    }

    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// What it holds. Nothing is inflated to find out.
    pub fn info(&self) -> SaveInfo {
        let container::Header { kind, form, size, hash, level_hash, name } = self.0.header.clone();
        let level_hash = (form == Form::Difference).then_some(level_hash);
        SaveInfo { kind, version: container::VERSION, name, size, hash, level_hash }
    }
}

/// Part of a terrain's state, to send to a peer: compressed bytes whose checksum is right.
///
/// ```
/// use gouge::{Cursor, Delta, Shape, SoftGround};
///
/// let mut server = SoftGround::new([100.0, 100.0])?;
/// server.press(&Shape::sphere(0.25), [10.0, 0.4, 10.0])?;
/// let mut sent = Cursor::new(); // one for each client
/// let message = server.delta(&mut sent)?.as_bytes().to_vec();
///
/// let mut client = SoftGround::new([100.0, 100.0])?;
/// client.apply_delta(&Delta::from_bytes(&message)?)?;
/// assert_eq!(client.hash(), server.hash());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Delta(Container);

impl Delta {
    /// Reads one delta from a stream, and leaves what follows it. A delta gives its own length, so a
    /// TCP stream needs no other framing. It fails if the delta is cut, damaged, too large or newer.
    pub fn read(reader: impl Read) -> Result<Delta, Error> {
        Container::read(reader, "delta").map(Delta)
    }

    /// Reads bytes that hold one delta and nothing else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Delta, Error> {
        Container::read_all(bytes, "delta").map(Delta)
    }

    /// The bytes to send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The kind of terrain that it is for.
    pub fn kind(&self) -> TerrainKind {
        self.0.header.kind
    }
}

impl std::fmt::Debug for Save {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Save").field("info", &self.info()).field("bytes", &self.as_bytes().len()).finish()
    }
}

impl std::fmt::Debug for Delta {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Delta").field("kind", &self.kind()).field("bytes", &self.as_bytes().len()).finish()
    }
}
