//! The rules of pixel terrain, one pixel at a time in a plain array.

use std::collections::BTreeSet;

use gouge::{Brush, Edit, Filter, Image, Ink, Layer, Material, PixelTerrain, Rect};

use super::pixels;

/// By material id.
const HARDNESS: [u8; 4] = [0, 10, 100, 255];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub layer: Option<Layer>,
    pub colour: [u8; 4],
    pub material: Option<Material>,
}

impl Cell {
    pub fn of(terrain: &PixelTerrain, at: [i32; 2]) -> Cell {
        Cell { layer: terrain.layer(at), colour: terrain.colour(at), material: terrain.material(at) }
    }

    fn yields_to(&self, strength: u8) -> bool {
        HARDNESS[usize::from(self.material.unwrap().id())] <= strength
    }

    fn tint(&mut self, paint: [u8; 4]) {
        let alpha = f64::from(paint[3]) / 255.0;
        for (channel, paint) in self.colour[..3].iter_mut().zip(paint) {
            *channel = (f64::from(paint) * alpha + f64::from(*channel) * (1.0 - alpha)).round() as u8;
        }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Carve { erases: bool, rim: u8, scorch: [u8; 4], specks: u8, strength: u8, details: bool },
    Fill { ink: Ink, layer: Layer, material: Material, replace: bool },
    Paint(Ink),
    Convert(Material),
}

/// The land that an edit is kept to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Only {
    All,
    Layer(Layer),
    Material(Material),
}

impl Only {
    fn sees(self, cell: Cell) -> bool {
        match self {
            Only::All => cell.layer.is_some(),
            Only::Layer(layer) => cell.layer == Some(layer),
            Only::Material(material) => cell.material == Some(material),
        }
    }
}

