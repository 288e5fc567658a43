//! Brushes and levels read from files.

use std::path::Path;

use gouge::{Brush, Cover, EditQueue, Image, PixelTerrain};

use super::{dirt, pixels};

fn wedge() -> Image {
    Image::from_fn([8, 4], |[x, y]| [30 * x as u8, 50 * y as u8, 9, if x > y { 255 } else { 0 }]).unwrap()
}

fn write_png(path: &Path, picture: &Image) {
    let [width, height] = picture.size();
    image::save_buffer(path, picture.as_rgba(), width, height, image::ColorType::Rgba8).unwrap();
}

/// An 8x4 surface. `format` is the pixel format's flags, four-character code, bit count and masks.
fn dds(format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut header = [0u32; 31];
    header[..4].copy_from_slice(&[124, 0x1007, 4, 8]);
    (header[18], header[26]) = (32, 0x1000);
    header[19..26].copy_from_slice(&format);
    [b"DDS ", header.map(u32::to_le_bytes).as_flattened(), data].concat()
}

#[test]
fn png_and_dds_brushes_carve_their_picture_and_fail_by_name_when_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let bgra: Vec<_> = wedge().as_rgba().chunks(4).flat_map(|p| [p[2], p[1], p[0], p[3]]).collect();
    write_png(&folder.path().join("a.png"), &wedge());
    std::fs::write(folder.path().join("a.dds"), dds([0x41, 0, 32, 0xff << 16, 0xff00, 0xff, 0xff << 24], &bgra))
        .unwrap();
    for name in ["a.png", "a.dds"] {
        let (path, mut terrain) = (folder.path().join(name), dirt([8, 4]));
        assert_eq!(Image::open(&path).unwrap(), wedge());
        assert_eq!(PixelTerrain::open(&path).unwrap().counts().destructible, 22);
        terrain.carve(&Brush::open(&path, Cover::default()).unwrap(), [4, 2]);
        assert!(pixels(terrain.bounds()).all(|[x, y]| terrain.is_solid([x, y]) == (x <= y)));
        let bytes = std::fs::read(&path).unwrap();
        for length in [0, 10, bytes.len() * 2 / 3] {
            std::fs::write(&path, &bytes[..length]).unwrap();
            assert!(Brush::open(&path, Cover::ALPHA).unwrap_err().to_string().contains(name));
        }
    }
}

#[test]
fn a_compressed_dds_keeps_its_transparency() {
    // An opaque red block, then one whose every index is the transparent one.
    let blocks = [[0, 0xf8, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 255, 255, 255, 255]];
    let image = Image::decode(&dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &blocks.concat())).unwrap();
    assert_eq!(image, Image::from_fn([8, 4], |[x, _]| if x < 4 { [255, 0, 0, 255] } else { [0; 4] }).unwrap());
}

#[test]
fn a_queued_file_is_read_once_and_a_missing_one_costs_no_other_edit() {
    let folder = tempfile::tempdir().unwrap();
    let (mut terrain, queue) = (dirt([64, 64]), EditQueue::with_root(folder.path()));
    write_png(&folder.path().join("wedge.png"), &wedge());
    queue.carve("wedge.png", [10, 10]);
    terrain.update(&queue);
    std::fs::remove_file(folder.path().join("wedge.png")).unwrap();
    queue.carve("absent.png", [30, 30]);
    queue.carve("wedge.png", [50, 50]);
    let outcomes = terrain.update(&queue);
    assert!(outcomes[0].result.as_ref().unwrap_err().to_string().contains("absent.png"));
    assert_eq!(terrain.counts().empty, 2 * 22);
}
