//! A page's place in the pyramid.

use std::hash::{Hash, Hasher};

use glam::UVec2;
use gouge::Rect;
use gouge::internal::SIDE;

use crate::ground::constants::TOP_LEVEL;
use crate::ground::foci::Foci;

/// For each level, how many of its texels away a pressed one can change what is derived.
pub(super) type Halos = [u16; TOP_LEVEL as usize + 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ground) struct Key {
    pub level: u32,
    pub page: [u32; 2],
}

/// As one word, which is a single step of the hasher.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.level) << 32 | u64::from(self.place()));
    }
}

impl Key {
    /// The page of each level that a tile lies under.
    pub fn over(coord: [u32; 2]) -> impl Iterator<Item = Key> {
        (0..=TOP_LEVEL).map(move |level| Key { level, page: coord.map(|v| v >> level) })
    }

    /// Its column and row in one word, as the shaders take them. Each fits 16 bits.
    #[inline]
    pub(super) fn place(self) -> u32 {
        self.page[0] | self.page[1] << 16
    }

    /// How many of the ground's own texels it is from the nearest focus.
    pub fn distance(self, foci: &Foci) -> f64 {
        let side = f64::from((SIDE as u32) << self.level);
        foci.distance(UVec2::from(self.page).as_dvec2() * side, side)
    }

    /// The texels of `level` over some of the ground's own.
    pub(super) fn at_level(level: u32, texels: Rect) -> Rect {
        let (min, last) = (texels.min().map(|v| v >> level), texels.max().map(|v| (v - 1) >> level));
        Rect::new(min, [0, 1].map(|axis| (last[axis] + 1 - min[axis]) as u32))
    }

    /// The pages of `level` within `halo` of its own texels of these.
    pub(super) fn touching(level: u32, texels: Rect, halo: u16) -> impl Iterator<Item = Key> {
        let reach = if texels.is_empty() { Rect::default() } else { Key::at_level(level, texels).grown(halo) };
        let [columns, rows] = [0, 1].map(|axis| {
            reach.min()[axis].max(0) as u32 / SIDE as u32..(reach.max()[axis] as u32).div_ceil(SIDE as u32)
        });
        rows.flat_map(move |z| columns.clone().map(move |x| Key { level, page: [x, z] }))
    }

    /// The ground's own texels under it.
    pub(super) fn texels(self) -> Rect {
        let side = (SIDE as u32) << self.level;
        Rect::new(self.page.map(|v| (v * side) as i32), [side; 2])
    }

    pub fn children(self) -> impl Iterator<Item = Key> {
        (0..4).map(move |i| Key { level: self.level - 1, page: [2 * self.page[0] + i % 2, 2 * self.page[1] + i / 2] })
    }
}
