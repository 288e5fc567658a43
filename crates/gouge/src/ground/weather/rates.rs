//! What falls, blows and rises, as rates.

use crate::error::{Error, require};

/// The wind speed above which the ground drifts, in metres a second.
const DRIFT_THRESHOLD: f64 = 5.0;
/// Scales the drift so that a wind of 10 m/s fills half a millimetre a second.
const DRIFT_SCALE: f64 = 1e-6;

/// Rates of snow, rain, wind and flood, which act as [`advance`](crate::SoftGround::advance) lets time pass.
///
/// ```
/// use gouge::{Shape, SoftGround, Weather};
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// ground.press(&Shape::cuboid([0.5; 3]), [10.0, 0.6, 10.0])?;
/// ground.set_weather(Weather::CLEAR.snowfall(0.005))?;
/// for _ in 0..600 {
///     ground.advance(1.0 / 60.0)?;
/// }
/// assert_eq!(ground.depth([10.0, 10.0]), Some(0.15));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    snowfall: f32,
    rain: f32,
    wind: [f32; 2],
    flood: f32,
    piles_up: bool,
    loose_drift: bool,
}

impl Weather {
    /// Nothing falls, blows or rises.
    pub const CLEAR: Weather =
        Weather { snowfall: 0.0, rain: 0.0, wind: [0.0; 2], flood: 0.0, piles_up: false, loose_drift: false };

    /// With snow that fills prints and covers stains, at 0 to 1 metre a second.
    #[must_use]
    pub const fn snowfall(self, metres_a_second: f32) -> Weather {
        Weather { snowfall: metres_a_second, ..self }
    }

    /// With rain, at 0 to 1 metre a second. A centimetre of it takes the wetness from 0 to 1.
    #[must_use]
    pub const fn rain(self, metres_a_second: f32) -> Weather {
        Weather { rain: metres_a_second, ..self }
    }

    /// With wind along x and z, of up to 100 metres a second. Above 5 it drifts, which fills prints
    /// as snowfall does: by 0.5 mm a second at 10, and 6 mm at 20.
    #[must_use]
    pub const fn wind(self, metres_a_second: [f32; 2]) -> Weather {
        Weather { wind: metres_a_second, ..self }
    }

    /// With a water level that rises, or falls if this is negative, by up to 10 metres a second. A
    /// flood begins at the lowest bare ground, and ends when it falls below that. To stop it at a
    /// height, set this to 0 when [`water_level`](crate::SoftGround::water_level) gets there.
    #[must_use]
    pub const fn flood(self, metres_a_second: f32) -> Weather {
        Weather { flood: metres_a_second, ..self }
    }

    /// With snowfall that also raises the untouched top, until the layer is 6.5 m deep somewhere.
    /// [`piled`](crate::SoftGround::piled) says by how much.
    #[must_use]
    pub const fn piles_up(self, piles_up: bool) -> Weather {
        Weather { piles_up, ..self }
    }

    /// With wind that fills prints only in loose, dry soil: where the cohesion is at most 2 kPa, as in sand and snow but
    /// not mud, and while the wetness is at most 0.1.
    #[must_use]
    pub const fn loose_drift(self, only_loose: bool) -> Weather {
        Weather { loose_drift: only_loose, ..self }
    }

    /// What [`piles_up`](Self::piles_up) sets.
    pub const fn is_piling_up(&self) -> bool {
        self.piles_up
    }

    /// What [`loose_drift`](Self::loose_drift) sets.
    pub const fn is_drift_loose(&self) -> bool {
        self.loose_drift
    }

    /// Metres of snow a second.
    pub const fn snowfall_rate(&self) -> f32 {
        self.snowfall
    }

    /// Metres of rain a second.
    pub const fn rain_rate(&self) -> f32 {
        self.rain
    }

    /// Metres a second along x and z.
    pub const fn wind_velocity(&self) -> [f32; 2] {
        self.wind
    }

    /// Metres a second by which the water level rises.
    pub const fn flood_rate(&self) -> f32 {
        self.flood
    }

    /// Snowfall, rain, the wind's x and z, and flood.
    pub(crate) fn to_array(self) -> [f32; 5] {
        [self.snowfall, self.rain, self.wind[0], self.wind[1], self.flood]
    }

    #[cfg(any(feature = "save", feature = "serde"))]
    pub(crate) fn from_array([snowfall, rain, x, z, flood]: [f32; 5]) -> Weather {
        Weather { snowfall, rain, wind: [x, z], flood, ..Weather::CLEAR }
    }

    /// A bit for each of its switches.
    pub(crate) fn options(self) -> u8 {
        u8::from(self.piles_up) | u8::from(self.loose_drift) << 1
    }

    #[cfg(feature = "save")]
    pub(crate) fn with_options(self, options: u8) -> Option<Weather> {
        (options < 4).then_some(self.piles_up(options & 1 != 0).loose_drift(options & 2 != 0))
    }

    /// The same if it is in range, with no negative zero, so that equal weathers have equal bytes.
    pub(crate) fn checked(self) -> Result<Weather, Error> {
        require((0.0..=1.0).contains(&self.snowfall), "snowfall", self.snowfall, "from 0 to 1 m/s")?;
        require((0.0..=1.0).contains(&self.rain), "rain", self.rain, "from 0 to 1 m/s")?;
        require(self.wind_speed() <= 100.0, "wind", self.wind, "at most 100 m/s")?;
        require(self.flood.abs() <= 10.0, "flood", self.flood, "from -10 to 10 m/s")?;
        let [snowfall, rain, x, z, flood] = self.to_array().map(|rate| rate + 0.0);
        Ok(Weather { snowfall, rain, wind: [x, z], flood, ..self })
    }

    fn wind_speed(&self) -> f64 {
        let [x, z] = self.wind.map(f64::from);
        (x * x + z * z).sqrt()
    }

    /// Metres a second by which wind fills prints. It has the form of Lettau and Lettau's flux (1978).
    pub(super) fn drift_rate(&self) -> f64 {
        let speed = self.wind_speed();
        DRIFT_SCALE * speed * speed * (speed - DRIFT_THRESHOLD).max(0.0)
    }
}
