//! Setting the weather, and letting it act.

use super::Weather;
use super::state::{Conditions, Extras, FARTHEST, NANO, SECOND, billionths};
use crate::error::{Error, require};
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::MAX_DEPTH;
use crate::ground::soft_ground::CLOCK_STEPS;
use crate::ground::{LAYER_COUNT, SoftGround};

/// The metres of rain that soak dry ground, and the seconds in which soaked ground dries.
const SOAKING_RAIN: f64 = 0.01;
const DRYING_TIME: f64 = 600.0;

impl SoftGround {
    /// The weather. It starts as [`Weather::CLEAR`].
    pub fn weather(&self) -> Weather {
        self.weather.now.weather
    }

    /// Sets the weather from now on. It fails if a rate is out of range.
    pub fn set_weather(&mut self, weather: Weather) -> Result<(), Error> {
        self.weather.set(Conditions { weather: weather.checked()?, ..self.weather.now });
        Ok(())
    }

    /// The flood's world y, if there is one.
    pub fn water_level(&self) -> Option<f32> {
        self.weather.now.water.map(|level| (level as f64 / NANO) as f32)
    }

    /// Sets the flood's world y, or takes the flood away. It fails unless that is within 10⁹ m of 0.
    pub fn set_water_level(&mut self, level: Option<f32>) -> Result<(), Error> {
        level.map_or(Ok(()), |y| require(y.abs() <= 1e9, "water_level", y, "within 1e9 m of 0"))?;
        self.weather.set(Conditions { water: level.map(|y| billionths(y.into())), ..self.weather.now });
        Ok(())
    }

    /// From 0 for dry ground to 1 for soaked, when puddles fill the ruts. Rain raises it, and without
    /// rain it drains from 1 to 0 in ten minutes.
    pub fn wetness(&self) -> f32 {
        (f64::from(self.weather.now.wetness) / NANO) as f32
    }

    /// Sets the wetness. It fails unless that is from 0 to 1.
    pub fn set_wetness(&mut self, wetness: f32) -> Result<(), Error> {
        require((0.0..=1.0).contains(&wetness), "wetness", wetness, "from 0 to 1")?;
        self.weather.set(Conditions { wetness: billionths(wetness.into()) as u32, ..self.weather.now });
        Ok(())
    }

    /// The metres by which snow that [piles up](Weather::piles_up) has raised the untouched top.
    pub fn piled(&self) -> f32 {
        self.land.layer.raised as f32
    }

    /// Sets that, as for a thaw. It fails unless the layer is then from its first depth to 6.5 m deep.
    pub fn set_piled(&mut self, metres: f32) -> Result<(), Error> {
        let most = self.most_piled() as f64 / NANO;
        require((0.0..=most).contains(&metres.into()), "piled", metres, format_args!("from 0 to {most} m"))?;
        let piled = ((f64::from(metres) / DEPTH_UNIT).round() as u64 * CLOCK_STEPS).min(self.most_piled());
        self.weather.set(Conditions { extras: Extras { piled, ..self.weather.now.extras }, ..self.weather.now });
        self.refresh_land();
        Ok(())
    }

    /// In nanometres.
    pub(crate) fn most_piled(&self) -> u64 {
        billionths((MAX_DEPTH - self.land.layer.map.range()[1]).into()) as u64
    }

    /// Lets the weather act, moved soil slide and tracked prints age for 0 to 10⁶ seconds, and frees a few tiles that have filled. Call it once
    /// a frame. Frames that add up to the same time give the same ground, on every machine.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        require((0.0..=1e6).contains(&seconds), "seconds", seconds, "from 0 to 1e6")?;
        let steps = (f64::from(seconds) * SECOND as f64).round() as u64;
        if steps > 0 && !self.weather.now.is_still() {
            self.weather_for(steps);
        }
        self.slide_for(steps);
        self.free_filled();
        Ok(())
    }

    /// Lets this much snow fall: it is taken off the depth of every print, and fades stains. The call
    /// frees a few tiles that have filled and touches no other, and many small falls come to the same as
    /// one large one. It takes 0 to 1000 m.
    pub fn refill(&mut self, metres: f32) -> Result<(), Error> {
        require((0.0..=1e3).contains(&metres), "refill", metres, "from 0 to 1000 m")?;
        let steps = (f64::from(metres) / DEPTH_UNIT * CLOCK_STEPS as f64).round();
        self.snow(steps as u64);
        self.free_filled();
        Ok(())
    }

    fn free_filled(&mut self) {
        let fallen = self.freeing_clock();
        if fallen == 0 {
            return;
        }
        for layer in 0..LAYER_COUNT {
            for coord in self.layers.all_mut()[layer].find_filled(fallen).into_iter().flatten() {
                #[cfg(feature = "save")]
                self.shelve(layer, coord);
                self.layers.all_mut()[layer].free(coord);
            }
        }
    }

    fn weather_for(&mut self, steps: u64) {
        let (most_piled, millis) = (self.most_piled(), self.millis());
        let now = &mut self.weather.now;
        let (from, to) = (now.phase, now.phase + steps);
        // What a rate brings is the difference of two totals, each rounded down, so no frame loses a remainder.
        let gain = |rate: f64| {
            let by = |time: u64| (i128::from(billionths(rate)) * i128::from(time)).div_euclid(SECOND.into());
            by(to) - by(from)
        };
        let (snow, drift) = (f64::from(now.weather.snowfall_rate()), now.weather.drift_rate());
        let (on_all, on_loose) = if now.weather.is_drift_loose() { (snow, gain(drift)) } else { (snow + drift, 0) };
        let on_all = gain(on_all);
        if now.extras.micros > 0 {
            // A thousandth is a million billionths.
            now.extras.micros = now.extras.micros.saturating_add(gain(1e-3) as u64);
        }
        if now.weather.is_piling_up() {
            now.extras.piled = now.extras.piled.saturating_add(gain(snow) as u64).min(most_piled);
        }

        let rain = f64::from(now.weather.rain_rate());
        let wetting = if rain > 0.0 { rain / SOAKING_RAIN } else { -1.0 / DRYING_TIME };
        now.wetness = (i128::from(now.wetness) + gain(wetting)).clamp(0, NANO as i128) as u32;

        let flood = f64::from(now.weather.flood_rate());
        if flood != 0.0 {
            let lowest = billionths(self.land.origin[1] + f64::from(self.land.bare.map.range()[0]));
            // A rising flood starts at the lowest ground, and a falling one ends there.
            let level = now.water.or((flood > 0.0).then_some(lowest)).map(|level| i128::from(level) + gain(flood));
            let level = level.filter(|&level| flood > 0.0 || level >= lowest.into());
            now.water = level.map(|level| level.clamp((-FARTHEST).into(), FARTHEST.into()) as i64);
        }

        now.phase = if now.is_still() { 0 } else { to % SECOND };
        self.weather.elapsed = self.weather.elapsed.saturating_add(steps.into());
        self.refresh_land();
        self.snow(on_all as u64);
        if on_loose > 0 {
            self.drift_loose(on_loose as u64);
        }
        self.fade_since(millis);
    }
}
