//! What a packet of the whole ground replaces: its maps, its layers and its weather.

use std::sync::Arc;

use gouge::Weather;
use gouge::internal::{Finish, GroundParts, Land, Span, Stamp};

use super::fields::Fields;
use super::jobs::Header;
use super::layers::Layers;
use super::options::GroundOptions;
use crate::Error;
use crate::device::create;

pub(super) struct Level {
    pub land: Arc<Land>,
    pub fields: Fields,
    pub layers: Layers,
    pub stamp: Stamp,
    pub span: Span,
    pub weather: Weather,
    /// The flood's height over the origin.
    pub flood: Option<f32>,
    pub wetness: f32,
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
        let far_range = f64::from(options.trail_distance) / parts.land.texel;
        let layers = Layers::new(device, options.budget.saturating_sub(reserved), far_range, &parts)?;
        let fields = create(device, "the heightmaps", || Fields::new(device, queue, &parts.land))??;
        let mut level = Level {
            land: parts.land.clone(),
            fields,
            layers,
            stamp: parts.stamp,
            span: parts.layers.prints.span,
            weather: parts.weather,
            flood: None,
            wetness: 0.0,
            heap: 0.0,
            seconds: 0.0,
            blur: parts.blur,
            first_fallen: parts.stamp.fallen,
        };
        level.follow(device, &mut parts)?;
        Ok(level)
    }

    /// Takes a packet.
    pub fn follow(&mut self, device: &wgpu::Device, parts: &mut GroundParts) -> Result<(), Error> {
        self.layers.follow(device, parts)?;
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
        self.land = parts.land.clone();
        // A packet gives only the phase within a second, so the clock goes on to the next such moment.
        self.seconds += (parts.phase - self.seconds).rem_euclid(1.0);
        Ok(())
    }

    /// Whether any soil is not of snow's finish, or there are several.
    pub fn has_soils(&self) -> bool {
        self.land.soils.parts().map(|soil| soil.finish).ne([Finish::Snow])
    }

    /// Whether it is anything but one snow, clean, dry and unmoved.
    pub fn is_varied(&self) -> bool {
        let marked = self.layers.stain_ranges().or(self.layers.moved_ranges()).is_some();
        self.has_soils() || marked || self.flood.is_some() || self.wetness > 0.0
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
