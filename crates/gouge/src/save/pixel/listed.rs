//! Measuring a list of tiles, and writing it.

use super::channel::{self, Values};
use super::plane::{self, FULL};
use super::tiles::{ALL, Bases, CODED, Forms, LIFE_BYTES, NONE, SAME, check_memory, life_planes, planes};
use crate::error::Error;
use crate::image::Rgba;
use crate::order::Order;
use crate::pixel::tile::{EMPTY, Plane, Tile};
use crate::pixel::{Material, PixelTerrain};
use crate::save::container::check_inflated;
use crate::save::section::Out;
use crate::tile::{AREA, Coord, SIDE};

/// The bytes of a coded plane.
const PLANE: u64 = size_of::<plane::Coded>() as u64;
/// The most bytes that a count of skipped tiles takes.
const PLACE: u64 = 3;
const FORMS: u64 = 2;
/// No record is longer. It has seven planes and one for each channel's patch, and five bytes of values a pixel.
const LONGEST_RECORD: u64 = PLACE + FORMS + 1 + 9 * PLANE + 5 * AREA as u64;

/// Tiles of a terrain that are known to fit in a file.
pub(super) struct Listed<'a> {
    terrain: &'a PixelTerrain,
    coords: Vec<Coord>,
    bases: Bases<'a>,
}

impl<'a> Listed<'a> {
    /// `coords` may repeat and be in any order. It fails if they and `other_bytes` are too much for a file.
    pub fn new(
        terrain: &'a PixelTerrain,
        mut coords: Vec<Coord>,
        bases: Bases<'a>,
        other_bytes: u64,
    ) -> Result<Listed<'a>, Error> {
        coords.order_by(|&[x, y]| (y, x));
        coords.dedup();
        let most = coords.len() as u64 * LONGEST_RECORD;
        let listed = Listed { terrain, coords, bases };
        // Only a vast level can pass a limit, so no other pays for being measured.
        if check_memory(most).and(check_inflated(most + other_bytes)).is_err() {
            let [inflated, memory] = listed.measure();
            check_memory(memory).and(check_inflated(inflated + other_bytes))?;
        }
        Ok(listed)
    }

    /// The bytes that they inflate to, and the memory that their values take once they are read.
    fn measure(&self) -> [u64; 2] {
        let (mut inflated, mut memory) = (0, 0);
        self.for_each(|record| {
            inflated += record.length();
            memory += channel::memory(record.colours.form, record.materials.form);
            memory += if record.lives() { LIFE_BYTES } else { 0 };
        });
        [inflated, memory]
    }

    pub fn write(&self, out: &mut Out) {
        let mut body = Vec::new();
        self.for_each(|record| {
            body.clear();
            record.write_body(&mut body);
            out.varint(record.skipped.into());
            out.bytes(&body);
        });
    }

    fn for_each(&self, mut visit: impl FnMut(&Record)) {
        let across = self.terrain.size[0].div_ceil(SIDE as u32);
        let clear = Tile::default();
        // The number of the tile after the last that was visited.
        let mut passed = 0;
        for &coord in &self.coords {
            let tile = self.terrain.tiles.get(coord).map_or(&clear, |tile| tile);
            let [land, painted] = self.bases.at(coord);
            let number = coord[1] * across + coord[0];
            let record = Record {
                skipped: number - passed,
                planes: planes(Some(tile)),
                base_planes: planes(land),
                life: life_planes(Some(tile)),
                base_life: life_planes(land),
                colours: Values::new((&tile.colours, tile.drawn()), painted.map(|base| (&base.colours, base.drawn()))),
                materials: Values::new(
                    (&tile.materials, tile.matter()),
                    land.map(|base| (&base.materials, base.matter())),
                ),
            };
            // With no base, the reader may have anything there, so even a clear tile must be listed.
            if self.bases.land.is_none() || !record.is_as_base() {
                visit(&record);
                passed = number + 1;
            }
        }
    }
}

