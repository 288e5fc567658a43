//! Finding room for matter that has lost its place.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use triomphe::Arc;

use super::barriers::Barriers;
use super::chemistry::Chemistry;
use super::matter::Grain;
use crate::order::Order;
use crate::pixel::PixelTerrain;
use crate::tile;

type Pixel = [i32; 2];

/// The most pixels that the fliers' searches of one step look at between them.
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

/// Up to `count` pixels that are room, nearest first, that can be reached from `starts` through those that `can_pass`.
fn search(
    terrain: &PixelTerrain,
    starts: &[Pixel],
    count: usize,
    budget: &mut usize,
    is_room: impl Fn(Pixel) -> bool,
    can_pass: impl Fn(Pixel) -> bool,
) -> Vec<Pixel> {
    let (mut queue, mut seen) =
        (VecDeque::from_iter(starts.iter().copied()), FxHashSet::from_iter(starts.iter().copied()));
    let mut found = Vec::new();
    while let Some(at @ [x, y]) = queue.pop_front().filter(|_| found.len() < count && *budget > 0) {
        *budget -= 1;
        if is_room(at) {
            found.push(at);
        }
        let around = [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]].into_iter();
        queue.extend(around.filter(|&next| terrain.bounds().contains(next) && can_pass(next) && seen.insert(next)));
    }
    found
}

/// An empty pixel for a flier, through what is loose: straight up if there is one, and otherwise the nearest. One that
/// is walled in comes up through the land. There is none only if that reaches the top of the level.
pub(super) fn near(terrain: &PixelTerrain, at: Pixel, barriers: &Barriers, budget: &mut usize) -> Option<Pixel> {
    let is_room = |at: Pixel| terrain.is_vacant(at) && !barriers.is_in_body(at);
    let is_loose = |at: Pixel| {
        terrain.pixel(at).is_none_or(|(tile, x, y)| tile.layer(x, y).is_none() || tile.life().falls[y] >> x & 1 != 0)
    };
    let upwards = || (0..=at[1]).rev().map(|y| [at[0], y]);
    let nearest = || {
        let mut left = NEAR;
        let found = search(terrain, &[at], 1, &mut left, is_room, is_loose).pop();
        *budget = budget.saturating_sub(NEAR - left);
        found
    };
    let above = upwards().take_while(|&at| is_loose(at)).find(|&at| is_room(at));
    above.or_else(nearest).or_else(|| upwards().find(|&at| is_room(at)))
}

/// Puts back the liquid that new land has covered: straight up where it can, and otherwise in the nearest room that
/// liquid leads to. `before` is the terrain without that land. It takes the place of gas, and what has nowhere to go is lost.
pub(crate) fn displace(
    terrain: &mut PixelTerrain,
    before: &PixelTerrain,
    mut covered: Vec<(Pixel, Grain)>,
    chemistry: &Chemistry,
) {
    covered.order_by(|(at, _)| *at);
    let is_room = |terrain: &PixelTerrain, at: Pixel| {
        let is_gas = |material| !terrain.is_solid(at) && !chemistry.traits(material).falls;
        terrain.bounds().contains(at) && terrain.material(at).is_none_or(is_gas)
    };
    let mut trapped = Vec::new();
    for column in covered.chunk_by(|a, b| a.0[0] == b.0[0]) {
        // The row that this column's search has got to. It goes on from there, so a deep lake is crossed once.
        let mut reached = i32::MAX;
        for &(at @ [x, y], grain) in column.iter().rev() {
            reached = reached.min(y);
            while reached >= 0 && !before.is_solid([x, reached]) && !is_room(terrain, [x, reached]) {
                reached -= 1;
            }
            match is_room(terrain, [x, reached]) && !before.is_solid([x, reached]) {
                true => terrain.put([x, reached], Some(grain), chemistry),
                false => trapped.push((at, grain)),
            }
        }
    }
    let (starts, mut budget) = (Vec::from_iter(trapped.iter().map(|(at, _)| *at)), usize::MAX);
    let places =
        search(terrain, &starts, starts.len(), &mut budget, |at| is_room(terrain, at), |at| !before.is_solid(at));
    for (place, (_, grain)) in places.into_iter().zip(trapped) {
        terrain.put(place, Some(grain), chemistry);
    }
}
