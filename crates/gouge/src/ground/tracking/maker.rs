//! Who makes a print.

use crate::error::{Error, require};

/// Who makes a press, a capture or a contact's rut. A ground that is [tracking](crate::SoftGround::start_tracking)
/// remembers it with the print. A number converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Maker {
    pub(crate) id: u32,
    pub(crate) heading: Option<[f32; 2]>,
    pub(crate) lifetime: Option<f32>,
    pub(crate) throws: bool,
}

impl From<u32> for Maker {
    fn from(id: u32) -> Maker {
        Maker::new(id)
    }
}

impl Maker {
    /// Any number of your own, such as a player's or a species'.
    pub const fn new(id: u32) -> Maker {
        Maker { id, heading: None, lifetime: None, throws: false }
    }

    /// The way that it is going, along x and z, at any length. Without this, or with zero, it is the way that the
    /// press or the capture is swept.
    pub fn heading(self, direction: impl Into<[f32; 2]>) -> Maker {
        Maker { heading: Some(direction.into()), ..self }
    }

    /// Its prints are gone after this many seconds, from 1 to 10⁶, and fade over the last two. That needs a ground that
    /// is tracking.
    pub const fn lifetime(self, seconds: f32) -> Maker {
        Maker { lifetime: Some(seconds), ..self }
    }

    /// Has it throw clumps of snow or mud ahead of it and to the sides, about one for each litre that it presses away.
    /// They lie until snow buries them. That needs no tracking. One with a lifetime or no heading throws none.
    pub const fn throws_clumps(self) -> Maker {
        Maker { throws: true, ..self }
    }

    /// Its number.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// With this heading, unless it has one.
    pub(crate) fn or_heading(self, direction: impl Into<[f32; 2]>) -> Maker {
        if self.heading.is_some_and(|own| own != [0.0; 2]) { self } else { self.heading(direction) }
    }

    /// Fails if the heading or the lifetime is out of range, naming it.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let (heading, lifetime) = (self.heading.unwrap_or_default(), self.lifetime.unwrap_or(1.0));
        require(heading.iter().all(|v| v.is_finite()), "heading", heading, "finite")?;
        require((1.0..=1e6).contains(&lifetime), "lifetime", lifetime, "from 1 to 1e6 seconds")
    }
}
