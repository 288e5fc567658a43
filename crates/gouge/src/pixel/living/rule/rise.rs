//! Gas rises into the empty pixel above it, three times in four.
//!
//! That pixel must have been empty before any gas rose, so a cloud loosens from its top.

use super::shift::{self, Shift};
use crate::pixel::life::has_any;
use crate::pixel::living::dice::Choice;
use crate::pixel::living::site::{Site, Turn};
use crate::pixel::living::stepped::Stepped;
use crate::tile::SIDE;

pub(super) fn rise(column: &mut [Site], turn: &Turn, stepped: &mut Stepped) {
    let mut inner = Vec::new();
    // The pixels of the upper tile's first row that have just left for the tile above.
    let mut departed = 0;
    for index in 1..column.len() {
        let [upper, lower] = &mut column[index - 1..=index] else { continue };
        let just_left = std::mem::take(&mut departed);
        if !(upper.is_active && (upper.has_life() || lower.has_life())) {
            continue;
        }
        let has_fluid = |site: &Site| site.has_life() && has_any(&site.life().fluid);
        if !has_fluid(upper) && lower.life().gas(0) == 0 {
            continue;
        }
        inner.clear();
        let (tile, walls, mut could_rise) = (upper.tile(), &upper.barrier().walls, 0);
        let (life, hard) = (tile.life(), tile.hard());
        for y in 0..SIDE {
            let gas = if y + 1 < SIDE { life.gas(y + 1) } else { lower.life().gas(0) };
            if gas == 0 {
                continue;
            }
            let able = gas & !(tile.soft[y] | hard[y] | life.fluid[y] | walls[y] | if y == 0 { just_left } else { 0 });
            could_rise |= able;
            let mask = able & turn.dice.most_of_row(Choice::Rising, upper.pixel([0, y]));
            stepped.moved += u64::from(mask.count_ones());
            if y + 1 == SIDE {
                departed = mask;
            } else if mask != 0 {
                inner.push(Shift { mask, from: y as u8 + 1, to: y as u8, speed: 1 });
            }
        }
        upper.is_restless |= could_rise != 0;

        inner.iter().for_each(|shift| stop(upper, shift));
        shift::within(upper, &inner, turn.rows);
        if departed != 0 {
            let entering = Shift { mask: departed, from: 0, to: SIDE as u8 - 1, speed: 1 };
            stop(lower, &entering);
            shift::between(lower, upper, &[entering], turn.rows);
        }
    }
}

/// Takes away the speed of the pixels that are about to move, so that none is left behind them.
#[inline]
fn stop(site: &mut Site, shift: &Shift) {
    let from = usize::from(shift.from);
    if site.life().moving(from) & shift.mask != 0 {
        site.open().life_mut().speed.iter_mut().for_each(|plane| plane[from] &= !shift.mask);
    }
}