/// One tile, as it is to be written.
struct Record<'a> {
    /// The tiles between the last record's and this.
    skipped: u32,
    planes: [&'a Plane; 3],
    base_planes: [&'a Plane; 3],
    life: [&'a Plane; 4],
    base_life: [&'a Plane; 4],
    colours: Values<'a, Rgba>,
    materials: Values<'a, Material>,
}

impl Record<'_> {
    fn is_as_base(&self) -> bool {
        (self.planes, self.life) == (self.base_planes, self.base_life)
            && self.colours.fresh == EMPTY
            && self.materials.fresh == EMPTY
    }

    fn lives(&self) -> bool {
        self.life != [&EMPTY; 4]
    }

    /// The bytes that it is written in.
    fn length(&self) -> u64 {
        // A varint holds seven bits a byte.
        let place = self.skipped.max(1).ilog2() / 7 + 1;
        let life = self.lives().then(|| forms_of(self.life, self.base_life)).into_iter().flatten();
        let coded =
            forms_of(self.planes, self.base_planes).into_iter().chain(life).filter(|&form| form == CODED).count();
        u64::from(place)
            + FORMS
            + u64::from(self.lives())
            + coded as u64 * PLANE
            + self.colours.length()
            + self.materials.length()
    }

    /// All that follows its place.
    fn write_body(&self, out: &mut Vec<u8>) {
        let forms = Forms {
            planes: forms_of(self.planes, self.base_planes),
            lives: self.lives(),
            colours: self.colours.form,
            materials: self.materials.form,
        };
        out.extend(forms.to_bytes());
        write_coded(out, &forms.planes, &self.planes, &self.base_planes);
        if forms.lives {
            let forms = forms_of(self.life, self.base_life);
            out.push(forms.iter().rev().fold(0, |byte, form| byte << 2 | form));
            write_coded(out, &forms, &self.life, &self.base_life);
        }
        self.colours.write(out);
        self.materials.write(out);
    }
}

fn forms_of<const N: usize>(planes: [&Plane; N], bases: [&Plane; N]) -> [u8; N] {
    std::array::from_fn(|index| match planes[index] {
        plane if plane == bases[index] => SAME,
        plane if *plane == EMPTY => NONE,
        plane if *plane == FULL => ALL,
        _ => CODED,
    })
}

fn write_coded(out: &mut Vec<u8>, forms: &[u8], planes: &[&Plane], bases: &[&Plane]) {
    for index in (0..forms.len()).filter(|&index| forms[index] == CODED) {
        out.extend(plane::encode(planes[index], bases[index]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Brush, Cursor, Edit, tile};

    fn dirt(size: [u32; 2]) -> PixelTerrain {
        PixelTerrain::builder().size(size).solid([120, 80, 40]).build().unwrap()
    }

    fn mottle(terrain: &mut PixelTerrain, at: [i32; 2]) {
        terrain.apply(&Edit::fill(Brush::circle(9), at, [1, 2, 3]).replace().material(Material::ICE));
    }

    #[test]
    fn tiles_measure_what_they_are_written_in() {
        let mut level = dirt([1000, 1000]);
        mottle(&mut level, [64, 64]);
        let mut terrain = level.clone();
        terrain.carve(&Brush::circle(100), [170, 64]);
        [[50, 50], [900, 900]].into_iter().for_each(|at| mottle(&mut terrain, at));
        for bases in [Bases::both(&level), Bases { land: None, colours: None }] {
            let listed = Listed::new(&terrain, tile::touching(terrain.bounds()).collect(), bases, 0).unwrap();
            let mut out = Out::new();
            listed.write(&mut out);
            assert_eq!(listed.measure()[0], out.finish().0);
        }
    }

    #[test]
    fn too_much_is_refused_before_any_is_hashed_or_compressed() {
        let level = PixelTerrain::blank([64 * 300, 64 * 300]).unwrap();
        let (mut terrain, mut sample) = (level.clone(), dirt([64, 64]));
        mottle(&mut sample, [0, 0]);
        // The copies share their memory.
        tile::touching(level.bounds()).for_each(|coord| *terrain.tiles.slot(coord) = sample.tiles.get([0, 0]).cloned());
        let results = [
            terrain.to_save().map(drop),
            terrain.to_save_against(&level).map(drop),
            terrain.delta(&mut Cursor::new()).map(drop),
            terrain.delta_of(&[level.bounds()]).map(drop),
        ];
        for result in results {
            assert!(
                matches!(result, Err(Error::TooLarge { found, .. }) if found == 300 * 300 * 5 * 4096),
                "{result:?}"
            );
        }
    }
}
