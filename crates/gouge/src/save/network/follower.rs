//! The receiving side.

use std::collections::BTreeMap;

use super::packet::{Kind, Packet, WINDOW};
use crate::error::{Error, within};
use crate::save::Delta;
use crate::save::container::MAX_BYTES;

/// Puts the packets of one [`Feed`](crate::Feed) together again, for a terrain's `receive`.
#[derive(Clone)]
pub struct Follower {
    stream: u32,
    /// The number of the first piece that has not been used.
    next: u64,
    /// The pieces from there on that have come.
    waiting: BTreeMap<u64, (Kind, Vec<u8>)>,
    /// The start of the delta that is being put together.
    gathered: Vec<u8>,
    /// Pixel terrain's hash after the last delta.
    last_hash: Option<u64>,
}

impl Follower {
    /// A follower of the feed with this stream number.
    pub fn new(stream: u32) -> Follower {
        Follower { stream, next: 0, waiting: BTreeMap::new(), gathered: Vec::new(), last_hash: None }
    }

    /// Says what has come, in at most 85 bytes. Send it back at a steady rate, for the feed to
    /// [`acknowledge`](crate::Feed::acknowledge). Each says all that the earlier ones did, so any may be lost.
    pub fn acknowledgement(&self) -> Vec<u8> {
        let mut bits = Vec::new();
        for bit in self.waiting.keys().map(|number| (number - self.next) as usize) {
            bits.resize(bit / 8 + 1, 0);
            bits[bit / 8] |= 1 << (bit % 8);
        }
        Packet { kind: Kind::Acknowledgement, number: self.next, body: &bits }.to_bytes(self.stream)
    }

    /// Keeps a packet, and has `apply` take each delta that is now whole and in its turn.
    pub(super) fn receive(
        &mut self,
        packet: &[u8],
        mut apply: impl FnMut(&Delta, &mut Option<u64>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Packet { kind, number, body } = Packet::parse(packet, self.stream)?;
        if kind == Kind::Acknowledgement {
            return Err(Error::malformed("packet", "it is an acknowledgement, which is for the feed"));
        }
        // One before the window is a double.
        if let Some(ahead) = number.checked_sub(self.next) {
            within("packets ahead of the first that is missing", ahead, WINDOW as u64 - 1)?;
            self.waiting.entry(number).or_insert_with(|| (kind, body.to_vec()));
        }
        while let Some((kind, body)) = self.waiting.get(&self.next) {
            within("bytes in a delta", (self.gathered.len() + body.len()) as u64, MAX_BYTES)?;
            match kind {
                Kind::Piece => self.gathered.extend(body),
                // If this fails the last piece stays, so the delta is neither lost nor acknowledged.
                _ => {
                    apply(&Delta::from_bytes(&[&self.gathered[..], body].concat())?, &mut self.last_hash)?;
                    self.gathered = Vec::new();
                }
            }
            self.waiting.remove(&self.next);
            self.next += 1;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Follower {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Follower").field("stream", &self.stream).field("next", &self.next).finish_non_exhaustive()
    }
}
