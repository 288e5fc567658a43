//! What a solid pixel is made of.

/// Which of the two solid layers a pixel belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// Land that a carve removes.
    Destructible,
    /// Land that stays.
    Indestructible,
}

/// A solid pixel's material. Ids below 16 are kept for Gouge's level readers and presets; the rest are yours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Material(u8);

impl Material {
    /// Ordinary land.
    pub const PLAIN: Material = Material(0);
    /// Slippery land.
    pub const ICE: Material = Material(1);
    /// Land that things bounce off.
    pub const BOUNCY: Material = Material(2);
    /// Land that stops characters and lets shots through. Give shots a [`Filter`](crate::Filter) without it.
    pub const BODIES_ONLY: Material = Material(3);
    /// Land that stops shots and lets characters through. Give characters a filter without it.
    pub const SHOTS_ONLY: Material = Material(4);

    /// The material with this id.
    pub const fn new(id: u8) -> Material {
        Material(id)
    }

    /// Its id.
    pub const fn id(self) -> u8 {
        self.0
    }
}
