//! Everything that the renderer holds for one ground.

use std::sync::Arc;

use gouge::Weather;
use gouge::internal::{Finish, GroundParts, Land, Span, Stamp};

use super::GroundOptions;
use super::fields::Fields;
use super::pages::Pages;
use super::stains::Stains;
use super::update::{Header, Store};
use crate::Error;
use crate::device::create;

pub(super) struct Level {
    pub land: Arc<Land>,
    pub fields: Fields,
    pub store: Store,
    pub pages: Pages,
    pub stamp: Stamp,
    pub span: Span,
    pub weather: Weather,
    /// The flood's height over the origin.
    pub flood: Option<f32>,
    pub wetness: f32,
    /// A clock that runs with the weather, for what moves on the water.
    pub seconds: f64,
    /// From the first stain on.
    pub stains: Option<Stains>,
    /// The bytes that prints and stains share, and how many texels out both are drawn.
    budget: u64,
    far_range: f64,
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
        let (budget, far_range) =
            (options.budget.saturating_sub(reserved), f64::from(options.trail_distance) / parts.land.texel);
        let store = create(device, "the pages of prints", || Store::new(device, budget, &parts.land.soils))?;
        let fields = create(device, "the heightmaps", || Fields::new(device, queue, &parts.land))??;
        let mut level = Level {
            land: parts.land.clone(),
            fields,
            pages: Pages::new(store.slots(), far_range, &parts),
            store,
            stamp: parts.stamp,
            span: parts.layers.prints.span,
            weather: parts.weather,
            flood: None,
            wetness: 0.0,
            seconds: 0.0,
            stains: None,
            budget,
            far_range,
            blur: parts.blur,
            first_fallen: parts.stamp.fallen,
        };
        level.follow(device, &mut parts)?;
        Ok(level)
    }

    /// Takes a packet. The first with a stain makes room for stains, and brings a new `store`.
    pub fn follow(&mut self, device: &wgpu::Device, parts: &mut GroundParts) -> Result<(), Error> {
        let fallen = parts.stamp.fallen;
        (self.weather, self.flood, self.wetness) = (parts.weather, parts.water_level, parts.wetness);
        self.seconds += (parts.phase - self.seconds).rem_euclid(1.0);
        if self.stains.is_none() && parts.layers.stains.tiles.iter().any(|(_, tile)| tile.is_some()) {
            (self.store, self.stains) = create(device, "the pages of stains", || {
                let stains = Stains::new(device, self.budget, self.store.slots(), self.far_range, fallen);
                (Store::new(device, self.budget.saturating_sub(stains.texels.size()), &self.land.soils), Some(stains))
            })?;
            self.pages.move_to(self.store.slots());
        }
        if let Some(stains) = &mut self.stains {
            parts.layers.stains.tiles.drain(..).for_each(|(coord, tile)| stains.replace(coord, tile, fallen));
        }
        let recount = fallen < self.stamp.fallen || fallen - self.first_fallen > i32::MAX as u64;
        (self.stamp, self.span, self.blur) = (parts.stamp, parts.layers.prints.span, parts.blur);
        self.pages.follow(parts);
        if recount {
            self.first_fallen = fallen;
            self.pages.recount_snowfall();
        }
        Ok(())
    }

    /// Whether any soil is not of snow's finish, or there are several.
    pub fn has_soils(&self) -> bool {
        self.land.soils.parts().map(|soil| soil.finish).ne([Finish::Snow])
    }

    /// Whether it is anything but one snow, clean and dry.
    pub fn is_varied(&self) -> bool {
        let stained = self.stains.as_ref().and_then(Stains::ranges).is_some();
        self.has_soils() || stained || self.flood.is_some() || self.wetness > 0.0
    }

    pub fn header(&self) -> Header {
        Header {
            fallen: self.stamp.fallen.wrapping_sub(self.first_fallen) as u32,
            table_mask: self.pages.table_mask(),
            atlas_across: self.store.grid[0],
            blur: self.blur,
            texel: self.land.texel as f32,
            reach: self.land.reach as f32,
            ..Header::default()
        }
    }
}
