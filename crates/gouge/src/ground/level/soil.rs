//! What soft ground is made of.

use crate::error::{Error, require};
use crate::image::Colour;

/// Which of the built-in looks a soil is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Glints, and scatters blue.
    Snow = 0,
    /// Matt, grainy and rippled.
    Sand = 1,
    /// Lumpy, and wet where it is pressed.
    Mud = 2,
}

/// The constants of a [`Soil`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoilParts {
    /// Its look.
    pub finish: Finish,
    /// Bekker's n, kc and kphi.
    pub bekker: [f32; 3],
    /// Cohesion in kPa, the angle of friction in degrees, and the shear modulus in metres.
    pub shear: [f32; 3],
    /// In kg/m³.
    pub density: f32,
    /// The share of a print's volume that piles up beside it.
    pub rim: f32,
    /// The steepest that it stands, in degrees.
    pub repose: f32,
    /// How ragged a print's edge is, from 0 to 1.
    pub roughness: f32,
    /// Untouched and pressed, in sRGB.
    pub colours: [[u8; 3]; 2],
}

/// A material of soft ground: how it bears weight, how it lies around a print, and how it looks.
///
/// Start from the preset that looks most like yours. The constants are checked when the ground is built,
/// or sooner by [`check`](Self::check).
///
/// ```
/// use gouge::{Soil, SoftGround};
///
/// let ash = Soil::SAND.repose_degrees(40.0).rim(0.4).colours([70, 66, 64], [40, 38, 38]);
/// let ground = SoftGround::builder([100.0, 100.0]).soil(ash).build()?;
/// assert_eq!(ground.soil([5.0, 5.0]), Some(ash));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Soil(pub(crate) SoilParts);

// Bekker's constants and those of shear are from Wong, Theory of Ground Vehicles. The rims follow Sumner, O'Brien and
// Hodgins, "Animating Sand, Mud, and Snow", 1999. Saves name their level by a hash that has these
// values in it, looks and all, so they must not change.
impl Soil {
    /// It packs down, so about a tenth piles up.
    pub const SNOW: Soil = Soil(SoilParts {
        finish: Finish::Snow,
        bekker: [1.6, 4.37, 196.72],
        shear: [1.03, 19.7, 0.03],
        density: 300.0,
        rim: 0.1,
        repose: 90.0,
        roughness: 0.5,
        colours: [[247, 249, 253], [206, 218, 236]],
    });

    /// Dry sand. Nearly all of it piles up, and it slumps to 34°.
    pub const SAND: Soil = Soil(SoilParts {
        finish: Finish::Sand,
        bekker: [1.1, 0.99, 1528.43],
        shear: [1.04, 28.0, 0.02],
        density: 1600.0,
        rim: 0.9,
        repose: 34.0,
        roughness: 0.3,
        colours: [[214, 178, 128], [188, 150, 104]],
    });

    /// Wet loam. About half of it piles up.
    pub const MUD: Soil = Soil(SoilParts {
        finish: Finish::Mud,
        bekker: [0.5, 0.77, 51.91],
        shear: [5.17, 11.0, 0.02],
        density: 1800.0,
        rim: 0.5,
        repose: 90.0,
        roughness: 0.6,
        colours: [[104, 78, 54], [66, 48, 33]],
    });

    /// What a ground is made of when it is given no soil: snow with nothing to work out.
    pub(crate) const PLAIN: Soil = Soil::SNOW.rim(0.0).roughness(0.0);

    /// The constants of Bekker's law, p = (kc / b + kphi) zⁿ, in the units of the published tables:
    /// kc in kN/mⁿ⁺¹ and kphi in kN/mⁿ⁺². n is from 0.1 to 3; the others are not negative, nor both 0.
    pub const fn bekker(self, n: f32, kc: f32, kphi: f32) -> Soil {
        Soil(SoilParts { bekker: [n, kc, kphi], ..self.0 })
    }

    /// How it grips a [`Contact`](crate::Contact), by Janosi and Hanamoto's law, τ = (c + p tan φ)(1 - e^(-j / K)):
    /// c from 0 to 10⁶ kPa, φ from 0 to 60 degrees, and K from 0.001 to 1 m.
    pub const fn shear(self, c: f32, phi_degrees: f32, k: f32) -> Soil {
        Soil(SoilParts { shear: [c, phi_degrees, k], ..self.0 })
    }

    /// Its density, from 1 to 20,000 kg/m³, by which it resists a blade.
    pub const fn density(self, kilograms_a_cubic_metre: f32) -> Soil {
        Soil(SoilParts { density: kilograms_a_cubic_metre, ..self.0 })
    }

