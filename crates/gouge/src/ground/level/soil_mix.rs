//! How soils are mixed across a level.

use std::sync::Arc;

use super::field::Field;
use super::reach::Reach;
use super::soil::SoilParts;
use super::{Heightmap, Soil};
use crate::error::{Error, require};
use crate::rect::Rect;

/// The most soils in one level: a channel of one texture each.
pub const MAX_SOILS: usize = 4;
const MAX_MAP_SIDE: u32 = 8192;

/// A level's soils, and each one's share at the samples of a map that spans the level.
#[derive(Clone)]
pub struct SoilMix {
    pub(crate) palette: Vec<Soil>,
    /// The map's columns and rows.
    pub size: [u32; 2],
    /// Row by row. A sample's shares add up to 255.
    pub shares: Arc<Vec<[u8; MAX_SOILS]>>,
    /// Samples to a texel, along x and z.
    pub step: [f64; 2],
    /// How far they move the surface from a print.
    pub(crate) reach: Reach,
}

impl SoilMix {
    /// Lays each patch over `base` and the patches before it, on a level `span` texels wide.
    pub(crate) fn mix(base: Soil, patches: Vec<(Soil, Heightmap)>, span: [f64; 2]) -> Result<SoilMix, Error> {
        require(patches.len() < MAX_SOILS, "soils", patches.len() + 1, format_args!("at most {MAX_SOILS}"))?;
        let (mut palette, mut size, mut covers) = (vec![base], [1, 1], Vec::new());
        for (soil, cover) in patches {
            require(cover.range().iter().all(|v| (0.0..=1.0).contains(v)), "cover", cover.range(), "from 0 to 1")?;
            SoilMix::check_size(cover.size())?;
            size = [0, 1].map(|axis| size[axis].max(cover.size()[axis]));
            palette.push(soil);
            covers.push(Field::new(cover, [1.0; 2]));
        }
        let sample = |index: u32| {
            let place = [index % size[0], index / size[0]];
            let at = [0, 1].map(|axis| f64::from(place[axis]) / f64::from(size[axis] - 1).max(1.0));
            let (mut shares, mut left) = ([0; MAX_SOILS], u8::MAX);
            for (index, cover) in covers.iter().enumerate().rev() {
                shares[index + 1] = (f64::from(left) * cover.at(at)).round() as u8;
                left -= shares[index + 1];
            }
            shares[0] = left;
            shares
        };
        SoilMix::new(palette, size, (0..size[0] * size[1]).map(sample).collect(), span)
    }

    /// One soil all over.
    pub(crate) fn alone(soil: Soil) -> SoilMix {
        let reach = Reach::of(&[soil], 0);
        SoilMix { palette: vec![soil], size: [1, 1], shares: vec![[u8::MAX, 0, 0, 0]].into(), step: [0.0; 2], reach }
    }

    pub(crate) fn check_size(size: [u32; 2]) -> Result<(), Error> {
        let fits = size.iter().all(|side| (1..=MAX_MAP_SIDE).contains(side));
        require(fits, "a cover's size", size, format_args!("from 1 to {MAX_MAP_SIDE} a side"))
    }

    /// `shares` has a sample for each place in `size`.
    pub(crate) fn new(
        palette: Vec<Soil>,
        size: [u32; 2],
        shares: Vec<[u8; MAX_SOILS]>,
        span: [f64; 2],
    ) -> Result<SoilMix, Error> {
        palette.iter().try_for_each(Soil::check)?;
        let step = [0, 1].map(|axis| f64::from(size[axis] - 1) / span[axis]);
        Ok(SoilMix { reach: Reach::of(&palette, 0), palette, size, shares: shares.into(), step })
    }

