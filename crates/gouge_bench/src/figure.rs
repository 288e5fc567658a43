//! Results, as text and as JSON.

use std::fmt;

use serde_json::{Value, json};

/// Nanoseconds over a row's repetitions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub median: f64,
    pub worst: f64,
}

impl Spread {
    /// There must be at least one sample.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Spread {
        let mut samples: Vec<f64> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        Spread { median: samples[samples.len() / 2], worst: samples[samples.len() - 1] }
    }
}

/// One method's times.
#[derive(Clone, Copy)]
pub struct Timing {
    /// On the GPU for a GPU row, and otherwise on the CPU.
    pub time: Spread,
    /// For a GPU row, the CPU's time to do the work and record it, and then to submit it.
    pub host: Option<[Spread; 2]>,
}

impl From<Spread> for Timing {
    fn from(time: Spread) -> Timing {
        Timing { time, host: None }
    }
}

/// One line of results.
pub struct Figure {
    name: String,
    ours: Timing,
    other: Option<(&'static str, Timing)>,
    counts: Vec<(&'static str, u64)>,
}

impl Figure {
    pub fn new(name: impl Into<String>, ours: impl Into<Timing>) -> Figure {
        Figure { name: name.into(), ours: ours.into(), other: None, counts: Vec::new() }
    }

    pub fn beside(self, name: &'static str, other: impl Into<Timing>) -> Figure {
        Figure { other: Some((name, other.into())), ..self }
    }

    /// Adds a figure that is not a time, under its own key.
    pub fn counting(mut self, key: &'static str, count: u64) -> Figure {
        self.counts.push((key, count));
        self
    }

    pub fn to_json(&self) -> Value {
        let mut object = json!({ "name": self.name });
        for &(key, count) in &self.counts {
            object[key] = count.into();
        }
        let mut add = |side: &str, timing: Timing| {
            let host = ["_cpu", "_submit"].into_iter().zip(timing.host.into_iter().flatten());
            for (part, spread) in host.chain([("", timing.time)]) {
                object[format!("{side}{part}_ns")] = spread.median.into();
                object[format!("{side}{part}_worst_ns")] = spread.worst.into();
            }
        };
        add("ours", self.ours);
        if let Some((name, other)) = self.other {
            add("other", other);
            object["other"] = name.into();
        }
        object
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, scale) = if self.median < 1e3 { ("ns", 1.0) } else { ("µs", 1e3) };
        write!(f, "{:.1} {unit} (worst {:.1})", self.median / scale, self.worst / scale)
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host {
            Some([cpu, submit]) => write!(f, "GPU {}, CPU {cpu}, submit {submit}", self.time),
            None => self.time.fmt(f),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<24}{}", self.name, self.ours)?;
        for &(key, count) in &self.counts {
            write!(f, ", {key} {count}")?;
        }
        let Some((name, other)) = self.other else { return Ok(()) };
        write!(f, "\n  {name:<22}{other}: {:.2}x as long", other.time.median / self.ours.time.median)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_gives_medians_and_has_a_comparison_only_where_there_is_one() {
        let figure = Figure::new("row", Spread::of([9.0, 1.0, 2.0]));
        assert_eq!(figure.to_json(), json!({ "name": "row", "ours_ns": 2.0, "ours_worst_ns": 9.0 }));
        assert_eq!(figure.beside("classic", Spread::of([5.0])).to_json()["other_ns"], 5.0);
    }
}
