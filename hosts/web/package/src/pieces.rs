//! Outlines, and islands that come loose.

use gouge::{Anchors, Material, Rect};
use wasm_bindgen::prelude::*;

use crate::answer::{Address, Answer, answer, reported};
use crate::failure::Result;
use crate::level::{Terrain, edges};
use crate::query::Filter;

#[wasm_bindgen]
pub struct Outlines(gouge::Outlines);

fn write_polygon<'a>(answer: &'a mut Answer, corners: &[[f32; 2]]) -> &'a mut Answer {
    answer.points(corners.iter().copied())
}

#[wasm_bindgen]
impl Outlines {
    #[wasm_bindgen(constructor)]
    pub fn new(tolerance: f32, filter: &Filter, max_corners: Option<usize>) -> Result<Outlines> {
        let outlines = gouge::Outlines::new(tolerance)?.filter(filter.0);
        Ok(Outlines(max_corners.into_iter().fold(outlines, gouge::Outlines::max_corners)))
    }

    /// The regions that have changed, each with its loops, or else its convex pieces.
    pub fn update(&mut self, terrain: &Terrain, as_loops: bool) -> Address {
        let changed = self.0.update(&terrain.0).to_vec();
        answer(|answer| {
            answer.list(changed, |answer, rect| {
                let region = self.0.region(rect).into_iter();
                match as_loops {
                    true => answer.rect(rect).list(region.flat_map(|region| region.loops()), write_polygon),
                    false => answer.rect(rect).list(region.flat_map(|region| region.pieces()), write_polygon),
                }
            });
        })
    }

    pub fn loops(&self) -> Address {
        answer(|answer| _ = answer.list(self.0.loops(), Answer::points))
    }
}

#[wasm_bindgen]
pub struct Island(gouge::Island);

#[wasm_bindgen]
impl Island {
    pub fn about(&self) -> Result<Address> {
        let (island, mass) = (&self.0, self.0.mass(1.0)?);
        Ok(answer(|answer| {
            answer
                .rect(island.bounds())
                .numbers([island.area() as f64])
                .numbers(mass.centre())
                .numbers([mass.inertia()]);
        }))
    }
}

#[wasm_bindgen]
pub struct Piece(gouge::Piece);

#[wasm_bindgen]
impl Piece {
    pub fn origin(&self) -> Address {
        answer(|answer| _ = answer.numbers(self.0.origin()))
    }

    pub fn into_terrain(self) -> Terrain {
        Terrain(self.0.into_terrain())
    }
}

#[wasm_bindgen]
impl Terrain {
    pub fn islands(
        &self,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        largest: bool,
        solid_edges: Option<u8>,
        materials: &[u8],
        max_area: Option<u32>,
    ) -> Vec<Island> {
        let anchors = if largest { Anchors::largest() } else { Anchors::default() };
        let anchors = solid_edges.map(edges).into_iter().fold(anchors, Anchors::edges);
        let anchors = materials.iter().copied().map(Material::new).fold(anchors, Anchors::material);
        let anchors = max_area.map(u64::from).into_iter().fold(anchors, Anchors::max_area);
        self.0.islands(Rect::new([x, y], [width, height]), anchors).into_iter().map(Island).collect()
    }

    pub fn detach(&mut self, island: &Island) -> Option<Piece> {
        self.0.detach(&island.0).map(Piece)
    }

    pub fn stamp(&mut self, piece: Terrain, x: f32, y: f32, radians: f32) -> Result<Address> {
        Ok(reported(&self.0.stamp(&piece.0, [x, y], radians)?))
    }
}
