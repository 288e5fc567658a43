//! Finding room for matter that has lost its place.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use triomphe::Arc;

use super::chemistry::Chemistry;
use super::matter::Grain;
use crate::pixel::PixelTerrain;
use crate::tile;

type Pixel = [i32; 2];

/// The most pixels that the searches of one step, or of one edit, look at between them.
pub(super) const SEARCH_BUDGET: usize = 1 << 18;
/// The most that one flier's search does.
const NEAR: usize = 1024;

impl PixelTerrain {
    /// Replaces one pixel of the level that is not indestructible.
    pub(super) fn put(&mut self, at: Pixel, grain: Option<Grain>, chemistry: &Chemistry) {
        let (coord, pixel) = tile::locate(at);
        Arc::make_mut(self.tiles.slot(coord).get_or_insert_with(Arc::default)).put(pixel, grain, false, chemistry);
    }

    fn is_vacant(&self, at: Pixel) -> bool {
        self.bounds().contains(at) && self.material(at).is_none()
    }
}

/// Up to `count` empty pixels, nearest first, that can be reached from `starts` through those that `can_pass`.
fn search(
    terrain: &PixelTerrain,
    starts: &[Pixel],
    count: usize,
    budget: &mut usize,
    can_pass: impl Fn(Pixel) -> bool,
) -> Vec<Pixel> {
    let (mut queue, mut seen) =
        (VecDeque::from_iter(starts.iter().copied()), FxHashSet::from_iter(starts.iter().copied()));
    let mut found = Vec::new();
    while let Some(at @ [x, y]) = queue.pop_front().filter(|_| found.len() < count && *budget > 0) {
        *budget -= 1;
        if terrain.is_vacant(at) {
            found.push(at);
        }
        let around = [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]].into_iter();
        queue.extend(around.filter(|&next| terrain.bounds().contains(next) && can_pass(next) && seen.insert(next)));
    }
    found
}

/// An empty pixel for a flier, through what is loose: straight up if there is one, and otherwise the nearest.
pub(super) fn near(terrain: &PixelTerrain, at: Pixel, budget: &mut usize) -> Option<Pixel> {
    let is_loose = |at: Pixel| {
        terrain.pixel(at).is_none_or(|(tile, x, y)| tile.layer(x, y).is_none() || tile.life().falls[y] >> x & 1 != 0)
    };
    let above = (0..=at[1]).rev().map(|y| [at[0], y]).take_while(|&at| is_loose(at)).find(|&at| terrain.is_vacant(at));
    if above.is_some() {
        return above;
    }
    let mut share = NEAR.min(*budget);
    *budget -= share;
    let found = search(terrain, &[at], 1, &mut share, is_loose).pop();
    *budget += share;
    found
}

/// Puts back the liquid that new land has covered: straight up where it can, and otherwise in the nearest room that
/// liquid leads to. `before` is the terrain without that land. What has nowhere to go is lost.
pub(crate) fn displace(
    terrain: &mut PixelTerrain,
    before: &PixelTerrain,
    mut covered: Vec<(Pixel, Grain)>,
    chemistry: &Chemistry,
) {
    covered.sort_unstable_by_key(|(at, _)| *at);
    let mut trapped = Vec::new();
    for column in covered.chunk_by(|a, b| a.0[0] == b.0[0]) {
        // The row that this column's search has got to. It goes on from there, so a deep lake is crossed once.
        let mut reached = i32::MAX;
        for &(at @ [x, y], grain) in column.iter().rev() {
            reached = reached.min(y);
            while reached >= 0 && !before.is_solid([x, reached]) && !terrain.is_vacant([x, reached]) {
                reached -= 1;
            }
            match terrain.is_vacant([x, reached]) && !before.is_solid([x, reached]) {
                true => terrain.put([x, reached], Some(grain), chemistry),
                false => trapped.push((at, grain)),
            }
        }
    }
    let (starts, mut budget) = (Vec::from_iter(trapped.iter().map(|(at, _)| *at)), SEARCH_BUDGET);
    let places = search(terrain, &starts, starts.len(), &mut budget, |at| !before.is_solid(at));
    for (place, (_, grain)) in places.into_iter().zip(trapped) {
        terrain.put(place, Some(grain), chemistry);
    }
}
