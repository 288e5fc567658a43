//! The bytes of a packet. `docs/save-format.md` has the layout.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, require};
use crate::save::container::take;

/// How far past the first missing packet a feed may send, and a follower keeps what it gets.
pub(super) const WINDOW: usize = 512;
/// The bytes of a packet that are not its body: its kind, stream, number and checksum.
pub(super) const OVERHEAD: usize = 1 + 4 + 8 + 8;
/// The longest packet, which is the most that UDP carries.
pub(super) const LONGEST: usize = 65_507;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Its body is part of a delta, and more follows.
    Piece,
    LastPiece,
    /// Every piece before its number came. Its body has a bit for each from there on.
    Acknowledgement,
}

pub(super) struct Packet<'a> {
    pub kind: Kind,
    pub number: u64,
    pub body: &'a [u8],
}

impl Packet<'_> {
    pub fn to_bytes(&self, stream: u32) -> Vec<u8> {
        let mut bytes = [&[self.kind as u8][..], &stream.to_le_bytes(), &self.number.to_le_bytes(), self.body].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a packet, which must be of `stream`.
    pub fn parse(bytes: &[u8], stream: u32) -> Result<Packet<'_>, Error> {
        let fields = || {
            let (mut rest, checksum) = bytes.split_last_chunk().filter(|_| bytes.len() <= LONGEST)?;
            if xxh3_64(rest) != u64::from_le_bytes(*checksum) {
                return None;
            }
            let [kind] = take(&mut rest)?;
            let kind = *[Kind::Piece, Kind::LastPiece, Kind::Acknowledgement].get(usize::from(kind))?;
            let (stream, number) = (u32::from_le_bytes(take(&mut rest)?), u64::from_le_bytes(take(&mut rest)?));
            Some((stream, Packet { kind, number, body: rest }))
        };
        let (found, packet) =
            fields().ok_or_else(|| Error::malformed("packet", "it is cut, damaged or not Gouge's"))?;
        require(found == stream, "the packet's stream", found, stream).map(|()| packet)
    }
}
