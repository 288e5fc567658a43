//! Chance, from a hash of the place and the step. Nothing is carried from one throw to the next, so the order
//! in which pixels are visited makes no difference.

use crate::noise::{Random, hash2};

/// How likely something is, in 2²⁴ths.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Chance(u32);

impl Chance {
    const ALWAYS: u32 = 1 << 24;
    pub const NEVER: Chance = Chance(0);

    /// From 0 to 1. Only 0 is never.
    pub fn new(chance: f32) -> Chance {
        Chance((chance * Chance::ALWAYS as f32).ceil() as u32)
    }

    /// One in 0 is never.
    pub fn one_in(count: u32) -> Chance {
        Chance(Chance::ALWAYS.checked_div(count).unwrap_or(0))
    }

    /// Whether it happens, going by the top 24 bits of a throw. The low eight are free for another choice.
    #[inline]
    pub fn happens(self, throw: u32) -> bool {
        throw >> 8 < self.0
    }
}

/// What a throw decides. Each has dice of its own.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Death,
    ReactionBelow,
    ReactionBeside,
    Sinking,
    Rising,
    Sliding,
    RowOrder,
    Levelling,
    Shade,
    Wandering,
}

#[derive(Clone, Copy)]
pub(super) struct Dice {
    pub step: u64,
}

impl Dice {
    #[inline]
    pub fn throw(self, choice: Choice, [x, y]: [i32; 2]) -> u32 {
        hash2(x, y, (self.step as u32) << 4 | choice as u32)
    }

    /// A bit for each of the 64 pixels from `start` on, three in four of them set.
    #[inline]
    pub fn most_of_row(self, choice: Choice, start: [i32; 2]) -> u64 {
        let mut random = Random(self.throw(choice, start).into());
        random.bits() | random.bits()
    }
}
