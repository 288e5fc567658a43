//! The weather and the water that it leaves, stepped in integers.
//!
//! A rate is a whole number of billionths a second, and time is counted in steps so fine that a
//! frame's `f32` is a whole number of them. What a span of time brings is then the same however it is cut.

use super::{SoftGround, Weather};
use crate::error::{Error, require};

/// Billionths to a metre, and to full wetness.
pub(super) const NANO: f64 = 1e9;
/// Steps of time to a second.
pub(super) const SECOND: u64 = 1 << 40;
/// The metres of rain that soak dry ground, and the seconds in which soaked ground dries.
const SOAKING_RAIN: f64 = 0.01;
const DRYING_TIME: f64 = 600.0;
/// The farthest that the water level goes from 0, in nanometres.
const FARTHEST: i64 = 1_000_000_000_000_000_000;

/// What is hashed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Conditions {
    pub weather: Weather,
    /// In billionths.
    pub wetness: u32,
    /// The flood's world y in nanometres.
    pub water: Option<i64>,
    /// The time past a whole second, which carries each rate's remainder. It is 0 while nothing moves.
    pub phase: u64,
}

impl Conditions {
    pub fn to_bytes(self) -> Vec<u8> {
        let rates = self.weather.to_array().map(f32::to_le_bytes);
        let water = self.water.unwrap_or(i64::MIN).to_le_bytes();
        [rates.as_flattened(), &self.wetness.to_le_bytes(), &water, &self.phase.to_le_bytes()].concat()
    }

    /// Whether the water and the phase are in range.
    #[cfg(feature = "save")]
    pub fn is_sound(&self) -> bool {
        let water = self.water.is_none_or(|level| (-FARTHEST..=FARTHEST).contains(&level));
        water && f64::from(self.wetness) <= NANO && self.phase < SECOND
    }

    fn is_still(&self) -> bool {
        self.weather == Weather::CLEAR && self.wetness == 0
    }
}

/// The conditions, and their place in the order by which peers pick the latest.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Climate {
    pub now: Conditions,
    /// Rises with each change that is not the passing of time.
    pub revision: u64,
    /// The steps of time for which this revision has moved.
    pub elapsed: u128,
}

impl Climate {
    pub(super) fn set(&mut self, mut now: Conditions) {
        if now.is_still() {
            now.phase = 0;
        }
        if now != self.now {
            *self = Climate { now, revision: self.revision.saturating_add(1), elapsed: 0 };
        }
    }

    /// Takes the other's place if that is the later, and says whether it was.
    #[cfg(feature = "save")]
    pub(super) fn merge(&mut self, other: &Climate) -> bool {
        let order = |climate: &Climate| (climate.revision, climate.elapsed, climate.now.to_bytes());
        let later = other != self && order(other) > order(self);
        if later {
            *self = *other;
        }
        later
    }
}

fn billionths(value: f64) -> i64 {
    (value * NANO).round() as i64
}

impl SoftGround {
    /// The weather. It starts as [`Weather::CLEAR`].
    pub fn weather(&self) -> Weather {
        self.climate.now.weather
    }

    /// Sets the weather from now on. It fails if a rate is out of range.
    pub fn set_weather(&mut self, weather: Weather) -> Result<(), Error> {
        self.climate.set(Conditions { weather: weather.checked()?, ..self.climate.now });
        Ok(())
    }

    /// The flood's world y, if there is one.
    pub fn water_level(&self) -> Option<f32> {
        self.climate.now.water.map(|level| (level as f64 / NANO) as f32)
    }

    /// Sets the flood's world y, or takes the flood away. It fails unless that is within 10⁹ m of 0.
    pub fn set_water_level(&mut self, level: Option<f32>) -> Result<(), Error> {
        level.map_or(Ok(()), |y| require(y.abs() <= 1e9, "water_level", y, "within 1e9 m of 0"))?;
        self.climate.set(Conditions { water: level.map(|y| billionths(y.into())), ..self.climate.now });
        Ok(())
    }

    /// From 0 for dry ground to 1 for soaked, when puddles fill the ruts. Rain raises it, and without
    /// rain it drains from 1 to 0 in ten minutes.
    pub fn wetness(&self) -> f32 {
        (f64::from(self.climate.now.wetness) / NANO) as f32
    }

    /// Sets the wetness. It fails unless that is from 0 to 1.
    pub fn set_wetness(&mut self, wetness: f32) -> Result<(), Error> {
        require((0.0..=1.0).contains(&wetness), "wetness", wetness, "from 0 to 1")?;
        self.climate.set(Conditions { wetness: billionths(wetness.into()) as u32, ..self.climate.now });
        Ok(())
    }

    /// Lets the weather act for 0 to 10⁶ seconds, and frees a few tiles that have filled. Call it once
    /// a frame. Frames that add up to the same time give the same ground, on every machine.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        require((0.0..=1e6).contains(&seconds), "seconds", seconds, "from 0 to 1e6")?;
        let steps = (f64::from(seconds) * SECOND as f64).round() as u64;
        if steps > 0 && !self.climate.now.is_still() {
            self.weather_for(steps);
        }
        self.free_filled();
        Ok(())
    }

    fn weather_for(&mut self, steps: u64) {
        let now = &mut self.climate.now;
        let (from, to) = (now.phase, now.phase + steps);
        let gain = |rate: f64| {
            let by = |time: u64| (i128::from(billionths(rate)) * i128::from(time)).div_euclid(SECOND.into());
            by(to) - by(from)
        };
        self.clock = self.clock.saturating_add(gain(now.weather.refill_rate()) as u64);

        let rain = f64::from(now.weather.rain_rate());
        let wetting = if rain > 0.0 { rain / SOAKING_RAIN } else { -1.0 / DRYING_TIME };
        now.wetness = (i128::from(now.wetness) + gain(wetting)).clamp(0, NANO as i128) as u32;

        let flood = f64::from(now.weather.flood_rate());
        if flood != 0.0 {
            let lowest = billionths(self.land.origin[1] + f64::from(self.land.bare.map.range()[0]));
            let level = now.water.or((flood > 0.0).then_some(lowest)).map(|level| i128::from(level) + gain(flood));
            let level = level.filter(|&level| flood > 0.0 || level >= lowest.into());
            now.water = level.map(|level| level.clamp((-FARTHEST).into(), FARTHEST.into()) as i64);
        }

        now.phase = if now.is_still() { 0 } else { to % SECOND };
        self.climate.elapsed = self.climate.elapsed.saturating_add(steps.into());
    }
}
