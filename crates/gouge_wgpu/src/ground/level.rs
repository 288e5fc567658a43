//! What a packet of the whole ground replaces: its maps, its layers and its weather.

use std::sync::Arc;

use gouge::Weather;
use gouge::internal::{Finish, GroundParts, Land, Placement, Span, Stamp, Textures};

use super::fields::Fields;
use super::jobs::Header;
use super::layers::Layers;
use super::options::GroundOptions;
use super::water::Wakes;
use crate::Error;
use crate::device::create;

/// The seconds that a packet is taken to be after the last, where no weather says.
const FRAME: f32 = 1.0 / 60.0;

pub(super) struct Level {
    pub land: Arc<Land>,
    /// Where that lay a packet ago.
    pub last_placement: Placement,
    pub textures: Option<Arc<Textures>>,
    pub fields: Fields,
    pub layers: Layers,
    pub stamp: Stamp,
    pub span: Span,
    pub weather: Weather,
    /// The flood's height over the origin.
    pub flood: Option<f32>,
    pub wetness: f32,
    /// How far under its brim each puddle lies.
    pub puddle_drop: f32,
    pub wakes: Wakes,
    /// How far the highest heap stands over the untouched top.
    pub heap: f64,
    /// A clock that runs with the weather, for what moves on the water.
    pub seconds: f64,
    blur: f32,
    /// The GPU counts snowfall from here, so that 32 bits are enough.
    first_fallen: u64,
}

impl Level {
    /// From a packet of the whole ground. `reserved` bytes of the budget are spent elsewhere.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        mut parts: GroundParts,
        options: &GroundOptions,
        reserved: u64,
    ) -> Result<Level, Error> {
        let layers = Layers::new(device, queue, (options, options.budget.saturating_sub(reserved)), &parts)?;
        let fields = create(device, "the heightmaps", || Fields::new(device, queue, &parts.land))??;
        let mut level = Level {
            land: parts.land.clone(),
            last_placement: parts.land.placement,
            textures: None,
            fields,
            layers,
            stamp: parts.stamp,
            span: parts.layers.prints.span,
            weather: parts.weather,
            flood: None,
            wetness: 0.0,
            puddle_drop: 0.0,
            wakes: Wakes::default(),
            heap: 0.0,
            seconds: 0.0,
            blur: parts.blur,
            first_fallen: parts.stamp.fallen,
        };
        level.follow(device, queue, &mut parts)?;
        Ok(level)
    }

    /// Takes a packet.
    pub fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, parts: &mut GroundParts) -> Result<(), Error> {
        self.layers.follow(device, queue, parts)?;
        let fallen = parts.stamp.fallen;
        if fallen < self.stamp.fallen || fallen - self.first_fallen > i32::MAX as u64 {
            self.first_fallen = fallen;
            self.layers.prints.recount_snowfall();
        }
        self.stamp = parts.stamp;
        self.span = parts.layers.prints.span;
        self.blur = parts.blur;
        self.weather = parts.weather;
        self.flood = parts.water_level;
        self.wetness = parts.wetness;
        self.heap = parts.heap;
        self.puddle_drop = parts.puddles.as_ref().map_or(0.0, |(drop, _)| *drop);
        self.textures = parts.textures.take();
        self.last_placement = std::mem::replace(&mut self.land, parts.land.clone()).placement;
        // A packet gives only the phase within a second, so the clock goes on to the next such moment.
        let seconds = (parts.phase - self.seconds).rem_euclid(1.0);
        self.seconds += seconds;
        // Over a flood in clear weather that clock stands still, but wakes must not.
        self.wakes.age(if parts.phase == 0.0 && self.wetness == 0.0 { FRAME } else { seconds as f32 });
        Ok(())
    }

    /// Whether it needs more patterns than snow's: it has another soil, or several, or textures.
    pub fn has_soils(&self) -> bool {
        self.land.soils.parts().map(|soil| soil.finish).ne([Finish::Snow]) || self.textures.is_some()
    }

    /// Whether these are its very textures.
    pub fn has_textures(&self, textures: Option<&Arc<Textures>>) -> bool {
        self.textures.as_ref().map(Arc::as_ptr) == textures.map(Arc::as_ptr)
    }

    /// Whether water may stand anywhere.
    pub fn is_wet(&self) -> bool {
        self.flood.is_some() || self.wetness > 0.0
    }

    /// Whether it is anything but one snow, whole, clean, dry and unmoved.
    pub fn is_varied(&self) -> bool {
        let [stains, moved, _] = self.layers.ranges();
        self.has_soils() || stains.or(moved).is_some() || self.is_wet() || self.land.outline.is_some()
    }

    pub fn header(&self) -> Header {
        Header {
            fallen: self.stamp.fallen.wrapping_sub(self.first_fallen) as u32,
            table_mask: self.layers.prints.table_mask(),
            atlas_across: self.layers.store.grid[0],
            blur: self.blur,
            texel: self.land.texel as f32,
            reach: self.land.reach as f32,
            ..Header::default()
        }
    }
}
