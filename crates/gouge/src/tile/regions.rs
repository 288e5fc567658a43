//! Finding where two copies of a terrain differ.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::{Coord, SIDE, rect_of};
use crate::error::{Error, require};
use crate::order::Order;
use crate::rect::Rect;

const MAGIC: &[u8; 4] = b"GRH1";
const FORMAT: &str = "list of region hashes";
/// A row and a column of 16 bits each, and a hash.
const ENTRY: usize = 12;

/// A hash for each small region of a terrain that holds anything.
///
/// When two peers' hashes disagree, one sends this, and the other asks its own terrain for the
/// `differences`.
///
/// ```
/// use gouge::{Brush, PixelTerrain, RegionHashes};
///
/// let server = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let mut client = server.clone();
/// client.carve(&Brush::circle(4), [100, 100]);
///
/// let sent = client.region_hashes().to_bytes();
/// let regions = server.differences(&RegionHashes::from_bytes(&sent)?)?;
/// assert!(regions.len() == 1 && regions[0].contains([100, 100]));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct RegionHashes {
    size: [u32; 2],
    /// By row and then column.
    hashes: BTreeMap<[u16; 2], u64>,
}

impl RegionHashes {
    /// From each tile's hash, in a level of `size` pixels or texels. A hash of 0 stands for no tile.
    pub(crate) fn new(size: [u32; 2], tiles: impl IntoIterator<Item = (Coord, u64)>) -> RegionHashes {
        let present = tiles.into_iter().filter(|&(_, hash)| hash != 0);
        RegionHashes { size, hashes: present.map(|([x, y], hash)| ([y as u16, x as u16], hash)).collect() }
    }

    /// The regions in which the two differ, row by row.
    pub(crate) fn differences(&self, theirs: &RegionHashes) -> Result<Vec<Rect>, Error> {
        require(theirs.size == self.size, "their size", theirs.size, format_args!("ours, {:?}", self.size))?;
        let places = self.hashes.keys().chain(theirs.hashes.keys());
        let mut places: Vec<_> = places.filter(|&place| self.hashes.get(place) != theirs.hashes.get(place)).collect();
        places.order();
        places.dedup();
        let level = Rect::new([0, 0], self.size);
        Ok(places.into_iter().map(|&[y, x]| rect_of([x.into(), y.into()]).intersection(level)).collect())
    }

    /// The bytes to send: 12 for each region, and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], self.size.map(u32::to_le_bytes).as_flattened()].concat();
        for (place, hash) in &self.hashes {
            bytes.extend(place.map(u16::to_le_bytes).as_flattened());
            bytes.extend(hash.to_le_bytes());
        }
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It fails if the bytes are cut or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<RegionHashes, Error> {
        let malformed = |reason| Error::malformed(FORMAT, reason);
        let sound = bytes.split_last_chunk().filter(|(body, sum)| xxh3_64(body) == u64::from_le_bytes(**sum));
        let body = sound.ok_or_else(|| malformed("it is cut or damaged: the checksum is wrong"))?.0;
        let parts = body.strip_prefix(MAGIC).and_then(|rest| rest.split_first_chunk::<8>());
        let (size, entries) = parts.ok_or_else(|| malformed("it is something else, or from a newer Gouge"))?;
        let size = [0, 1].map(|axis| u32::from_le_bytes(size.as_chunks().0[axis]));
        let (entries, rest) = entries.as_chunks::<ENTRY>();
        let entry = |&[y0, y1, x0, x1, hash @ ..]: &[u8; ENTRY]| {
            ([[y0, y1], [x0, x1]].map(u16::from_le_bytes), u64::from_le_bytes(hash))
        };
        let hashes: BTreeMap<_, _> = entries.iter().map(entry).collect();
        let inside = |&[y, x]: &[u16; 2]| [x, y].iter().zip(size).all(|(&v, side)| u32::from(v) * (SIDE as u32) < side);
        match rest.is_empty() && hashes.keys().all(inside) {
            true => Ok(RegionHashes { size, hashes }),
            false => Err(malformed("a region is cut short, or lies outside the level")),
        }
    }
}

impl std::fmt::Debug for RegionHashes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RegionHashes").field("size", &self.size).field("regions", &self.hashes.len()).finish()
    }
}
