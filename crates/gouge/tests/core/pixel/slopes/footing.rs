//! What a mover says of the ground under it.

use gouge::{Brush, Edges, Edit, Filter, Material, Moved, Mover, PixelTerrain, Query};

use super::{MIDDLE, Misses, Slope, dot, land};

/// Drops a box of 8x12 from 40 pixels above the middle row.
fn dropped(query: Query<'_>, x: f32) -> Moved {
    Mover::new([8.0, 12.0]).step(query, [MIDDLE + x, MIDDLE - 40.0], [0.0, 1000.0], 1.0)
}

#[test]
fn the_normal_is_that_of_the_slope_all_along_a_walk() {
    let mut misses = Misses::default();
    for slope in Slope::all(&[0.0, 3.0, 10.0, 25.0, 45.0, 57.0]) {
        for speed in [-40.0, 40.0] {
            let mut moved = dropped(slope.terrain.query(), 0.0);
            for _ in 0..100 {
                moved = Mover::new([8.0, 12.0]).step(slope.terrain.query(), moved.position(), [speed, 10.0], 0.02);
                let normal = moved.ground_normal().expect("it stays on the ground");
                assert!((dot(normal, normal) - 1.0).abs() < 1e-6);
                let [along, out] = slope.parts(normal);
                misses.near(along.atan2(out).to_degrees(), 0.0, 3.6, format_args!("{}°", slope.degrees));
            }
        }
    }
    misses.assert_none();
}

#[test]
fn walls_and_cliffs_do_not_tilt_the_normal() {
    let ledge = land(|x, y| (y > 0.0 && x < 20.0) || x < -20.0);
    let pole = land(|x, y| y > 0.0 && (0.0..1.0).contains(&x));
    for (terrain, x) in [(&ledge, -16.0), (&ledge, 0.0), (&ledge, 19.0), (&ledge, 23.5), (&pole, 2.0)] {
        assert_eq!(dropped(terrain.query(), x).ground_normal(), Some([0.0, -1.0]), "at {x}");
    }
    let falling = dropped(ledge.query(), 30.0);
    assert_eq!((falling.on_ground(), falling.ground_normal(), falling.ground_material()), (false, None, None));
}

#[test]
fn the_material_is_the_one_under_its_middle_that_it_can_touch() {
    let middle = MIDDLE as i32;
    let mut terrain: PixelTerrain = land(|x, y| y > 0.0 && x < 50.0);
    terrain.set_edges(Edges::OPEN.bottom(true));
    // The top two rows are ice, from the middle to the brink.
    terrain.apply(&Edit::convert(Brush::rectangle([50, 2]), [middle + 25, middle + 1], Material::ICE));
    let under = |x| dropped(terrain.query(), x).ground_material();
    assert_eq!([-0.5, 0.5, 53.0].map(under), [Material::PLAIN, Material::ICE, Material::ICE].map(Some));
    assert_eq!(under(100.0), Some(Material::PLAIN), "on the solid edge");
    let through_ice = dropped(terrain.query_with(Filter::ALL.without(Material::ICE)), 20.0);
    assert_eq!(through_ice.ground_material(), Some(Material::PLAIN));
}
