//! What counts as solid: which land, and which edges of the level.

use crate::pixel::tile::{Plane, Tile, ones};
use crate::pixel::{Layer, Material};

/// What lies beyond each side of a level: open air, or solid without end.
///
/// A solid edge stops every query, whatever its [`Filter`]. It reads as indestructible, plain land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Edges {
    /// Left and top.
    pub(crate) low: [bool; 2],
    /// Right and bottom.
    pub(crate) high: [bool; 2],
}

impl Edges {
    /// Air on every side. This is the default.
    pub const OPEN: Edges = Edges { low: [false; 2], high: [false; 2] };
    /// Walls on every side.
    pub const SOLID: Edges = Edges { low: [true; 2], high: [true; 2] };

    /// Sets whether all that is left of the level is solid.
    pub const fn left(self, solid: bool) -> Edges {
        Edges { low: [solid, self.low[1]], ..self }
    }

    /// Sets whether all that is right of the level is solid.
    pub const fn right(self, solid: bool) -> Edges {
        Edges { high: [solid, self.high[1]], ..self }
    }

    /// Sets whether all that is above the level is solid.
    pub const fn top(self, solid: bool) -> Edges {
        Edges { low: [self.low[0], solid], ..self }
    }

    /// Sets whether all that is below the level is solid.
    pub const fn bottom(self, solid: bool) -> Edges {
        Edges { high: [self.high[0], solid], ..self }
    }

    /// Whether the left, right, top and bottom are solid.
    pub const fn sides(self) -> [bool; 4] {
        [self.low[0], self.high[0], self.low[1], self.high[1]]
    }
}

/// Which land a query sees, or an [`Edit`](crate::Edit::only) touches. The rest is air to a query.
///
/// ```
/// use gouge::{Filter, Material};
///
/// const NET: Material = Material::new(16);
/// const WORMS: Filter = Filter::ALL.without(NET);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Filter {
    pub(crate) soft: bool,
    pub(crate) hard: bool,
    /// Liquid and gas.
    pub(crate) fluids: bool,
    /// Pixels in free fall.
    pub(crate) falling: bool,
    /// One bit for each material id.
    pub(crate) materials: [u64; 4],
}

impl Default for Filter {
    fn default() -> Filter {
        Filter::ALL
    }
}

impl Filter {
    /// Both layers and every material, but no liquid or gas. This is the default.
    pub const ALL: Filter = Filter { soft: true, hard: true, fluids: false, falling: true, materials: [u64::MAX; 4] };

    /// Sees only this layer.
    pub const fn layer(self, layer: Layer) -> Filter {
        Filter { soft: matches!(layer, Layer::Destructible), hard: matches!(layer, Layer::Indestructible), ..self }
    }

    /// Sees living land's liquid and gas too, as if they were land. A carve with this filter removes them.
    pub const fn with_fluids(self) -> Filter {
        Filter { fluids: true, ..self }
    }

    /// Does not see living land that is in free fall, so a character walks through a stream of sand.
    pub const fn without_falling(self) -> Filter {
        Filter { falling: false, ..self }
    }

    /// Does not see this material.
    pub const fn without(mut self, material: Material) -> Filter {
        self.materials[material.id() as usize / 64] &= !(1 << (material.id() % 64));
        self
    }

    /// Sees this material and no other.
    pub const fn only(self, material: Material) -> Filter {
        Filter { materials: [0; 4], ..self }.with(material)
    }

    /// Sees this material too, after [`only`](Self::only).
    pub const fn with(mut self, material: Material) -> Filter {
        self.materials[material.id() as usize / 64] |= 1 << (material.id() % 64);
        self
    }

    #[inline]
    pub(crate) fn sees(&self, material: Material) -> bool {
        self.materials[usize::from(material.id() / 64)] >> (material.id() % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn sees_every_material(&self) -> bool {
        self.materials == [u64::MAX; 4]
    }

    /// Whether it sees more or less of a tile than the land in its two layers.
    #[inline]
    pub(crate) fn minds_life_of(&self, tile: &Tile) -> bool {
        (self.fluids || !self.falling) && tile.life.is_some()
    }

    /// The pixels of one row that lie under `mask`, and that it sees.
    pub(crate) fn row(&self, tile: &Tile, y: usize, mask: u64) -> u64 {
        let [soft, hard, fluids, falling] =
            [self.soft, self.hard, self.fluids, self.falling].map(|seen| u64::from(seen).wrapping_neg());
        let loose = (tile.soft[y] & soft | tile.life().fluid[y] & fluids) & (falling | !tile.life().fast(y));
        let bits = (loose | tile.hard()[y] & hard) & mask;
        match self.sees_every_material() {
            true => bits,
            false => ones(bits).filter(|&x| self.sees(tile.materials.get(x, y))).fold(0, |seen, x| seen | 1 << x),
        }
    }

    /// The pixels of a tile that lie under `mask`, and that it sees.
    #[inline]
    pub(crate) fn pixels(&self, tile: &Tile, mask: &Plane) -> Plane {
        if self.minds_life_of(tile) {
            return std::array::from_fn(|y| self.row(tile, y, mask[y]));
        }
        let [soft, hard] = [self.soft, self.hard].map(|seen| if seen { u64::MAX } else { 0 });
        let hard_plane = tile.hard();
        let mut plane: Plane = std::array::from_fn(|y| (tile.soft[y] & soft | hard_plane[y] & hard) & mask[y]);
        if !self.sees_every_material() {
            for (y, row) in plane.iter_mut().enumerate() {
                let hidden = ones(*row).filter(|&x| !self.sees(tile.materials.get(x, y)));
                *row ^= hidden.fold(0, |bits, x| bits | 1 << x);
            }
        }
        plane
    }
}
