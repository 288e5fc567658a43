//! Reading, writing and copying rectangles, against a plain array.

use gouge::internal::Random;
use gouge::{Brush, Cursor, Error, Layer, Material, PixelTerrain, Pixels, Rect, Report};

use super::model::{Cell, Model};
use super::{DIRT, dirt, pixels};

const GREY: [u8; 4] = [128, 128, 128, 255];
const LAYERS: [Option<Layer>; 3] = [None, Some(Layer::Destructible), Some(Layer::Indestructible)];

#[derive(Debug, PartialEq)]
struct Buffers {
    solidity: Vec<u8>,
    materials: Vec<u8>,
    colours: Vec<[u8; 4]>,
}

impl Buffers {
    /// Each buffer is of one value, in bands, or noise.
    fn random(random: &mut Random, rect: Rect) -> Buffers {
        let mut choices = |count: u32| -> Vec<u8> {
            let (run, mut value) = ([1, 90, 5000, usize::MAX][random.below(4) as usize], 0);
            let next = |(index, _)| {
                value = if index % run == 0 { random.below(count) as u8 } else { value };
                value
            };
            pixels(rect).enumerate().map(next).collect()
        };
        let palette = [[0; 4], DIRT, [9, 8, 7, 0], [1, 2, 3, 1], [120, 80, 41, 255]];
        let colours = choices(5).into_iter().map(|index| palette[usize::from(index)]).collect();
        Buffers { solidity: choices(3), materials: choices(3), colours }
    }

    fn read(terrain: &PixelTerrain, rect: Rect) -> Buffers {
        let area = pixels(rect).count();
        let mut read = Buffers { solidity: vec![7; area], materials: vec![7; area], colours: vec![[7; 4]; area] };
        terrain.read_solidity(rect, &mut read.solidity).unwrap();
        terrain.read_materials(rect, &mut read.materials).unwrap();
        terrain.read_rgba(rect, read.colours.as_flattened_mut()).unwrap();
        read
    }

    fn of_model(model: &Model, rect: Rect) -> Buffers {
        let cells = || pixels(rect).map(|at| model.get(at));
        Buffers {
            solidity: cells().map(|cell| LAYERS.iter().position(|&l| l == cell.layer).unwrap() as u8).collect(),
            materials: cells().map(|cell| cell.material.map_or(0, Material::id)).collect(),
            colours: cells().map(|cell| cell.colour).collect(),
        }
    }

    fn lend(&self, [solidity, materials, colours]: [bool; 3]) -> Pixels<'_> {
        let pixels = if solidity { Pixels::new().solidity(&self.solidity) } else { Pixels::new() };
        let pixels = if materials { pixels.materials(&self.materials) } else { pixels };
        if colours { pixels.rgba(self.colours.as_flattened()) } else { pixels }
    }

    fn write_to(&self, model: &mut Model, rect: Rect, [solidity, materials, colours]: [bool; 3]) {
        for (index, at) in pixels(rect).enumerate() {
            let Some(place) = model.index(at) else { continue };
            let old = model.cells[place];
            let layer = if solidity { LAYERS[usize::from(self.solidity[index])] } else { old.layer };
            let material =
                if materials { Material::new(self.materials[index]) } else { old.material.unwrap_or_default() };
            let colour = match (old.layer, layer) {
                _ if colours => Some(self.colours[index]).filter(|c| layer.is_some() || c[3] > 0).unwrap_or_default(),
                (None, Some(_)) => GREY,
                (Some(_), None) => [0; 4],
                _ => old.colour,
            };
            model.cells[place] = Cell { layer, colour, material: layer.map(|_| material) };
        }
    }
}

fn blank(random: &mut Random) -> (PixelTerrain, Model) {
    let size = [0; 2].map(|_| [128, 150, 192, 40][random.below(4) as usize]);
    (PixelTerrain::blank(size).unwrap(), Model { size, cells: vec![Cell::default(); (size[0] * size[1]) as usize] })
}

/// Half of them lie on tiles' borders, and many hang over the level's edge.
fn rectangle(random: &mut Random) -> Rect {
    let (step, steps) = if random.below(2) == 0 { (64, 4) } else { (1, 200) };
    let min = [0; 2].map(|_| (step * random.below(steps)) as i32 - 64);
    Rect::new(min, [0; 2].map(|_| step * random.below(steps + 1)))
}

fn counted(report: &Report) -> ([u64; 3], Option<Rect>) {
    ([report.removed(), report.added(), report.painted()], report.bounds())
}

