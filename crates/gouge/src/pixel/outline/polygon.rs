//! Closed walks over pixel corners, and the simple loops in them.

use std::collections::BTreeMap;

/// A pixel corner. Levels are at most 32768 a side, so each is exact as an `f32`.
pub(super) type Point = [i32; 2];

/// A corner of a closed walk, which has land on the side where [`turn`] is positive.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Point,
    /// The edge that leaves it is a tile border with land on both sides.
    pub cut: bool,
    /// Two pixels touch diagonally here, so another corner has the same place.
    pub pinch: bool,
}

/// Twice the signed area of the triangle: positive if it runs clockwise with y down.
#[inline]
pub(super) fn turn(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// The dot product of `b - a` and `c - a`.
#[inline]
pub(super) fn along(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[0] - a[0]) + i64::from(b[1] - a[1]) * i64::from(c[1] - a[1])
}

/// Each item with the next, and the last with the first.
pub(super) fn ring<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..items.len()).map(|i| [items[i], *items.get(i + 1).unwrap_or(&items[0])])
}

/// Lists of items in one allocation.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lists<T> {
    pub items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// Makes a list of the items pushed since the last one.
    pub fn close(&mut self) {
        self.ends.push(self.items.len());
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy(&mut self, other: &Self)
    where
        T: Clone,
    {
        self.items.clone_from(&other.items);
        self.ends.clone_from(&other.ends);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        let ranges = self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end));
        ranges.map(|range| &self.items[range])
    }
}

/// Adds a walk to `out` as simple loops, parting it wherever it touches itself.
pub(super) fn add_loops(walk: &[Corner], origin: Point, out: &mut Lists<[f32; 2]>) {
    if !walk.iter().any(|corner| corner.pinch) {
        return add_polygon(walk, origin, out);
    }
    // `open` is the walk so far, less the loops taken from it. Coming back to a pinch closes a loop.
    let (mut open, mut seen) = (Vec::<Corner>::new(), BTreeMap::new());
    for &corner in walk {
        let earlier = if corner.pinch { seen.insert(corner.at, open.len()) } else { None };
        // An earlier visit may have left with a loop already closed.
        if let Some(start) = earlier.filter(|&start| open.get(start).is_some_and(|old| old.at == corner.at)) {
            add_polygon(&open[start..], origin, out);
            open.truncate(start);
        }
        open.push(corner);
    }
    add_polygon(&open, origin, out);
}

/// Adds a polygon without its straight corners. Pinches stay, so loops touch only corner to corner.
pub(super) fn add_polygon(corners: &[Corner], origin: Point, out: &mut Lists<[f32; 2]>) {
    let mut before = corners[corners.len() - 1].at;
    for [corner, after] in ring(corners) {
        if corner.pinch || turn(before, corner.at, after.at) != 0 {
            out.items.push([0, 1].map(|axis| (origin[axis] + corner.at[axis]) as f32));
        }
        before = corner.at;
    }
    out.close();
}
