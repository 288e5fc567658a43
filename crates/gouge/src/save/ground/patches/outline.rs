//! Which texels of a tile a patch holds. Each takes its chance from ten that come before it, as in JBIG (ITU-T T.82).

use super::coder::{Chance, Coder, Lengths};
use crate::tile::{Plane, SIDE};

/// A pattern's bits, from the lowest, are three texels of the row two above, five of the row above, and two to the left.
const PATTERNS: usize = 1 << 10;
/// Those to the left, above right and above.
const NEAREST: usize = 1 << 9 | 1 << 6 | 1 << 5;

pub struct OutlineModel {
    margins: Lengths,
    patterns: [Chance; PATTERNS],
}

impl OutlineModel {
    pub fn new() -> OutlineModel {
        // Until it has been seen, a pattern is taken to go with most of its three nearest texels.
        let first_guess = |pattern: usize| [1, 4, 12, 15][(pattern & NEAREST).count_ones() as usize];
        let patterns = std::array::from_fn(|pattern| Chance::sixteenths(first_guess(pattern)));
        OutlineModel { margins: Lengths::even(), patterns }
    }

    /// Codes the empty margins round a plane, and then each bit within them. It is `None` if they leave no room.
    pub fn code(&mut self, coder: &mut impl Coder, plane: &Plane) -> Option<Plane> {
        let columns = plane.iter().fold(0, |all, row| all | row);
        let rows = plane.iter().rev().fold(0, |all, &row| all << 1 | u64::from(row != 0));
        let mut span = |used: u64| {
            let [before, after] = [used.trailing_zeros(), used.leading_zeros()]
                .map(|margin| coder.number(margin.into(), &mut self.margins));
            (before.saturating_add(after) < SIDE as u64).then(|| before as usize..SIDE - after as usize)
        };
        let (columns, rows) = (span(columns)?, span(rows)?);

        let mut coded = [0; SIDE];
        // Rows are moved up two bits, so that there are texels to the left of the first.
        let (mut above, mut two_above) = (0_u128, 0_u128);
        for z in rows {
            let mut left = 0;
            for x in columns.clone() {
                let pattern =
                    left << 8 | ((above >> x) as usize & 0b11111) << 3 | (two_above >> (x + 1)) as usize & 0b111;
                let bit = coder.bit(plane[z] >> x & 1 == 1, &mut self.patterns[pattern]);
                coded[z] |= u64::from(bit) << x;
                left = left >> 1 | usize::from(bit) << 1;
            }
            (above, two_above) = (u128::from(coded[z]) << 2, above);
        }
        Some(coded)
    }
}
