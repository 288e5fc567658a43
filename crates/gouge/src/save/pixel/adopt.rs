//! Taking a peer's land, when it comes without some or all of its colours.

use super::state;
use crate::error::Error;
use crate::image::Rgba;
use crate::pixel::PixelTerrain;
use crate::pixel::store::Store;
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, ones};

/// For land whose colour nobody told. It must not be invisible.
const UNKNOWN: Rgba = [128, 128, 128, 255];

/// `theirs`, with colour or without as `own` is.
pub(super) fn terrain(theirs: PixelTerrain, own: &PixelTerrain) -> Result<PixelTerrain, Error> {
    match (own.coloured, theirs.coloured) {
        (false, true) => return Ok(theirs.without_colour()),
        (true, false) => {}
        _ => return Ok(theirs),
    }
    let own = if own.size == theirs.size { own.snapshot() } else { PixelTerrain::blank(theirs.size)? };
    let (mut tiles, mut store, clear) = (own.tiles.clone(), Store::default(), Tile::default());
    for coord in state::unshared(&own, &theirs) {
        let old = own.tiles.get(coord).map(|tile| &**tile);
        let new = dressed(theirs.tiles.get(coord).map_or(&clear, |tile| tile), old);
        if !old.is_some_and(|old| old.is_same(&new)) {
            store.put(&mut tiles, coord, new);
        }
    }
    store.flush(&mut tiles);
    Ok(PixelTerrain { tiles, background: own.background, coloured: true, ..theirs })
}

/// A colourless tile with the colours and merely drawn pixels of `own`, which it replaces.
pub(super) fn dressed(theirs: &Tile, own: Option<&Tile>) -> Tile {
    let (mut tile, solid) = (theirs.without_colour(), theirs.solid());
    if let Some(own) = own {
        // The peer cannot tell what its carves took of these, but land's soft rim should go with it.
        let was = own.solid();
        let gone = |y: usize| was.get(y).map_or(0, |row| row & !solid[y]);
        let decor: Plane = std::array::from_fn(|y| {
            let near = gone(y.wrapping_sub(1)) | gone(y) | gone(y + 1);
            own.decor()[y] & !(solid[y] | near | near << 1 | near >> 1)
        });
        tile.decor = (decor != EMPTY).then(|| Box::new(decor));
        tile.colours = own.colours.clone();
    }
    with_guesses(tile, &solid, own)
}

/// `kept` are the pixels whose colours were left to `own`. One that `own` has carved away mostly
/// still has its colour stored, and the rest get [`UNKNOWN`].
pub(super) fn with_guesses(mut tile: Tile, kept: &Plane, own: Option<&Tile>) -> Tile {
    let known = own.map_or(EMPTY, Tile::drawn);
    let unseen = |y: usize| ones(kept[y] & !known[y]).filter(|&x| tile.colours.get(x, y)[3] == 0).map(|x| 1 << x).sum();
    let unknown: Plane = match tile.colours {
        Channel::Uniform(colour) => std::array::from_fn(|y| if colour[3] == 0 { kept[y] & !known[y] } else { 0 }),
        Channel::Varied(_) => std::array::from_fn(unseen),
    };
    if unknown != EMPTY {
        let alone = unknown == tile.drawn();
        tile.colours.set(&unknown, UNKNOWN, alone);
    }
    tile
}
