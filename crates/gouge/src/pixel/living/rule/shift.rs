//! Moving many pixels of a row up or down at once, into empty places.
//!
//! A colour or a material means nothing where the bits are clear, so a move only copies those, and clears bits.

use crate::pixel::life::{Life, SPEED_BITS};
use crate::pixel::living::rows::{Blend, Rows};
use crate::pixel::living::site::Site;
use crate::pixel::tile::{Channel, Plane, Tile};
use crate::tile::SIDE;

/// The pixels under `mask` go from one row to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Shift {
    pub mask: u64,
    pub from: u8,
    pub to: u8,
    /// How far that is.
    pub speed: u8,
}

impl Shift {
    #[inline(always)]
    fn rows(&self) -> [usize; 2] {
        [usize::from(self.from) % SIDE, usize::from(self.to) % SIDE]
    }
}

/// The planes whose bits go with a pixel, besides its speed.
#[inline(always)]
fn carried<'a>(soft: &'a mut Plane, life: &'a mut Life) -> [&'a mut Plane; 5] {
    [soft, &mut life.fluid, &mut life.falls, &mut life.mortal, &mut life.agent]
}

#[inline(always)]
fn parts(tile: &mut Tile) -> (&mut Plane, &mut Life) {
    tile.life_mut();
    (&mut tile.soft, tile.life.as_deref_mut().expect("it was just given a life"))
}

/// Gives the pixels that have come their speed, and lets them cover those that were merely drawn.
#[inline(always)]
fn arrive(tile: &mut Tile, shifts: &[Shift]) {
    let life = tile.life_mut();
    for shift in shifts {
        for bit in 0..SPEED_BITS {
            life.speed[bit][shift.rows()[1]] |= shift.mask & u64::from(shift.speed >> bit & 1).wrapping_neg();
        }
    }
    if let Some(decor) = &mut tile.decor {
        shifts.iter().for_each(|shift| decor[shift.rows()[1]] &= !shift.mask);
    }
}

/// Makes some moves within one tile, in order. Their pixels must have no speed.
pub(super) fn within(site: &mut Site, shifts: &[Shift], rows: Rows) {
    fn values<V: Blend>(channel: &mut Channel<V>, shifts: &[Shift], rows: Rows) {
        if matches!(channel, Channel::Varied(_)) {
            let values = channel.values_mut().as_chunks_mut().0;
            for shift in shifts {
                let [from, to] = values.get_disjoint_mut(shift.rows()).expect("a move is between two rows");
                V::blend(rows, to, from, shift.mask);
            }
        }
    }
    if shifts.is_empty() {
        return;
    }
    let tile = site.open();
    let (soft, life) = parts(tile);
    // Most tiles use only two of the planes.
    for plane in carried(soft, life).into_iter().filter(|plane| crate::pixel::life::has_any(plane)) {
        for shift in shifts {
            let [from, to] = shift.rows();
            let bits = plane[from] & shift.mask;
            plane[from] ^= bits;
            plane[to] |= bits;
        }
    }
    arrive(tile, shifts);
    values(&mut tile.colours, shifts, rows);
    values(&mut tile.materials, shifts, rows);
}

/// Makes some moves from one tile into another. Their pixels must have no speed.
pub(super) fn between(source: &mut Site, target: &mut Site, shifts: &[Shift], rows: Rows) {
    fn values<V: Blend>(source: &Channel<V>, target: &mut Channel<V>, is_clear: bool, shifts: &[Shift], rows: Rows) {
        match source {
            Channel::Uniform(_) if is_clear || source.is_same(target) => *target = source.clone(),
            Channel::Uniform(value) => {
                let (source, target) = ([*value; SIDE], target.values_mut().as_chunks_mut().0);
                shifts.iter().for_each(|shift| V::blend(rows, &mut target[shift.rows()[1]], &source, shift.mask));
            }
            Channel::Varied(source) => {
                let (source, target) = (source.as_chunks().0, target.values_mut().as_chunks_mut().0);
                for shift in shifts {
                    V::blend(rows, &mut target[shift.rows()[1]], &source[shift.rows()[0]], shift.mask);
                }
            }
        }
    }
    if shifts.is_empty() {
        return;
    }
    let (source, target) = (source.open(), target.open());
    let is_clear = target.is_clear();
    values(&source.colours, &mut target.colours, is_clear, shifts, rows);
    values(&source.materials, &mut target.materials, is_clear, shifts, rows);
    let ((soft, life), (target_soft, target_life)) = (parts(source), parts(target));
    for (source, target) in carried(soft, life).into_iter().zip(carried(target_soft, target_life)) {
        for shift in shifts {
            let [from, to] = shift.rows();
            target[to] |= source[from] & shift.mask;
            source[from] &= !shift.mask;
        }
    }
    arrive(target, shifts);
}
