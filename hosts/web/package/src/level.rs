//! Making a terrain, and reading and writing its pixels.

use gouge::{Cursor, Edges, Image, LevelReader, Loaded, Material, PixelTerrain, PixelTerrainBuilder, Pixels, Rect};
use wasm_bindgen::prelude::*;

use crate::answer::{Address, Answer, answer, reported};
use crate::failure::Result;

#[wasm_bindgen]
pub struct Terrain(pub(crate) PixelTerrain);

#[wasm_bindgen]
pub struct Picture(pub(crate) Image);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Picture> {
        Ok(Picture(Image::from_rgba([width, height], rgba)?))
    }

    pub fn decode(bytes: &[u8]) -> Result<Picture> {
        Ok(Picture(Image::decode(bytes)?))
    }

    pub fn size(&self) -> Vec<u32> {
        self.0.size().into()
    }

    pub fn rgba(&self) -> Vec<u8> {
        self.0.as_rgba().into()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Layers(PixelTerrainBuilder);

#[wasm_bindgen]
impl Layers {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Layers {
        Layers::default()
    }

    /// `role` is a place in `ROLES` of `terrain.ts`.
    pub fn picture(self, role: usize, picture: Picture) -> Layers {
        use PixelTerrainBuilder as B;
        let roles = [B::destructible, B::indestructible, B::background, B::destroyed, B::materials];
        Layers(roles[role](self.0, picture.0))
    }

    pub fn size(self, width: u32, height: u32) -> Layers {
        Layers(self.0.size([width, height]))
    }

    pub fn build(self, solid: Option<u32>, threshold: Option<u8>, collision_only: bool) -> Result<Terrain> {
        let builder = solid.map(u32::to_le_bytes).into_iter().fold(self.0, PixelTerrainBuilder::solid);
        let builder = threshold.into_iter().fold(builder, PixelTerrainBuilder::threshold);
        Ok(Terrain(if collision_only { builder.collision_only() } else { builder }.build()?))
    }
}

/// A level that has been read, and the reader's notes.
#[wasm_bindgen]
pub struct Decoded(Loaded<PixelTerrain>);

#[wasm_bindgen]
impl Decoded {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], black_is_air: Option<bool>, palette: Option<Vec<u8>>) -> Result<Decoded> {
        let reader = black_is_air.into_iter().fold(LevelReader::new(), LevelReader::black_is_air);
        Ok(Decoded(palette.into_iter().try_fold(reader, LevelReader::palette)?.decode(file)?))
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    pub fn into_terrain(self) -> Terrain {
        Terrain(self.0.value)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Seen(pub(crate) Cursor);

#[wasm_bindgen]
impl Seen {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Seen {
        Seen::default()
    }
}

/// From a bit for each solid side: left, right, top, bottom.
pub fn edges(bits: u8) -> Edges {
    let [left, right, top, bottom] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
    Edges::OPEN.left(left).right(right).top(top).bottom(bottom)
}

#[wasm_bindgen]
impl Terrain {
    pub fn bounds(&self) -> Address {
        answer(|answer| _ = answer.rect(self.0.bounds()))
    }

    pub fn background(&self) -> Option<Picture> {
        self.0.background().cloned().map(Picture)
    }

    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.0.is_solid([x, y])
    }

    pub fn material(&self, x: i32, y: i32) -> Option<u8> {
        self.0.material([x, y]).map(Material::id)
    }

    pub fn colour(&self, x: i32, y: i32) -> u32 {
        u32::from_le_bytes(self.0.colour([x, y]))
    }

    pub fn counts(&self) -> Address {
        let counts = self.0.counts();
        answer(|answer| {
            _ = answer.numbers([counts.destructible, counts.indestructible, counts.empty].map(|n| n as f64))
        })
    }

    pub fn set_edges(&mut self, bits: u8) {
        self.0.set_edges(edges(bits));
    }

    pub fn set_hardness(&mut self, material: u8, hardness: u8) {
        self.0.set_hardness(Material::new(material), hardness);
    }

    /// `channel` is 0 for colours, 1 for solidity and 2 for materials.
    pub fn read(&self, channel: usize, x: i32, y: i32, width: u32, height: u32) -> Result<Vec<u8>> {
        let mut bytes = vec![0; width as usize * height as usize * if channel == 0 { 4 } else { 1 }];
        let readers = [PixelTerrain::read_rgba, PixelTerrain::read_solidity, PixelTerrain::read_materials];
        readers[channel](&self.0, Rect::new([x, y], [width, height]), &mut bytes)?;
        Ok(bytes)
    }

    pub fn write(
        &mut self,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        rgba: Option<Vec<u8>>,
        solidity: Option<Vec<u8>>,
        materials: Option<Vec<u8>>,
    ) -> Result<Address> {
        let pixels = rgba.as_deref().into_iter().fold(Pixels::new(), Pixels::rgba);
        let pixels = solidity.as_deref().into_iter().fold(pixels, Pixels::solidity);
        let pixels = materials.as_deref().into_iter().fold(pixels, Pixels::materials);
        Ok(reported(&self.0.write_pixels(Rect::new([x, y], [width, height]), pixels)?))
    }

    pub fn changes(&self, seen: &mut Seen) -> Address {
        let changes = self.0.changes(&mut seen.0);
        answer(|answer| _ = answer.numbers([changes.is_whole()]).list(changes.rects(), Answer::rect))
    }
}
