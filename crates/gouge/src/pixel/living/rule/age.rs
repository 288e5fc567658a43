//! Pixels with a lifetime come to its end.
//!
//! A pixel has no age. It has the same chance of dying in every step, as an atom has of decaying.

use crate::pixel::life::has_any;
use crate::pixel::living::dice::Choice;
use crate::pixel::living::site::{Site, Turn};
use crate::pixel::living::stepped::Stepped;
use crate::tile::{SIDE, ones};

/// A gas fades by a quarter at a time, this many times in an average life, down to a least alpha.
const FADES: u32 = 4;
const FAINTEST: u8 = 24;

pub(super) fn age(site: &mut Site, turn: &Turn, stepped: &mut Stepped) {
    if !(site.is_active && site.has_life() && has_any(&site.life().mortal)) {
        return;
    }
    site.is_restless = true;
    for y in 0..SIDE {
        for x in ones(site.life().mortal[y] & !site.outside(y)) {
            let traits = turn.chemistry.traits(site.tile().materials.get(x, y));
            let throw = turn.dice.throw(Choice::Death, site.pixel([x, y]));
            // A throw that is near to a death fades the pixel.
            if !traits.death.happens(throw / (FADES + 1)) {
                continue;
            }
            if traits.death.happens(throw) {
                site.transform([x, y], traits.remains, turn, stepped);
            } else if site.life().gas(y) >> x & 1 != 0 && site.tile().colours.get(x, y)[3] > FAINTEST {
                let alpha = &mut site.open().colours.values_mut()[y * SIDE + x][3];
                *alpha -= *alpha / 4;
            }
        }
    }
}
