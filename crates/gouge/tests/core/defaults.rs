//! What the README does, with the features that it gives. `cargo test -p gouge` builds this with those alone.

use gouge::{Brush, PixelTerrain};

#[test]
fn the_readme_opens_a_folder_of_either_kind() {
    let defaults = include_str!("../../Cargo.toml").lines().find(|line| line.starts_with("default =")).unwrap();
    assert!(defaults.contains("\"gusanos\"") && defaults.contains("\"hedgewars\""));

    // An index of 2 is dirt in Gusanos, and an opaque pixel is land in Hedgewars.
    for name in ["material.png", "map.png"] {
        let castle = tempfile::tempdir().unwrap();
        let mut encoder = png::Encoder::new(std::fs::File::create(castle.path().join(name)).unwrap(), 4, 4);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&[90; 9][..]);
        encoder.write_header().unwrap().write_image_data(&[2; 16]).unwrap();
        let mut terrain = PixelTerrain::open(castle.path()).unwrap();
        assert_eq!(terrain.carve(&Brush::circle(32), [2, 2]).removed(), 16);
    }
}