    /// Each soil's constants, in the order of the shares.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = SoilParts> {
        self.palette.iter().map(|soil| soil.0)
    }

    /// Whether the ground was given no soil.
    pub fn is_plain(&self) -> bool {
        self.palette == [Soil::PLAIN]
    }

    /// Whether any of them slumps.
    pub fn slumps(&self) -> bool {
        self.reach.slump > 0
    }

    /// How far a pressed texel can move the surface, under a blur of this radius. The result is in
    /// the texels of `level`, which are 2 to that power of the ground's.
    pub fn influence(&self, level: u32, blur: f32) -> u16 {
        Reach::of(&self.palette, level).influence((blur / (1 << level) as f32).ceil() as u16)
    }

    /// The sample at or before a place along one axis, the next one, and how far between them it lies.
    #[inline]
    pub(crate) fn cell(&self, axis: usize, texels: f64) -> (usize, usize, f64) {
        let last = self.size[axis] - 1;
        let place = (texels * self.step[axis]).clamp(0.0, last.into());
        let first = place as u32;
        (first as usize, (first + 1).min(last) as usize, place - f64::from(first))
    }

    /// Each soil's share at a place in texels, from 0 to 1. It is the twin of `gouge_soil_shares`.
    pub fn shares_at(&self, at: [f64; 2]) -> [f64; MAX_SOILS] {
        let [(left, right, u), (top, bottom, v)] = [0, 1].map(|axis| self.cell(axis, at[axis]));
        std::array::from_fn(|soil| {
            let share = |x: usize, z: usize| f64::from(self.shares[z * self.size[0] as usize + x][soil]) / 255.0;
            let row = |z: usize| share(left, z) + (share(right, z) - share(left, z)) * u;
            row(top) + (row(bottom) - row(top)) * v
        })
    }

    /// The place in the palette of the soil with the greatest share. Of equals, it is the first.
    pub fn index_at(&self, at: [f64; 2]) -> usize {
        if self.palette.len() == 1 {
            return 0;
        }
        let shares = self.shares_at(at);
        (1..self.palette.len()).fold(0, |best, soil| if shares[soil] > shares[best] { soil } else { best })
    }

    /// That soil, if a look at a few samples shows it to be the same for all these texels.
    pub(crate) fn index_throughout(&self, rect: Rect) -> Option<usize> {
        let [columns, rows] = [0, 1].map(|axis| {
            let [first, last] = [rect.min, rect.max].map(|corner| (f64::from(corner[axis]) * self.step[axis]) as usize);
            first.min(self.size[axis] as usize - 1)..(last + 2).min(self.size[axis] as usize)
        });
        if columns.len() * rows.len() > 1024 {
            return None;
        }
        // A soil that has over half of every sample has over half of any blend of them.
        let samples = rows.flat_map(|z| &self.shares[z * self.size[0] as usize..][columns.clone()]);
        let mut most = samples.map(|shares| shares.iter().position(|&share| share > u8::MAX / 2));
        let first = most.next()??;
        most.all(|soil| soil == Some(first)).then_some(first)
    }

    /// The soil that has every share between two corners, which are in texels, if one has.
    pub(crate) fn alone_between(&self, min: [f64; 2], max: [f64; 2]) -> Option<usize> {
        let [columns, rows] = [0, 1].map(|axis| {
            let sample = |texels: f64| (texels * self.step[axis]).clamp(0.0, f64::from(self.size[axis] - 1));
            sample(min[axis]) as usize..=sample(max[axis]).ceil() as usize
        });
        let mut samples = rows.flat_map(|z| &self.shares[z * self.size[0] as usize..][columns.clone()]);
        let first = samples.next()?;
        let soil = first.iter().position(|&share| share == u8::MAX)?;
        samples.all(|shares| shares == first).then_some(soil)
    }

    /// Gives the bytes that are hashed and saved: the count of soils, each one, the map's size and its samples, and
    /// then each one's strength, if any is not its preset's. The soils are taken from `palette`, which is as long as its own.
    pub(crate) fn encode(&self, palette: &[Soil], mut write: impl FnMut(&[u8])) {
        write(&[palette.len() as u8]);
        for &Soil(SoilParts { finish, bekker: [n, kc, kphi], rim, repose, roughness, colours, .. }) in palette {
            write(&[finish as u8]);
            write([n, kc, kphi, rim, repose, roughness].map(f32::to_le_bytes).as_flattened());
            write(colours.as_flattened());
        }
        write(self.size.map(u32::to_le_bytes).as_flattened());
        write(self.shares.as_flattened());
        if palette.iter().any(|soil| soil.strength() != Soil::preset(soil.0.finish).strength()) {
            palette.iter().for_each(|soil| write(soil.strength().map(f32::to_le_bytes).as_flattened()));
        }
    }
}
