//! A value for each of a rectangle's texels, with no allocation.

use crate::rect::Rect;

/// The most texels along a side whose surface is worked out at once.
pub(super) const RELIEF_SIDE: usize = 4;

/// It holds up to `AREA` texels, row by row.
pub(in crate::ground) struct Window<T, const AREA: usize> {
    pub texels: Rect,
    width: usize,
    values: [T; AREA],
}

impl<T: Copy + Default, const AREA: usize> Window<T, AREA> {
    pub fn new(texels: Rect) -> Self {
        Window { texels, width: texels.size()[0] as usize, values: [T::default(); AREA] }
    }

    #[inline]
    pub fn from_fn(texels: Rect, value: impl Fn([i32; 2]) -> T) -> Self {
        let mut window = Self::new(texels);
        window.update_part(texels, |at, _| value(at));
        window
    }

    /// Replaces each value in a rectangle with a function of its texel and itself.
    #[inline]
    pub fn update_part(&mut self, Rect { min, max }: Rect, value: impl Fn([i32; 2], T) -> T) {
        for z in min[1]..max[1] {
            let row = self.run_mut([min[0], z], (max[0] - min[0]) as usize);
            for (slot, x) in row.iter_mut().zip(min[0]..) {
                *slot = value([x, z], *slot);
            }
        }
    }

    #[inline]
    fn index(&self, [x, z]: [i32; 2]) -> usize {
        (z - self.texels.min[1]) as usize * self.width + (x - self.texels.min[0]) as usize
    }

    #[inline]
    pub fn at(&self, texel: [i32; 2]) -> T {
        self.values[self.index(texel)]
    }

    /// The values of `count` texels, from one onwards.
    #[inline]
    pub fn run(&self, first: [i32; 2], count: usize) -> &[T] {
        &self.values[self.index(first)..][..count]
    }

    #[inline]
    pub fn run_mut(&mut self, first: [i32; 2], count: usize) -> &mut [T] {
        let start = self.index(first);
        &mut self.values[start..start + count]
    }
}

impl<const AREA: usize> Window<u16, AREA> {
    /// Whether all of `part`, and of a margin round it, has one value.
    #[inline]
    pub fn is_even(&self, Rect { min, max }: Rect, margin: i32) -> bool {
        let (first, width) = (self.at(min), (max[0] - min[0] + 2 * margin) as usize);
        let row = |z: i32| self.run([min[0] - margin, z], width);
        // A row is folded whole, with no early exit, so that it vectorises.
        (min[1] - margin..max[1] + margin).all(|z| row(z).iter().fold(0, |odd, value| odd | (value ^ first)) == 0)
    }

    /// Two by two texels, from the one with the lowest x and z.
    #[inline]
    pub fn square(&self, first: [i32; 2]) -> [f32; 4] {
        let run = self.run(first, self.width + 2);
        [run[0], run[1], run[self.width], run[self.width + 1]].map(f32::from)
    }

    pub fn greatest(&self, part: Rect) -> u16 {
        let row = |z: i32| self.run([part.min[0], z], part.size()[0] as usize);
        (part.min[1]..part.max[1]).map(|z| row(z).iter().fold(0, |most, &value| value.max(most))).max().unwrap_or(0)
    }
}
