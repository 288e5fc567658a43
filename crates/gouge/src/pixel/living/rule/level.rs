//! Liquid finds its level, in joined vessels too.
//!
//! No pressure is worked out. A body's highest pixels are swapped with the lowest open places on its shore, for as
//! long as each goes down by it. So every swap lowers the liquid, and a level body has none to make.

use super::flood::{Flood, Shore};
use crate::pixel::Material;
use crate::pixel::living::dice::{Chance, Choice};
use crate::pixel::living::site::Turn;
use crate::pixel::living::stepped::Stepped;
use crate::pixel::living::tile_set::{Place, TileSet};
use crate::pixel::tile::Tile;
use crate::tile::{self, Grid, SIDE};

type Pixel = [i32; 2];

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

/// Levels the bodies that touch some tiles, by one layer. Gives the tiles that changed, or would have with other dice.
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
    swaps.sort_unstable();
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

/// Adds a body's swaps, and says whether it had any to throw dice for.
fn plan(tiles: &Grid<Tile>, material: Material, shore: &mut Shore, turn: &Turn, swaps: &mut Vec<Swap>) -> bool {
    let (traits, level) = (turn.chemistry.traits(material), turn.barriers.level);
    // Most bodies are level already, which the rows of the shore tell without a look at any pixel.
    let highest = shore.above.iter().map(|[_, y]| y + 1).min().unwrap_or(i32::MAX);
    if traits.flow == Chance::NEVER || shore.above.iter().chain(&shore.beside).all(|&[_, y]| y <= highest) {
        return false;
    }
    let is_lighter = |&at: &Pixel| {
        level.contains(at) && content(tiles, at).is_none_or(|other| turn.chemistry.traits(other).weight < traits.weight)
    };
    // Liquid is not put where it would only fall. It runs to such places by itself.
    let is_held_up = |&[x, y]: &Pixel| {
        let (under, [column, row]) = ([x, y + 1], tile::locate([x, y + 1]).1);
        let is_land = || tiles.get(tile::locate(under).0).is_some_and(|tile| tile.layer(column, row).is_some());
        let is_wall = turn.barriers.row(place_of(under), row)[0] >> column & 1 != 0;
        is_wall || (level.contains(under) && (is_land() || !is_lighter(&under)))
    };
    shore.above.retain(is_lighter);
    shore.beside.retain(|at| at[1] > highest && is_lighter(at) && is_held_up(at));
    let mut places: Vec<Pixel> =
        shore.above.iter().chain(&shore.beside).copied().filter(|&[_, y]| y > highest).collect();
    let lowest = places.iter().map(|&[_, y]| y).max().unwrap_or(i32::MIN);
    let mut tops: Vec<Pixel> = shore.above.iter().map(|&[x, y]| [x, y + 1]).filter(|&[_, y]| y < lowest).collect();

    // The dice break ties, so that no side is favoured.
    let throw = |at: Pixel| turn.dice.throw(Choice::Levelling, at);
    tops.sort_by_cached_key(|&at| (at[1], throw(at).reverse_bits(), at[0]));
    places.sort_by_cached_key(|&at| (-at[1], throw(at).reverse_bits(), at[0]));
    places.dedup();
    let pairs = tops.iter().zip(places).take_while(|(top, place)| top[1] < place[1]);
    for (&top, place) in pairs.filter(|(top, _)| traits.flow.happens(throw(**top))) {
        swaps.push(Swap { pixels: [top, place], contents: [Some(material), content(tiles, place)] });
    }
    !tops.is_empty()
}
