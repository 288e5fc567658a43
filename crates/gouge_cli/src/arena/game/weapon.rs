//! The weapons that a worm carries.

use super::ShotKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Rocket,
    Grenade,
    Cluster,
    Drill,
    Dirt,
    Fire,
}

impl Weapon {
    pub const ALL: [Weapon; 6] =
        [Weapon::Rocket, Weapon::Grenade, Weapon::Cluster, Weapon::Drill, Weapon::Dirt, Weapon::Fire];

    pub fn name(self) -> &'static str {
        ["Rocket", "Grenade", "Cluster bomb", "Drill", "Dirt ball", "Fire bomb"][self as usize]
    }

    /// Steps. Each weapon reloads by itself, so it pays to switch.
    pub fn reload(self) -> u16 {
        [50, 55, 130, 80, 45, 150][self as usize]
    }

    /// Pixels a second, at the muzzle.
    pub fn speed(self) -> f32 {
        [480.0, 400.0, 400.0, 300.0, 380.0, 380.0][self as usize]
    }

    pub fn shot(self) -> ShotKind {
        [ShotKind::Rocket, ShotKind::Grenade, ShotKind::Cluster, ShotKind::Drill, ShotKind::Dirt, ShotKind::Fire]
            [self as usize]
    }

    pub(super) fn along(self, places: usize) -> Weapon {
        Weapon::ALL[(self as usize + places) % Weapon::ALL.len()]
    }
}
