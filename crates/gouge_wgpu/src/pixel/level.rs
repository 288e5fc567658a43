//! The renderer's mirror of one level, and keeping the GPU's copy in step with it.

use gouge::Image;
use gouge::internal::{PixelParts, SIDE, SharedPixelTile, Span};

use super::living::Dresser;
use super::pages::{Pages, Sheet, Wanted, offset_in_page};
use super::planes::Planes;
use super::scatter::Writes;
use super::shrink::{self, AREA, Page};
use crate::Error;

/// The pages of the land and of the background that one view needs.
#[derive(Clone, PartialEq)]
pub(super) struct Needs {
    pub land: Wanted,
    pub background: Option<Wanted>,
}

impl Needs {
    pub fn count(&self) -> usize {
        self.land.count() + self.background.as_ref().map_or(0, Wanted::count)
    }
}

pub(super) struct Level {
    pub land: Sheet,
    pub background: Option<(Sheet, Image)>,
    pub planes: Planes,
    pub pages: Pages,
    pub span: Span,
    /// A bit for each solid edge: left, right, top, bottom.
    pub edges: u32,
    /// Shared with the terrain, so that colour can be paged in long after its packet came.
    pub tiles: Vec<Option<SharedPixelTile>>,
    /// Only once the terrain has been living.
    dresser: Option<Dresser>,
    needs: Vec<Needs>,
}

impl Level {
    pub fn new(device: &wgpu::Device, parts: &PixelParts, budget: u64) -> Result<Level, Error> {
        let land = Sheet::new(parts.size, 0);
        let background = parts.background.clone().map(|image| (Sheet::new(image.size(), land.end()), image));
        let entries = background.as_ref().map_or(land.end(), |(sheet, _)| sheet.end());
        let tiles = land.pages(0).iter().product::<u32>() as usize;
        let top_pages = |sheet: &Sheet| sheet.pages(shrink::TOP_LEVEL).iter().product::<u32>();
        let coarsest = top_pages(&land) + background.as_ref().map_or(0, |(sheet, _)| top_pages(sheet));
        Ok(Level {
            land,
            background,
            planes: Planes::new(device, tiles)?,
            pages: Pages::new(device, entries, coarsest, budget)?,
            span: parts.packet.span,
            edges: 0,
            tiles: vec![None; tiles],
            dresser: None,
            needs: Vec::new(),
        })
    }

    /// Gives a packet of living land its look.
    pub fn dress(&mut self, parts: &mut PixelParts) {
        if parts.living.is_some() || self.dresser.is_some() {
            self.dresser.get_or_insert_with(|| Dresser::new(self.land.pages(0), self.tiles.clone())).dress(parts);
        }
    }

    /// Takes a packet's tiles, and makes resident what the views need.
    pub fn update(&mut self, parts: &mut PixelParts, needs: &[Needs], writes: &mut Writes) -> Result<(), Error> {
        let moved = self.needs != needs;
        if moved {
            // First, so that changed tiles are redrawn only in the pages that are still in view.
            self.want(needs);
        }
        let mut appeared = false;
        self.span = parts.packet.span;
        self.edges = parts.solid_edges.iter().rev().fold(0, |bits, &solid| bits << 1 | u32::from(solid));
        for (coord, new) in parts.packet.tiles.drain(..) {
            let index = self.land.entry(0, coord) as usize;
            let old = std::mem::replace(&mut self.tiles[index], new);
            self.planes.set(index, old.as_deref(), self.tiles[index].as_deref(), writes)?;
            appeared |= old.is_none();
            self.refresh(coord, old, writes);
        }
        // An empty page takes no slot, so one that has just gained its first tile must be paged in too.
        if moved || appeared {
            for Needs { land, background } in needs {
                self.page_in_land(land, writes);
                if let Some(background) = background {
                    self.page_in_background(background, writes);
                }
            }
        }
        self.pages.finish(writes);
        Ok(())
    }

    /// Marks the pages that the views need, so that none of them is evicted.
    fn want(&mut self, needs: &[Needs]) {
        self.needs.clear();
        self.needs.extend_from_slice(needs);
        self.pages.begin_round();
        let background = self.background.as_ref().map(|(sheet, _)| sheet);
        for view in needs {
            let sheets = [Some((&self.land, &view.land)), background.zip(view.background.as_ref())];
            for (sheet, wanted) in sheets.into_iter().flatten() {
                for page in wanted.pages(sheet) {
                    self.pages.keep(sheet.entry(wanted.level, page));
                }
            }
        }
    }

    /// Redraws a changed tile in the pages that are in view, and drops the other pages that hold it.
    fn refresh(&mut self, coord: [u32; 2], old: Option<SharedPixelTile>, writes: &mut Writes) {
        let tile = self.tiles[self.land.entry(0, coord) as usize].as_deref();
        // A full-size page is masked in the shader, so only new colours concern it.
        let recoloured = tile.is_some_and(|tile| !old.is_some_and(|old| old.shares_colours(tile)));
        let finest = if recoloured { 0 } else { 1 };
        for level in finest..=shrink::TOP_LEVEL {
            let entry = self.land.entry(level, coord.map(|v| v >> level));
            match self.pages.place(entry) {
                Some(place) if self.pages.is_in_view(entry) => {
                    let mut texels: Page = [0; AREA];
                    let side = SIDE >> level;
                    if let Some(tile) = tile {
                        shrink::tile(tile, self.land.tile_size(coord), level, &mut texels, side);
                    }
                    writes.block(place + offset_in_page(level, coord) as u32, side, &texels[..side * side]);
                }
                _ => self.pages.evict(entry),
            }
        }
    }

    fn page_in_land(&mut self, wanted: &Wanted, writes: &mut Writes) {
        let (sheet, level) = (&self.land, wanted.level);
        for page in wanted.pages(sheet) {
            let entry = sheet.entry(level, page);
            if self.pages.place(entry).is_some() {
                continue;
            }
            let mut texels: Option<Page> = None;
            for (coord, offset) in sheet.tiles(level, page) {
                if let Some(tile) = &self.tiles[sheet.entry(0, coord) as usize] {
                    let out = &mut texels.get_or_insert([0; AREA])[offset..];
                    shrink::tile(tile, sheet.tile_size(coord), level, out, SIDE);
                }
            }
            if let Some(texels) = &texels
                && let Some(place) = self.pages.admit(entry)
            {
                writes.words(place, texels);
            }
        }
    }

    fn page_in_background(&mut self, wanted: &Wanted, writes: &mut Writes) {
        let (Some((sheet, image)), level) = (&self.background, wanted.level) else { return };
        for page in wanted.pages(sheet) {
            let entry = sheet.entry(level, page);
            if self.pages.place(entry).is_none()
                && let Some(place) = self.pages.admit(entry)
            {
                let mut texels: Page = [0; AREA];
                for (coord, offset) in sheet.tiles(level, page) {
                    let corner = coord.map(|v| v as usize * SIDE);
                    shrink::block(image, corner, sheet.tile_size(coord), level, &mut texels[offset..]);
                }
                writes.words(place, &texels);
            }
        }
    }
}
