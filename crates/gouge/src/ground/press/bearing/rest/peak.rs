//! The greatest value of a function that is smooth between creases, by branch and bound.
//!
//! Three samples of a short window bound the function within it. A window whose bound is no better
//! than the best sample so far is dropped, and the others are halved.

/// How far short of the peak the answer may fall, in metres.
const TOLERANCE: f64 = 1e-5;
/// The interval is cut into windows, each sampled at its ends and middle. The upper limit bounds the work.
const LEAST_WINDOWS: usize = 4;
const MOST_WINDOWS: usize = 128;
/// With this many, a window seldom holds both a ridge and a valley.
const WINDOWS_TO_A_CELL: f64 = 1.5;
/// The most times that a window is halved.
const HALVINGS: u32 = 16;

/// The peak of `height` from -1 to 1, which is so many `cells` between creases wide.
pub fn peak(cells: f64, height: impl Fn(f64) -> f64) -> f64 {
    let windows = ((cells * WINDOWS_TO_A_CELL).ceil() as usize).clamp(LEAST_WINDOWS, MOST_WINDOWS);
    let place = |sample: usize| sample as f64 / windows as f64 - 1.0;
    // All are sampled before any is searched, so that the best so far rules most of them out.
    let samples = &mut [0.0; 2 * MOST_WINDOWS + 1][..=2 * windows];
    for (sample, value) in samples.iter_mut().enumerate() {
        *value = height(place(sample));
    }
    let mut best = samples.iter().copied().fold(f64::MIN, f64::max);
    for middle in (1..2 * windows).step_by(2) {
        let values = [samples[middle - 1], samples[middle], samples[middle + 1]];
        Window { middle: place(middle), half: 1.0 / windows as f64, values }.search(&height, HALVINGS, &mut best);
    }
    best
}

struct Window {
    middle: f64,
    half: f64,
    /// At its start, its middle and its end.
    values: [f64; 3],
}

impl Window {
    /// Raises `best` to the window's peak, if that is higher.
    fn search(&self, height: &impl Fn(f64) -> f64, halvings: u32, best: &mut f64) {
        let [start, middle, end] = self.values;
        // A curve that bulges up stays under the line through two samples, beyond them. One that sags
        // is highest at an end, which has been counted.
        let bound = 2.0 * middle - start.min(end);
        if halvings == 0 || bound <= *best + TOLERANCE {
            return;
        }
        let half = self.half / 2.0;
        let halves = [(self.middle - half, start, middle), (self.middle + half, middle, end)]
            .map(|(middle, start, end)| Window { middle, half, values: [start, height(middle), end] });
        *best = halves.iter().map(|window| window.values[1]).fold(*best, f64::max);
        for window in &halves {
            window.search(height, halvings - 1, best);
        }
    }
}
