//! Pixel terrain to read files onto, and what must hold of it afterwards.

use std::sync::LazyLock;

use gouge::{Anchors, Brush, Collider, Cursor, Delta, Edges, Edit, Error, Image, Material, Outlines};
use gouge::{PixelTerrain, Rect, Save};

/// Larger terrain is read and queried, but costs too much to save on every run.
const MOST_SAVED: u64 = 1 << 16;

pub static LEVEL: LazyLock<PixelTerrain> = LazyLock::new(|| {
    let sky = Image::from_fn([3, 2], |[x, y]| [x as u8, y as u8, 200, 255]).unwrap();
    let mut level = PixelTerrain::builder().size([130, 70]).solid([120, 80, 40]).background(sky).build().unwrap();
    level.carve(&Brush::rectangle([200, 20]), [65, 10]);
    level
});

/// A file of each form.
pub fn seeds() -> Vec<Vec<u8>> {
    let (mut played, mut sent) = (LEVEL.clone(), Cursor::new());
    let first = played.delta(&mut sent);
    played.apply(&Edit::fill(Brush::circle(2), [129, 5], [1, 2, 3]).material(Material::BOUNCY));
    played.paint(&Brush::circle(2), [10, 66], [255, 0, 0]);
    played.set_edges(Edges::OPEN.bottom(true));
    let bare = played.without_colour();
    let saves = [played.to_save(), played.to_save_against(&LEVEL), bare.to_save()];
    let deltas = [first, played.delta(&mut sent), played.delta_against(&LEVEL), bare.delta_of(&[bare.bounds()])];
    let saves = saves.map(|save| save.unwrap().as_bytes().to_vec());
    saves.into_iter().chain(deltas.map(|delta| delta.unwrap().as_bytes().to_vec())).collect()
}

/// A file that is refused must change nothing, and one that is taken must leave sound terrain.
pub fn offer(file: &[u8]) -> Result<(), Error> {
    let mut terrain = LEVEL.clone();
    let result = match Delta::from_bytes(file) {
        Ok(delta) => terrain.apply_delta(&delta),
        Err(_) => Save::from_bytes(file).and_then(|save| terrain.resume(&save)),
    };
    match result {
        Ok(()) => exercise(terrain),
        Err(_) => assert_eq!(terrain.hash(), LEVEL.hash()),
    }
    result
}

/// Queries and edits it, and checks that a save of it loads as the same.
pub fn exercise(mut terrain: PixelTerrain) {
    let [width, height] = terrain.size();
    let corner = [width, height].map(|side| side as i32 - 1);
    terrain.composite(corner);
    terrain.ray_cast([-3.0, 1.0], [0.8, 0.6], 500.0);
    terrain.query().sweep(Collider::circle(3.0), [100.0, -9.0], [20.0, 80.0]);
    terrain.apply(&Edit::carve(Brush::circle(5), corner).rim(2, [0, 0, 0, 99]).count_materials().debris());
    terrain.fill(&Brush::circle(2), [3, 3], [9, 9, 9]);
    if u64::from(width) * u64::from(height) <= MOST_SAVED {
        terrain.islands(Rect::new([0, 0], [80, 80]), Anchors::largest());
        Outlines::new(1.0).unwrap().update(&terrain);
        let loaded = PixelTerrain::from_save(&terrain.to_save().unwrap()).unwrap();
        assert_eq!((loaded.hash(), loaded.counts()), (terrain.hash(), terrain.counts()));
    }
}
