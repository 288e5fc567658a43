//! Records of changes to soft ground.

use serde::{Deserialize, Serialize};

use super::Catalogue;
use super::brush::{WireBrush, WireInk};
use super::exact::{F32, F64, ImageHash};
use super::plain::WirePose;
use crate::ground::{Imprint, Kind, Limit, Scour, Track};
use crate::{Brush, Error, Felt, Ink, Maker, Place, Point, Pose, Press, Shape, SoftGround, Weather};

/// About 64 MB of new prints, and a second or so of work.
const LIMIT: Limit = Limit { marked: (1 << 25) as f64, visited: (1 << 28) as f64 };
/// Tiles under a stain: about 50 MB.
const STAIN_LIMIT: u64 = 1024;

/// One change to soft ground, to store or send in any serde format. A reference to a [`Press`]
/// converts into it. Records replayed in order on the same level give the same
/// [`hash`](SoftGround::hash) on every machine.
///
/// ```
/// use gouge::{Catalogue, GroundRecord, Presser, Shape, SoftGround};
///
/// let mut ball = Presser::new(Shape::sphere(0.25));
/// let mut log = Vec::new();
/// for x in [10.0, 20.0] {
///     log.push(GroundRecord::from(&ball.move_to([x, 0.35, 10.0])?));
/// }
/// log.push(GroundRecord::refill(0.05));
/// let text = serde_json::to_string(&log).unwrap();
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// for record in serde_json::from_str::<Vec<GroundRecord>>(&text).unwrap() {
///     ground.replay(&record, &Catalogue::new())?;
/// }
/// assert!((ground.depth([15.0, 10.0]).unwrap() - 0.15).abs() < 1e-3);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GroundRecord(Change);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Change {
    Press {
        shape: WireShape,
        pose: WirePose,
        #[serde(default)]
        options: Vec<PressOption>,
    },
    Clear,
    ClearRegion {
        corners: [[F64; 2]; 2],
    },
    Refill {
        metres: F32,
    },
    Stain {
        brush: WireBrush,
        place: [F64; 2],
        ink: WireInk,
    },
    SetWeather {
        snowfall: F32,
        rain: F32,
        wind: [F32; 2],
        flood: F32,
    },
    SetWaterLevel {
        level: Option<F32>,
    },
    SetWetness {
        wetness: F32,
    },
    Advance {
        seconds: F32,
    },
    /// A weather with any switch set.
    SetWeatherWith {
        snowfall: F32,
        rain: F32,
        wind: [F32; 2],
        flood: F32,
        options: Vec<WeatherOption>,
    },
    SetPiled {
        metres: F32,
    },
    Dig {
        shape: WireShape,
        poses: [WirePose; 2],
        capacity: Option<F64>,
    },
    Dump {
        place: [F64; 2],
        volume: F64,
    },
    Push {
        shape: WireShape,
        poses: [WirePose; 2],
    },
    /// What a contact's step did.
    Imprint {
        shape: WireShape,
        poses: [WirePose; 2],
        options: Vec<ImprintOption>,
    },
    StartTracking,
    SetPlacement {
        translation: [F64; 3],
        radians: F32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WeatherOption {
    PilesUp,
    LooseDrift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ImprintOption {
    Tread { stamp: WireShape, phase: F32 },
    Scour { depth: u8, towards: [F32; 2] },
    By(WireMaker),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Shape", rename_all = "snake_case", deny_unknown_fields)]
enum WireShape {
    Sphere { radius: F32 },
    Capsule { radius: F32, half_length: F32 },
    Cuboid { half_extents: [F32; 3] },
    Wheel { radius: F32, width: F32 },
    Stamp { hash: ImageHash, size: [F32; 2], relief: F32 },
}

/// Anything more that a press may carry is a further variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PressOption {
    SweptFrom(WirePose),
    Load(F32),
    By(WireMaker),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Maker", deny_unknown_fields)]
struct WireMaker {
    id: u32,
    heading: Option<[F32; 2]>,
    lifetime: Option<F32>,
    throws_clumps: bool,
}

impl WireMaker {
    fn new(Maker { id, heading, lifetime, throws }: Maker) -> WireMaker {
        WireMaker { id, heading: heading.map(|way| way.map(F32)), lifetime: lifetime.map(F32), throws_clumps: throws }
    }

    fn maker(self) -> Maker {
        let (heading, lifetime) = (self.heading.map(|way| way.map(|v| v.0)), self.lifetime.map(|seconds| seconds.0));
        Maker { id: self.id, heading, lifetime, throws: self.throws_clumps }
    }
}

impl WireShape {
    fn new(shape: &Shape) -> WireShape {
        match shape.0 {
            Kind::Sphere { radius } => WireShape::Sphere { radius: F32(radius) },
            Kind::Capsule { radius, half_length } => {
                WireShape::Capsule { radius: F32(radius), half_length: F32(half_length) }
            }
            Kind::Cuboid { half_extents } => WireShape::Cuboid { half_extents: half_extents.map(F32) },
            Kind::Wheel { radius, width } => WireShape::Wheel { radius: F32(radius), width: F32(width) },
            Kind::Stamp { ref image, size, relief } => {
                WireShape::Stamp { hash: ImageHash(image.hash()), size: size.map(F32), relief: F32(relief) }
            }
        }
    }

    fn swept(self, [from, to]: [WirePose; 2], catalogue: &Catalogue) -> Result<Press, Error> {
        Ok(Press::new(&self.shape(catalogue)?, to.pose()).swept_from(from.pose()))
    }

    fn shape(self, catalogue: &Catalogue) -> Result<Shape, Error> {
        Ok(match self {
            WireShape::Sphere { radius } => Shape::sphere(radius.0),
            WireShape::Capsule { radius, half_length } => Shape::capsule(radius.0, half_length.0),
            WireShape::Cuboid { half_extents } => Shape::cuboid(half_extents.map(|v| v.0)),
            WireShape::Wheel { radius, width } => Shape::wheel(radius.0, width.0),
            WireShape::Stamp { hash, size, relief } => {
                Shape::stamp(catalogue.image(hash)?, size.map(|v| v.0)).relief(relief.0)
            }
        })
    }
}

impl From<&Press> for GroundRecord {
    fn from(Press { shape, from, to, load, maker }: &Press) -> GroundRecord {
        let [from, pose] = [*from, *to].map(WirePose::new);
        let swept = (from != pose).then_some(PressOption::SweptFrom(from));
        let options = swept.into_iter().chain(load.map(|newtons| PressOption::Load(F32(newtons))));
        let options = options.chain(maker.map(WireMaker::new).map(PressOption::By)).collect();
        GroundRecord(Change::Press { shape: WireShape::new(shape), pose, options })
    }
}

impl Press {
    /// Where it starts and where it ends, for vetting a peer's [`GroundRecord::press`]. At rest they are equal.
    pub fn poses(&self) -> [Pose; 2] {
        [self.from, self.to]
    }
}

impl GroundRecord {
    /// A call of [`SoftGround::clear`].
    pub fn clear() -> GroundRecord {
        GroundRecord(Change::Clear)
    }

    /// A call of [`SoftGround::clear_region`].
    pub fn clear_region(corner: impl Into<Place>, opposite: impl Into<Place>) -> GroundRecord {
        let corners = [corner.into(), opposite.into()].map(|place| place.to_array().map(F64));
        GroundRecord(Change::ClearRegion { corners })
    }

    /// A call of [`SoftGround::refill`].
    pub fn refill(metres: f32) -> GroundRecord {
        GroundRecord(Change::Refill { metres: F32(metres) })
    }

    /// A call of [`SoftGround::stain`].
    pub fn stain(brush: &Brush, place: impl Into<Place>, ink: impl Into<Ink>) -> GroundRecord {
        let (place, ink) = (place.into().to_array().map(F64), WireInk::new(&ink.into()));
        GroundRecord(Change::Stain { brush: WireBrush::new(brush), place, ink })
    }

    /// A call of [`SoftGround::set_weather`].
    pub fn set_weather(weather: Weather) -> GroundRecord {
        let [snowfall, rain, x, z, flood] = weather.to_array().map(F32);
        let switches =
            [(weather.is_piling_up(), WeatherOption::PilesUp), (weather.is_drift_loose(), WeatherOption::LooseDrift)];
        let options = Vec::from_iter(switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, option)| option));
        GroundRecord(match options.is_empty() {
            true => Change::SetWeather { snowfall, rain, wind: [x, z], flood },
            false => Change::SetWeatherWith { snowfall, rain, wind: [x, z], flood, options },
        })
    }

    /// A call of [`SoftGround::set_piled`].
    pub fn set_piled(metres: f32) -> GroundRecord {
        GroundRecord(Change::SetPiled { metres: F32(metres) })
    }

    /// A call of [`SoftGround::dig`].
    pub fn dig(press: &Press, capacity: f64) -> GroundRecord {
        let (shape, poses) = (WireShape::new(&press.shape), press.poses().map(WirePose::new));
        GroundRecord(Change::Dig { shape, poses, capacity: (capacity != f64::INFINITY).then_some(F64(capacity)) })
    }

    /// A call of [`SoftGround::dump`].
    pub fn dump(place: impl Into<Place>, volume: f64) -> GroundRecord {
        GroundRecord(Change::Dump { place: place.into().to_array().map(F64), volume: F64(volume) })
    }

    /// A call of [`SoftGround::push`].
    pub fn push(press: &Press) -> GroundRecord {
        GroundRecord(Change::Push { shape: WireShape::new(&press.shape), poses: press.poses().map(WirePose::new) })
    }

    /// What the step of a [`Contact`](crate::Contact) that gave `felt` did to the ground, if it touched it.
    pub fn contact(felt: &Felt) -> Option<GroundRecord> {
        let Imprint { press, pushes, track, scour } = felt.imprint.as_ref()?;
        if *pushes {
            return Some(GroundRecord::push(press));
        }
        let tread =
            |track: &Track| ImprintOption::Tread { stamp: WireShape::new(&track.stamp), phase: F32(track.phase) };
        let scoured = |&Scour { depth, towards }: &Scour| ImprintOption::Scour { depth, towards: towards.map(F32) };
        let options = track.iter().map(tread).chain(scour.iter().map(scoured));
        let options = options.chain(press.maker.map(WireMaker::new).map(ImprintOption::By)).collect();
        let (shape, poses) = (WireShape::new(&press.shape), press.poses().map(WirePose::new));
        Some(GroundRecord(Change::Imprint { shape, poses, options }))
    }

    /// A call of [`SoftGround::set_water_level`].
    pub fn set_water_level(level: Option<f32>) -> GroundRecord {
        GroundRecord(Change::SetWaterLevel { level: level.map(F32) })
    }

    /// A call of [`SoftGround::set_wetness`].
    pub fn set_wetness(wetness: f32) -> GroundRecord {
        GroundRecord(Change::SetWetness { wetness: F32(wetness) })
    }

    /// A call of [`SoftGround::start_tracking`].
    pub fn start_tracking() -> GroundRecord {
        GroundRecord(Change::StartTracking)
    }

    /// A call of [`SoftGround::set_placement`]. Other records are of the world's positions, so a log of a ground that moves needs these.
    pub fn set_placement(translation: impl Into<Point>, radians: f32) -> GroundRecord {
        GroundRecord(Change::SetPlacement {
            translation: translation.into().to_array().map(F64),
            radians: F32(radians),
        })
    }

    /// A call of [`SoftGround::advance`].
    pub fn advance(seconds: f32) -> GroundRecord {
        GroundRecord(Change::Advance { seconds: F32(seconds) })
    }

    /// The press, or `None` for a record of something else. It fails if a sole is not in the catalogue.
    ///
    /// To vet a client's record, make the press that you allow at its poses, and compare the two.
    ///
    /// ```
    /// use gouge::{Catalogue, GroundRecord, Press, Shape};
    ///
    /// let sent = GroundRecord::from(&Press::new(&Shape::sphere(90.0), [5.0, 0.4, 5.0]).swept_from([4.0, 0.4, 5.0]));
    /// let [from, to] = sent.press(&Catalogue::new())?.unwrap().poses();
    /// let ball = |radius| GroundRecord::from(&Press::new(&Shape::sphere(radius), to).swept_from(from));
    /// assert!(sent != ball(0.25) && sent == ball(90.0));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn press(&self, catalogue: &Catalogue) -> Result<Option<Press>, Error> {
        let Change::Press { shape, pose, options } = &self.0 else { return Ok(None) };
        let set = |press: Press, option: &PressOption| match option {
            PressOption::SweptFrom(last) => press.swept_from(last.pose()),
            PressOption::Load(newtons) => press.load(newtons.0),
            PressOption::By(maker) => press.by(maker.maker()),
        };
        Ok(Some(options.iter().fold(Press::new(&shape.shape(catalogue)?, pose.pose()), set)))
    }
}

