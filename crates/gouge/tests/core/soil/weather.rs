//! Snow that piles up, and wind that keeps to loose soil.

use gouge::{Cursor, Press, Weather};

use super::*;

#[test]
fn snow_that_piles_up_raises_everything_and_covers_a_cleared_road() {
    let (mut ground, mut cursor) = (field(Soil::SNOW, 0.3), Cursor::new());
    ground.dig(&Press::new(&Shape::cuboid([1.0; 3]), [4.0, 0.5, 4.0]), 9.0).unwrap();
    let before = ground.snapshot();
    ground.changes(&mut cursor);
    ground.set_weather(Weather::CLEAR.snowfall(0.01).wind([12.0, 0.0]).piles_up(true)).unwrap();
    (0..20).for_each(|_| ground.advance(0.5).unwrap());
    for (got, due) in
        [(ground.untouched_height([9.0, 9.0]), 0.4), (ground.height([9.0, 9.0]), 0.4), (ground.height([4.0, 4.0]), 0.1)]
    {
        assert_within(got.unwrap(), due, 0.002, "a height");
    }
    assert_eq!(Vec::from_iter(ground.changes(&mut cursor).rects()), [ground.bounds()]);
    ground.press(&Shape::sphere(0.2), [9.01, 0.55, 9.01]).unwrap();
    assert_within(ground.depth([9.01, 9.01]).unwrap(), 0.05, 0.01, "a print");
    assert_within(
        ground.ray_cast([12.0, 2.0, 9.0], [0.1, -1.0, 0.0], 9.0).unwrap().point().to_array()[1] as f32,
        0.4,
        0.002,
        "a ray",
    );
    ground.restore(&before);
    assert_eq!((ground.piled(), ground.height([9.0, 9.0]), ground.hash()), (0.0, Some(0.3), before.hash()));
}

#[test]
fn wind_can_be_kept_to_loose_dry_soil() {
    let cover = Heightmap::from_samples([2, 1], [0.0, 1.0]).unwrap();
    let mixed = SoftGround::builder([24.0, 24.0]).soil(Soil::SAND).soil_where(Soil::MUD, cover).build().unwrap();
    let mut wet = field(Soil::SAND, 0.3);
    wet.set_wetness(1.0).unwrap();
    for (mut ground, due) in
        [(mixed, [0.04, 0.1]), (field(Soil::SAND, 0.3), [0.04; 2]), (field(Soil::MUD, 0.3), [0.1; 2]), (wet, [0.1; 2])]
    {
        ground.press(&Shape::cuboid([10.0, 0.5, 0.2]), [12.0, 0.7, 8.0]).unwrap();
        ground.set_weather(Weather::CLEAR.wind([20.0, 0.0]).loose_drift(true)).unwrap();
        let mut at_once = ground.clone();
        at_once.advance(10.0).unwrap();
        (0..640).for_each(|_| ground.advance(1.0 / 64.0).unwrap());
        for (x, due) in [11.9, 12.1].into_iter().zip(due) {
            assert_within(ground.depth([x, 8.0]).unwrap(), due, 0.06, x);
        }
        assert_eq!(ground.hash(), at_once.hash());
    }
}
