//! What a ground knows of its sliding soil. None of it is state: it is all found again in the tiles.

use crate::tile::{Coord, Reading};

#[derive(Clone, Default)]
pub(crate) struct Sliding {
    pub(super) reading: Reading,
    /// The tiles that were awake at that reading, in order.
    pub(super) awake: Vec<Coord>,
    /// Whether moved soil last came from a peer, which then sends its slides too.
    pub follows: bool,
}
