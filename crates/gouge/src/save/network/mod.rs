//! Deltas over a network that loses, doubles and reorders packets.
//!
//! This is selective repeat. A [`Feed`] cuts each delta into numbered packets, and sends one again until the
//! [`Follower`] says that it came. The follower applies whole deltas in their order, so its terrain is always one
//! that the sender really had. A feed that falls behind takes no new delta, so changes gather in its cursor
//! and a tile that changed many times is sent once.

mod feed;
mod follower;
mod packet;

pub use feed::Feed;
pub use follower::Follower;

use crate::error::Error;
use crate::ground::SoftGround;
use crate::pixel::PixelTerrain;

impl PixelTerrain {
    /// The packets to send one peer now: what has changed, and what is overdue. Call it at a steady rate,
    /// such as 20 times a second. [`Feed`] has an example.
    pub fn packets(&self, feed: &mut Feed) -> Result<Vec<Vec<u8>>, Error> {
        feed.packets(|cursor, level| match level {
            Some(level) => self.delta_against(level).inspect(|_| *cursor = self.cursor()),
            None => self.delta(cursor),
        })
    }

    /// Takes one of a peer's [`packets`](Self::packets), in any order and any number of times, and applies the
    /// deltas that it completes.
    ///
    /// A damaged packet, or one of another stream, is refused and can be forgotten. A delta for another level
    /// fails with [`Error::WrongLevel`], and one for a terrain that has been edited since the last with
    /// [`Error::Diverged`]. Such a delta is kept, and tried again with the next packet.
    pub fn receive(&mut self, follower: &mut Follower, packet: &[u8]) -> Result<(), Error> {
        follower.receive(packet, |delta, last_hash| {
            // A delta leaves out the tiles and colours that we had after the last one.
            if let Some(expected) = last_hash.filter(|&hash| hash != self.hash()) {
                return Err(Error::Diverged { expected, found: self.hash() });
            }
            self.apply_delta(delta)?;
            *last_hash = Some(self.hash());
            Ok(())
        })
    }
}

impl SoftGround {
    /// The packets to send one peer now: what has changed, and what is overdue. Call it at a steady rate,
    /// such as 20 times a second. [`Feed`] has an example.
    pub fn packets(&self, feed: &mut Feed) -> Result<Vec<Vec<u8>>, Error> {
        feed.packets(|cursor, _| self.delta(cursor))
    }

    /// Takes one of a peer's [`packets`](Self::packets), in any order and any number of times, and merges the
    /// deltas that it completes with this ground's own prints.
    ///
    /// A damaged packet, or one of another stream, is refused and can be forgotten. A delta for another level
    /// fails with [`Error::WrongLevel`]. It is kept, and tried again with the next packet.
    pub fn receive(&mut self, follower: &mut Follower, packet: &[u8]) -> Result<(), Error> {
        follower.receive(packet, |delta, _| self.apply_delta(delta))
    }
}
