//! What happens between two pixels that touch: they react, or the heavier sinks through the lighter.
//!
//! Bits find the few pairs that might do either, and only those are looked up. Pairs go from the bottom up, or from
//! left to right. A pixel that has just changed sits out the next pair, so nothing runs along a line in one step.

use crate::pixel::Material;
use crate::pixel::life::has_any;
use crate::pixel::living::dice::Choice;
use crate::pixel::living::site::{Cell, Site, Turn, swap};
use crate::pixel::living::stepped::Stepped;
use crate::pixel::tile::Channel;
use crate::tile::{SIDE, ones};

/// One row of a tile.
#[derive(Clone, Copy)]
struct Bits {
    /// Land, liquid or gas.
    matter: u64,
    /// What takes no part: indestructible land, walls, and what lies outside the level.
    fixed: u64,
    agent: u64,
}

impl Bits {
    #[inline(always)]
    fn of(site: &Site, y: usize) -> Bits {
        let (tile, life) = (site.tile(), site.life());
        Bits {
            matter: tile.soft[y] | life.fluid[y],
            fixed: tile.hard()[y] | site.barrier().walls[y] | site.outside(y),
            agent: life.agent[y],
        }
    }
}

pub(super) fn with_below(column: &mut [Site], turn: &Turn, stepped: &mut Stepped) {
    let mut just_changed = 0;
    for index in (1..column.len()).rev() {
        let pair = &mut column[index - 1..=index];
        let is_inert = |site: &Site| !site.has_life() || !(has_any(&site.life().fluid) || has_any(&site.life().agent));
        if !pair[0].is_active || pair.iter().all(is_inert) {
            just_changed = 0;
            continue;
        }
        // Inside a tile of one material, nothing meets anything but air and the tile below.
        let is_plain = matches!(pair[0].tile().materials, Channel::Uniform(_)) && !has_any(&pair[0].life().agent);
        for y in (if is_plain { SIDE - 1 } else { 0 }..SIDE).rev() {
            just_changed = row_with_below(pair, y, just_changed, turn, stepped);
        }
        just_changed = if is_plain { 0 } else { just_changed };
    }
}

/// Row `y` of the first site meets the row under it, but for the columns in `skipped`. Gives the columns that changed.
#[inline(always)]
fn row_with_below(pair: &mut [Site], y: usize, skipped: u64, turn: &Turn, stepped: &mut Stepped) -> u64 {
    let (lower_site, lower_y) = ((y + 1) / SIDE, (y + 1) % SIDE);
    let (upper, lower) = (&pair[0], &pair[lower_site]);
    let (above, below) = (upper.life(), lower.life());
    // Gas is never heavier than liquid, and what is falling freely is not sunk through.
    let mobile = above.falls[y] | above.fluid[y] & below.gas(lower_y);
    let screened = lower.barrier().screens[lower_y] & !above.fluid[y];
    let may_sink = mobile & below.fluid[lower_y] & !below.fast(lower_y) & !screened;
    if may_sink | above.agent[y] | below.agent[lower_y] == 0 {
        return 0;
    }
    let (top, bottom) = (Bits::of(upper, y), Bits::of(lower, lower_y));
    let (mut spare, mut other_spare) = ([Material::PLAIN; SIDE], [Material::PLAIN; SIDE]);
    let equal =
        turn.rows.equal(upper.tile().material_row(y, &mut spare), lower.tile().material_row(lower_y, &mut other_spare));
    let excluded = skipped | top.fixed | bottom.fixed | equal & top.matter & bottom.matter;

    let mut changed = 0;
    for x in ones((may_sink | top.agent | bottom.agent) & !excluded) {
        let cells = [(0, [x, y]), (lower_site, [x, lower_y])];
        let contents = cells.map(|(site, [x, y])| pair[site].tile().content(x, y));
        let has_changed = react(pair, cells, contents, Choice::ReactionBelow, turn, stepped)
            || (may_sink >> x & 1 != 0 && sink(pair, cells, contents, turn, stepped));
        changed |= u64::from(has_changed) << x;
    }
    changed
}

pub(super) fn with_right(band: &mut [Site], turn: &Turn, stepped: &mut Stepped) {
    // The rows whose pair across the last border changed.
    let mut border_changed = 0_u64;
    for index in 1..band.len() {
        let (pair, skipped_rows) = (&mut band[index - 1..=index], std::mem::take(&mut border_changed));
        if !(pair[0].is_active && pair.iter().any(|site| site.has_life() && has_any(&site.life().agent))) {
            continue;
        }
        for y in 0..SIDE {
            if pair[0].life().agent[y] | pair[1].life().agent[y] & 1 != 0 {
                border_changed |= u64::from(row_with_right(pair, y, skipped_rows >> y & 1, turn, stepped)) << y;
            }
        }
    }
}

/// Each pixel of a row of the first site meets the next. Says whether the last pair changed.
fn row_with_right(pair: &mut [Site], y: usize, mut skipped: u64, turn: &Turn, stepped: &mut Stepped) -> bool {
    let (left, next) = (Bits::of(&pair[0], y), Bits::of(&pair[1], y));
    let right = |own: u64, next: u64| own >> 1 | next << (SIDE - 1);
    let (mut spare, mut shifted) = ([Material::PLAIN; SIDE], [pair[1].tile().materials.get(0, y); SIDE]);
    let materials = pair[0].tile().material_row(y, &mut spare);
    shifted[..SIDE - 1].copy_from_slice(&materials[1..]);
    let alike = turn.rows.equal(materials, &shifted) & left.matter & right(left.matter, next.matter);
    let excluded = alike | left.fixed | right(left.fixed, next.fixed);

    let mut last_changed = false;
    for x in ones((left.agent | right(left.agent, next.agent)) & !excluded) {
        if skipped >> x & 1 == 0 {
            let cells = [(0, [x, y]), ((x + 1) / SIDE, [(x + 1) % SIDE, y])];
            let contents = cells.map(|(site, [x, y])| pair[site].tile().content(x, y));
            if react(pair, cells, contents, Choice::ReactionBeside, turn, stepped) {
                skipped = 2 << x;
                last_changed = x == SIDE - 1;
            }
        }
    }
    last_changed
}

#[inline(always)]
fn react(
    pair: &mut [Site],
    cells: [Cell; 2],
    contents: [Option<Material>; 2],
    choice: Choice,
    turn: &Turn,
    stepped: &mut Stepped,
) -> bool {
    let Some(products) = turn.chemistry.products(contents) else { return false };
    pair[0].is_restless = true;
    let reacts = products.chance.happens(turn.dice.throw(choice, pair[0].pixel(cells[0].1)));
    if reacts {
        for ((site, pixel), product) in cells.into_iter().zip(products.gives) {
            pair[site].transform(pixel, product, turn, stepped);
        }
    }
    reacts
}

/// A pixel always sinks through a lighter gas, and through a lighter liquid every other time.
#[inline]
fn sink(
    pair: &mut [Site],
    cells: [Cell; 2],
    contents: [Option<Material>; 2],
    turn: &Turn,
    stepped: &mut Stepped,
) -> bool {
    let [Some(upper), Some(lower)] = contents.map(|content| content.map(|m| turn.chemistry.traits(m))) else {
        return false;
    };
    if upper.weight <= lower.weight {
        return false;
    }
    pair[0].is_restless = true;
    let sinks = !lower.falls || turn.dice.throw(Choice::Sinking, pair[0].pixel(cells[0].1)) & 1 != 0;
    if sinks {
        swap(pair, cells, turn);
        stepped.moved += 1;
    }
    sinks
}
