//! The weather and the water that it leaves, stepped in integers.
//!
//! A rate is a whole number of billionths a second, and time is counted in steps so fine that a
//! frame's `f32` is a whole number of them. What a span of time brings is then the same however it is cut.

use super::Weather;

/// Billionths to a metre, and to full wetness.
pub(crate) const NANO: f64 = 1e9;
/// Steps of time to a second.
pub(crate) const SECOND: u64 = 1 << 40;
/// The farthest that the water level goes from 0, in nanometres.
pub(crate) const FARTHEST: i64 = 1_000_000_000_000_000_000;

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
    pub extras: Extras,
}

/// What only some grounds use. While all of it is 0 it is neither hashed nor saved.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Extras {
    /// The nanometres of snow that have piled up.
    pub piled: u64,
    /// Those that have drifted over loose soil alone, in this round of its turns.
    pub drifted: u64,
    /// The time into a cycle of sliding. It is 0 while nothing slides.
    pub sliding: u64,
    /// The microseconds for which it has been tracking, plus one. It is 0 for a ground that is not.
    pub micros: u64,
}

impl Conditions {
    pub fn to_bytes(self) -> Vec<u8> {
        [self.usual_bytes(), self.extra_bytes()].concat()
    }

    pub fn extra_bytes(self) -> Vec<u8> {
        let Extras { piled, drifted, sliding, micros } = self.extras;
        let words = [self.weather.options().into(), piled, drifted, sliding, micros];
        let count = if micros > 0 { 5 } else { 4 * usize::from(words != [0; 5]) };
        words.map(u64::to_le_bytes)[..count].concat()
    }

    pub fn usual_bytes(self) -> Vec<u8> {
        let rates = self.weather.to_array().map(f32::to_le_bytes);
        let water = self.water.unwrap_or(i64::MIN).to_le_bytes();
        [rates.as_flattened(), &self.wetness.to_le_bytes(), &water, &self.phase.to_le_bytes()].concat()
    }

    /// Whether the water and the phase are in range.
    #[cfg(feature = "save")]
    pub fn is_sound(&self) -> bool {
        let water = self.water.is_none_or(|level| (-FARTHEST..=FARTHEST).contains(&level));
        water
            && f64::from(self.wetness) <= NANO
            && self.phase < SECOND
            && self.extras.sliding < SECOND
            && self.extras.drifted < NANO as u64
    }

    pub(crate) fn is_still(&self) -> bool {
        self.weather == Weather::CLEAR && self.wetness == 0 && self.extras.micros == 0
    }
}

/// The conditions, and their place in the order by which peers pick the latest.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WeatherState {
    pub now: Conditions,
    /// Rises with each change that is not the passing of time.
    pub revision: u64,
    /// The steps of time for which this revision has moved.
    pub elapsed: u128,
}

impl WeatherState {
    pub(crate) fn set(&mut self, mut now: Conditions) {
        if now.is_still() {
            now.phase = 0;
        }
        if now != self.now {
            *self = WeatherState { now, revision: self.revision.saturating_add(1), elapsed: 0 };
        }
    }

    /// Takes the other's place if that is the later, and says whether it was.
    #[cfg(feature = "save")]
    pub(crate) fn merge(&mut self, other: &WeatherState) -> bool {
        let order = |state: &WeatherState| (state.revision, state.elapsed, state.now.to_bytes());
        let later = other != self && order(other) > order(self);
        if later {
            *self = *other;
        }
        later
    }
}

pub(crate) fn billionths(value: f64) -> i64 {
    (value * NANO).round() as i64
}
