//! The script that the tests of JavaScript, C, C# and Godot play too. `hosts/pinned.txt` has these hashes for them.

use gouge::{Brush, Edges, Edit, Material, PixelTerrain, Press, Shape, SoftGround};

const PINNED: &str = "edits 6daa16ebf34bf55e, living 9a9fc02e9065b006, presses 6f8b5acf9f2e04e7";

#[test]
fn the_hosts_script_gives_the_pinned_hashes() {
    let mut terrain = PixelTerrain::builder().size([512, 384]).solid([120, 80, 40]).build().unwrap();
    for i in 0..40 {
        terrain.carve(&Brush::circle(5 + i as u32 % 20), [37 * i % 512, 53 * i % 384]);
    }
    terrain.apply(&Edit::carve(Brush::explosion(64), [256, 100]).rim(4, [26, 14, 10, 215]).specks(8));
    terrain.fill(&Brush::rectangle([60, 12]).rotated(0.5).unwrap(), [256, 100], [170, 120, 70]);
    let edits = terrain.hash();

    terrain.set_edges(Edges::SOLID);
    terrain.add_presets();
    terrain.carve(&Brush::circle(90), [256, 220]);
    terrain.pour(&Brush::circle(25), [230, 170], Material::SAND);
    terrain.pour(&Brush::circle(20), [290, 180], Material::WATER);
    (0..120).for_each(|_| drop(terrain.step()));

    let mut ground = SoftGround::new([16.0, 16.0]).unwrap();
    ground.press(&Shape::sphere(0.25), [4.0, 0.375, 4.0]).unwrap();
    ground.apply(&Press::new(&Shape::wheel(0.5, 0.25), [8.0, 0.625, 12.0]).swept_from([8.0, 0.625, 2.0])).unwrap();

    assert_eq!(format!("edits {edits:016x}, living {:016x}, presses {:016x}", terrain.hash(), ground.hash()), PINNED);
}
