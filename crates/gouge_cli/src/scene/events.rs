//! What happens to a ground at given times: `[[weather]]` and `[[stain]]`.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gouge::{Brush, Ink, Place, SoftGround, Weather};
use serde::Deserialize;

use super::brush::{Files, brushed};

/// In seconds.
const MAX_TIME: f64 = 1e6;

/// What is left out stays as it was.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeatherKeys {
    #[serde(default)]
    time: f64,
    snowfall: Option<f32>,
    rain: Option<f32>,
    wind: Option<[f32; 2]>,
    flood: Option<f32>,
    water_level: Option<f32>,
    wetness: Option<f32>,
}

brushed! { StainKeys {
    #[serde(default)]
    time: f64,
    at: [f64; 2],
}}

enum Event {
    Weather(WeatherKeys),
    Stain(Brush, Place, Ink),
}

/// Those still to come, in order of time, each with the name of its table.
pub struct Events(VecDeque<(f64, String, Event)>);

impl Events {
    /// Each is tried on a copy of `ground`, so that a mistake is found though the scene ends before it.
    pub fn new(
        folder: &Path,
        ground: &SoftGround,
        snowfall: Option<f32>,
        weather: &[WeatherKeys],
        stains: &[StainKeys],
    ) -> Result<Events> {
        let mut events = vec![(0.0, "[ground]".into(), Event::Weather(WeatherKeys { snowfall, ..Default::default() }))];
        for (index, keys) in weather.iter().enumerate() {
            events.push((keys.time, format!("weather {}", index + 1), Event::Weather(keys.clone())));
        }
        let mut files = Files::new(folder);
        for (index, keys) in stains.iter().enumerate() {
            let name = format!("stain {}", index + 1);
            events.push((keys.time, name.clone(), keys.event(&mut files).context(name)?));
        }
        for (time, name, event) in &events {
            ensure!((0.0..=MAX_TIME).contains(time), "{name}: `time` is {time}, but must be from 0 to {MAX_TIME}");
            event.apply(&mut ground.clone()).context(name.clone())?;
        }
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Events(events.into()))
    }

    /// The last one's time.
    pub fn end(&self) -> f64 {
        self.0.back().map_or(0.0, |event| event.0)
    }

    /// Lets the weather act from one time to another, stopping for each event, whatever the frame rate.
    pub fn play(&mut self, ground: &mut SoftGround, [mut reached, end]: [f64; 2]) -> Result<()> {
        while let Some((time, name, event)) = self.0.pop_front_if(|event| event.0 <= end) {
            ground.advance((time - reached) as f32)?;
            event.apply(ground).context(name)?;
            reached = time;
        }
        Ok(ground.advance((end - reached) as f32)?)
    }
}

impl StainKeys {
    fn event(&self, files: &mut Files) -> Result<Event> {
        ensure!(self.at.iter().all(|v| v.is_finite()), "`at` is {:?}, but must be finite", self.at);
        let mark = self.mark();
        Ok(Event::Stain(mark.brush(files)?, Place::precise(self.at), mark.ink(files)?))
    }
}

impl Event {
    fn apply(&self, ground: &mut SoftGround) -> Result<()> {
        match self {
            Event::Weather(keys) => keys.apply(ground),
            Event::Stain(brush, place, ink) => Ok(ground.stain(brush, *place, ink.clone())?),
        }
    }
}

impl WeatherKeys {
    fn apply(&self, ground: &mut SoftGround) -> Result<()> {
        fn set<T>(ground: &mut SoftGround, value: Option<T>, with: fn(Weather, T) -> Weather) -> Result<()> {
            Ok(value.map_or(Ok(()), |value| ground.set_weather(with(ground.weather(), value)))?)
        }
        self.water_level.map_or(Ok(()), |level| ground.set_water_level(Some(level))).context("`water_level`")?;
        self.wetness.map_or(Ok(()), |wetness| ground.set_wetness(wetness)).context("`wetness`")?;
        set(ground, self.snowfall, Weather::snowfall).context("`snowfall`")?;
        set(ground, self.rain, Weather::rain).context("`rain`")?;
        set(ground, self.wind, Weather::wind).context("`wind`")?;
        set(ground, self.flood, Weather::flood).context("`flood`")
    }
}