impl SoftGround {
    /// Makes the change that a record holds. It fails if an image is not in the catalogue, or a value
    /// is out of range.
    ///
    /// So that a few bytes cannot fill the memory, it also refuses a press that could mark over 2²⁵
    /// texels, which is a square of 115 m at 2 cm, or visit over 2²⁸ on its way. To replay such a
    /// press from a source that you trust, [`apply`](Self::apply) its [`GroundRecord::press`]. It refuses
    /// a stain too if it takes over 1,024 squares of 64 texels a side to cover its bounds.
    pub fn replay(&mut self, record: &GroundRecord, catalogue: &Catalogue) -> Result<(), Error> {
        match record.0 {
            Change::Press { .. } => match record.press(catalogue)? {
                // One with a maker has a lower limit of its own.
                Some(press) if press.maker.is_some() => self.apply(&press),
                press => press.map_or(Ok(()), |press| self.apply_within(&press, LIMIT)),
            },
            Change::StartTracking => {
                self.start_tracking();
                Ok(())
            }
            Change::SetPlacement { translation, radians } => {
                self.set_placement(Point::precise(translation.map(|v| v.0)), radians.0)
            }
            Change::Clear => {
                self.clear();
                Ok(())
            }
            Change::ClearRegion { corners } => {
                let [corner, opposite] = corners.map(|corner| Place::precise(corner.map(|v| v.0)));
                self.clear_region(corner, opposite)
            }
            Change::Refill { metres } => self.refill(metres.0),
            Change::Stain { ref brush, place, ink } => {
                let place = Place::precise(place.map(|v| v.0));
                self.stain_within(&brush.brush(catalogue)?, place, &ink.ink(catalogue)?, STAIN_LIMIT)
            }
            Change::SetWeather { snowfall, rain, wind: [x, z], flood } => {
                self.set_weather(Weather::from_array([snowfall, rain, x, z, flood].map(|v| v.0)))
            }
            Change::SetWaterLevel { level } => self.set_water_level(level.map(|y| y.0)),
            Change::SetWetness { wetness } => self.set_wetness(wetness.0),
            Change::Advance { seconds } => self.advance(seconds.0),
            Change::SetWeatherWith { snowfall, rain, wind: [x, z], flood, ref options } => {
                let weather = Weather::from_array([snowfall, rain, x, z, flood].map(|v| v.0));
                let [piles_up, loose] =
                    [WeatherOption::PilesUp, WeatherOption::LooseDrift].map(|option| options.contains(&option));
                self.set_weather(weather.piles_up(piles_up).loose_drift(loose))
            }
            Change::SetPiled { metres } => self.set_piled(metres.0),
            Change::Dig { shape, poses, capacity } => {
                self.dig(&shape.swept(poses, catalogue)?, capacity.map_or(f64::INFINITY, |volume| volume.0)).map(drop)
            }
            Change::Dump { place, volume } => self.dump(Place::precise(place.map(|v| v.0)), volume.0),
            Change::Push { shape, poses } => self.push(&shape.swept(poses, catalogue)?).map(drop),
            Change::Imprint { shape, poses, ref options } => {
                let mut imprint =
                    Imprint { press: shape.swept(poses, catalogue)?, pushes: false, track: None, scour: None };
                for option in options {
                    match *option {
                        ImprintOption::Tread { stamp, phase } => {
                            imprint.track = Some(Track { stamp: stamp.shape(catalogue)?, phase: phase.0 });
                        }
                        ImprintOption::By(maker) => imprint.press.maker = Some(maker.maker()),
                        ImprintOption::Scour { depth, towards } => {
                            imprint.scour = Some(Scour { depth, towards: towards.map(|v| v.0) });
                        }
                    }
                }
                self.imprint_within(&imprint)
            }
        }
    }
}
