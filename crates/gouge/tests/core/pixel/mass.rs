//! Mass and inertia, against closed forms.

use std::f32::consts::PI;

use gouge::{Anchors, Brush, Edges, Edit, Error, Island, Mass, Material, PixelTerrain};

use super::DIRT;

fn sole_island(terrain: &PixelTerrain) -> Island {
    let [island] = terrain.islands(terrain.bounds(), Anchors::default().edges(Edges::OPEN)).try_into().unwrap();
    island
}

#[track_caller]
fn assert_near(mass: Mass, total: f32, centre: [f32; 2], inertia: f32, share: f32) {
    assert!((mass.total() / total - 1.0).abs() <= share, "{mass:?} should weigh {total}");
    assert!((mass.inertia() / inertia - 1.0).abs() <= share, "{mass:?} should have an inertia of {inertia}");
    assert!((0..2).all(|axis| (mass.centre()[axis] - centre[axis]).abs() < 1e-4), "{mass:?} should be at {centre:?}");
}

#[test]
fn a_rectangle_has_the_inertia_of_a_plate_wherever_it_lies() {
    for (size, at) in [([1, 1], [5, 5]), ([200, 30], [150, 70]), ([3, 130], [64, 100]), ([2, 5], [32_700, 32_700])] {
        let mut terrain = PixelTerrain::blank([32_768; 2]).unwrap();
        let corner = terrain.fill(&Brush::rectangle(size), at, DIRT).bounds().unwrap().min();
        let [width, height] = size.map(|side| side as f32);
        let total = 2.5 * width * height;
        let inertia = total * (width * width + height * height) / 12.0;
        let centre = [corner[0] as f32 + width / 2.0, corner[1] as f32 + height / 2.0];

        let island = sole_island(&terrain);
        assert_near(island.mass(2.5).unwrap(), total, centre, inertia, 1e-5);
        assert_near(terrain.mass_by_material(|_| 2.5).unwrap(), total, centre, inertia, 1e-5);
        let piece = terrain.detach(&island).unwrap();
        assert_near(piece.mass(2.5).unwrap(), total, [width / 2.0, height / 2.0], inertia, 1e-5);
    }
}

#[test]
fn a_ring_has_the_inertia_of_an_annulus() {
    let mut terrain = PixelTerrain::blank([400, 400]).unwrap();
    terrain.fill(&Brush::circle(150), [200, 190], DIRT);
    terrain.carve(&Brush::circle(70), [200, 190]);
    let (outer, inner) = (150.0 * 150.0, 70.0 * 70.0);
    let total = PI * (outer - inner);
    assert_near(sole_island(&terrain).mass(1.0).unwrap(), total, [200.5, 190.5], total * (outer + inner) / 2.0, 2e-3);
}

#[test]
fn a_hammer_balances_towards_its_head() {
    // A handle of 100x10 from x = 0, and a head of 20x10 that is ten times as dense.
    let mut hammer = PixelTerrain::builder().size([120, 10]).solid(DIRT).build().unwrap();
    hammer.apply(&Edit::convert(Brush::rectangle([20, 10]), [110, 5], Material::new(20)));
    let mass = hammer.mass_by_material(|material| if material == Material::PLAIN { 1.0 } else { 10.0 }).unwrap();
    let own = 1000.0 * (100.0 * 100.0 + 100.0) / 12.0 + 2000.0 * (400.0 + 100.0) / 12.0;
    assert_near(mass, 3000.0, [90.0, 5.0], own + 1000.0 * 40.0 * 40.0 + 2000.0 * 20.0 * 20.0, 1e-6);

    assert_eq!(hammer.mass_by_material(|_| 0.0).unwrap(), Mass::default());
    for density in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(hammer.mass_by_material(|_| density), Err(Error::Invalid { name: "density", .. })));
    }
}
