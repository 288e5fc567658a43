//! The weather and the water.

use super::numbers::read_u64;
use crate::error::Error;
use crate::ground::Weather;
use crate::ground::weather::state::{Conditions, Extras, WeatherState};
use crate::save::section::{In, Out, Tag};

pub(super) const WEATHER: Tag = *b"GWEA";

pub(super) fn write(out: &mut Out, state: &WeatherState) {
    if *state != WeatherState::default() {
        out.bytes(&state.now.usual_bytes());
        out.bytes(&state.revision.to_le_bytes());
        out.bytes(&state.elapsed.to_le_bytes());
        out.bytes(&state.now.extra_bytes());
    }
}

pub(super) fn read(input: &mut In) -> Result<WeatherState, Error> {
    let rates = input.array::<20>()?;
    let weather = Weather::from_array(std::array::from_fn(|i| f32::from_le_bytes(rates.as_chunks().0[i])));
    let mut now = Conditions {
        weather: weather.checked().map_err(|error| input.malformed(error))?,
        wetness: u32::from_le_bytes(input.array()?),
        water: Some(i64::from_le_bytes(input.array()?)).filter(|&level| level != i64::MIN),
        phase: read_u64(input)?,
        extras: Extras::default(),
    };
    let (revision, elapsed) = (read_u64(input)?, u128::from_le_bytes(input.array()?));
    if input.left() > 0 {
        let options = read_u64(input)?;
        let weather = u8::try_from(options).ok().and_then(|options| now.weather.with_options(options));
        now.weather = weather.ok_or_else(|| input.malformed(format_args!("there are no options {options}")))?;
        let [piled, drifted, sliding] = [read_u64(input)?, read_u64(input)?, read_u64(input)?];
        now.extras = Extras { piled, drifted, sliding, micros: if input.left() > 0 { read_u64(input)? } else { 0 } };
    }
    if !now.is_sound() {
        return Err(input.malformed("the wetness, the water level or the time is out of range"));
    }
    Ok(WeatherState { now, revision, elapsed })
}