/// The pixels that a report counts.
#[derive(Default)]
pub struct Counted {
    /// Those under the brush and its specks, as they were before.
    pub edited: Vec<([i32; 2], Cell)>,
    pub scorched: Vec<[i32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub brush: Brush,
    pub at: [i32; 2],
    pub action: Action,
    pub only: Only,
}

impl Step {
    pub fn edit(&self) -> Edit<&Brush> {
        let edit = match self.action.clone() {
            Action::Carve { erases, rim, scorch, specks, strength, details } => {
                let edit = if erases { Edit::erase(&self.brush, self.at) } else { Edit::carve(&self.brush, self.at) };
                let edit = edit.rim(rim, scorch).specks(specks).strength(strength);
                if details { edit.debris().count_materials() } else { edit }
            }
            Action::Fill { ink, layer, material, replace } => {
                let edit = Edit::fill(&self.brush, self.at, ink).layer(layer).material(material);
                if replace { edit.replace() } else { edit }
            }
            Action::Paint(ink) => Edit::paint(&self.brush, self.at, ink),
            Action::Convert(material) => Edit::convert(&self.brush, self.at, material),
        };
        edit.only(match self.only {
            Only::All => Filter::ALL,
            Only::Layer(layer) => Filter::ALL.layer(layer),
            Only::Material(material) => Filter::ALL.only(material),
        })
    }
}

fn ink_at(ink: &Ink, at: [i32; 2]) -> [u8; 4] {
    match ink {
        Ink::Colour(colour) => (*colour).into(),
        Ink::Pattern(image) => image.pixel([0, 1].map(|axis| at[axis] as u32 % image.size()[axis])).unwrap(),
        _ => unreachable!("brush pictures have tests of their own"),
    }
}

fn sides([x, y]: [i32; 2]) -> [[i32; 2]; 4] {
    [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
}

#[derive(Clone, Debug)]
pub struct Model {
    pub size: [u32; 2],
    pub cells: Vec<Cell>,
}

impl Model {
    /// A new terrain with this content, and no history.
    pub fn build(&self) -> PixelTerrain {
        let image = |colour: &dyn Fn(Cell) -> [u8; 4]| {
            Image::from_fn(self.size, |at| colour(self.get(at.map(|v| v as i32)))).unwrap()
        };
        let hard = |cell: Cell| cell.layer == Some(Layer::Indestructible);
        let builder = PixelTerrain::builder()
            .destructible(image(&|cell| if hard(cell) { [0; 4] } else { cell.colour }))
            .indestructible(image(&|cell| if hard(cell) { cell.colour } else { [0; 4] }))
            .materials(image(&|cell| [cell.material.map_or(0, Material::id), 0, 0, 255]));
        let mut terrain = builder.build().unwrap();
        (0..).zip(HARDNESS).for_each(|(id, hardness)| terrain.set_hardness(Material::new(id), hardness));
        terrain
    }

    pub fn index(&self, at: [i32; 2]) -> Option<usize> {
        Rect::new([0, 0], self.size).contains(at).then(|| (at[1] * self.size[0] as i32 + at[0]) as usize)
    }

    pub fn get(&self, at: [i32; 2]) -> Cell {
        self.index(at).map_or_else(Cell::default, |index| self.cells[index])
    }

    pub fn apply(&mut self, step: &Step) -> Counted {
        let offsets = pixels(step.brush.bounds()).filter(|&offset| step.brush.covers(offset));
        let covered: Vec<_> = offsets.map(|[x, y]| [x + step.at[0], y + step.at[1]]).collect();
        let mut counted = Counted::default();
        for &at in &covered {
            let Some(index) = self.index(at) else { continue };
            let (old, cell) = (self.cells[index], &mut self.cells[index]);
            let (is_seen, is_soft) = (step.only.sees(old), old.layer == Some(Layer::Destructible));
            match &step.action {
                Action::Carve { .. } if old.layer.is_none() && step.only == Only::All => {
                    *cell = Cell::default();
                    continue;
                }
                Action::Carve { erases, strength, .. }
                    if is_seen && (is_soft || *erases) && old.yields_to(*strength) =>
                {
                    *cell = Cell::default()
                }
                Action::Fill { ink, layer, material, replace }
                    if old.layer.is_none() || (*replace && is_soft && is_seen) =>
                {
                    *cell = Cell { layer: Some(*layer), colour: ink_at(ink, at), material: Some(*material) };
                }
                Action::Paint(ink) if is_seen => cell.tint(ink_at(ink, at)),
                Action::Convert(material) if is_seen => cell.material = Some(*material),
                _ => continue,
            }
            counted.edited.push((at, old));
        }
        if let Action::Carve { rim, scorch, specks, strength, .. } = step.action {
            if specks > 0 && !counted.edited.is_empty() {
                for seed in covered.iter().copied().flat_map(sides) {
                    for at in self.loose_piece(seed, specks, strength, step.only) {
                        let index = self.index(at).unwrap();
                        counted.edited.push((at, std::mem::take(&mut self.cells[index])));
                    }
                }
            }
            counted.scorched = self.scorch(&covered, rim.into(), scorch, step.only);
        }
        counted
    }

    fn loose_piece(&self, seed: [i32; 2], most: u8, strength: u8, only: Only) -> BTreeSet<[i32; 2]> {
        let (mut piece, mut open) = (BTreeSet::new(), vec![seed]);
        while let Some(at) = open.pop() {
            if self.get(at).layer.is_some() && piece.insert(at) {
                let cell = self.get(at);
                let can_go = cell.layer == Some(Layer::Destructible) && only.sees(cell) && cell.yields_to(strength);
                if piece.len() > most.into() || !can_go {
                    return BTreeSet::new();
                }
                open.extend(sides(at));
            }
        }
        piece
    }

    /// Ring `k` is the octagon that reaches `k` along an axis, and `k + k / 2` along both together.
    fn scorch(&mut self, covered: &[[i32; 2]], width: i32, [r, g, b, alpha]: [u8; 4], only: Only) -> Vec<[i32; 2]> {
        let mut rings = vec![i32::MAX; self.cells.len()];
        for [dx, dy] in pixels(Rect::new([-width; 2], [2 * width as u32 + 1; 2])) {
            let reaches = |k: &i32| dx.abs().max(dy.abs()) <= *k && dx.abs() + dy.abs() <= k + k / 2;
            let Some(ring) = (0..=width).find(reaches) else { continue };
            for index in covered.iter().filter_map(|[x, y]| self.index([x + dx, y + dy])) {
                rings[index] = rings[index].min(ring);
            }
        }
        let mut scorched = Vec::new();
        for ((cell, ring), at) in self.cells.iter_mut().zip(rings).zip(pixels(Rect::new([0, 0], self.size))) {
            if only.sees(*cell) && (1..=width).contains(&ring) {
                cell.tint([r, g, b, (i32::from(alpha) * (width + 1 - ring) / width) as u8]);
                scorched.push(at);
            }
        }
        scorched
    }
}
