//! How a sort of particle moves and looks.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use gouge::internal::require;

/// How a sort of particle moves and looks. Start from the nearest preset, and give it to
/// [`PixelParticles::add_kind`](super::PixelParticles::add_kind).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ParticleKind {
    gravity: f32,
    drag: f32,
    bounce: f32,
    friction: f32,
    pub(super) lifetime: [f32; 2],
    size: [f32; 2],
    fade: f32,
    glow: bool,
    collides: bool,
}

/// Names a kind that was added to a [`PixelParticles`](super::PixelParticles).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(pub(super) u8);

/// `Kind` in `shared.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct KindUniform {
    pub speed_up: [f32; 2],
    pub drift: [f32; 2],
    pub lifetime: [f32; 2],
    pub size: [f32; 2],
    pub decay: f32,
    pub carry: f32,
    pub bounce: f32,
    pub friction: f32,
    pub fade: f32,
    pub glow: f32,
    pub collides: u32,
    pub spare: u32,
}

impl ParticleKind {
    /// Pixels of land, which bounce a little and lie for some seconds.
    pub const fn debris() -> ParticleKind {
        let (lifetime, size) = ([2.5, 6.0], [1.0, 1.0]);
        ParticleKind {
            gravity: 1.0,
            drag: 0.5,
            bounce: 0.3,
            friction: 0.6,
            lifetime,
            size,
            fade: 0.2,
            glow: false,
            collides: true,
        }
    }

    /// Bright, bouncy and brief.
    pub const fn sparks() -> ParticleKind {
        let (lifetime, size) = ([0.25, 0.9], [1.8, 0.8]);
        ParticleKind { gravity: 0.6, drag: 2.0, bounce: 0.6, lifetime, size, fade: 0.6, glow: true, ..Self::debris() }
    }

    /// Soft puffs that rise, grow and follow the wind.
    pub const fn smoke() -> ParticleKind {
        let (lifetime, size) = ([0.7, 1.8], [5.0, 20.0]);
        ParticleKind {
            gravity: -0.15,
            drag: 3.0,
            bounce: 0.0,
            friction: 0.0,
            lifetime,
            size,
            fade: 1.0,
            ..Self::debris()
        }
    }

    /// Drops that stick where they land.
    pub const fn blood() -> ParticleKind {
        ParticleKind { bounce: 0.05, friction: 4.0, lifetime: [2.0, 5.0], size: [1.8, 1.2], ..Self::debris() }
    }

    /// The share of gravity that it feels. Below 0 it rises.
    pub fn gravity(self, scale: f32) -> Self {
        Self { gravity: scale, ..self }
    }

    /// How fast it takes on the wind's velocity: the difference shrinks as exp(-drag × seconds).
    pub fn drag(self, per_second: f32) -> Self {
        Self { drag: per_second, ..self }
    }

    /// The share of its speed into the land that it keeps, from 0 to 1.
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Coulomb's coefficient of friction against the land.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Each particle lives for a random time between these, in seconds, up to an hour.
    pub fn lifetime(self, min: f32, max: f32) -> Self {
        Self { lifetime: [min, max], ..self }
    }

    /// Its drawn width in terrain pixels, at birth and at death. It always collides as a point.
    pub fn size(self, start: f32, end: f32) -> Self {
        Self { size: [start, end], ..self }
    }

    /// The last share of its life over which it fades, from 0 to 1.
    pub fn fade(self, share: f32) -> Self {
        Self { fade: share, ..self }
    }

    /// Whether its colour is added to what is behind it.
    pub fn glow(self, glow: bool) -> Self {
        Self { glow, ..self }
    }

    /// Whether the land stops it.
    pub fn collides(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    pub(super) fn check(&self) -> Result<(), gouge::Error> {
        for (name, value, low, high) in [
            ("gravity", self.gravity, -1e3, 1e3),
            ("drag", self.drag, 0.0, 1e3),
            ("bounce", self.bounce, 0.0, 1.0),
            ("friction", self.friction, 0.0, 1e3),
            ("lifetime", self.lifetime[0], 0.0, 3600.0),
            ("lifetime", self.lifetime[1], self.lifetime[0], 3600.0),
            ("size", self.size[0], 0.0, 4096.0),
            ("size", self.size[1], 0.0, 4096.0),
            ("fade", self.fade, 0.0, 1.0),
        ] {
            require((low..=high).contains(&value), name, value, format_args!("from {low} to {high}"))?;
        }
        Ok(())
    }

    /// Free flight over one step, solved exactly, so that it does not depend on the step's length.
    ///
    /// Velocity obeys `dv/dt = pull - drag * v`, so after `t` it is `v * decay + pull * carry`, where
    /// `decay = exp(-drag * t)`. `carry` is the integral of `decay`, and `fall` that of `carry`, so
    /// the particle has moved by `v * carry + pull * fall`.
    pub(super) fn uniform(&self, gravity: DVec2, wind: DVec2, seconds: f64) -> KindUniform {
        let drag = f64::from(self.drag);
        let pull = gravity * f64::from(self.gravity) + wind * drag;
        let (carry, fall) = match drag * seconds {
            // The limit with no drag, where the general form divides by zero.
            ..1e-6 => (seconds, seconds * seconds / 2.0),
            damping => (-(-damping).exp_m1() / drag, (damping + (-damping).exp_m1()) / (drag * drag)),
        };
        KindUniform {
            speed_up: (pull * carry).as_vec2().into(),
            drift: (pull * fall).as_vec2().into(),
            lifetime: self.lifetime,
            size: self.size,
            decay: (-drag * seconds).exp() as f32,
            carry: carry as f32,
            bounce: self.bounce,
            friction: self.friction,
            fade: self.fade.max(1e-6),
            glow: self.glow.into(),
            collides: self.collides.into(),
            spare: 0,
        }
    }
}
