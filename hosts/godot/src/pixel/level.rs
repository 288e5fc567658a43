//! Making the level that the node's properties describe.

use godot::prelude::*;
use gouge::{Edges, LevelReader, Material, PixelTerrain, PixelTerrainBuilder, samples};

use super::node::GougeTerrain2D;
use crate::failure::{Failure, Result, byte, length};
use crate::pictures::{file, picture};

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default)]
#[godot(via = i64)]
pub enum Sample {
    #[default]
    None,
    Caves,
    Workshop,
}

#[godot_api(secondary)]
impl GougeTerrain2D {
    /// Starts the level afresh from its properties. If they are at fault, the land stays as it is.
    #[func]
    pub(super) fn reload(&mut self) {
        self.land.is_stale = true;
        self.flush_later();
    }

    /// A carve whose [member GougeEdit.strength] is less than [param hardness] spares that material.
    #[func]
    fn set_hardness(&mut self, material: i64, hardness: i64) -> godot::global::Error {
        let bytes = byte("material", material).and_then(|material| Ok((material, byte("hardness", hardness)?)));
        let set = bytes.map(|(material, hardness)| self.terrain().set_hardness(Material::new(material), hardness));
        self.error.code(set)
    }
}

impl GougeTerrain2D {
    /// Every call reaches the land through this, which first makes it if need be.
    pub(super) fn terrain(&mut self) -> &mut PixelTerrain {
        if std::mem::take(&mut self.land.is_stale) {
            self.error.clear();
            let made = self.level().map(|terrain| {
                self.adopt(terrain);
                if self.walls != 0 {
                    self.apply_walls();
                }
            });
            self.error.code(made);
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
        &mut self.land.terrain
    }

    pub(super) fn adopt(&mut self, terrain: PixelTerrain) {
        (self.land.terrain, self.land.is_stale) = (terrain, false);
        self.apply_living();
        self.drop_pieces();
        self.flush_later();
    }

    fn level(&self) -> Result<PixelTerrain> {
        if !self.level_file.is_empty() {
            let read = LevelReader::new().decode(file(&self.level_file)?.as_slice());
            let read = read.map_err(|error| Failure::from(error).of(&self.level_file))?;
            for note in read.notes {
                godot_warn!("Gouge: {}: {note}", self.level_file);
            }
            return Ok(read.value);
        }
        let (land, rock) = (picture("texture", &self.texture)?, picture("rock", &self.rock)?);
        if land.is_some() || rock.is_some() {
            let builder = land.into_iter().fold(PixelTerrain::builder(), PixelTerrainBuilder::destructible);
            let builder = rock.into_iter().fold(builder, PixelTerrainBuilder::indestructible);
            let materials = picture("materials", &self.materials)?;
            return Ok(materials.into_iter().fold(builder, PixelTerrainBuilder::materials).build()?);
        }
        Ok(match self.sample {
            Sample::Caves => samples::caves(),
            Sample::Workshop => samples::workshop(),
            Sample::None => {
                let size = self.blank_size.to_vector2();
                PixelTerrain::blank([length("blank_size.x", size.x)?, length("blank_size.y", size.y)?])?
            }
        })
    }

    pub(super) fn apply_living(&mut self) {
        // A level that has substances may have altered the presets, and keeps them so.
        if self.living && self.land.terrain.substance(Material::SAND).is_none() {
            self.land.terrain.add_presets();
        }
    }

    pub(super) fn apply_walls(&mut self) {
        let [left, right, top, bottom] = [1, 2, 4, 8].map(|bit| self.walls & bit != 0);
        self.land.terrain.set_edges(Edges::OPEN.left(left).right(right).top(top).bottom(bottom));
    }
}
