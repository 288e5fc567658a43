//! A tile's colours or materials, of the pixels in use alone.
//!
//! A carved pixel may still have a value in memory. Leaving those out is what makes equal terrains give equal
//! bytes. Values go in reading order, each as its step from the last, like PNG's Sub filter.

use super::plane;
use crate::error::Error;
use crate::pixel::Material;
use crate::pixel::tile::{Channel, EMPTY, Plane, count, ones};
use crate::save::section::In;
use crate::tile::SIDE;

/// Every value is zero.
const ZERO: u8 = 0;
/// One value follows, for every pixel.
const ONE: u8 = 1;
/// A value follows for each pixel.
const EACH: u8 = 2;
/// The values are the base's.
const KEPT: u8 = 3;
/// A plane follows, and a value for each of its pixels. The rest are the base's.
const PATCH: u8 = 4;

/// The memory that a tile's colours and materials take in these forms, beyond the base's.
pub(super) fn memory(colour_form: u8, material_form: u8) -> u64 {
    let varied = |form| u64::from(matches!(form, EACH | PATCH));
    (4 * varied(colour_form) + varied(material_form)) * (SIDE * SIDE) as u64
}

/// A colour or a material, as `N` bytes.
pub(super) trait Value<const N: usize>: Copy + Default + PartialEq {
    fn to_bytes(self) -> [u8; N];
    fn from_bytes(bytes: [u8; N]) -> Self;
}

impl Value<4> for [u8; 4] {
    fn to_bytes(self) -> [u8; 4] {
        self
    }

    fn from_bytes(bytes: [u8; 4]) -> Self {
        bytes
    }
}

impl Value<1> for Material {
    fn to_bytes(self) -> [u8; 1] {
        [self.id()]
    }

    fn from_bytes([id]: [u8; 1]) -> Self {
        Material::new(id)
    }
}

/// `bytes` less `last`, which then becomes `bytes`. Neighbours are alike, so the steps are small.
pub(super) fn step_to<const N: usize>(last: &mut [u8; N], bytes: [u8; N]) -> [u8; N] {
    let from = std::mem::replace(last, bytes);
    std::array::from_fn(|i| bytes[i].wrapping_sub(from[i]))
}

/// Undoes [`step_to`].
pub(super) fn step_by<const N: usize>(last: &mut [u8; N], step: [u8; N]) -> [u8; N] {
    *last = std::array::from_fn(|i| last[i].wrapping_add(step[i]));
    *last
}

/// A channel, and the pixels whose values count.
pub(super) type Used<'a, V> = (&'a Channel<V>, Plane);

/// The pixels in use whose values `base` lacks.
fn fresh<V: Copy + PartialEq>((channel, used): &Used<V>, base: Option<&Used<V>>) -> Plane {
    let Some((old, known)) = base else { return *used };
    let mut fresh: Plane = std::array::from_fn(|y| used[y] & !known[y]);
    if !channel.is_same(old) {
        for (y, &row) in used.iter().enumerate() {
            for x in ones(row) {
                fresh[y] |= u64::from(channel.get(x, y) != old.get(x, y)) << x;
            }
        }
    }
    fresh
}

/// A channel, as it is to be written.
pub(super) struct Values<'a, V> {
    channel: &'a Channel<V>,
    /// The pixels in use whose values the base lacks.
    pub fresh: Plane,
    pub form: u8,
    /// What every pixel has, in the form [`ONE`].
    sole: V,
}

impl<'a, V: Copy + Default + PartialEq> Values<'a, V> {
    pub fn new(values: Used<'a, V>, base: Option<Used<V>>) -> Self {
        let fresh = fresh(&values, base.as_ref());
        let (channel, used) = values;
        let sole = channel.sole(&used);
        // The first form that fits. One value for all needs nothing of the base, so it comes before those that do.
        let form = match sole {
            Some(value) if value == V::default() => ZERO,
            Some(_) => ONE,
            None if fresh == EMPTY => KEPT,
            None if fresh == used => EACH,
            None => PATCH,
        };
        Values { channel, fresh, form, sole: sole.unwrap_or_default() }
    }

    /// The bytes that [`write`](Self::write) gives.
    pub fn length<const N: usize>(&self) -> u64
    where
        V: Value<N>,
    {
        match self.form {
            ZERO | KEPT => 0,
            ONE => N as u64,
            EACH => N as u64 * count(&self.fresh),
            _ => N as u64 * count(&self.fresh) + size_of::<plane::Coded>() as u64,
        }
    }

    pub fn write<const N: usize>(&self, out: &mut Vec<u8>)
    where
        V: Value<N>,
    {
        match self.form {
            ZERO | KEPT => return,
            ONE => return out.extend(self.sole.to_bytes()),
            EACH => {}
            _ => out.extend(plane::encode(&self.fresh, &EMPTY)),
        }
        let mut last = [0; N];
        for (y, &row) in self.fresh.iter().enumerate() {
            for x in ones(row) {
                out.extend(step_to(&mut last, self.channel.get(x, y).to_bytes()));
            }
        }
    }
}

/// Reads the values of the pixels under `used`. Also returns those that were left to `base`.
pub(super) fn read<const N: usize, V: Value<N>>(
    input: &mut In,
    form: u8,
    used: &Plane,
    base: Option<&Channel<V>>,
) -> Result<(Channel<V>, Plane), Error> {
    let base = || base.cloned().unwrap_or_default();
    let (mut channel, fresh) = match form {
        ZERO => return Ok((Channel::default(), EMPTY)),
        ONE => return Ok((Channel::Uniform(V::from_bytes(input.array()?)), EMPTY)),
        KEPT => return Ok((base(), *used)),
        EACH => (Channel::default(), *used),
        PATCH => (base(), plane::decode(&input.array()?, &EMPTY)),
        _ => return Err(input.malformed(format_args!("a tile's values are in the unknown form {form}"))),
    };
    if fresh == EMPTY || fresh.iter().zip(used).any(|(fresh, used)| fresh & !used != 0) {
        return Err(input.malformed("a tile has values for pixels that it lacks"));
    }
    let values = channel.values_mut();
    let mut last = [0; N];
    // Steps are inflated a row at a time, since each read of the stream has a cost of its own.
    let mut steps = [[0; N]; SIDE];
    for (y, &row) in fresh.iter().enumerate() {
        let steps = &mut steps[..row.count_ones() as usize];
        input.fill(steps.as_flattened_mut())?;
        for (x, step) in ones(row).zip(steps) {
            values[y * SIDE + x] = V::from_bytes(step_by(&mut last, *step));
        }
    }
    Ok((channel, std::array::from_fn(|y| used[y] & !fresh[y])))
}
