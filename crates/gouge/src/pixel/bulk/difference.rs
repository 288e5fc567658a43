//! What a write would change in a tile. This is worked out first, since asking for a tile's slot counts as a change.

use std::array::from_fn;

use super::part::Rows;
use super::rows::differing;
use crate::image::Rgba;
use crate::pixel::tile::{EMPTY, Plane, Tile};
use crate::pixel::{Material, Report};
use crate::tile::{Coord, SIDE};

/// A tile as it is to be.
pub(super) struct Wanted<'a> {
    pub soft: Plane,
    pub hard: Plane,
    pub decor: Plane,
    /// The pixels that `materials` and `colours` cover.
    pub written: Plane,
    pub materials: Option<Rows<'a, Material>>,
    pub colours: Option<Rows<'a, Rgba>>,
}

impl Wanted<'_> {
    pub fn solid(&self) -> Plane {
        from_fn(|y| self.soft[y] | self.hard[y])
    }

    pub fn drawn(&self) -> Plane {
        from_fn(|y| self.soft[y] | self.hard[y] | self.decor[y])
    }
}

/// How a tile differs from what is wanted.
pub(super) struct Difference {
    /// The pixels that become land.
    pub added: Plane,
    /// Whether the wanted values differ from those stored, in any pixel where they will mean something.
    pub materials: bool,
    pub colours: bool,
}

impl Difference {
    /// Compares the two, and counts what differs in `report`. Gives `None` if nothing does.
    pub fn find(coord: Coord, old: &Tile, wanted: &mut Wanted<'_>, report: &mut Report) -> Option<Difference> {
        let (was_solid, was_hard) = (old.solid(), old.hard());
        let (solid, drawn, written) = (wanted.solid(), wanted.drawn(), &wanted.written);

        let other_material: Plane = wanted.materials.as_mut().map_or(EMPTY, |materials| {
            let mut stored = Rows::of(&old.materials);
            from_fn(|y| match solid[y] & written[y] {
                0 => 0,
                bits => differing(stored.row(y), materials.row(y), bits),
            })
        });
        let colours = wanted.colours.as_mut().is_some_and(|colours| {
            let mut stored = Rows::of(&old.colours);
            let mut rows = (0..SIDE).map(|y| (y, drawn[y] & written[y])).filter(|&(_, bits)| bits != 0);
            rows.any(|(y, bits)| differing(stored.row(y), colours.row(y), bits) != 0)
        });
        let materials = other_material != EMPTY;
        let reshaped = old.soft != wanted.soft || *was_hard != wanted.hard || *old.decor() != wanted.decor;
        if !(reshaped || materials || colours) {
            return None;
        }

        let removed = from_fn(|y| was_solid[y] & !solid[y]);
        let added = from_fn(|y| solid[y] & !was_solid[y]);
        // A new colour alone is not counted, so that a server's reports are the same as its clients'.
        let converted = from_fn(|y| solid[y] & was_solid[y] & (other_material[y] | (was_hard[y] ^ wanted.hard[y])));
        report.count_changed_tile(coord, [&removed, &added, &converted]);
        Some(Difference { added, materials, colours })
    }
}
