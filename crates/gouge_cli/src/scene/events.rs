//! What happens to a ground at given times: `[[weather]]` and `[[stain]]`.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gouge::{Brush, Ink, Place, SoftGround, Weather};
use serde::Deserialize;

use super::brush::{Files, brushed};
use super::source::Table;

/// In seconds.
const MAX_TIME: f64 = 1e6;
/// Of each kind.
const MAX_EVENTS: usize = 10_000;
/// The most texels under a scene's stains together, each rounded up by a tile's side.
const MAX_STAINED: f64 = 1e8;
const TILE: f64 = 64.0;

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
    piles_up: Option<bool>,
    loose_drift: Option<bool>,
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

/// Those still to come, in order of time, each with its table.
pub struct Events(VecDeque<(f64, Table, Event)>);

impl Events {
    pub(super) fn check(weather: &[WeatherKeys], stains: &[StainKeys]) -> Result<()> {
        for (name, count) in [("weather", weather.len()), ("stain", stains.len())] {
            ensure!(count <= MAX_EVENTS, "there are {count} `{name}` tables, but the limit is {MAX_EVENTS}");
        }
        for (index, keys) in weather.iter().enumerate() {
            check_time(keys.time).with_context(|| Table::named("weather").nth(index))?;
        }
        let mut stains = stains.iter().enumerate();
        stains.try_for_each(|(index, keys)| keys.check().with_context(|| Table::named("stain").nth(index)))
    }

    /// Each is tried on a copy of `ground`, so that a mistake is found though the scene ends before it.
    pub fn new(
        folder: &Path,
        ground: &SoftGround,
        snowfall: Option<f32>,
        weather: &[WeatherKeys],
        stains: &[StainKeys],
    ) -> Result<Events> {
        let first = Event::Weather(WeatherKeys { snowfall, ..Default::default() });
        let mut events = vec![(0.0, Table::named("ground"), first)];
        for (index, keys) in weather.iter().enumerate() {
            events.push((keys.time, Table::named("weather").nth(index), Event::Weather(keys.clone())));
        }
        let (mut files, mut stained) = (Files::new(folder), 0.0);
        for (index, keys) in stains.iter().enumerate() {
            let table = Table::named("stain").nth(index);
            events.push((keys.time, table.clone(), keys.event(&mut files, ground, &mut stained).context(table)?));
        }
        let mut trial = ground.clone();
        for (_, table, event) in &events {
            event.apply(&mut trial).context(table.clone())?;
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

fn check_time(time: f64) -> Result<()> {
    ensure!((0.0..=MAX_TIME).contains(&time), "`time` is {time}, but must be from 0 to {MAX_TIME}");
    Ok(())
}

impl StainKeys {
    fn check(&self) -> Result<()> {
        check_time(self.time)?;
        ensure!(self.at.iter().all(|v| v.is_finite()), "`at` is {:?}, but must be finite", self.at);
        self.mark().check(true)
    }

    /// `stained` counts the texels under the stains so far.
    fn event(&self, files: &mut Files, ground: &SoftGround, stained: &mut f64) -> Result<Event> {
        let (mark, level) = (self.mark(), ground.size().map(|side| f64::from(side / ground.texel())));
        let brush = mark.brush(files)?;
        let [width, height] = [0, 1].map(|axis| (f64::from(brush.bounds().size()[axis]) + TILE).min(level[axis]));
        *stained = (*stained + width * height).min(level[0] * level[1]);
        ensure!(*stained <= MAX_STAINED, "too large: the limit is {MAX_STAINED} texels under all stains");
        Ok(Event::Stain(brush, Place::precise(self.at), mark.ink(files)?))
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
        set(ground, self.piles_up, Weather::piles_up)?;
        set(ground, self.loose_drift, Weather::loose_drift)?;
        set(ground, self.snowfall, Weather::snowfall).context("`snowfall`")?;
        set(ground, self.rain, Weather::rain).context("`rain`")?;
        set(ground, self.wind, Weather::wind).context("`wind`")?;
        set(ground, self.flood, Weather::flood).context("`flood`")
    }
}
