//! Logs of records, in JSON and in postcard, replayed.
#![no_main]

use std::sync::LazyLock;

use gouge::{Anchors, Brush, Catalogue, Cover, Edit, Filter, GroundRecord, Image, Material};
use gouge::{PixelRecord, PixelTerrain, Pixels, Press, Rect, Shape};
use gouge_fuzz::{ground, pixel, sow};

/// Each record may take a second or so.
const MOST_RECORDS: usize = 3;

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Log {
    Pixel(Vec<PixelRecord>),
    Ground(Vec<GroundRecord>),
}

static IMAGE: LazyLock<Image> =
    LazyLock::new(|| Image::from_fn([8, 8], |[x, y]| [9, 9, 9, if x > y { 255 } else { 0 }]).unwrap());
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new().add_image(&IMAGE).clone());

fn seeds() -> Vec<Vec<u8>> {
    let brushes = [
        Brush::circle(5),
        Brush::rectangle([9, 4]).rotated(0.5).unwrap(),
        Brush::capsule([0, 0], [9, 4], 3),
        Brush::polygon([[0.0, 0.0], [9.0, 1.0], [4.0, 8.0]]).unwrap(),
        Brush::from_image(&IMAGE, Cover::ALPHA).unwrap().scaled(1.5).unwrap(),
        Brush::explosion(16),
    ];
    let mut logs = Vec::new();
    for brush in &brushes {
        let carve = Edit::carve(brush, [60, 30]).rim(2, [0, 0, 0, 99]).specks(2).strength(9).debris();
        let fill = Edit::fill(brush, [60, 20], [1, 2, 3]).material(Material::BOUNCY).replace();
        logs.push(Log::Pixel(vec![(&fill).into(), PixelRecord::set_hardness(Material::BOUNCY, 3), (&carve).into()]));
        let convert = Edit::convert(brush, [60, 30], Material::ICE);
        let erase = Edit::erase(brush, [62, 30]).only(Filter::ALL.only(Material::ICE));
        logs.push(Log::Pixel(vec![(&convert).into(), (&erase).into()]));
        logs.push(Log::Ground(vec![GroundRecord::stain(brush, [0.5, 0.5], [90, 0, 0])]));
    }
    let piece = PixelTerrain::from_image(&IMAGE);
    let island = &piece.islands(piece.bounds(), Anchors::default().edges(gouge::Edges::OPEN))[0];
    let land = [
        PixelRecord::write_pixels(Rect::new([63, 30], [2, 2]), Pixels::new().solidity(&[0, 1, 2, 1])),
        PixelRecord::copy_from(&piece, Rect::new([2, 1], [3, 2]), [62, 30]),
        PixelRecord::stamp(&piece, [60.0, 2.0], 0.5),
        PixelRecord::detach(island),
    ];
    logs.extend(land.map(|record| Log::Pixel(vec![record.unwrap()])));
    let solids = [Shape::sphere(0.1), Shape::capsule(0.1, 0.1), Shape::cuboid([0.1; 3]), Shape::wheel(0.1, 0.1)];
    for shape in solids.into_iter().chain([Shape::stamp(&IMAGE, [0.1, 0.2])]) {
        let press = Press::new(&shape, [0.5, 0.35, 0.5]).swept_from([0.4, 0.3, 0.5]).load(900.0);
        logs.push(Log::Ground(vec![(&press).into(), GroundRecord::refill(0.01)]));
    }
    logs.extend([
        Log::Ground(vec![GroundRecord::set_weather(ground::STORM), GroundRecord::advance(2.0), GroundRecord::clear()]),
        Log::Ground(vec![GroundRecord::set_water_level(Some(0.2)), GroundRecord::set_wetness(0.5)]),
        Log::Ground(vec![GroundRecord::clear_region([0.1, 0.1], [0.6, 0.6])]),
    ]);
    logs.iter().flat_map(|log| [postcard::to_allocvec(log).unwrap(), serde_json::to_vec(log).unwrap()]).collect()
}

libfuzzer_sys::fuzz_target!(init: sow("records", seeds()), |input: &[u8]| {
    let Ok(log) = serde_json::from_slice::<Log>(input).or_else(|_| postcard::from_bytes(input)) else { return };
    assert_eq!(serde_json::from_slice::<Log>(&serde_json::to_vec(&log).unwrap()).unwrap(), log);
    match log {
        Log::Pixel(records) => {
            let mut terrain = pixel::LEVEL.clone();
            for record in records.iter().take(MOST_RECORDS) {
                let before = terrain.hash();
                assert!(terrain.replay(record, &CATALOGUE).is_ok() || terrain.hash() == before);
            }
        }
        Log::Ground(records) => {
            let mut ground = ground::LEVEL.clone();
            for record in records.iter().take(MOST_RECORDS) {
                let before = ground.hash();
                assert!(ground.replay(record, &CATALOGUE).is_ok() || ground.hash() == before);
            }
        }
    }
});
