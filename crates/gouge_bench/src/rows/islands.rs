//! Finding what a blast cut loose, beside labelling the whole level. The carve is not timed.

use anyhow::{Context, Result, ensure};
use gouge::{Anchors, Brush, Image, Island, Layer, PixelTerrain, Rect};

use crate::bench::Bench;
use crate::figure::Figure;
use crate::level::places;
use crate::timer::{clock, repeat};

const BLASTS: usize = 200;
const EMPTY: u8 = 0;
const SOFT: u8 = 1;
const HARD: u8 = 2;

/// Two-pass union-find labelling of a byte a pixel. Its buffers are kept between calls.
struct Labeller {
    width: usize,
    land: Vec<u8>,
    labels: Vec<u32>,
    /// No label's parent is above it. Label 0 is the air.
    parents: Vec<u32>,
}

fn root(parents: &mut [u32], mut label: u32) -> u32 {
    while parents[label as usize] != label {
        parents[label as usize] = parents[parents[label as usize] as usize];
        label = parents[label as usize];
    }
    label
}

impl Labeller {
    fn new(terrain: &PixelTerrain) -> Labeller {
        let [width, height] = terrain.size().map(|side| side as usize);
        // The labels have a row of air above the level.
        let (land, labels) = (vec![EMPTY; width * height], vec![0; width * (height + 1)]);
        let mut labeller = Labeller { width, land, labels, parents: Vec::new() };
        labeller.follow(terrain, terrain.bounds());
        labeller
    }

    fn indices(&self, rect: Rect) -> impl Iterator<Item = ([i32; 2], usize)> + use<> {
        let ([left, top], [right, bottom], width) = (rect.min(), rect.max(), self.width);
        (top..bottom).flat_map(move |y| (left..right).map(move |x| ([x, y], y as usize * width + x as usize)))
    }

    fn follow(&mut self, terrain: &PixelTerrain, rect: Rect) {
        for (at, index) in self.indices(rect) {
            self.land[index] = terrain.layer(at).map_or(EMPTY, |l| if l == Layer::Destructible { SOFT } else { HARD });
        }
    }

    /// The labels in `window` that hold on to neither rock nor the bottom edge.
    fn loose(&mut self, window: Rect) -> Vec<u32> {
        let (width, parents, mut anchors) = (self.width, &mut self.parents, vec![0]);
        parents.clear();
        parents.push(0);
        for (y, land) in self.land.chunks_exact(width).enumerate() {
            let (above, row) = self.labels[y * width..][..2 * width].split_at_mut(width);
            let mut left = 0;
            for ((label, &up), &land) in row.iter_mut().zip(&*above).zip(land) {
                if land == EMPTY {
                    left = 0;
                } else if left == 0 && up == 0 {
                    left = parents.len() as u32;
                    parents.push(left);
                } else if left == 0 {
                    left = up;
                } else if up != 0 && up != left {
                    let (a, b) = (root(parents, left), root(parents, up));
                    parents[a.max(b) as usize] = a.min(b);
                    left = up;
                }
                if land == HARD && anchors.last() != Some(&left) {
                    anchors.push(left);
                }
                *label = left;
            }
        }
        (0..parents.len()).for_each(|label| parents[label] = parents[parents[label] as usize]);
        self.labels.iter_mut().for_each(|label| *label = parents[*label as usize]);
        let (mut skip, bottom) = (vec![false; parents.len()], &self.labels[self.land.len()..]);
        anchors.iter().chain(bottom).for_each(|&label| skip[parents[label as usize] as usize] = true);
        let labels = self.indices(window).map(|(_, index)| self.labels[width + index]);
        labels.filter(|&label| !std::mem::replace(&mut skip[label as usize], true)).collect()
    }

    /// The nanoseconds that labelling takes. It fails unless the areas and bounds are those of `islands`.
    fn check(&mut self, level: Rect, around: Rect, islands: &[Island]) -> Result<f64> {
        let (loose, time) = clock(|| self.loose(around.grown(1).intersection(level)));
        let mut expected = vec![(0, Rect::default()); loose.len()];
        for (at, index) in self.indices(if loose.is_empty() { Rect::default() } else { level }) {
            if let Some(found) = loose.iter().position(|&label| label == self.labels[self.width + index]) {
                expected[found] = (expected[found].0 + 1, expected[found].1.union(Rect::new(at, [1, 1])));
            }
        }
        let same = expected.iter().all(|&part| islands.iter().any(|island| (island.area(), island.bounds()) == part));
        ensure!(same && expected.len() == islands.len(), "the islands differ from those of labelling");
        Ok(time)
    }
}

/// One line, a pixel wide, that winds up and down the whole level and never reaches the bottom. A
/// word holds only one pixel of the way ahead, and all of it must be followed.
fn winding([width, height]: [u32; 2]) -> Result<PixelTerrain> {
    let turn = |x: u32| if x % 4 == 1 { 0 } else { height.saturating_sub(2) };
    let solid = |[x, y]: [u32; 2]| y + 1 < height && (x % 2 == 0 || y == turn(x));
    Ok(PixelTerrain::from_image(&Image::from_fn([width, height], |at| [if solid(at) { 255 } else { 0 }; 4])?))
}

pub fn beside_labelling(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (brush, mut found, mut slowest) = (Brush::circle(32), 0, Vec::new());
    let [ours, labelling] = repeat(|check| {
        let mut terrain = bench.level.terrain()?;
        let (level, mut labeller) = (terrain.bounds(), Labeller::new(&terrain));
        let (mut times, mut labelling) = (Vec::new(), 0.0);
        found = 0;
        for at in places(level, 1).take(1000 * BLASTS) {
            let Some(around) = terrain.carve(&brush, at).bounds() else { continue };
            let (islands, time) = clock(|| terrain.islands(around, Anchors::default()));
            times.push(time);
            labeller.follow(&terrain, around);
            if check || times.len() == BLASTS {
                labelling = labeller.check(level, around, &islands)?;
            }
            for island in &islands {
                terrain.detach(island);
                labeller.follow(&terrain, island.bounds());
                found += 1;
            }
            if times.len() == BLASTS {
                slowest.push(times.iter().copied().fold(0.0, f64::max));
                return Ok([times.iter().sum::<f64>() / BLASTS as f64, labelling]);
            }
        }
        anyhow::bail!("the level has too little land for {BLASTS} blasts")
    })?;
    let mut maze = winding(bench.level.size())?;
    let around = maze.carve(&brush, maze.size().map(|side| side as i32 / 2)).bounds().context("no land was hit")?;
    let mut labeller = Labeller::new(&maze);
    let [worst, worst_labelling] = repeat(|_| {
        let (islands, time) = clock(|| maze.islands(around, Anchors::default()));
        Ok([time, labeller.check(maze.bounds(), around, &islands)?])
    })?;
    Ok(vec![
        Figure::new(name, ours).beside("labelling", labelling).counting("islands", found),
        Figure::new(format!("{name}_slowest"), crate::figure::Spread::of(slowest)).beside("labelling", labelling),
        Figure::new(format!("{name}_winding"), worst).beside("labelling", worst_labelling),
    ])
}
