//! A game's blast on the classic arrays: a hole, its debris, its specks and its rim.

use gouge::Brush;

use super::Arrays;

/// A pixel's place and colour.
pub type Particle = ([i32; 2], [u8; 4]);

/// What a blast does at each offset from its centre. A game works this out once, so it is not timed.
pub struct Blast {
    hole: Vec<[i32; 2]>,
    /// The offsets beside the hole, where a speck may begin.
    edge: Vec<[i32; 2]>,
    rim: Vec<([i32; 2], [u8; 4])>,
    specks: usize,
}

impl Blast {
    pub fn new(brush: &Brush, rim_width: u8, [r, g, b, alpha]: [u8; 4], specks: u8) -> Blast {
        let (width, area) = (i32::from(rim_width), brush.bounds().grown(u16::from(rim_width) + 1));
        let ([left, top], [right, bottom]) = (area.min(), area.max());
        let all = (top..bottom).flat_map(|y| (left..right).map(move |x| [x, y]));
        let (hole, around): (Vec<_>, Vec<_>) = all.partition(|&offset| brush.covers(offset));
        // Ring `k` is the octagon that reaches `k` along an axis, and `k + k / 2` along both together.
        let ring_of = |[x, y]: [i32; 2]| {
            let ring = |[dx, dy]: [i32; 2]| dx.max(dy).max((2 * (dx + dy) + 2) / 3);
            hole.iter().map(|near| ring([(near[0] - x).abs(), (near[1] - y).abs()])).min().unwrap_or(i32::MAX)
        };
        let (mut edge, mut rim) = (Vec::new(), Vec::new());
        for offset in if rim_width > 0 || specks > 0 { around } else { Vec::new() } {
            let ring = ring_of(offset);
            edge.extend((ring == 1 && specks > 0).then_some(offset));
            rim.extend(
                (ring <= width).then(|| (offset, [r, g, b, (i32::from(alpha) * (width + 1 - ring) / width) as u8])),
            );
        }
        Blast { hole, edge, rim, specks: specks.into() }
    }

    /// Gives the numbers of pixels that were removed and that were scorched.
    pub fn carve(&self, arrays: &mut Arrays, [x, y]: [i32; 2], mut debris: Option<&mut Vec<Particle>>) -> [u64; 2] {
        let mut take = |arrays: &mut Arrays, at: [i32; 2]| {
            let Some(colour) = arrays.take(at) else { return 0 };
            debris.iter_mut().for_each(|debris| debris.push((at, colour)));
            1
        };
        let mut removed = self.hole.iter().map(|[dx, dy]| take(arrays, [x + dx, y + dy])).sum();
        let mut piece = Vec::with_capacity(self.specks);
        for [dx, dy] in if removed > 0 { &self.edge[..] } else { &[] } {
            if self.find_speck(arrays, [x + dx, y + dy], &mut piece) {
                removed += piece.iter().map(|&at| take(arrays, at)).sum::<u64>();
            }
        }
        let scorched = self.rim.iter().filter(|([dx, dy], colour)| arrays.tint([x + dx, y + dy], *colour)).count();
        [removed, scorched as u64]
    }

    /// Paints the hole instead of carving it, and counts the pixels.
    pub fn paint(&self, arrays: &mut Arrays, [x, y]: [i32; 2], colour: [u8; 4]) -> u64 {
        self.hole.iter().filter(|[dx, dy]| arrays.tint([x + dx, y + dy], colour)).count() as u64
    }

    /// Floods from `seed` until the piece is whole, or proves too large or indestructible.
    fn find_speck(&self, arrays: &Arrays, seed: [i32; 2], piece: &mut Vec<[i32; 2]>) -> bool {
        piece.clear();
        piece.extend(arrays.is_solid(seed).then_some(seed));
        let mut next = 0;
        while let Some(&[x, y]) = piece.get(next) {
            next += 1;
            for beside in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                if arrays.is_solid(beside) && !piece.contains(&beside) {
                    if piece.len() == self.specks {
                        return false;
                    }
                    piece.push(beside);
                }
            }
        }
        !piece.iter().any(|&at| arrays.is_indestructible(at))
    }
}
