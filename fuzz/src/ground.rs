//! Soft ground to read files onto, and what must hold of it afterwards.

use std::sync::LazyLock;

use gouge::{
    Brush, Contact, Cursor, Delta, Error, Heightmap, Place, Point, Press, Rect, Save, Shape, SoftGround, Soil, Weather,
};

pub const STORM: Weather = Weather::CLEAR.snowfall(0.004).rain(0.002).wind([7.0, -2.0]).flood(0.01);

pub static LEVEL: LazyLock<SoftGround> = LazyLock::new(|| {
    let slope = Heightmap::from_samples([2, 2], [0.0, 0.1, 0.05, 1.0]).unwrap();
    let builder = SoftGround::builder([2.0, 1.5]).heights(slope.clone());
    builder.soil(Soil::SAND).soil_where(Soil::MUD, slope).build().unwrap()
});

/// A file of each form. Tiles are large, so some have none, and mutations there fall on the settings.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut weathered = LEVEL.clone();
    weathered.set_weather(STORM).unwrap();
    weathered.set_blur(0.1).unwrap();
    weathered.advance(0.5).unwrap();
    let (mut cleared, mut pressed, mut stained) = (weathered.clone(), weathered.clone(), weathered.clone());
    cleared.clear_region([0.0, 0.0], [0.5, 0.5]).unwrap();
    pressed.press(&Shape::sphere(0.2), [0.5, 0.45, 0.5]).unwrap();
    stained.stain(&Brush::circle(3), [0.5, 0.5], [90, 0, 0]).unwrap();
    let mut dug = weathered.clone();
    dug.set_weather(STORM.piles_up(true).loose_drift(true)).unwrap();
    dug.dig(&Press::new(&Shape::sphere(0.2), [0.5, 0.45, 0.5]), 1.0).unwrap();
    dug.advance(0.02).unwrap();
    let mut saves = vec![LEVEL.to_save(), weathered.to_save(), pressed.to_save(), dug.to_save()];
    saves.extend([&weathered, &cleared].map(|ground| ground.to_save_against(&LEVEL)));
    let mut deltas = vec![weathered.delta_of(&[Rect::new([0, 0], [70, 70])])];
    deltas.push(patched(&weathered));
    deltas.extend([weathered, cleared, pressed, stained, dug].map(|ground| ground.delta(&mut Cursor::new())));
    let saves = saves.into_iter().map(|save| save.unwrap().as_bytes().to_vec());
    saves.chain(deltas.into_iter().map(|delta| delta.unwrap().as_bytes().to_vec())).collect()
}

/// A delta of two patches, which a cursor gives once it has been sent something.
fn patched(before: &SoftGround) -> Result<Delta, Error> {
    let mut ground = before.clone();
    let mut cursor = ground.cursor();
    let y = ground.untouched_height([1.28, 0.5]).unwrap();
    ground.press(&Shape::sphere(0.08), [1.28, y, 0.5])?;
    ground.delta(&mut cursor)
}

/// A file that is refused must change nothing, and one that is taken must leave sound ground.
pub fn offer(file: &[u8]) -> Result<(), Error> {
    let mut ground = LEVEL.clone();
    let result = match Delta::from_bytes(file) {
        Ok(delta) => ground.apply_delta(&delta),
        Err(_) => Save::from_bytes(file).and_then(|save| ground.resume(&save)),
    };
    match result {
        Ok(()) => exercise(ground),
        Err(_) => assert_eq!(ground.hash(), LEVEL.hash()),
    }
    result
}

/// Queries and presses it, and checks that a save of it loads as the same. A call may fail, since the
/// ground can lie anywhere.
pub fn exercise(mut ground: SoftGround) {
    let [x, _, z] = ground.origin().to_array().map(|metres| metres + 0.5);
    let place = Place::precise([x, z]);
    let y = ground.height(place).unwrap_or(0.0);
    assert!(y.is_finite() && ground.normal(place).into_iter().flatten().all(f32::is_finite));
    ground.water_depth(place);
    ground.ray_cast(Point::precise([x, f64::from(y) + 0.1, z]), [0.6, -0.8, 0.0], 0.3);
    ground.apply(&Press::new(&Shape::sphere(0.05), Point::precise([x, y.into(), z])).load(500.0)).ok();
    let there = Point::precise([x, y.into(), z]);
    ground.dig(&Press::new(&Shape::sphere(0.05), there), 1.0).and_then(|spoil| ground.dump(place, spoil)).ok();
    Contact::new(Shape::sphere(0.05), 5.0).step(&mut ground, there, 0.02).ok();
    ground.advance(1.5).unwrap();
    ground.clear_region(place, Place::precise([x + 0.1, z + 0.1])).ok();
    assert_eq!(SoftGround::from_save(&ground.to_save().unwrap()).unwrap().hash(), ground.hash());
}
