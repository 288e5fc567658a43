//! Records of changes to pixel terrain.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};

use super::Catalogue;
use super::brush::{WireBrush, WireInk};
use super::exact::F32;
use super::land::{WireIsland, WirePixels};
use super::substance::{WireReaction, WireSubstance};
use crate::pixel::{Operation, Options};
use crate::{Brush, Colour, Edges, Edit, Error, Filter, Island, Layer, Material, PixelTerrain, Pixels, Rect, Report};
use crate::{Reaction, Stepping, Substance};

/// One change to pixel terrain, to store or send in any serde format. A reference to an [`Edit`]
/// converts into it. Records replayed in order on the same level give the same
/// [`hash`](PixelTerrain::hash) on every machine.
///
/// ```
/// use gouge::{Brush, Catalogue, Edit, PixelRecord, PixelTerrain};
///
/// let mut here = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
/// let mut there = here.clone();
///
/// let blast = Edit::carve(Brush::explosion(64), [300, 200]).rim(5, [20, 10, 5, 200]);
/// here.apply(&blast);
/// let bytes = postcard::to_allocvec(&PixelRecord::from(&blast)).unwrap();
///
/// there.replay(&postcard::from_bytes(&bytes).unwrap(), &Catalogue::new())?;
/// assert_eq!(there.hash(), here.hash());
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PixelRecord(Change);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Change {
    Edit {
        action: Action,
        brush: WireBrush,
        at: [i32; 2],
        #[serde(default)]
        options: Vec<EditOption>,
    },
    SetHardness {
        material: Material,
        hardness: u8,
    },
    SetEdges {
        left: bool,
        right: bool,
        top: bool,
        bottom: bool,
    },
    WritePixels {
        rect: Rect,
        pixels: WirePixels,
    },
    Stamp {
        size: [u32; 2],
        pixels: WirePixels,
        corner: [F32; 2],
        radians: F32,
    },
    Detach {
        runs: WireIsland,
    },
    AddPresets,
    SetSubstance {
        material: Material,
        substance: WireSubstance,
    },
    AddReaction(WireReaction),
    Step {
        budget: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Carve,
    Fill(WireInk),
    Paint(WireInk),
    Erase,
    Convert(Material),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum EditOption {
    Rim {
        width: u8,
        colour: Colour,
    },
    Specks(u8),
    Strength(u8),
    Layer(Layer),
    Material(Material),
    Replace,
    CountMaterials,
    Debris,
    /// A [`Filter`]: the layers that it sees, and a bit for each material, from the lowest bit of the first byte.
    Only {
        destructible: bool,
        indestructible: bool,
        materials: [u8; 32],
    },
    /// The rest of that filter, which comes after it.
    Living {
        fluids: bool,
        falling: bool,
    },
    Throw {
        material: Material,
        speed: u8,
    },
    Loosen {
        width: u8,
        material: Material,
    },
}

impl EditOption {
    /// Those that are not at their defaults.
    fn list(options: Options) -> Vec<EditOption> {
        let Options { rim, specks, strength, layer, material, replace, count_materials, debris, only, throw, loosen } =
            options;
        let all = [
            rim.map(|(width, colour)| EditOption::Rim { width, colour }),
            (specks != Options::PLAIN.specks).then_some(EditOption::Specks(specks)),
            (strength != Options::PLAIN.strength).then_some(EditOption::Strength(strength)),
            (layer != Options::PLAIN.layer).then_some(EditOption::Layer(layer)),
            (material != Options::PLAIN.material).then_some(EditOption::Material(material)),
            replace.then_some(EditOption::Replace),
            count_materials.then_some(EditOption::CountMaterials),
            debris.then_some(EditOption::Debris),
            (only != Options::PLAIN.only).then(|| EditOption::Only {
                destructible: only.soft,
                indestructible: only.hard,
                materials: bytemuck::cast(only.materials.map(u64::to_le_bytes)),
            }),
            (only.fluids || !only.falling).then_some(EditOption::Living { fluids: only.fluids, falling: only.falling }),
            throw.map(|(material, speed)| EditOption::Throw { material, speed }),
            loosen.map(|(width, material)| EditOption::Loosen { width, material }),
        ];
        all.into_iter().flatten().collect()
    }

    fn set(self, edit: Edit) -> Edit {
        match self {
            EditOption::Rim { width, colour } => edit.rim(width, colour),
            EditOption::Specks(pixels) => edit.specks(pixels),
            EditOption::Strength(strength) => edit.strength(strength),
            EditOption::Layer(layer) => edit.layer(layer),
            EditOption::Material(material) => edit.material(material),
            EditOption::Replace => edit.replace(),
            EditOption::CountMaterials => edit.count_materials(),
            EditOption::Debris => edit.debris(),
            EditOption::Only { destructible, indestructible, materials } => {
                let materials = bytemuck::cast::<_, [[u8; 8]; 4]>(materials).map(u64::from_le_bytes);
                edit.only(Filter { soft: destructible, hard: indestructible, materials, ..Filter::ALL })
            }
            EditOption::Living { fluids, falling } => {
                let only = Filter { fluids, falling, ..edit.options.only };
                edit.only(only)
            }
            EditOption::Throw { material, speed } => edit.throw(material, speed),
            EditOption::Loosen { width, material } => edit.loosen(width, material),
        }
    }
}

impl<B: Borrow<Brush>> From<&Edit<B>> for PixelRecord {
    fn from(edit: &Edit<B>) -> PixelRecord {
        let action = match &edit.operation {
            Operation::Carve => Action::Carve,
            Operation::Fill(ink) => Action::Fill(WireInk::new(ink)),
            Operation::Paint(ink) => Action::Paint(WireInk::new(ink)),
            Operation::Erase => Action::Erase,
            Operation::Convert(material) => Action::Convert(*material),
        };
        let (brush, at) = (WireBrush::new(edit.brush().borrow()), edit.position().pixel());
        PixelRecord(Change::Edit { action, brush, at, options: EditOption::list(edit.options) })
    }
}

impl PixelRecord {
    /// A call of [`PixelTerrain::set_hardness`].
    pub fn set_hardness(material: Material, hardness: u8) -> PixelRecord {
        PixelRecord(Change::SetHardness { material, hardness })
    }

    /// A call of [`PixelTerrain::add_presets`].
    pub fn add_presets() -> PixelRecord {
        PixelRecord(Change::AddPresets)
    }

    /// A call of [`PixelTerrain::set_substance`].
    pub fn set_substance(material: Material, substance: Substance) -> PixelRecord {
        PixelRecord(Change::SetSubstance { material, substance: substance.into() })
    }

    /// A call of [`PixelTerrain::add_reaction`].
    pub fn add_reaction(reaction: Reaction) -> PixelRecord {
        PixelRecord(Change::AddReaction(reaction.into()))
    }

    /// One [`PixelTerrain::step`], with or without a [`budget`](Stepping::budget).
    pub fn step(budget: Option<u32>) -> PixelRecord {
        PixelRecord(Change::Step { budget })
    }

    /// A call of [`PixelTerrain::set_edges`].
    pub fn set_edges(edges: Edges) -> PixelRecord {
        let [left, right, top, bottom] = edges.sides();
        PixelRecord(Change::SetEdges { left, right, top, bottom })
    }

    /// A call of [`PixelTerrain::write_pixels`]. The record holds a copy of the buffers. It fails as the call does,
    /// or for more than 2²⁴ pixels.
    pub fn write_pixels(rect: Rect, pixels: Pixels<'_>) -> Result<PixelRecord, Error> {
        Ok(PixelRecord(Change::WritePixels { rect, pixels: WirePixels::new(rect, pixels)? }))
    }

    /// A call of [`PixelTerrain::copy_from`]. The record holds the pixels, so a peer needs no `source`. It fails for
    /// more than 2²⁴ pixels.
    pub fn copy_from(source: &PixelTerrain, rect: Rect, to: impl Into<[i32; 2]>) -> Result<PixelRecord, Error> {
        // The target is cut off at the end of the numbers, and then so is what is read.
        let target = Rect::new(to, rect.size());
        let pixels = WirePixels::read(source, Rect::new(rect.min(), target.size()))?;
        Ok(PixelRecord(Change::WritePixels { rect: target, pixels }))
    }

    /// A call of [`PixelTerrain::stamp`]. The record holds the piece. It fails if that is over 2²⁴ pixels in size.
    pub fn stamp(piece: &PixelTerrain, corner: impl Into<[f32; 2]>, radians: f32) -> Result<PixelRecord, Error> {
        let (size, pixels) = (piece.size(), WirePixels::read(piece, piece.bounds())?);
        Ok(PixelRecord(Change::Stamp { size, pixels, corner: corner.into().map(F32), radians: F32(radians) }))
    }

    /// A call of [`PixelTerrain::detach`]. The record holds the island's shape. It fails for more than 2²⁴ pixels.
    pub fn detach(island: &Island) -> Result<PixelRecord, Error> {
        Ok(PixelRecord(Change::Detach { runs: WireIsland::new(island)? }))
    }

    /// The island of a [`detach`](Self::detach), or `None` for a record of something else. A replay drops the piece,
    /// so a peer that wants it detaches this instead. It fails if the shape is out of order or out of range.
    pub fn island(&self) -> Result<Option<Island>, Error> {
        let Change::Detach { runs } = &self.0 else { return Ok(None) };
        runs.island().map(Some)
    }

    /// The edit, to inspect or to queue, or `None` for a record of something else.
    ///
    /// It fails if an image is not in the catalogue, or a value is out of range. A brush that is not
    /// in the catalogue may have up to 1024 corners, or be an explosion of up to 512 pixels a side.
    ///
    /// To vet a client's record, make the edit that you allow at its position, and compare the two. That
    /// also refuses any option that a later release adds.
    ///
    /// ```
    /// use gouge::{Brush, Catalogue, Edit, Layer, PixelRecord};
    ///
    /// let grenade = Brush::explosion(64);
    /// let allowed = |record: &PixelRecord| match record.edit(&Catalogue::new()) {
    ///     Ok(Some(edit)) => *record == PixelRecord::from(&Edit::carve(&grenade, edit.position())),
    ///     _ => false,
    /// };
    /// assert!(allowed(&(&Edit::carve(&grenade, [30, 20])).into()));
    /// assert!(!allowed(&(&Edit::fill(&grenade, [30, 20], [0; 3]).layer(Layer::Indestructible)).into()));
    /// ```
    pub fn edit(&self, catalogue: &Catalogue) -> Result<Option<Edit>, Error> {
        let Change::Edit { action, brush, at, options } = &self.0 else { return Ok(None) };
        let brush = brush.brush(catalogue)?;
        let edit = match action {
            Action::Carve => Edit::carve(brush, *at),
            Action::Fill(ink) => Edit::fill(brush, *at, ink.ink(catalogue)?),
            Action::Paint(ink) => Edit::paint(brush, *at, ink.ink(catalogue)?),
            Action::Erase => Edit::erase(brush, *at),
            Action::Convert(material) => Edit::convert(brush, *at, *material),
        };
        Ok(Some(options.iter().fold(edit, |edit, option| option.set(edit))))
    }
}

impl PixelTerrain {
    /// Makes the change that a record holds. It fails as [`PixelRecord::edit`] does, or as the recorded call does.
    pub fn replay(&mut self, record: &PixelRecord, catalogue: &Catalogue) -> Result<Report, Error> {
        match record.0 {
            Change::Edit { .. } => Ok(record.edit(catalogue)?.map(|edit| self.apply(&edit)).unwrap_or_default()),
            Change::AddPresets => {
                self.add_presets();
                Ok(Report::default())
            }
            Change::SetSubstance { material, substance } => {
                self.set_substance(material, substance.into()).map(|()| Report::default())
            }
            Change::AddReaction(reaction) => self.add_reaction(reaction.into()).map(|()| Report::default()),
            Change::Step { budget } => {
                self.step_with(&budget.map_or_else(Stepping::new, |squares| Stepping::new().budget(squares as usize)));
                Ok(Report::default())
            }
            Change::SetHardness { material, hardness } => {
                self.set_hardness(material, hardness);
                Ok(Report::default())
            }
            Change::SetEdges { left, right, top, bottom } => {
                self.set_edges(Edges::OPEN.left(left).right(right).top(top).bottom(bottom));
                Ok(Report::default())
            }
            Change::WritePixels { rect, ref pixels } => self.write_pixels(rect, pixels.pixels(rect)?),
            Change::Stamp { size, ref pixels, corner, radians } => {
                self.stamp(&pixels.terrain(size)?, corner.map(|v| v.0), radians.0)
            }
            Change::Detach { ref runs } => {
                let mut report = Report::default();
                self.detach_counting(&runs.island()?, &mut report);
                Ok(report)
            }
        }
    }
}
