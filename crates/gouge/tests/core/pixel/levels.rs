//! Building levels, and what they cost in memory.

use gouge::{Brush, Cursor, Error, Image, Layer, PixelTerrain, Rect};

use super::{DIRT, dirt, pixels};

fn row(colours: &[[u8; 4]]) -> Image {
    Image::from_rgba([colours.len() as u32, 1], colours.concat()).unwrap()
}

#[test]
fn layers_stack_and_the_destroyed_mask_digs_only_soft_land() {
    let (rock, faint, black, white) = ([9, 9, 9, 255], [1, 2, 3, 127], [0, 0, 0, 255], [255; 4]);
    let builder = PixelTerrain::builder()
        .destructible(row(&[DIRT, DIRT, DIRT, faint]))
        .indestructible(row(&[[0; 4], rock, [0; 4], [0; 4]]))
        .destroyed(row(&[white, black, black, [0; 4]]));
    let (terrain, server) = (builder.clone().build().unwrap(), builder.clone().collision_only().build().unwrap());
    let layers = [Some(Layer::Destructible), Some(Layer::Indestructible), None, None];
    assert_eq!([0, 1, 2, 3].map(|x| terrain.layer([x, 0])), layers);
    assert_eq!([0, 1, 2, 3].map(|x| terrain.colour([x, 0])), [DIRT, rock, [0; 4], faint]);
    assert_eq!(server.hash(), terrain.without_colour().hash());
    assert!(builder.threshold(127).build().unwrap().is_solid([3, 0]));
}

#[test]
fn a_background_of_another_size_is_tiled() {
    let sky = Image::from_fn([7, 5], |[x, y]| [x as u8, y as u8, 0, 255]).unwrap();
    let mut terrain = PixelTerrain::builder().size([70, 70]).solid(DIRT).background(sky).build().unwrap();
    terrain.carve(&Brush::rectangle([200, 80]), [0, 0]);
    for [x, y] in pixels(terrain.bounds()) {
        assert_eq!(terrain.composite([x, y]), if y < 40 { [x as u8 % 7, y as u8 % 5, 0, 255] } else { DIRT });
    }
}

#[test]
fn bad_sizes_and_settings_are_refused_by_name() {
    let builder = PixelTerrain::builder;
    let mismatched = builder().destructible(row(&[DIRT])).indestructible(row(&[DIRT; 2])).build();
    assert!(matches!(mismatched, Err(Error::SizeMismatch { layer: "indestructible", found: [2, 1], .. })));
    for bad in [builder(), builder().size([0, 5]), builder().size([32769, 5]).solid(DIRT)] {
        assert!(matches!(bad.build(), Err(Error::Invalid { name: "size", .. })));
    }
    assert!(matches!(builder().size([5, 5]).threshold(0).build(), Err(Error::Invalid { name: "threshold", .. })));
    assert!(Image::from_rgba([2, 2], [0; 15]).is_err());
    assert!(dirt([4, 4]).read_rgba(Rect::new([0, 0], [2, 2]), &mut [0; 15]).is_err());
}

#[test]
fn the_largest_level_is_sparse_and_reports_only_what_changed() {
    let (mut terrain, mut cursor) = (dirt([32768, 32768]), Cursor::new());
    terrain.changes(&mut cursor);
    assert_eq!(terrain.carve(&Brush::rectangle([9, 9]), [32767, 32767]).removed(), 25);
    assert_eq!(terrain.changes(&mut cursor).rects().collect::<Vec<_>>(), [Rect::new([32704, 32704], [64, 64])]);
    assert_eq!(terrain.counts().destructible, (1 << 30) - 25);
    assert!(terrain.memory() < 16 << 20, "{}", terrain.memory());
    assert!(PixelTerrain::blank([32768, 32768]).unwrap().memory() < 1 << 20);
}

#[test]
fn a_pixel_takes_at_most_five_and_a_half_bytes_or_three_tenths_without_colour() {
    let speckled = |every: u32| {
        Image::from_fn([1024, 1024], |[x, y]| [x as u8, y as u8, 0, [255, 60, 0][((x + y) % every).min(2) as usize]])
    };
    let builder = PixelTerrain::builder().destructible(speckled(3).unwrap()).indestructible(speckled(7).unwrap());
    let per_pixel = |terrain: PixelTerrain| terrain.memory() as f64 / f64::from(1 << 20);
    let coloured = per_pixel(builder.clone().materials(speckled(2).unwrap()).build().unwrap());
    let plain = per_pixel(builder.collision_only().build().unwrap());
    assert!(coloured <= 5.5 && plain <= 0.3, "{coloured} and {plain}");
}