/// Checks the pixels, the report and the changed tiles after an edit.
fn check(terrain: &PixelTerrain, cursor: &mut Cursor, report: &Report, [before, after]: [&Model; 2]) {
    let (mut counts, mut bounds, mut tiles) = ([0; 3], Rect::default(), Vec::new());
    for at in pixels(terrain.bounds()) {
        let (old, new) = (before.get(at), after.get(at));
        assert_eq!(Cell::of(terrain, at), new, "at {at:?}");
        if old != new {
            tiles.push(at.map(|v| v / 64 * 64));
        }
        if (old.layer, old.material) != (new.layer, new.material) {
            counts[if new.layer.is_none() { 0 } else { 1 + usize::from(old.layer.is_some()) }] += 1;
            bounds = bounds.union(Rect::new(at, [1, 1]));
        }
    }
    assert_eq!(counted(report), (counts, Some(bounds).filter(|bounds| !bounds.is_empty())));
    assert_eq!(report.is_empty(), tiles.is_empty());
    let mut changed: Vec<_> = terrain.changes(cursor).rects().map(|rect| rect.min()).collect();
    changed.sort();
    tiles.sort();
    tiles.dedup();
    assert_eq!(changed, tiles);
}

fn scribbled(random: &mut Random) -> (PixelTerrain, Model) {
    let (mut terrain, mut model) = blank(random);
    for rect in [terrain.bounds(), rectangle(random), rectangle(random)] {
        let buffers = Buffers::random(random, rect);
        terrain.write_pixels(rect, buffers.lend([true; 3])).unwrap();
        buffers.write_to(&mut model, rect, [true; 3]);
    }
    (terrain, model)
}

#[test]
fn writes_and_reads_are_those_of_a_plain_array() {
    let mut random = Random(1);
    for _ in 0..25 {
        let (mut terrain, mut model) = blank(&mut random);
        let (mut server, mut cursor) = (terrain.without_colour(), Cursor::new());
        terrain.changes(&mut cursor);
        for round in 0..16 {
            let (rect, given) = (rectangle(&mut random), [0; 3].map(|_| random.below(4) > 0));
            let (buffers, before) = (Buffers::random(&mut random, rect), model.clone());
            let snapshot = (round % 2 == 0).then(|| (terrain.snapshot(), terrain.hash()));
            let report = terrain.write_pixels(rect, buffers.lend(given)).unwrap();
            buffers.write_to(&mut model, rect, given);
            check(&terrain, &mut cursor, &report, [&before, &model]);
            assert!(terrain.write_pixels(rect, buffers.lend(given)).unwrap().is_empty());

            assert_eq!(counted(&server.write_pixels(rect, buffers.lend(given)).unwrap()), counted(&report));
            assert_eq!(server.hash(), terrain.without_colour().hash());
            if let Some((snapshot, hash)) = snapshot {
                assert!(Buffers::read(&snapshot, rect) == Buffers::of_model(&before, rect));
                let mut undone = terrain.clone();
                undone.restore(&snapshot);
                assert_eq!(undone.hash(), hash);
            }
            let rect = rectangle(&mut random);
            assert!(Buffers::read(&terrain, rect) == Buffers::of_model(&model, rect), "reading {rect:?}");
        }
        // What is stored under empty pixels must not reach the hash.
        let (mut fresh, all) = (PixelTerrain::blank(model.size).unwrap(), terrain.bounds());
        fresh.write_pixels(all, Buffers::of_model(&model, all).lend([true; 3])).unwrap();
        assert_eq!(fresh.hash(), terrain.hash());
    }
}

#[test]
fn a_copy_is_a_read_and_then_a_write() {
    let mut random = Random(2);
    for round in 0..40 {
        let (mut terrain, mut model) = scribbled(&mut random);
        let (source, theirs) =
            if round % 4 == 0 { (terrain.snapshot(), model.clone()) } else { scribbled(&mut random) };
        let coloured = round % 5 != 0;
        let source = if coloured { source } else { source.without_colour() };
        let (mut server, mut cursor) = (terrain.without_colour(), Cursor::new());
        terrain.changes(&mut cursor);
        for _ in 0..8 {
            let (rect, to, before) = (rectangle(&mut random), rectangle(&mut random).min(), model.clone());
            let report = terrain.copy_from(&source, rect, to);
            Buffers::of_model(&theirs, rect).write_to(&mut model, Rect::new(to, rect.size()), [true, true, coloured]);
            check(&terrain, &mut cursor, &report, [&before, &model]);
            assert_eq!(counted(&server.copy_from(&source, rect, to)), counted(&report));
            assert_eq!(server.hash(), terrain.without_colour().hash());
        }
    }
}

#[cfg(feature = "save")]
#[test]
fn writes_and_copies_reach_saves_and_peers() {
    let mut random = Random(3);
    for _ in 0..12 {
        let ((level, _), (source, _)) = (scribbled(&mut random), scribbled(&mut random));
        let (mut terrain, mut sent) = (level.clone(), level.cursor());
        let mut peer = PixelTerrain::from_save(&level.to_save().unwrap()).unwrap();
        for round in 0..15 {
            let rect = rectangle(&mut random);
            if round % 3 == 0 {
                terrain.copy_from(&source, rect, rectangle(&mut random).min());
            } else {
                let given = [0; 3].map(|_| random.below(3) > 0);
                terrain.write_pixels(rect, Buffers::random(&mut random, rect).lend(given)).unwrap();
            }
            peer.apply_delta(&terrain.delta(&mut sent).unwrap()).unwrap();
            assert_eq!(peer.hash(), terrain.hash());
        }
        assert_eq!(PixelTerrain::from_save(&terrain.to_save().unwrap()).unwrap().hash(), terrain.hash());
        peer.resume_against(&level, &terrain.to_save_against(&level).unwrap()).unwrap();
        assert_eq!(peer.hash(), terrain.hash());
    }
}

