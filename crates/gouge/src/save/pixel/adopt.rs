//! Taking a peer's land, when it comes without some or all of its colours.
//!
//! Shape and materials are always the peer's. Colours come from the peer if it sent them, or else from what this
//! terrain has stored there, or else are grey.

use super::state;
use crate::error::Error;
use crate::image::Rgba;
use crate::noise::hash2;
use crate::pixel::PixelTerrain;
use crate::pixel::living::state::Living;
use crate::pixel::store::Store;
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, UNKNOWN_COLOUR, ones};
use crate::tile::{self, Coord, SIDE};

/// `theirs`, with colour or without as `own` is.
pub(super) fn terrain(theirs: PixelTerrain, own: &PixelTerrain) -> Result<PixelTerrain, Error> {
    match (own.coloured, theirs.coloured) {
        (false, true) => return Ok(theirs.without_colour()),
        (true, false) => {}
        _ => return Ok(theirs),
    }
    // Theirs has no colours, and takes ours. Those of a level of another size would mean nothing.
    let own = if own.size == theirs.size { own.snapshot() } else { PixelTerrain::blank(theirs.size)? };
    let mut tiles = own.tiles.clone();
    let mut store = Store::default();
    let clear = Tile::default();
    for coord in state::unshared(&own, &theirs) {
        let old = own.tiles.get(coord).map(|tile| &**tile);
        let new = dressed(theirs.tiles.get(coord).map_or(&clear, |tile| tile), old, coord, theirs.living.as_deref());
        // A tile that comes out the same is left, so that cursors do not see it as changed.
        if !old.is_some_and(|old| old.is_same(&new)) {
            store.put(&mut tiles, coord, new);
        }
    }
    store.flush(&mut tiles);
    let mut dressed = PixelTerrain { tiles, background: own.background, coloured: true, ..theirs };
    fliers(&mut dressed, false);
    Ok(dressed)
}

/// Gives colours to the pixels in the air, or takes them away, where the peer is not as this terrain is.
pub(super) fn fliers(terrain: &mut PixelTerrain, peer_has_colour: bool) {
    let Some(living) = terrain.living.as_deref_mut().filter(|_| terrain.coloured != peer_has_colour) else { return };
    for flier in std::sync::Arc::make_mut(&mut living.fliers) {
        flier.colour = if terrain.coloured { living.chemistry.shade(flier.material, 128) } else { [0; 4] };
    }
}

/// A colourless tile with the colours and merely drawn pixels of `own`, which it replaces.
pub(super) fn dressed(theirs: &Tile, own: Option<&Tile>, coord: Coord, living: Option<&Living>) -> Tile {
    let (mut tile, solid) = (theirs.without_colour(), theirs.matter());
    if let Some(own) = own {
        // The peer cannot tell what its carves took of these, but land's soft rim should go with it.
        let was = own.solid();
        let gone = |y: usize| was.get(y).map_or(0, |row| row & !solid[y]);
        let decor: Plane = std::array::from_fn(|y| {
            // What has gone, grown by a pixel each way. Rows beyond the tile count as nothing.
            let near = gone(y.wrapping_sub(1)) | gone(y) | gone(y + 1);
            own.decor()[y] & !(solid[y] | near | near << 1 | near >> 1)
        });
        tile.decor = (decor != EMPTY).then(|| Box::new(decor));
        tile.colours = own.colours.clone();
    }
    // Matter that has moved here gets its substance's colour, since what is stored was something else's.
    let mut kept = solid;
    if let Some(Living { chemistry, .. }) = living {
        let [left, top] = tile::rect_of(coord).min;
        for (x, y) in (0..SIDE).flat_map(|y| ones(solid[y]).map(move |x| (x, y))) {
            let material = theirs.materials.get(x, y);
            let was = own.and_then(|own| own.content(x, y));
            if was != Some(material) && (was.is_some() || chemistry.substance(material).is_some()) {
                tile.colours.values_mut()[y * SIDE + x] =
                    chemistry.shade(material, hash2(left + x as i32, top + y as i32, 0));
                kept[y] &= !(1 << x);
            }
        }
    }
    with_guesses(tile, &kept, own)
}

/// `kept` are the pixels whose colours were left to `own`. One that `own` has carved away mostly
/// still has its colour stored, and the rest get [`UNKNOWN_COLOUR`].
pub(super) fn with_guesses(mut tile: Tile, kept: &Plane, own: Option<&Tile>) -> Tile {
    let known = own.map_or(EMPTY, Tile::drawn);
    let undrawn: Plane = std::array::from_fn(|y| kept[y] & !known[y]);
    let is_invisible = |colour: Rgba| colour[3] == 0;
    let unknown: Plane = match tile.colours {
        Channel::Uniform(colour) if is_invisible(colour) => undrawn,
        Channel::Uniform(_) => EMPTY,
        Channel::Varied(_) => std::array::from_fn(|y| {
            ones(undrawn[y]).filter(|&x| is_invisible(tile.colours.get(x, y))).map(|x| 1 << x).sum()
        }),
    };
    if unknown != EMPTY {
        let alone = unknown == tile.drawn();
        tile.colours.set(&unknown, UNKNOWN_COLOUR, alone);
    }
    tile
}
