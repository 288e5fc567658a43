//! Records of stains, weather and water.

use gouge::{Brush, Catalogue, Cover, Error, GroundRecord, Image, Ink, SoftGround, Weather};

use super::sent;
use super::wire::pinned;

#[test]
fn stains_and_weather_replay_as_the_calls_do() {
    let image = Image::from_fn([20, 20], |[x, y]| [200, x as u8, 0, (13 * y) as u8]).unwrap();
    let splash = Brush::from_image(&image, Cover::ALPHA).unwrap().rotated(0.4).unwrap();
    let storm = Weather::CLEAR.snowfall(0.002).rain(0.001).wind([9.0, -2.0]).flood(0.01);
    let level = SoftGround::new([8.0; 2]).unwrap();
    let mut direct = level.clone();
    direct.stain(&splash, [1.3, 1.3], Ink::Picture).unwrap();
    direct.set_weather(storm).unwrap();
    direct.set_water_level(Some(0.1)).unwrap();
    direct.set_wetness(0.3).unwrap();
    direct.advance(1.7).unwrap();
    direct.stain(&Brush::circle(7), [1.4, 1.3], [9, 8, 7, 99]).unwrap();
    let log = vec![
        GroundRecord::stain(&splash, [1.3, 1.3], Ink::Picture),
        GroundRecord::set_weather(storm),
        GroundRecord::set_water_level(Some(0.1)),
        GroundRecord::set_wetness(0.3),
        GroundRecord::advance(1.7),
        GroundRecord::stain(&Brush::circle(7), [1.4, 1.3], [9, 8, 7, 99]),
    ];
    let mut catalogue = Catalogue::new();
    assert!(matches!(level.clone().replay(&log[0], &catalogue), Err(Error::UnknownImage { .. })));
    catalogue.add_image(&image);
    for log in sent(&log) {
        let mut ground = level.clone();
        log.iter().for_each(|record| ground.replay(record, &catalogue).unwrap());
        assert_eq!(ground.hash(), direct.hash());
    }
}

#[test]
fn a_huge_stain_or_a_bad_rate_is_refused() {
    let mut ground = SoftGround::new([1000.0; 2]).unwrap();
    let before = ground.hash();
    let mut replay = |record| ground.replay(&record, &Catalogue::new());
    let huge = GroundRecord::stain(&Brush::circle(1100), [500.0; 2], [9, 9, 9]);
    assert!(matches!(replay(huge), Err(Error::TooLarge { limit: 1024, .. })));
    let bad = GroundRecord::set_weather(Weather::CLEAR.rain(-1.0));
    assert!(matches!(replay(bad), Err(Error::Invalid { name: "rain", .. })));
    assert_eq!(ground.hash(), before);
}

#[test]
fn stains_and_weather_keep_their_wire_form() {
    pinned(
        GroundRecord::stain(&Brush::circle(3), [1.0, 2.0], Ink::Picture),
        r#"{"stain":{"brush":{"shape":{"circle":{"radius":3}},"options":[]},"place":["1.0","2.0"],"ink":"picture"}}"#,
        "04 00 03 00 000000000000f03f 0000000000000040 02",
    );
    pinned(
        GroundRecord::set_weather(Weather::CLEAR.snowfall(0.5).wind([1.0, 2.0])),
        r#"{"set_weather":{"snowfall":"0.5","rain":"0.0","wind":["1.0","2.0"],"flood":"0.0"}}"#,
        "05 0000003f 00000000 0000803f 00000040 00000000",
    );
    pinned(GroundRecord::set_water_level(Some(0.5)), r#"{"set_water_level":{"level":"0.5"}}"#, "06 01 0000003f");
    pinned(GroundRecord::set_wetness(0.5), r#"{"set_wetness":{"wetness":"0.5"}}"#, "07 0000003f");
    pinned(GroundRecord::advance(0.5), r#"{"advance":{"seconds":"0.5"}}"#, "08 0000003f");
}
