//! The sending side.

use std::collections::VecDeque;

use xxhash_rust::xxh3::xxh3_64;

use super::packet::{Kind, LONGEST, OVERHEAD, Packet, WINDOW};
use crate::Cursor;
use crate::error::{Error, require};
use crate::pixel::PixelTerrain;
use crate::save::Delta;

/// The shortest limit on a packet, which leaves room for an acknowledgement.
const SHORTEST: usize = 128;
/// With this many deltas unacknowledged, the peer is out of reach, and further changes wait in the cursor.
const DELTAS_IN_FLIGHT: usize = 32;

/// A packet that the peer may still lack.
#[derive(Clone)]
struct Unconfirmed {
    bytes: Vec<u8>,
    ends_delta: bool,
    /// The call in which it last went out.
    sent_in: Option<u64>,
    /// Whether it came, though an earlier one has not.
    arrived: bool,
}

/// Sends one terrain to one peer, over a network that loses, doubles and reorders packets.
///
/// ```
/// use gouge::{Brush, Feed, Follower, PixelTerrain};
///
/// let level = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let (mut server, mut feed) = (level.clone(), Feed::new(7).level(&level));
/// let (mut client, mut follower) = (level.clone(), Follower::new(7));
///
/// server.carve(&Brush::circle(32), [410, 220]);
/// let _lost = server.packets(&mut feed)?;
/// while !feed.is_acknowledged() {
///     for packet in server.packets(&mut feed)? {
///         client.receive(&mut follower, &packet)?;
///     }
///     feed.acknowledge(&follower.acknowledgement())?;
/// }
/// assert_eq!(client.hash(), server.hash());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct Feed {
    stream: u32,
    packet_bytes: usize,
    burst: usize,
    patience: u64,
    /// What the peer has, until the first delta is made.
    level: Option<PixelTerrain>,
    cursor: Cursor,
    /// A hash of the last delta's bytes.
    last_delta: u64,
    /// The packets from the first that the peer lacks, and that one's number.
    queue: VecDeque<Unconfirmed>,
    first: u64,
    calls: u64,
    /// Whether the last call took no delta, for want of room.
    is_behind: bool,
}

impl Feed {
    /// A feed for a peer who has nothing yet, or for soft ground, only the untouched level.
    ///
    /// Its [`Follower`](crate::Follower) must have the same `stream`. Choose another for each terrain and
    /// each connection, so that a stray packet from one is not taken for another's.
    pub fn new(stream: u32) -> Feed {
        Feed {
            stream,
            packet_bytes: 1200,
            burst: 64,
            patience: 4,
            level: None,
            cursor: Cursor::new(),
            last_delta: 0,
            queue: VecDeque::new(),
            first: 0,
            calls: 0,
            is_behind: false,
        }
    }

    /// Says that the peer has this pixel level as it was loaded, so only what differs is sent.
    #[must_use]
    pub fn level(self, level: &PixelTerrain) -> Feed {
        Feed { level: Some(level.snapshot()), ..self }
    }

    /// The most bytes in a packet, from 128 to 65,507. The default, 1,200, crosses the internet whole.
    #[must_use]
    pub fn packet_bytes(self, packet_bytes: usize) -> Feed {
        Feed { packet_bytes, ..self }
    }

    /// The most packets that one call gives, which caps the bandwidth. The default is 64.
    #[must_use]
    pub fn burst(self, packets: usize) -> Feed {
        Feed { burst: packets, ..self }
    }

    /// How many calls pass before an unacknowledged packet is sent again. Make it a little over the round trip.
    /// The default is 4.
    #[must_use]
    pub fn resend_after(self, calls: u32) -> Feed {
        Feed { patience: calls.into(), ..self }
    }

    /// Whether the peer is known to have the terrain as it was at the last call for packets.
    pub fn is_acknowledged(&self) -> bool {
        self.first > 0 && self.queue.is_empty() && !self.is_behind
    }

    /// Takes a follower's [`acknowledgement`](crate::Follower::acknowledgement), in any order. It fails, and
    /// changes nothing, if that is damaged, of another stream, or names a packet that was never sent.
    pub fn acknowledge(&mut self, acknowledgement: &[u8]) -> Result<(), Error> {
        let Packet { kind, number, body } = Packet::parse(acknowledgement, self.stream)?;
        if kind != Kind::Acknowledgement {
            return Err(Error::malformed("acknowledgement", "it is a packet for a follower"));
        }
        let sent = self.queue.iter().take_while(|packet| packet.sent_in.is_some()).count();
        let end = self.first + sent as u64;
        require(number <= end, "the packets acknowledged", number, format_args!("at most {end}, those sent"))?;
        for (its_number, packet) in (self.first..end).zip(&mut self.queue) {
            let has_bit = |bit: u64| body.get((bit / 8) as usize).is_some_and(|byte| byte >> (bit % 8) & 1 != 0);
            packet.arrived |= its_number.checked_sub(number).is_none_or(has_bit);
        }
        // Only the follower's own number moves the window, since it drops what lies beyond its own.
        let passed = number.saturating_sub(self.first);
        self.queue.drain(..passed as usize);
        self.first += passed;
        Ok(())
    }

    /// `delta` makes the next delta from the cursor, or the first against the level.
    pub(super) fn packets(
        &mut self,
        delta: impl FnOnce(&mut Cursor, Option<&PixelTerrain>) -> Result<Delta, Error>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let fits = (SHORTEST..=LONGEST).contains(&self.packet_bytes);
        require(fits, "packet_bytes", self.packet_bytes, format_args!("from {SHORTEST} to {LONGEST}"))?;
        require(self.burst > 0, "burst", self.burst, "at least 1")?;

        let has_unsent = self.queue.back().is_some_and(|packet| packet.sent_in.is_none());
        self.is_behind = has_unsent || self.queue.iter().filter(|packet| packet.ends_delta).count() >= DELTAS_IN_FLIGHT;
        if !self.is_behind {
            let delta = delta(&mut self.cursor, self.level.as_ref())?;
            self.level = None;
            self.enqueue(delta.as_bytes());
        }

        self.calls += 1;
        let (now, patience) = (self.calls, self.patience);
        let window = self.queue.iter_mut().take(WINDOW).enumerate();
        // The first is sent again even if it came: the follower is then stuck on a delta, and tries it again.
        let wanted = window.filter(|(place, packet)| *place == 0 || !packet.arrived).map(|(_, packet)| packet);
        let due = wanted.filter(|packet| packet.sent_in.is_none_or(|then| now - then >= patience));
        let send = |packet: &mut Unconfirmed| {
            packet.sent_in = Some(now);
            packet.bytes.clone()
        };
        Ok(due.take(self.burst).map(send).collect())
    }

    fn enqueue(&mut self, delta: &[u8]) {
        // A terrain at rest gives the same delta again and again, and once is enough.
        let hash = xxh3_64(delta);
        if std::mem::replace(&mut self.last_delta, hash) == hash {
            return;
        }
        let mut pieces = delta.chunks(self.packet_bytes - OVERHEAD).peekable();
        while let Some(body) = pieces.next() {
            let ends_delta = pieces.peek().is_none();
            let kind = if ends_delta { Kind::LastPiece } else { Kind::Piece };
            let bytes = Packet { kind, number: self.first + self.queue.len() as u64, body }.to_bytes(self.stream);
            self.queue.push_back(Unconfirmed { bytes, ends_delta, sent_in: None, arrived: false });
        }
    }
}

impl std::fmt::Debug for Feed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Feed").field("stream", &self.stream).field("waiting", &self.queue.len()).finish_non_exhaustive()
    }
}
