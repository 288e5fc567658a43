//! Working space: a value for each texel in and round one block.

use crate::rect::Rect;

/// The side of a block, which is what is derived at once. A row of one is a whole number of vectors.
pub const BLOCK: usize = 16;
/// A block's own texels. All places in this folder are measured from its first.
pub(super) const OWN: Rect = Rect { min: [0; 2], max: [BLOCK as i32; 2] };

/// A row of a block.
pub(super) type Row = [f32; BLOCK];

/// A plane holds the greatest influence, of 32 texels, on each side, and room for runs that overshoot that.
const LEFT: i32 = 48;
const ABOVE: i32 = 36;
pub(super) const STRIDE: usize = 112;
const ROWS: usize = 92;

/// It starts on a cache line, so that most vectors lie within one.
#[repr(align(64))]
struct Values<T>([T; STRIDE * ROWS]);

/// Planes are used again for block after block, and are never cleared. A lane that works on a stale
/// value gives a result that nothing reads.
pub(super) struct Plane<T>(Box<Values<T>>);

impl<T: Copy + Default> Default for Plane<T> {
    fn default() -> Self {
        Plane(Box::new(Values([T::default(); STRIDE * ROWS])))
    }
}

#[inline(always)]
fn index(x: i32, z: i32) -> usize {
    // Kept narrow, so that adding a run's length cannot overflow and one comparison checks the bounds.
    ((z + ABOVE) * STRIDE as i32 + x + LEFT) as u16 as usize
}

impl<T: Copy> Plane<T> {
    /// The values of `N` texels, from one onwards.
    #[inline(always)]
    pub fn run<const N: usize>(&self, x: i32, z: i32) -> &[T; N] {
        self.0.0[index(x, z)..index(x, z) + N].try_into().expect("the length is N")
    }

    #[inline(always)]
    pub fn set<const N: usize>(&mut self, x: i32, z: i32, values: [T; N]) {
        self.0.0[index(x, z)..index(x, z) + N].copy_from_slice(&values);
    }
}

/// The first texels of the runs of `length` that cover a rectangle's columns.
#[inline(always)]
pub(super) fn runs(texels: Rect, length: usize) -> impl Iterator<Item = i32> {
    let count = (texels.max[0] - texels.min[0] + length as i32 - 1) / length as i32;
    (0..count).map(move |run| texels.min[0] + run * length as i32)
}

#[inline(always)]
pub(super) fn rows(texels: Rect) -> std::ops::Range<i32> {
    texels.min[1]..texels.max[1]
}
