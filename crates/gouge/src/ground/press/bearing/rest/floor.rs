//! The surface that bears one load.

use crate::ground::level::{Land, MAX_SOILS};

/// The untouched top, lowered by what a load sinks at each place. It is continuous.
pub struct Floor<'a> {
    land: &'a Land,
    /// How far the load sinks into each soil if that is bottomless, in metres.
    sinkages: [f64; MAX_SOILS],
    /// The one soil, unless there are more.
    only: Option<usize>,
    pub unevenness: Unevenness,
}

/// Bounds on how much of a floor has to be searched, in metres.
#[derive(Clone, Copy)]
pub struct Unevenness {
    /// The least distance between its creases. It may be infinite.
    pub cell: f64,
    /// The most that one place is above another.
    pub relief: f64,
}

impl Floor<'_> {
    /// The floor within `reach` texels of a place.
    pub fn around(land: &Land, place: [f64; 2], reach: f64, sinkages: [f32; MAX_SOILS]) -> Floor<'_> {
        let (min, max) = (place.map(|v| v - reach), place.map(|v| v + reach));
        let sinkages = sinkages.map(f64::from);
        let [bare, layer] = [&land.bare, &land.layer].map(|field| field.range(min, max).map(f64::from));
        let only = land.soils.alone_between(min, max);

        // At its highest, the floor is the thickest layer less the least sinkage, on the highest bare ground.
        // At its lowest it is the opposite of each.
        let present = only.map_or(&sinkages[..land.soils.palette.len()], |soil| &sinkages[soil..=soil]);
        let [least, most] = [f64::min, f64::max].map(|pick| present.iter().copied().fold(present[0], pick));
        let relief = (bare[1] - bare[0]) + ((layer[1] - least).max(0.0) - (layer[0] - most).max(0.0));

        // The floor is creased along the cells of each map that varies here, and the finest counts.
        let maps = [
            (bare[0] != bare[1], land.bare.step),
            (layer[0] != layer[1], land.layer.step),
            (only.is_none(), land.soils.step),
        ];
        let cells_to_a_texel = maps.into_iter().filter(|(varies, _)| *varies).flat_map(|(_, step)| step);
        let cell = land.texel / cells_to_a_texel.fold(0.0, f64::max);
        Floor { land, sinkages, only, unevenness: Unevenness { cell, relief } }
    }

    /// Its height above the origin, at a place in texels.
    pub fn at(&self, place: [f64; 2]) -> f64 {
        let layer = self.land.layer.at(place);
        self.land.bare.at(place) + layer - self.sinkage(place, layer)
    }

    /// A print is only as deep as the soil with the greatest share allows, and a shape that sank farther
    /// would be buried. So the whole ramp lies on the softer side of a border: a firm soil bears the load
    /// fully while it has the greatest share, and less and less as its share falls away.
    fn sinkage(&self, place: [f64; 2], layer: f64) -> f64 {
        if let Some(soil) = self.only {
            return self.sinkages[soil].min(layer);
        }
        let (shares, depths) = (self.land.soils.shares_at(place), self.sinkages.map(|depth| depth.min(layer)));
        let greatest = shares.into_iter().fold(0.0, f64::max);
        // Each soil's say, from 0 where it is absent to 1 where no other has more.
        let says = shares.map(|share| share / greatest).into_iter().zip(depths);
        // The soft soils set how deep it could go, and then each firmer one lifts it by its say.
        let deepest = says.clone().map(|(say, depth)| say * depth).fold(0.0, f64::max);
        says.map(|(say, depth)| deepest + say * (depth - deepest)).fold(deepest, f64::min)
    }
}
