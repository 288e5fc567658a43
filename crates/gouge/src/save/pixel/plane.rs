//! A tile's bit planes, coded against another tile's and the row above.
//!
//! Writer and reader guess each row alike, from the rows before it, and only the wrong guesses are stored. Land
//! comes in large pieces, so nearly all of those bits are zero, which deflate packs into almost nothing.

use crate::pixel::tile::{EMPTY, Plane};
use crate::tile::SIDE;

pub(super) const FULL: Plane = [u64::MAX; SIDE];

/// The bytes of a coded plane.
pub(super) type Coded = [u8; 8 * SIDE];

/// Guesses that a pixel is like the nearest one above it that had the same bit in the base. Only the
/// rims of what changed then defy the guess, and not the base's own outline.
struct Guess {
    /// Each column's last bit where the base's was set, and where it was clear.
    over_set: u64,
    over_clear: u64,
}

impl Guess {
    /// Before any row is known, the guess is the base itself.
    const TOP: Guess = Guess { over_set: u64::MAX, over_clear: 0 };

    fn row(&self, base: u64) -> u64 {
        base & self.over_set | !base & self.over_clear
    }

    /// A miss means that the bit remembered for that column was wrong, so it is flipped.
    fn learn(&mut self, base: u64, misses: u64) {
        self.over_set ^= misses & base;
        self.over_clear ^= misses & !base;
    }
}

/// The guesses missed, in strips eight pixels wide: a rim then lies in a few runs of bytes.
pub(super) fn encode(plane: &Plane, base: &Plane) -> Coded {
    let (mut coded, mut guess) = ([0; 8 * SIDE], Guess::TOP);
    for y in 0..SIDE {
        let misses = plane[y] ^ guess.row(base[y]);
        guess.learn(base[y], misses);
        for (strip, byte) in misses.to_le_bytes().into_iter().enumerate() {
            coded[strip * SIDE + y] = byte;
        }
    }
    coded
}

pub(super) fn decode(coded: &Coded, base: &Plane) -> Plane {
    let (mut plane, mut guess) = (EMPTY, Guess::TOP);
    for y in 0..SIDE {
        let misses = u64::from_le_bytes(std::array::from_fn(|strip| coded[strip * SIDE + y]));
        plane[y] = misses ^ guess.row(base[y]);
        guess.learn(base[y], misses);
    }
    plane
}
