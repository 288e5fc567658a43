//! Colour-keyed brushes.

use gouge::{Brush, BrushSource, Cover, Edit, EditQueue, Image, Layer, PixelTerrain};

const DIRT: [u8; 4] = [120, 80, 40, 255];
const RIM: [u8; 4] = [254, 0, 255, 255];

/// From the left: nothing, rim, and three pixels of hole. Its origin is the first of those.
fn key() -> Image {
    Image::from_rgba([5, 1], [[0, 0, 0, 255], RIM, [255, 0, 255, 255], [255, 0, 255, 255], [255, 0, 255, 255]].concat())
        .unwrap()
}

fn dirt() -> PixelTerrain {
    PixelTerrain::builder().size([128, 128]).solid(DIRT).build().unwrap()
}

fn sketch(terrain: &PixelTerrain, pixels: impl Iterator<Item = [i32; 2]>) -> String {
    let mark = |at| match terrain.colour(at) {
        _ if !terrain.is_solid(at) => ' ',
        DIRT => '#',
        RIM => 'r',
        _ => '?',
    };
    pixels.map(mark).collect()
}

#[test]
fn magenta_digs_and_other_colours_paint_destructible_land() {
    let (brush, mut terrain) = (Brush::from_image(&key(), Cover::KEY).unwrap(), dirt());
    terrain.apply(&Edit::fill(Brush::rectangle([40, 1]), [64, 9], DIRT).layer(Layer::Indestructible).replace());
    let report = terrain.carve(&brush, [64, 5]);
    assert_eq!((report.removed(), report.painted()), (3, 1));
    terrain.apply(&Edit::carve(&brush, [64, 7]).debris());
    terrain.carve(&brush, [64, 9]);
    let rows = [5, 6, 7, 9].map(|y| sketch(&terrain, (61..68).map(|x| [x, y])));
    assert_eq!(rows, ["##r   #", "#######", "##r   #", "#######"]);
}

#[test]
fn the_rim_turns_and_scales_with_the_hole() {
    let brush = Brush::from_image(&key(), Cover::KEY).unwrap();
    let mut terrain = dirt();
    terrain.carve(&brush.rotated(std::f32::consts::FRAC_PI_2).unwrap().scaled(3.0).unwrap(), [20, 64]);
    assert_eq!(sketch(&terrain, (59..73).map(|y| [20, y])), "#rrr         #");
}

#[test]
fn an_opaque_file_with_magenta_is_offered_the_key_and_queues_with_it() {
    let (folder, mut terrain) = (tempfile::tempdir().unwrap(), dirt());
    let file = super::writers::png([5, 1], png::ColorType::Rgba, 8, [&[]; 2], key().as_rgba());
    std::fs::write(folder.path().join("hole.png"), file).unwrap();
    let queue = EditQueue::with_root(folder.path());
    queue.carve("hole.png", [64, 5]);
    queue.carve(BrushSource::file("hole.png", Cover::KEY), [64, 5]);
    assert!(terrain.update(&queue)[0].result.as_ref().unwrap_err().to_string().contains("`key`"));
    assert_eq!(sketch(&terrain, (61..68).map(|x| [x, 5])), "##r   #");
}

#[cfg(feature = "serde")]
#[test]
fn the_key_follows_the_other_covers_on_the_wire() {
    assert_eq!(postcard::to_allocvec(&Cover::KEY).unwrap(), [4, 128]);
    assert_eq!(serde_json::from_str::<Cover>(r#"{"key":128}"#).unwrap(), Cover::KEY);
}
