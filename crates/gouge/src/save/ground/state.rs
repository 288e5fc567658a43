//! What saves and deltas share: the clock, the epochs, tiles of prints and stains, and the climate.

use super::{climate, epochs, prints, read_u64, stains};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::save::container::{Container, Writer, check_inflated};
use crate::save::section::Tag;
use crate::tile::Coord;

const CLOCK: Tag = *b"GCLK";
pub(super) const STATE: [Tag; 5] = [CLOCK, epochs::EPOCHS, prints::PRINTS, stains::STAINS, climate::CLIMATE];

/// The part of a ground that one file is to hold.
pub(super) struct State<'a> {
    ground: &'a SoftGround,
    pressed: Vec<Coord>,
    stained: Vec<Coord>,
    epochs: Vec<u8>,
}

impl<'a> State<'a> {
    /// These tiles, and the epochs of `places`. It fails if they and `other_bytes` are too much for a file.
    pub fn new(
        ground: &'a SoftGround,
        [pressed, stained]: [Vec<Coord>; 2],
        places: &[Coord],
        other_bytes: u64,
    ) -> Result<State<'a>, Error> {
        let epochs = epochs::encode(ground, places);
        let tiles = pressed.len() as u64 * prints::RECORD + stained.len() as u64 * stains::RECORD;
        check_inflated(tiles + epochs.len() as u64 + other_bytes)?;
        Ok(State { ground, pressed, stained, epochs })
    }

    pub fn write(self, writer: &mut Writer) {
        let ground = self.ground;
        if ground.clock > 0 {
            writer.section(CLOCK, |out| out.bytes(&ground.clock.to_le_bytes()));
        }
        writer.section(epochs::EPOCHS, |out| out.bytes(&self.epochs));
        writer.section(prints::PRINTS, |out| prints::write(out, ground, self.pressed));
        writer.section(stains::STAINS, |out| stains::write(out, ground, self.stained));
        writer.section(climate::CLIMATE, |out| climate::write(out, &ground.climate));
    }
}

pub(super) fn read(file: &Container, mut ground: SoftGround) -> Result<SoftGround, Error> {
    if file.header.size != ground.land.texels {
        return Err(file.malformed("the size in its header is not its level's"));
    }
    ground.clock = file.section(CLOCK, read_u64)?.unwrap_or(0);
    file.section(epochs::EPOCHS, |input| epochs::read(input, &mut ground))?;
    file.section(prints::PRINTS, |input| prints::read(input, &mut ground))?;
    file.section(stains::STAINS, |input| stains::read(input, &mut ground))?;
    ground.climate = file.section(climate::CLIMATE, climate::read)?.unwrap_or_default();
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
        let (print, stain) = (ground.tiles.get([0, 0]).cloned(), ground.stains.get([0, 0]).cloned());
        (0..prints).for_each(|i| *ground.tiles.slot([i % 700, i / 700]) = print.clone());
        (0..stains).for_each(|i| ground.stains.put(ground.land.texels, [i % 700, i / 700], stain.clone()));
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
