//! A page's place in the pyramid.

use std::hash::{Hash, Hasher};

use gouge::Rect;
use gouge::internal::SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ground) struct Key {
    pub level: u32,
    pub page: [u32; 2],
}

/// As one word, which is a single step of the hasher. A page's place fits 16 bits each way.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.level) << 32 | u64::from(self.page[1] << 16 | self.page[0]));
    }
}

impl Key {
    /// The texels of `level` over some of the ground's own.
    pub(super) fn at_level(level: u32, texels: Rect) -> Rect {
        let (min, last) = (texels.min().map(|v| v >> level), texels.max().map(|v| (v - 1) >> level));
        Rect::new(min, [0, 1].map(|axis| (last[axis] + 1 - min[axis]) as u32))
    }

    /// The pages of `level` within `halo` of its own texels of these.
    pub(super) fn touching(level: u32, texels: Rect, halo: u16) -> impl Iterator<Item = Key> {
        let reach = if texels.is_empty() { Rect::default() } else { Key::at_level(level, texels).grown(halo) };
        let [columns, rows] =
            [0, 1].map(|axis| reach.min()[axis].max(0) as u32 / 64..(reach.max()[axis] as u32).div_ceil(64));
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
