//! Drawing a solid on chosen rows of one tile, to the same bits as if all of it were drawn. It is for ground
//! with no moved soil.

use super::capping::hold_to_caps;
use super::column::Column;
use super::coverage::Coverage;
use super::frame::Frame;
use super::lanes::{self, LANES};
use super::solid::Solid;
use super::stepper::CellScale;
use super::tiles::{columns, deepen, deepens, heights_under, texels};
use crate::ground::SoftGround;
use crate::ground::layers::prints::PrintTile;
use crate::ground::level::Land;
use crate::ground::press::bearing::Caps;
use crate::tile::{self, Coord, SIDE};

/// Some of a tile: for each of its columns of lanes, a bit for each row.
#[derive(Clone, Copy)]
pub struct TileRows {
    coord: Coord,
    columns: [u64; SIDE / LANES],
}

impl TileRows {
    /// The rows of a tile in which any texel is less deep than this.
    pub fn shallower_than(ground: &SoftGround, coord: Coord, depth: u16) -> TileRows {
        let Some(tile) = ground.layers.prints.tiles.get(coord) else {
            return TileRows { coord, columns: [if depth > 0 { u64::MAX } else { 0 }; SIDE / LANES] };
        };
        let (refilled, rows) = (tile.refilled(ground.fallen()), tile.depths.as_chunks::<SIDE>().0);
        let columns = std::array::from_fn(|column| {
            let is_shallower =
                |row: &[u16; SIDE]| lanes::exceeds(&[depth; LANES], &row.as_chunks().0[column], refilled);
            rows.iter().rev().fold(0, |bits, row| bits << 1 | u64::from(is_shallower(row)))
        });
        TileRows { coord, columns }
    }

    pub fn is_empty(&self) -> bool {
        self.columns.iter().all(|&rows| rows == 0)
    }

    /// Presses solids into these rows. It may press them into others too.
    pub fn press(&self, ground: &mut SoftGround, frame: &Frame, solids: &[impl Solid], caps: Option<&Caps>) {
        let fallen = ground.fallen();
        let tiles = &mut ground.layers.prints.tiles;
        self.draw(&ground.land, frame, solids, caps, |place, depths| {
            if deepens(tiles.get(self.coord).map(|tile| &**tile), fallen, place, depths) {
                deepen(PrintTile::open(tiles.slot(self.coord), fallen), place, depths);
            }
        });
    }

    /// Those of these rows that the solids would deepen.
    pub fn deepened_by(&self, ground: &SoftGround, frame: &Frame, solids: &[impl Solid], caps: Option<&Caps>) -> Self {
        static UNTOUCHED: [u16; SIDE * SIDE] = [0; SIDE * SIDE];
        let tile = ground.layers.prints.tiles.get(self.coord);
        let (old, refilled) = tile.map_or((&UNTOUCHED, 0), |tile| (&tile.depths, tile.refilled(ground.fallen())));
        let mut deepened = [0; SIDE / LANES];
        self.draw(&ground.land, frame, solids, caps, |[x, top], depths| {
            let (column, mut rows) = (x / LANES, 0);
            for ((z, new), old) in (top..).zip(depths).zip(&old.as_chunks::<SIDE>().0[top..]) {
                rows |= u64::from(lanes::exceeds(new, &old.as_chunks().0[column], refilled)) << z;
            }
            deepened[column] |= rows & self.columns[column];
        });
        TileRows { coord: self.coord, columns: deepened }
    }

    /// Gives `take` each column's depths from its first chosen row to its last, and their place in the tile.
    fn draw(
        &self,
        land: &Land,
        frame: &Frame,
        solids: &[impl Solid],
        caps: Option<&Caps>,
        mut take: impl FnMut([usize; 2], &[[u16; LANES]]),
    ) {
        let Some(heights) = heights_under(land, frame, solids, |_| 0.0) else { return };
        let scales = &[CellScale::of(&land.bare), CellScale::of(&land.layer)];
        let (square, mut spare) = (tile::rect_of(self.coord), [[0; LANES]; SIDE]);
        for solid in solids {
            let Some(coverage) = Coverage::new(solid, heights) else { continue };
            let part = square.intersection(texels(land, frame, coverage.x, coverage.z));
            if part.is_empty() {
                continue;
            }
            for (corner, rows) in columns(&coverage, frame, part) {
                // The ground is followed by adding, so a column starts where it would if it were drawn whole.
                let [x, z] = tile::locate(corner).1;
                let wanted = self.columns[x / LANES] >> z & u64::MAX >> (SIDE - rows);
                if wanted == 0 {
                    continue;
                }
                let (first, last) = (wanted.trailing_zeros() as usize, wanted.ilog2() as usize);
                spare[first..=last].fill([0; LANES]);
                lanes::run(Column {
                    land,
                    scales,
                    frame,
                    solid,
                    corner,
                    rows,
                    wanted,
                    rises: None,
                    depths: &mut spare,
                    stride: 1,
                });
                let depths = &mut spare[first..=last];
                if let Some(caps) = caps {
                    hold_to_caps(caps, land, frame, solid, [corner[0], corner[1] + first as i32], depths);
                }
                take([x, z + first], depths);
            }
        }
    }
}
