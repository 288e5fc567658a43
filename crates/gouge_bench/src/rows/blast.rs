//! The edits that a drawn game makes, each on land that nothing has touched. Times are for one edit.
//!
//! A renderer holds every tile that it was last sent, so each edit pays for a copy of whatever it writes.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gouge::internal::pixel_parts;
use gouge::{Brush, Cursor, Edit, Layer, PixelTerrain, Report};

use crate::bench::Bench;
use crate::classic::{Arrays, Blast};
use crate::figure::Figure;
use crate::level::{Level, colours, places};
use crate::timer::{clock, repeat};

const EDITS: usize = 200;
/// No two edits are nearer than this on both axes, so that their holes and rims do not meet.
const APART: u32 = 80;
const SOOT: [u8; 4] = [20, 10, 5, 200];

/// An edit, in terms that both methods can follow.
#[derive(Clone, Copy)]
struct Work {
    /// Makes the brush for the edit with this number. That is timed.
    brush: fn(usize) -> Brush,
    rim: u8,
    specks: u8,
    debris: bool,
    paints: bool,
}

const PLAIN: Work = Work { brush: |_| Brush::explosion(64), rim: 0, specks: 0, debris: false, paints: false };
const BLAST: Work = Work { rim: 5, specks: 8, debris: true, ..PLAIN };

/// What each adds to the row's name. They stand beside a plain carve.
const PARTS: [(&str, Work); 6] = [
    ("rim", Work { rim: 5, ..PLAIN }),
    ("specks", Work { specks: 8, ..PLAIN }),
    ("whole", BLAST),
    ("paint", Work { paints: true, ..PLAIN }),
    ("turned", Work { brush: turned, ..PLAIN }),
    ("capsule", Work { brush: tunnel, ..PLAIN }),
];

fn turned(number: usize) -> Brush {
    Brush::explosion(64).rotated(0.1 + number as f32).expect("the angle is finite")
}

/// A stretch of tunnel about 64 pixels from end to end, in another direction each time.
fn tunnel(number: usize) -> Brush {
    const WAYS: [[i32; 2]; 7] = [[20, 0], [18, 9], [12, 16], [4, 20], [-4, 20], [-12, 16], [-18, 9]];
    let way = WAYS[number % WAYS.len()];
    Brush::capsule(way.map(|v| -v), way, 12)
}

impl Work {
    fn apply(&self, terrain: &mut PixelTerrain, number: usize, at: [i32; 2]) -> Report {
        let brush = (self.brush)(number);
        let edit = if self.paints { Edit::paint(&brush, at, SOOT) } else { Edit::carve(&brush, at) };
        let edit = edit.rim(self.rim, SOOT).specks(self.specks);
        terrain.apply(&if self.debris { edit.debris() } else { edit })
    }

    fn classic(&self, number: usize) -> Blast {
        Blast::new(&(self.brush)(number), self.rim, SOOT, self.specks)
    }

    /// Plays a frame for each place, and gives the level afterwards and the mean time of an edit.
    /// `inspect` sees each report, which is then dropped, as in a game.
    fn play(
        &self,
        level: &Level,
        places: &[[i32; 2]],
        mut inspect: impl FnMut(usize, &Report) -> Result<()>,
    ) -> Result<(PixelTerrain, f64)> {
        let (mut terrain, mut cursor, mut drawn, mut total) = (level.terrain()?, Cursor::new(), HashMap::new(), 0.0);
        for (number, &at) in places.iter().enumerate() {
            drawn.extend(pixel_parts(terrain.changes(&mut cursor)).packet.tiles.drain(..));
            let (report, time) = clock(|| self.apply(&mut terrain, number, at));
            inspect(number, &report)?;
            total += time;
        }
        Ok((terrain, total / places.len() as f64))
    }

    fn time(&self, level: &Level, places: &[[i32; 2]]) -> Result<f64> {
        Ok(self.play(level, places, |_, _| Ok(()))?.1)
    }

    /// Holds each edit's counts and debris, and then every pixel, to the classic arrays.
    fn check(&self, level: &Level, places: &[[i32; 2]]) -> Result<()> {
        let mut arrays = Arrays::new(level);
        let (terrain, _) = self.play(level, places, |number, report| {
            let (blast, at, mut expected) = (self.classic(number), places[number], Vec::new());
            let counts = match self.paints {
                true => [0, blast.paint(&mut arrays, at, SOOT)],
                false => blast.carve(&mut arrays, at, self.debris.then_some(&mut expected)),
            };
            ensure!([report.removed(), report.painted()] == counts, "the counts differ from the classic method's");
            let mut debris: Vec<_> = report.debris().pixels().collect();
            debris.sort_unstable();
            expected.sort_unstable();
            ensure!(debris == expected, "the debris differs from the classic method's");
            Ok(())
        })?;
        ensure!(colours(&terrain, terrain.bounds())? == arrays.land(), "the pixels differ");
        Ok(())
    }
}

/// Random places on destructible land, well apart.
fn fresh_places(terrain: &PixelTerrain) -> Result<Vec<[i32; 2]>> {
    let mut chosen: Vec<[i32; 2]> = Vec::new();
    for at in places(terrain.bounds(), 1).take(1000 * EDITS) {
        let is_apart = |other: &[i32; 2]| (0..2).any(|axis| at[axis].abs_diff(other[axis]) >= APART);
        if chosen.len() < EDITS && terrain.layer(at) == Some(Layer::Destructible) && chosen.iter().all(is_apart) {
            chosen.push(at);
        }
    }
    ensure!(!chosen.is_empty(), "the level has no land to blast");
    Ok(chosen)
}

pub fn beside_classic(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let level = &bench.level;
    let (places, blast) = (fresh_places(&level.terrain()?)?, BLAST.classic(0));
    let [ours, classic] = repeat(|check| {
        if check {
            BLAST.check(level, &places)?;
        }
        let ours = BLAST.time(level, &places)?;
        let (mut arrays, mut debris) = (Arrays::new(level), Vec::new());
        let mut time = |at| {
            debris.clear();
            clock(|| blast.carve(&mut arrays, at, Some(&mut debris))).1
        };
        Ok([ours, places.iter().map(|&at| time(at)).sum::<f64>() / places.len() as f64])
    })?;

    let mut figures = vec![Figure::new(name, ours).beside("classic", classic)];
    for (part, work) in PARTS {
        let [ours, plain] = repeat(|check| {
            if check {
                work.check(level, &places)?;
            }
            Ok([work.time(level, &places)?, PLAIN.time(level, &places)?])
        })?;
        figures.push(Figure::new(format!("{name}_{part}"), ours).beside("plain carve", plain));
    }
    Ok(figures)
}