    /// The share of a print's volume that piles up beside it, from 0 to 1.
    pub const fn rim(self, share: f32) -> Soil {
        Soil(SoilParts { rim: share, ..self.0 })
    }

    /// The steepest that a print's wall stands, from 15 to 90 degrees. At 90 it never slumps.
    pub const fn repose_degrees(self, degrees: f32) -> Soil {
        Soil(SoilParts { repose: degrees, ..self.0 })
    }

    /// How ragged a print's edge and rim are, from 0 to 1.
    pub const fn roughness(self, roughness: f32) -> Soil {
        Soil(SoilParts { roughness, ..self.0 })
    }

    /// Its colour untouched, and where it is pressed. Alpha is ignored.
    pub fn colours(self, untouched: impl Into<Colour>, pressed: impl Into<Colour>) -> Soil {
        let colours = [untouched.into(), pressed.into()].map(|Colour([r, g, b, _])| [r, g, b]);
        Soil(SoilParts { colours, ..self.0 })
    }

    /// Its n, kc and kphi, as [`bekker`](Self::bekker) takes them.
    pub const fn bekker_constants(&self) -> [f32; 3] {
        self.0.bekker
    }

    /// Its c, φ and K, as [`shear`](Self::shear) takes them.
    pub const fn shear_constants(&self) -> [f32; 3] {
        self.0.shear
    }

    /// What [`density`](Self::density) sets.
    pub const fn bulk_density(&self) -> f32 {
        self.0.density
    }

    /// What [`rim`](Self::rim) sets.
    pub const fn rim_share(&self) -> f32 {
        self.0.rim
    }

    /// What [`repose_degrees`](Self::repose_degrees) sets.
    pub const fn repose_angle_degrees(&self) -> f32 {
        self.0.repose
    }

    /// What [`roughness`](Self::roughness) sets.
    pub const fn edge_roughness(&self) -> f32 {
        self.0.roughness
    }

    /// Its colour where nothing has pressed it, in sRGB.
    pub const fn untouched_colour(&self) -> [u8; 3] {
        self.0.colours[0]
    }

    /// Its colour in a print, in sRGB.
    pub const fn pressed_colour(&self) -> [u8; 3] {
        self.0.colours[1]
    }

    /// The preset that it started from.
    pub(crate) fn preset(finish: Finish) -> Soil {
        [Soil::SNOW, Soil::SAND, Soil::MUD][finish as usize]
    }

    /// Its c, φ, K and density.
    pub(crate) fn strength(&self) -> [f32; 4] {
        let [c, phi, k] = self.0.shear;
        [c, phi, k, self.0.density]
    }

    /// Whether its walls fall in. One whose walls stand slides only where it has been loosened.
    pub(crate) fn slumps(&self) -> bool {
        self.0.repose < 90.0
    }

    /// The steepest that a heap of it stands, as a rise over a run.
    pub(crate) fn heap_slope(&self) -> f64 {
        if self.slumps() { libm::tan(f64::from(self.0.repose).to_radians()) } else { 1.0 }
    }

    /// A soil that bears weight as this does, and is like `other` in all else.
    pub(super) fn with_looks_of(self, other: Soil) -> Soil {
        Soil(SoilParts { bekker: self.0.bekker, ..other.0 })
    }

    /// Fails if a constant is out of range, naming it.
    pub fn check(&self) -> Result<(), Error> {
        let SoilParts { bekker: [n, kc, kphi], rim, repose, roughness, .. } = self.0;
        require((0.1..=3.0).contains(&n), "n", n, "from 0.1 to 3")?;
        require((0.0..=1e9).contains(&kc), "kc", kc, "from 0 to 1e9")?;
        require((0.0..=1e9).contains(&kphi) && kc + kphi > 0.0, "kphi", kphi, "from 0 to 1e9, and above 0 if kc is 0")?;
        let [c, phi, k, density] = self.strength();
        require((0.0..=1e6).contains(&c), "c", c, "from 0 to 1e6 kPa")?;
        require((0.0..=60.0).contains(&phi), "phi", phi, "from 0 to 60 degrees")?;
        require((0.001..=1.0).contains(&k), "K", k, "from 0.001 to 1 m")?;
        require((1.0..=2e4).contains(&density), "density", density, "from 1 to 20000 kg/m³")?;
        require((0.0..=1.0).contains(&rim), "rim", rim, "from 0 to 1")?;
        require((15.0..=90.0).contains(&repose), "repose", repose, "from 15 to 90 degrees")?;
        require((0.0..=1.0).contains(&roughness), "roughness", roughness, "from 0 to 1")
    }
}
