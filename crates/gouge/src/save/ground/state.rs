//! What saves and deltas share: the snowfall, the epochs, each layer's tiles and the weather.

use super::numbers::read_u64;
use super::{epochs, layers, weather};
use crate::error::Error;
use crate::ground::layers::Layers;
use crate::ground::{LAYER_COUNT, SoftGround};
use crate::save::container::{Container, Writer, check_inflated};
use crate::save::section::Tag;
use crate::tile::Coord;

const SNOWFALL: Tag = *b"GCLK";

/// The sections that hold the state, and some `others`.
pub(super) fn tags_with(others: &[Tag]) -> Vec<Tag> {
    let layers = Layers::new([1, 1]).all().map(|layer| layer.section().tag);
    [&[SNOWFALL, epochs::EPOCHS, weather::WEATHER], &layers[..], others].concat()
}

/// The part of a ground that one file is to hold.
pub(super) struct State<'a> {
    ground: &'a SoftGround,
    /// The places to write, for each layer.
    tiles: [Vec<Coord>; LAYER_COUNT],
    epochs: Vec<u8>,
}

impl<'a> State<'a> {
    /// These tiles, and the epochs of `places`. It fails if they and `other_bytes` are too much for a file.
    pub fn new(
        ground: &'a SoftGround,
        tiles: [Vec<Coord>; LAYER_COUNT],
        places: &[Coord],
        other_bytes: u64,
    ) -> Result<State<'a>, Error> {
        let epochs = epochs::encode(ground, places);
        let mut bytes = epochs.len() as u64 + other_bytes;
        for (layer, places) in ground.layers.all().into_iter().zip(&tiles) {
            bytes += places.len() as u64 * layers::record_bytes(layer);
        }
        check_inflated(bytes)?;
        Ok(State { ground, tiles, epochs })
    }

    pub fn write(self, writer: &mut Writer) {
        let ground = self.ground;
        if ground.snowfall > 0 {
            writer.section(SNOWFALL, |out| out.bytes(&ground.snowfall.to_le_bytes()));
        }
        writer.section(epochs::EPOCHS, |out| out.bytes(&self.epochs));
        for (layer, places) in ground.layers.all().into_iter().zip(self.tiles) {
            writer.section(layer.section().tag, |out| layers::write(out, layer, places));
        }
        writer.section(weather::WEATHER, |out| weather::write(out, &ground.weather));
    }
}

/// Lays a file's state over the ground that it was made against.
pub(super) fn read(file: &Container, mut ground: SoftGround) -> Result<SoftGround, Error> {
    if file.header.size != ground.land.texels {
        return Err(file.malformed("the size in its header is not its level's"));
    }
    ground.snowfall = file.section(SNOWFALL, read_u64)?.unwrap_or(0);
    file.section(epochs::EPOCHS, |input| epochs::read(input, &mut ground))?;
    for layer in ground.layers.all_mut() {
        file.section(layer.section().tag, |input| layers::read(input, layer, &ground.land))?;
    }
    ground.weather = file.section(weather::WEATHER, weather::read)?.unwrap_or_default();
    if ground.weather.now.extras.piled > ground.most_piled() {
        return Err(file.malformed("more snow has piled up than the layer can hold"));
    }
    ground.refresh_land();
    Ok(ground)
}

#[cfg(test)]
mod tests {
    use crate::{Brush, Cursor, Error, Rect, Shape, SoftGround};

    /// Copies of one tile of prints and one of stains, which share their memory.
    fn strewn(prints: u32, stains: u32) -> SoftGround {
        let mut ground = SoftGround::new([1000.0; 2]).unwrap();
        ground.press(&Shape::sphere(0.2), [0.5, 0.3, 0.5]).unwrap();
        ground.stain(&Brush::circle(3), [0.5, 0.5], [9, 9, 9]).unwrap();
        let print = ground.layers.prints.tiles.get([0, 0]).cloned();
        let stain = ground.layers.stains.tiles.get([0, 0]).cloned();
        (0..prints).for_each(|i| ground.layers.prints.put([i % 700, i / 700], print.clone()));
        (0..stains).for_each(|i| ground.layers.stains.put([i % 700, i / 700], stain.clone()));
        ground
    }

    #[test]
    fn too_much_is_refused_before_any_is_hashed_or_compressed() {
        for [prints, stains] in [[1, 33_000], [200_000, 1], [100_000, 17_000]] {
            let ground = strewn(prints, stains);
            let results = [
                ground.to_save().map(drop),
                ground.to_save_against(&ground.untouched()).map(drop),
                ground.delta(&mut Cursor::new()).map(drop),
                ground.delta_of(&[Rect::new([0, 0], [50_000; 2])]).map(drop),
            ];
            // The sizes of the records, from the format's manual. Only a whole save has the 64 bytes of land.
            let tiles = u64::from(prints) * (16 + 8192) + u64::from(stains) * (16 + 12 * 4096);
            for (result, due) in results.into_iter().zip([tiles + 64, tiles, tiles, tiles]) {
                assert!(matches!(result, Err(Error::TooLarge { found, .. }) if found == due), "{result:?}");
            }
        }
    }
}
