//! One 64x64 tile of pixel terrain.

use triomphe::Arc;

use super::life::{LIFELESS, Life};
use super::{Layer, Material};
use crate::image::Rgba;
pub use crate::tile::Plane;
use crate::tile::{AREA, SIDE};
pub(crate) use crate::tile::{EMPTY, ones, run};

/// For land whose colour nobody told. It must not be invisible.
pub(crate) const UNKNOWN_COLOUR: Rgba = [128, 128, 128, 255];

pub(crate) fn count(plane: &Plane) -> u64 {
    plane.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// A value for each pixel, stored once while all are alike.
#[derive(Clone)]
pub(crate) enum Channel<V> {
    Uniform(V),
    Varied(Arc<[V; AREA]>),
}

impl<V: Copy + Default> Default for Channel<V> {
    fn default() -> Self {
        Channel::Uniform(V::default())
    }
}

impl<V: Copy + PartialEq> Channel<V> {
    /// Keeps `values`, or just one of them if all those under `used` are alike.
    fn compact(values: &[V; AREA], used: &Plane) -> Self {
        let mut shown = (0..SIDE).flat_map(|y| ones(used[y]).map(move |x| values[y * SIDE + x]));
        let first = shown.next().unwrap_or(values[0]);
        if shown.all(|value| value == first) { Channel::Uniform(first) } else { Channel::Varied(Arc::new(*values)) }
    }

    /// The one value of all the pixels under `used`, if they have one. That of no pixels is the default.
    pub fn sole(&self, used: &Plane) -> Option<V>
    where
        V: Default,
    {
        let Some(y) = used.iter().position(|&row| row != 0) else { return Some(V::default()) };
        let first = self.get(used[y].trailing_zeros() as usize, y);
        let alike = |values: &[V; AREA]| (y..SIDE).all(|y| ones(used[y]).all(|x| values[y * SIDE + x] == first));
        match self {
            Channel::Varied(values) if !alike(values) => None,
            _ => Some(first),
        }
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> V {
        match self {
            Channel::Uniform(value) => *value,
            Channel::Varied(values) => values[y * SIDE + x],
        }
    }

    pub fn values_mut(&mut self) -> &mut [V; AREA] {
        if let Channel::Uniform(value) = *self {
            *self = Channel::Varied(Arc::new([value; AREA]));
        }
        match self {
            Channel::Varied(values) => Arc::make_mut(values),
            Channel::Uniform(_) => unreachable!("it was just made varied"),
        }
    }

    /// Gives `value` to the pixels under `mask`. `alone` says that no other pixel is in use.
    pub fn set(&mut self, mask: &Plane, value: V, alone: bool) {
        if alone {
            *self = Channel::Uniform(value);
        } else if !matches!(self, Channel::Uniform(old) if *old == value) {
            let values = self.values_mut();
            (0..SIDE).for_each(|y| ones(mask[y]).for_each(|x| values[y * SIDE + x] = value));
        }
    }

    /// Whether both are the very same storage. Equal copies count as different.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Channel::Uniform(a), Channel::Uniform(b)) => a == b,
            (Channel::Varied(a), Channel::Varied(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    fn memory(&self) -> usize {
        if matches!(self, Channel::Varied(_)) { size_of::<[V; AREA]>() } else { 0 }
    }
}

/// Everything about one pixel, as a level reader gives it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pixel {
    pub layer: Option<Layer>,
    pub colour: Rgba,
    pub material: Material,
}

/// The three planes never overlap, and are clear outside the level. A tile in a terrain is never
/// wholly clear. A colour means nothing where all three are clear, nor a material off solid pixels:
/// that is what lets a carve leave both alone.
///
/// The fields keep this order so that what a carve or a ray reads lies together at the tile's head.
#[derive(Clone)]
#[repr(C)]
pub struct Tile {
    /// Indestructible pixels. Carves never write them, so a tile's copies share them.
    pub(crate) hard: Option<Arc<Plane>>,
    /// Pixels that are drawn but not solid.
    pub(crate) decor: Option<Box<Plane>>,
    /// Destructible pixels.
    pub(crate) soft: Plane,
    pub(crate) colours: Channel<Rgba>,
    pub(crate) materials: Channel<Material>,
    /// Only living land has this. Its liquid and gas are a fourth plane, with colours and materials.
    pub(crate) life: Option<Box<Life>>,
}

impl Default for Tile {
    fn default() -> Tile {
        Tile {
            hard: None,
            decor: None,
            soft: EMPTY,
            colours: Channel::default(),
            materials: Channel::default(),
            life: None,
        }
    }
}

impl Tile {
    /// Calls `pixel` for the top left `size` pixels. Gives `None` if all are clear.
    pub(crate) fn from_fn(size: [u32; 2], mut pixel: impl FnMut(usize, usize) -> Pixel) -> Option<Tile> {
        let [mut soft, mut hard, mut decor] = [EMPTY; 3];
        let (mut colours, mut materials) = ([[0; 4]; AREA], [Material::PLAIN; AREA]);
        for y in 0..size[1] as usize {
            for x in 0..size[0] as usize {
                let Pixel { layer, colour, material } = pixel(x, y);
                match layer {
                    Some(Layer::Destructible) => soft[y] |= 1 << x,
                    Some(Layer::Indestructible) => hard[y] |= 1 << x,
                    None => decor[y] |= u64::from(colour[3] > 0) << x,
                }
                (colours[y * SIDE + x], materials[y * SIDE + x]) = (colour, material);
            }
        }
        let hard = (hard != EMPTY).then(|| Arc::new(hard));
        let mut tile = Tile { soft, hard, decor: (decor != EMPTY).then(|| Box::new(decor)), ..Tile::default() };
        tile.colours = Channel::compact(&colours, &tile.drawn());
        tile.materials = Channel::compact(&materials, &tile.solid());
        (!tile.is_clear()).then_some(tile)
    }

    /// Its layers and materials alone, which may leave it clear.
    pub(crate) fn without_colour(&self) -> Tile {
        Tile {
            hard: self.hard.clone(),
            soft: self.soft,
            materials: self.materials.clone(),
            life: self.life.clone(),
            ..Tile::default()
        }
    }

    /// The indestructible pixels.
    #[inline]
    pub fn hard(&self) -> &Plane {
        self.hard.as_deref().unwrap_or(&EMPTY)
    }

    #[inline]
    pub(crate) fn decor(&self) -> &Plane {
        self.decor.as_deref().unwrap_or(&EMPTY)
    }

    #[inline]
    pub(crate) fn life(&self) -> &Life {
        self.life.as_deref().unwrap_or(&LIFELESS)
    }

    #[inline]
    pub(crate) fn life_mut(&mut self) -> &mut Life {
        self.life.get_or_insert_with(|| Box::new(LIFELESS.clone()))
    }

    /// The solid pixels, less those of powder.
    #[inline]
    pub(crate) fn firm(&self) -> Plane {
        let mut firm = self.solid();
        if let Some(life) = &self.life {
            (0..SIDE).for_each(|y| firm[y] &= !(life.falls[y] & self.soft[y]));
        }
        firm
    }

    /// The pixels that have a material: land, liquid and gas.
    pub fn matter(&self) -> Plane {
        let (hard, fluid) = (self.hard(), &self.life().fluid);
        std::array::from_fn(|y| self.soft[y] | hard[y] | fluid[y])
    }

    pub(crate) fn clear_decor(&mut self, mask: &Plane) {
        self.decor.iter_mut().flat_map(|decor| decor.iter_mut()).zip(mask).for_each(|(row, mask)| *row &= !mask);
    }

    /// A tile has no indestructible plane once that is clear.
    pub(crate) fn clear_hard(&mut self, mask: &Plane) {
        let left: Plane = std::array::from_fn(|y| self.hard()[y] & !mask[y]);
        if left != *self.hard() {
            self.hard = (left != EMPTY).then(|| Arc::new(left));
        }
    }

    /// The pixels of either layer.
    pub fn solid(&self) -> Plane {
        let hard = self.hard();
        std::array::from_fn(|y| self.soft[y] | hard[y])
    }

    /// The pixels that have a colour.
    pub fn drawn(&self) -> Plane {
        let (hard, decor, fluid) = (self.hard(), self.decor(), &self.life().fluid);
        std::array::from_fn(|y| self.soft[y] | hard[y] | decor[y] | fluid[y])
    }

    #[inline]
    pub(crate) fn is_clear(&self) -> bool {
        let clear = |plane: &Plane| plane.iter().all(|&row| row == 0);
        let is_lifeless = self.life.as_ref().is_none_or(|life| !life.has_state());
        self.hard.is_none() && clear(&self.soft) && self.decor.as_deref().is_none_or(clear) && is_lifeless
    }

    #[inline]
    pub(crate) fn layer(&self, x: usize, y: usize) -> Option<Layer> {
        if self.soft[y] >> x & 1 != 0 {
            Some(Layer::Destructible)
        } else {
            (self.hard()[y] >> x & 1 != 0).then_some(Layer::Indestructible)
        }
    }

    /// The pixel's colour, all zero where nothing is drawn.
    #[inline]
    pub(crate) fn colour(&self, x: usize, y: usize) -> Rgba {
        let drawn = (self.soft[y] | self.hard()[y] | self.decor()[y] | self.life().fluid[y]) >> x & 1 != 0;
        if drawn { self.colours.get(x, y) } else { [0; 4] }
    }

    /// Every pixel's stored colour, drawn or not. `spare` is filled and used for a uniform tile.
    pub fn stored_colours<'a>(&'a self, spare: &'a mut [Rgba; AREA]) -> &'a [Rgba; AREA] {
        match &self.colours {
            Channel::Varied(colours) => colours,
            Channel::Uniform(colour) => {
                spare.fill(*colour);
                spare
            }
        }
    }

    /// Whether no edit between the two touched a colour.
    pub fn shares_colours(&self, other: &Tile) -> bool {
        self.colours.is_same(&other.colours)
    }

    /// Whether no edit between the two touched a material.
    pub fn shares_materials(&self, other: &Tile) -> bool {
        self.materials.is_same(&other.materials)
    }

    /// The colour of every pixel, if just one is stored.
    pub fn sole_colour(&self) -> Option<Rgba> {
        if let Channel::Uniform(colour) = self.colours { Some(colour) } else { None }
    }

    /// The material of every pixel, if just one is stored.
    pub fn sole_material(&self) -> Option<Material> {
        if let Channel::Uniform(material) = self.materials { Some(material) } else { None }
    }

    /// A pixel's stored material, solid or not.
    #[inline]
    pub fn stored_material(&self, x: usize, y: usize) -> Material {
        self.materials.get(x, y)
    }

    /// Whether `other` is a copy that has not been edited, or is as plain as this and equal.
    pub(crate) fn is_same(&self, other: &Tile) -> bool {
        (self.soft == other.soft && self.hard() == other.hard() && self.decor() == other.decor())
            && (self.shares_colours(other) && self.materials.is_same(&other.materials))
            && self.life == other.life
    }

    /// Whether every pixel is solid, and like every other.
    pub(crate) fn is_uniform(&self) -> bool {
        let full = |plane: &Plane| plane.iter().all(|&row| row == u64::MAX);
        self.colours.memory() + self.materials.memory() == 0 && (full(&self.soft) || full(self.hard()))
    }

    pub(crate) fn memory(&self) -> usize {
        let planes = usize::from(self.hard.is_some()) + usize::from(self.decor.is_some());
        size_of::<Tile>()
            + self.life.as_deref().map_or(0, size_of_val)
            + planes * size_of::<Plane>()
            + self.colours.memory()
            + self.materials.memory()
    }
}