#[test]
fn uniform_tiles_stay_compact_and_empty_ones_are_freed() {
    const SIDE: usize = 512;
    let (built, mut random) = (dirt([SIDE as u32; 2]), Random(4));
    let (all, mut terrain) = (built.bounds(), PixelTerrain::blank(built.size()).unwrap());
    let plain = Buffers::read(&built, all);
    terrain.write_pixels(all, plain.lend([true; 3])).unwrap();
    assert_eq!((terrain.hash(), terrain.memory()), (built.hash(), built.memory()));

    // Noise across the borders of tiles, and then the plain land over it again.
    let (patch, noise) = (Rect::new([30, 30], [100, 100]), Vec::from_iter((0..40_000).map(|_| random.bits() as u8)));
    terrain.write_pixels(patch, Pixels::new().rgba(&noise).materials(&noise[..10_000])).unwrap();
    assert!(terrain.memory() > built.memory() + 9 * 20_000);
    terrain.copy_from(&built, Rect::new([1, 1], patch.size()), patch.min());
    assert!(terrain.memory() < built.memory() + 1000, "the nine tiles are one again");

    terrain.write_pixels(all, Pixels::new().solidity(&vec![Pixels::EMPTY; SIDE * SIDE])).unwrap();
    assert_eq!(terrain.changes(&mut Cursor::new()).rects().count(), 0);
}

#[test]
fn an_aligned_copy_shares_tiles_until_one_side_is_edited() {
    let (mut random, mut source) = (Random(5), dirt([128, 128]));
    let noise = Vec::from_iter((0..4 * 128 * 128).map(|_| random.bits() as u8));
    source.write_pixels(source.bounds(), Pixels::new().rgba(&noise)).unwrap();
    let (mut terrain, hash) = (PixelTerrain::blank([512, 128]).unwrap(), source.hash());
    terrain.copy_from(&source, source.bounds(), [0, 0]);
    let once = terrain.memory();
    (1..4).for_each(|copy| _ = terrain.copy_from(&source, source.bounds(), [128 * copy, 0]));
    assert_eq!(terrain.memory(), once);

    terrain.paint(&Brush::circle(30), [64, 64], [1, 2, 3]);
    assert_eq!((source.hash(), terrain.colour([192, 64])), (hash, source.colour([64, 64])));
}

#[test]
fn bad_buffers_are_refused_and_change_nothing() {
    let (mut terrain, rect) = (dirt([100, 100]), Rect::new([60, 60], [8, 2]));
    let (hash, mut last_is_bad) = (terrain.hash(), [0; 16]);
    last_is_bad[15] = 3;
    let good = Pixels::new().solidity(&[0; 16]);
    for (pixels, culprit) in [
        (good.solidity(&[0; 15]), "solidity.len()"),
        (good.materials(&[0; 17]), "materials.len()"),
        (good.rgba(&[0; 16]), "rgba.len()"),
        (good.solidity(&last_is_bad), "solidity"),
    ] {
        assert!(matches!(terrain.write_pixels(rect, pixels), Err(Error::Invalid { name, .. }) if name == culprit));
    }
    assert_eq!(terrain.hash(), hash);
    for read in [PixelTerrain::read_solidity, PixelTerrain::read_materials, PixelTerrain::read_rgba] {
        let mut out = [7; 20];
        assert!(matches!(read(&terrain, rect, &mut out), Err(Error::Invalid { name: "out.len()", .. })));
        assert_eq!(out, [7; 20]);
    }
}

#[test]
fn rectangles_at_the_ends_of_the_numbers_are_clipped() {
    let (source, everything) = (dirt([70, 70]), Rect::new([i32::MIN; 2], [u32::MAX; 2]));
    let mut terrain = PixelTerrain::blank([100, 100]).unwrap();
    assert!(terrain.write_pixels(everything, Pixels::new().solidity(&[])).is_err());
    assert!(terrain.write_pixels(everything, Pixels::new()).unwrap().is_empty());
    assert!(terrain.copy_from(&source, source.bounds(), [i32::MAX; 2]).is_empty());
    assert_eq!(terrain.copy_from(&source, everything, [i32::MIN + 40; 2]).added(), 60 * 60);
    assert_eq!(terrain.copy_from(&source, everything, [0, 0]).removed(), 60 * 60);
}
