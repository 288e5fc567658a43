//! Carving on the CPU. Times are for one blast.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gouge::{Brush, Cover, Image, Layer, PixelTerrain, Rect};

use super::world::{LARGE, SMALL, World};
use crate::bench::Bench;
use crate::classic::{self, Arrays};
use crate::figure::Figure;
use crate::level::{colours, moved, places};
use crate::timer::{clock_each, repeat};

const BLASTS: usize = 1000;

/// A disc exactly `side` pixels wide. [`Brush::circle`] gives only odd widths.
pub(super) fn disc(side: u32) -> Result<Brush> {
    let inside = |at: [u32; 2]| at.iter().map(|v| (2 * v + 1).abs_diff(side).pow(2)).sum::<u32>() <= side * side;
    let image = Image::from_fn([side; 2], |at| [if inside(at) { 255 } else { 0 }; 4])?;
    Ok(Brush::from_image(&image, Cover::ALPHA)?)
}

/// The whole report is kept from the optimiser, so that its bounds are paid for too.
fn time_ours(terrain: &mut PixelTerrain, brush: &Brush, blasts: &[[i32; 2]]) -> (Vec<u64>, f64) {
    clock_each(blasts, |at| black_box(&terrain.carve(brush, at)).removed())
}

/// What a set of blasts adds to the row's name, and their places.
type Blasts = (&'static str, Vec<[i32; 2]>);

/// The two sets: anywhere, and centred on destructible land.
pub(super) fn blasts(terrain: &PixelTerrain) -> Result<[Blasts; 2]> {
    ensure!(terrain.counts().destructible > 0, "the level has no destructible land");
    let anywhere = || places(terrain.bounds(), 1);
    let on_land = anywhere().filter(|&at| terrain.layer(at) == Some(Layer::Destructible));
    Ok([("", anywhere().take(BLASTS).collect()), ("_land", on_land.take(BLASTS).collect())])
}

pub fn beside_classic<const SIDE: u32>(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (level, brush) = (&bench.level, disc(SIDE)?);
    let mask = classic::mask(&brush, SIDE)?;
    let figure = |(suffix, blasts): Blasts| {
        let [ours, classic] = repeat(|check| {
            let mut terrain = level.terrain()?;
            let (counts, ours) = time_ours(&mut terrain, &brush, &blasts);
            let mut arrays = Arrays::new(level);
            let (expected, classic) = clock_each(&blasts, |at| arrays.carve(&mask, at));
            ensure!(counts == expected, "the counts differ from the classic method's");
            ensure!(!check || colours(&terrain, terrain.bounds())? == arrays.land(), "the pixels differ");
            Ok([ours, classic])
        })?;
        Ok(Figure::new(format!("{name}{suffix}"), ours).beside("classic", classic))
    };
    blasts(&level.terrain()?)?.into_iter().map(figure).collect()
}

pub fn scale(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (region, brush) = (bench.level.square(SMALL)?, disc(64)?);
    let whole = region.excerpt(Rect::new([0, 0], region.size()))?;
    let mut worlds = [World::new(&region, LARGE)?, World::new(&region, SMALL)?];
    // A blast over the region's edge would find land in one world and not in the other.
    let inside = Rect::new([32; 2], [SMALL - 64; 2]);
    let [large, small] = repeat(|check| {
        let [large, small] = worlds.each_mut().map(|World { terrain, region }| {
            let blasts: Vec<_> = places(inside, 1).take(BLASTS).map(|at| moved(at, region.min())).collect();
            whole.lay(terrain, region.min());
            time_ours(terrain, &brush, &blasts)
        });
        let pixels = |index: usize| colours(&worlds[index].terrain, worlds[index].region);
        ensure!(large.0 == small.0, "the two sizes give different counts");
        ensure!(!check || pixels(0)? == pixels(1)?, "the two sizes give different pixels");
        Ok([large.1, small.1])
    })?;
    Ok(vec![Figure::new(name, large).beside("2048x2048", small)])
}
