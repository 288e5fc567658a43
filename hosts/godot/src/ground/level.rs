//! Making the level that the node's properties describe.

use godot::prelude::*;
use gouge::{Heightmap, SoftGround, SoftGroundBuilder, Soil};

use super::node::GougeGround3D;
use crate::failure::{Failure, Result};
use crate::pictures::{file, heightmap};

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default)]
#[godot(via = i64)]
pub enum SoilName {
    #[default]
    Snow,
    Sand,
    Mud,
    Plain,
}

#[godot_api(secondary)]
impl GougeGround3D {
    /// Starts the level afresh from its properties. If they are at fault, the ground stays as it is.
    #[func]
    pub(super) fn reload(&mut self) {
        self.land.is_stale = true;
    }
}

impl GougeGround3D {
    /// Every call reaches the ground through this, which first makes it if need be.
    pub(super) fn ground(&mut self) -> &mut SoftGround {
        if std::mem::take(&mut self.land.is_stale) {
            self.error.clear();
            let made = self.level().map(|ground| self.adopt(ground));
            self.error.code(made);
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
        &mut self.land.ground
    }

    pub(super) fn adopt(&mut self, mut ground: SoftGround) {
        // A save from another host may have been moved, and here the node does that.
        ground.set_placement([0.0; 3], 0.0).expect("no move is a valid one");
        (self.land.ground, self.land.is_stale) = (ground, false);
        self.apply_weather();
        self.forget_picture();
    }

    fn level(&self) -> Result<SoftGround> {
        let corner = [-self.size.x / 2.0, 0.0, -self.size.y / 2.0];
        let builder = SoftGround::builder(self.size.to_array()).origin(corner).depth(self.depth).texel(self.texel);
        let builder = match self.soil {
            SoilName::Snow => builder.soil(Soil::SNOW),
            SoilName::Sand => builder.soil(Soil::SAND),
            SoilName::Mud => builder.soil(Soil::MUD),
            SoilName::Plain => builder,
        };
        Ok(self.heights()?.into_iter().fold(builder, SoftGroundBuilder::heights).build()?)
    }

    fn heights(&self) -> Result<Option<Heightmap>> {
        if self.heightmap_file.is_empty() {
            let shares = heightmap("heightmap", &self.heightmap)?;
            return Ok(shares.map(|shares| shares.scaled(self.height_scale, 0.0)).transpose()?);
        }
        let stored = Heightmap::decode(file(&self.heightmap_file)?.as_slice());
        let stored = stored.map_err(|error| Failure::from(error).of(&self.heightmap_file))?;
        Ok(Some(stored.rescaled(0.0, self.height_scale)?))
    }

    pub(super) fn apply_weather(&mut self) {
        let weather = self.land.ground.weather().snowfall(self.snowfall).wind(self.wind.to_array());
        self.error.code(self.land.ground.set_weather(weather).map_err(Failure::from));
    }
}
