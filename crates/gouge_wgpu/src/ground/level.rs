//! Everything that the renderer holds for one ground.

use std::sync::Arc;

use gouge::internal::{GroundParts, Land, Span, Stamp};

use super::GroundOptions;
use super::fields::Fields;
use super::pages::Pages;
use super::update::{Header, Store};
use crate::Error;

pub(super) struct Level {
    pub land: Arc<Land>,
    pub fields: Fields,
    pub store: Store,
    pub pages: Pages,
    pub stamp: Stamp,
    pub span: Span,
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
        let store = Store::new(device, options.budget.saturating_sub(reserved));
        let mut level = Level {
            land: parts.land.clone(),
            fields: Fields::new(device, queue, &parts.land)?,
            pages: Pages::new(store.slots(), f64::from(options.trail_distance) / parts.land.texel, &parts),
            store,
            stamp: parts.stamp,
            span: parts.packet.span,
            blur: parts.blur,
            first_fallen: parts.stamp.fallen,
        };
        level.follow(&mut parts);
        Ok(level)
    }

    pub fn follow(&mut self, parts: &mut GroundParts) {
        let fallen = parts.stamp.fallen;
        let recount = fallen < self.stamp.fallen || fallen - self.first_fallen > i32::MAX as u64;
        (self.stamp, self.span, self.blur) = (parts.stamp, parts.packet.span, parts.blur);
        self.pages.follow(parts);
        if recount {
            self.first_fallen = fallen;
            self.pages.recount_snowfall();
        }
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
