//! Binary arithmetic coding, in integers: I. Witten, R. Neal and J. Cleary, Arithmetic Coding for Data Compression, 1987.
//!
//! Both sides narrow one range of 32 bits by each bit's chance, and shift out the top byte once its ends agree on it.
//! Writing and reading are one trait, so that a model is written once and cannot differ between them.

/// Certainty, in the unit of chances.
const CERTAIN: i32 = 1 << 16;
/// No bit is taken to be less likely than this, which bounds what a byte can stand for.
const LEAST_CHANCE: i32 = 16;
/// A chance follows about this many of its latest bits.
const MEMORY: u8 = 250;
/// The lengths of number that have a chance of their own. Longer ones share the last.
const LENGTHS: usize = 16;

/// How likely a bit is to be set, learnt from those before it.
#[derive(Clone, Copy)]
pub struct Chance {
    set: u16,
    seen: u8,
}

impl Chance {
    pub const EVEN: Chance = Chance::sixteenths(8);

    pub const fn sixteenths(count: u16) -> Chance {
        Chance { set: count << 12, seen: 0 }
    }

    /// Keeps the mean of the bits, in which the first guess counts as one.
    fn learn(&mut self, bit: bool) {
        let (set, goal) = (i32::from(self.set), if bit { CERTAIN - LEAST_CHANCE } else { LEAST_CHANCE });
        self.set = (set + (goal - set) / (i32::from(self.seen) + 2)) as u16;
        self.seen = (self.seen + 1).min(MEMORY);
    }
}

/// The chances for one kind of number: that it is longer than so many bits.
#[derive(Clone, Copy)]
pub struct Lengths([Chance; LENGTHS]);

impl Lengths {
    pub fn even() -> Lengths {
        Lengths([Chance::EVEN; LENGTHS])
    }
}

/// Each call writes the value that it is given and returns it, or ignores that and returns the one that it reads.
pub trait Coder {
    /// A bit with this chance of being set.
    fn code(&mut self, bit: bool, chance: u16) -> bool;

    #[inline]
    fn bit(&mut self, bit: bool, chance: &mut Chance) -> bool {
        let bit = self.code(bit, chance.set);
        chance.learn(bit);
        bit
    }

    /// Elias's gamma code: a number's length in unary, and then its bits under the top one, at even chances.
    fn number(&mut self, value: u64, lengths: &mut Lengths) -> u64 {
        let mut length = 0;
        while length < 64 && self.bit(value >> length != 0, &mut lengths.0[length.min(LENGTHS - 1)]) {
            length += 1;
        }
        let Some(lower) = length.checked_sub(1) else { return 0 };
        (0..lower).rev().fold(1, |high, at| high << 1 | u64::from(self.code(value >> at & 1 == 1, Chance::EVEN.set)))
    }
}

struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Range = Range { low: 0, high: u32::MAX };

    /// The last value that stands for a set bit.
    #[inline]
    fn split(&self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps one side of a split, and gives `settled` each byte that the ends then agree on.
    #[inline]
    fn narrow(&mut self, split: u32, bit: bool, mut settled: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        while self.low >> 24 == self.high >> 24 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

pub struct Encoder {
    range: Range,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder { range: Range::WHOLE, bytes: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.range.low.to_be_bytes());
        self.bytes
    }
}

impl Coder for Encoder {
    #[inline]
    fn code(&mut self, bit: bool, chance: u16) -> bool {
        self.range.narrow(self.range.split(chance), bit, |byte| self.bytes.push(byte));
        bit
    }
}

/// It reads zeros past the end of its bytes.
pub struct Decoder<'a> {
    range: Range,
    bytes: &'a [u8],
    /// How many it has read, and the last four of those.
    read: usize,
    window: u32,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Decoder<'a> {
        let window = u32::from_be_bytes(bytes.first_chunk().copied().unwrap_or_default());
        Decoder { range: Range::WHOLE, bytes, read: size_of::<u32>(), window }
    }

    /// How the count of bytes read compares with the count that there are. At a sound end they are equal.
    pub fn progress(&self) -> std::cmp::Ordering {
        self.read.cmp(&self.bytes.len())
    }
}

impl Coder for Decoder<'_> {
    #[inline]
    fn code(&mut self, _: bool, chance: u16) -> bool {
        let split = self.range.split(chance);
        let bit = self.window <= split;
        self.range.narrow(split, bit, |_| {
            self.window = self.window << 8 | u32::from(self.bytes.get(self.read).copied().unwrap_or(0));
            self.read += 1;
        });
        bit
    }
}
