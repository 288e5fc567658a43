//! Liquid finds its level, in joined vessels too.
//!
//! No pressure is worked out. A body's highest pixels are swapped with the lowest open places on its shore, for as
//! long as each goes down by it. The farther it goes, the more pixels follow it, so a tall body bursts and a low one
//! creeps. A place may be over a drop, which is how liquid spills. Every swap lowers the liquid, and a level body has none.

use super::flood::{Flood, Shore};
use crate::order::Order;
use crate::pixel::Material;
use crate::pixel::living::dice::{Chance, Choice};
use crate::pixel::living::site::Turn;
use crate::pixel::living::stepped::Stepped;
use crate::pixel::living::tile_set::{Place, TileSet};
use crate::pixel::tile::Tile;
use crate::tile::{self, Grid, SIDE};

type Pixel = [i32; 2];

/// How thick a skin of moving liquid can lie between a body and its shore.
const SKIN: i32 = 16;
/// One more pixel follows for each so many rows that a swap goes down, up to the most.
const ROWS_A_PIXEL: i32 = 6;
const MOST_PIXELS: i32 = 12;

/// A pixel of a body, and where it is to go.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Swap {
    pixels: [Pixel; 2],
    /// What the two held when it was planned.
    contents: [Option<Material>; 2],
}

fn content(tiles: &Grid<Tile>, at: Pixel) -> Option<Material> {
    let (coord, [x, y]) = tile::locate(at);
    tiles.get(coord)?.content(x, y)
}

fn place_of(at: Pixel) -> Place {
    at.map(|v| v.div_euclid(SIDE as i32))
}

/// Levels the bodies that touch some tiles. Gives the tiles that changed, or would have with other dice.
pub(in crate::pixel::living) fn level(
    tiles: &mut Grid<Tile>,
    among: &TileSet,
    turn: &Turn,
    stepped: &mut Stepped,
) -> TileSet {
    let (mut swaps, mut stirred, mut shore) = (Vec::new(), among.empty_like(), Shore::default());
    let mut flood = Flood::new(tiles, turn);
    for place in among.iter() {
        while let Some(material) = flood.next_body(place, &mut shore) {
            if plan(tiles, material, &mut shore, turn, &mut swaps) {
                stirred.insert(place);
            }
        }
    }
    // Two bodies may want one place. The order must not depend on which was found first.
    swaps.order();
    for Swap { pixels, contents } in swaps {
        if pixels.map(|at| content(tiles, at)) != contents {
            continue;
        }
        let [from, to] = pixels.map(tile::locate);
        let grains = [from, to].map(|(coord, [x, y])| tiles.get(coord).and_then(|tile| tile.grain(x, y)));
        for ((coord, pixel), grain) in [(to, grains[0]), (from, grains[1])] {
            let slot = tiles.slot(coord);
            let tile = triomphe::Arc::make_mut(slot.get_or_insert_with(Default::default));
            tile.put(pixel, grain, true, turn.chemistry);
            tile.life.take_if(|life| life.is_empty());
            slot.take_if(|tile| tile.is_clear());
        }
        pixels.into_iter().for_each(|at| stirred.insert(place_of(at)));
        stepped.moved += 1;
    }
    stirred
}

/// What a pixel of the level holds, unless it is solid or a wall.
fn fluid_at(tiles: &Grid<Tile>, at: Pixel, turn: &Turn) -> Option<Option<Material>> {
    let (coord, [x, y]) = turn.barriers.level.contains(at).then(|| tile::locate(at))?;
    let is_wall = turn.barriers.bodies.get(&place_of(at)).is_some_and(|barrier| barrier.walls[y] >> x & 1 != 0);
    let tile = tiles.get(coord);
    (!is_wall && tile.is_none_or(|tile| tile.layer(x, y).is_none())).then(|| tile?.content(x, y))
}

/// Adds a body's swaps, and says whether it had any to throw dice for.
fn plan(tiles: &Grid<Tile>, material: Material, shore: &mut Shore, turn: &Turn, swaps: &mut Vec<Swap>) -> bool {
    let traits = turn.chemistry.traits(material);
    let is_same = |at: Pixel| fluid_at(tiles, at, turn) == Some(Some(material));
    let past_skin = |[x, y]: Pixel, [across, down]: [i32; 2]| {
        (0..SKIN).map(|far| [x + across * far, y + down * far]).find(|&at| !is_same(at))
    };
    shore.above.retain_mut(|at| past_skin(*at, [0, -1]).map(|past| *at = past).is_some());
    // Most bodies are level already, which the rows of the shore tell.
    let highest = shore.above.iter().map(|[_, y]| y + 1).min().unwrap_or(i32::MAX);
    let is_low = |at: &&Pixel| at[1] > highest;
    if traits.flow == Chance::NEVER || !shore.above.iter().chain(shore.beside.iter().flatten()).any(|at| is_low(&at)) {
        return false;
    }
    let is_lighter = |at: Pixel| {
        let is_lighter = |other: Material| turn.chemistry.traits(other).weight < traits.weight;
        fluid_at(tiles, at, turn).is_some_and(|content| content.is_none_or(is_lighter))
    };

    // Each place, with the way that leads on from it, away from the body.
    shore.above.retain(|&at| is_lighter(at));
    let mut places: Vec<(Pixel, [i32; 2])> = shore.above.iter().filter(is_low).map(|&at| (at, [0, -1])).collect();
    for (side, pixels) in [-1, 1].into_iter().zip(&shore.beside) {
        places.extend(
            pixels
                .iter()
                .filter(is_low)
                .filter_map(|&at| past_skin(at, [side, 0]))
                .filter(|&at| is_lighter(at))
                .map(|at| (at, [side, 0])),
        );
    }
    let lowest = places.iter().map(|([_, y], _)| *y).max().unwrap_or(i32::MIN);
    let mut tops: Vec<Pixel> = shore.above.iter().map(|&[x, y]| [x, y + 1]).filter(|&[_, y]| y < lowest).collect();

    // The dice break ties, so that no side is favoured.
    let throw = |at: Pixel| turn.dice.throw(Choice::Levelling, at);
    tops.order_stably_by(|&at| (at[1], throw(at).reverse_bits(), at[0]));
    places.order_stably_by(|&(at, way)| (-at[1], throw(at).reverse_bits(), at[0], way[1], way[0]));
    tops.dedup();
    places.dedup_by_key(|(at, _)| *at);
    let pairs = tops.iter().zip(places).take_while(|(top, (place, _))| top[1] < place[1]);
    for (&[x, y], (place, way)) in pairs.filter(|(top, _)| traits.flow.happens(throw(**top))) {
        let count = (1 + (place[1] - y) / ROWS_A_PIXEL).min(MOST_PIXELS);
        let following = (0..count).map(|far| [[x, y + far], [place[0] + way[0] * far, place[1] + way[1] * far]]);
        for pixels in following.take_while(|&[from, to]| is_same(from) && is_lighter(to)) {
            swaps.push(Swap { pixels, contents: [Some(material), content(tiles, pixels[1])] });
        }
    }
    !tops.is_empty()
}
