//! Giving a ground its textures.

use std::sync::Arc;

use super::level::MAX_SOILS;
use super::{GroundTexture, SoftGround};
use crate::error::{Error, require};

impl SoftGround {
    /// Draws a soil with these textures, in place of its colours and built-in grain. Soil 0 is the builder's
    /// [`soil`](crate::SoftGroundBuilder::soil), and each `soil_where` is the next.
    ///
    /// Textures are not saved, sent, restored or hashed. It fails if there is no such soil, or a map is of the wrong size.
    pub fn set_soil_textures(
        &mut self,
        soil: usize,
        untouched: &GroundTexture,
        pressed: &GroundTexture,
    ) -> Result<(), Error> {
        let count = self.land.soils.palette.len();
        require(soil < count, "soil", soil, format_args!("under {count}, the level's count of soils"))?;
        let pair = [Some(untouched.checked()?), Some(pressed.checked()?)];
        Arc::make_mut(self.staging.textures.get_or_insert_default())[2 * soil..][..2].clone_from_slice(&pair);
        Ok(())
    }

    /// The same for the bare ground, which shows where the layer is pressed or dug right through.
    pub fn set_bare_texture(&mut self, texture: &GroundTexture) -> Result<(), Error> {
        let texture = texture.checked()?;
        Arc::make_mut(self.staging.textures.get_or_insert_default())[2 * MAX_SOILS] = Some(texture);
        Ok(())
    }

    /// Goes back to the built-in look.
    pub fn remove_textures(&mut self) {
        self.staging.textures = None;
    }
}
