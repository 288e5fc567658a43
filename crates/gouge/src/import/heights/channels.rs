//! Choosing the channel that holds the heights.

use crate::error::Error;

/// The place among `names` of the channel that was asked for, in any letter case.
pub(super) fn find(names: &[impl AsRef<str>], wanted: &str) -> Result<usize, Error> {
    let exact = names.iter().position(|name| name.as_ref() == wanted);
    let found = exact.or_else(|| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(wanted)));
    found.ok_or_else(|| Error::invalid("channel", wanted, choices(names)))
}

pub(super) fn ambiguous(cause: &str, names: &[impl AsRef<str>]) -> Error {
    Error::ambiguous(cause, "channel", choices(names))
}

fn choices(names: &[impl AsRef<str>]) -> String {
    format!("one of {}", Vec::from_iter(names.iter().map(AsRef::as_ref)).join(", "))
}

/// Watches a colour picture's pixels, to tell whether red alone says all that they do.
pub(super) struct Greyness {
    low: [f32; 3],
    high: [f32; 3],
    /// The furthest that each channel has been from red.
    apart: [f32; 3],
}

impl Greyness {
    pub const NEW: Greyness = Greyness { low: [f32::MAX; 3], high: [f32::MIN; 3], apart: [0.0; 3] };

    #[inline]
    pub fn see(&mut self, colour: [f32; 3]) {
        for (at, value) in colour.into_iter().enumerate() {
            self.low[at] = self.low[at].min(value);
            self.high[at] = self.high[at].max(value);
            self.apart[at] = self.apart[at].max((value - colour[0]).abs());
        }
    }

    /// Passes if green and blue each follow red, give or take what lossy coding does, or are unused.
    pub fn check(&self, names: &[impl AsRef<str>]) -> Result<(), Error> {
        let range = |at: usize| self.high[at] - self.low[at];
        if (1..3).all(|at| self.apart[at] <= range(0).max(0.0) / 100.0 || range(at) == 0.0) {
            return Ok(());
        }
        Err(ambiguous("it is a colour picture, so its heights are ambiguous", names))
    }
}
