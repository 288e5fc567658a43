//! What a file says about its terrain, before any section.

use crate::error::{Error, level_called, require};
use crate::save::kind::TerrainKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A save that needs nothing else.
    Whole,
    /// A save that needs its level.
    Difference,
    Delta,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: TerrainKind,
    pub form: Form,
    /// In pixels or texels.
    pub size: [u32; 2],
    /// The hash of the terrain that it was made from, or 0 in a delta that does not give one.
    pub hash: u64,
    /// The hash of the level that it needs, or 0 if it needs none.
    pub level_hash: u64,
    /// The level's name.
    pub name: String,
}

impl Header {
    pub(super) fn write(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let name = self.name.as_bytes();
        require(name.len() <= u16::MAX.into(), "the name's length", name.len(), "at most 65535 bytes")?;
        out.extend([self.kind as u8, self.form as u8]);
        out.extend(self.size.map(u32::to_le_bytes).as_flattened());
        out.extend(self.hash.to_le_bytes());
        out.extend(self.level_hash.to_le_bytes());
        out.extend((name.len() as u16).to_le_bytes());
        out.extend(name);
        Ok(())
    }

    /// Takes a header off the front of `rest`.
    pub(super) fn parse(rest: &mut &[u8]) -> Option<Header> {
        let [kind, form] = take(rest)?.map(usize::from);
        let kind = *[TerrainKind::Pixel, TerrainKind::Ground].get(kind)?;
        let form = *[Form::Whole, Form::Difference, Form::Delta].get(form)?;
        let size = [take(rest)?, take(rest)?].map(u32::from_le_bytes);
        let hash = u64::from_le_bytes(take(rest)?);
        let level_hash = u64::from_le_bytes(take(rest)?);
        let name_length = u16::from_le_bytes(take(rest)?);
        let name = str::from_utf8(rest.split_off(..name_length.into())?).ok()?.to_owned();
        Some(Header { kind, form, size, hash, level_hash, name })
    }

    /// The error for being applied to another level. `reason` is given unless their sizes tell them apart.
    pub fn wrong_level(&self, found: &str, found_size: [u32; 2], found_hash: u64, reason: &str) -> Error {
        let reason = match self.size == found_size {
            true => reason.to_owned(),
            false => format!("that one is {}, and this is {}", self.measure(self.size), self.measure(found_size)),
        };
        let (needed, needed_hash) = (self.name.clone(), self.level_hash);
        Error::WrongLevel { needed, needed_hash, found: found.into(), found_hash, reason }
    }

    /// The error for a difference that is read without its level.
    pub fn needs_level(&self) -> Error {
        let (level, size, hash) = (level_called(&self.name), self.measure(self.size), self.level_hash);
        Error::Unsupported(format!(
            "this save is a difference from {level} of {size} ({hash:016x}): load that level, and resume the save on it"
        ))
    }

    fn measure(&self, [across, down]: [u32; 2]) -> String {
        format!("{across}x{down} {}", if self.kind == TerrainKind::Pixel { "pixels" } else { "texels" })
    }
}

/// Takes `N` bytes off the front of `rest`.
pub(crate) fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}
