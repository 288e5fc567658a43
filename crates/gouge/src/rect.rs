//! Rectangles of whole pixels.

use crate::lanes::lanes;

/// A rectangle of pixels or texels. It holds `min` and stops short of `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Rect {
    /// The rectangle with this top left corner and size, cut off at `i32::MAX`.
    pub fn new(min: impl Into<[i32; 2]>, size: impl Into<[u32; 2]>) -> Rect {
        let (min, size) = (min.into(), size.into());
        Rect { min, max: lanes(|axis| min[axis].saturating_add_unsigned(size[axis])) }
    }

    /// From wide corners, clamped to the range of `i32`.
    pub(crate) fn clamped(min: [i64; 2], max: [i64; 2]) -> Rect {
        let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Rect { min: min.map(narrow), max: [narrow(max[0].max(min[0])), narrow(max[1].max(min[1]))] }
    }

    /// The top left pixel.
    pub fn min(&self) -> [i32; 2] {
        self.min
    }

    /// One past the bottom right pixel.
    pub fn max(&self) -> [i32; 2] {
        self.max
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        lanes(|axis| self.max[axis].abs_diff(self.min[axis]))
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min[0] >= self.max[0] || self.min[1] >= self.max[1]
    }

    /// Whether it holds this pixel.
    #[inline]
    pub fn contains(&self, at: impl Into<[i32; 2]>) -> bool {
        let at = at.into();
        (0..2).all(|axis| self.min[axis] <= at[axis] && at[axis] < self.max[axis])
    }

    /// The pixels that both hold.
    #[inline]
    pub fn intersection(&self, other: Rect) -> Rect {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        Rect { min, max: [0, 1].map(|axis| self.max[axis].min(other.max[axis]).max(min[axis])) }
    }

    /// The smallest rectangle that holds the pixels of both.
    #[inline]
    pub fn union(&self, other: Rect) -> Rect {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => *self,
            _ => Rect {
                min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
                max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
            },
        }
    }

    /// The rectangle with this many more pixels on every side.
    #[must_use]
    pub fn grown(&self, margin: u16) -> Rect {
        Rect {
            min: self.min.map(|v| v.saturating_sub(margin.into())),
            max: self.max.map(|v| v.saturating_add(margin.into())),
        }
    }
}
