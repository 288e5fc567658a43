//! Which slots may hold a particle. It follows from time alone, so nothing is read back.

/// Seconds in which a flake or drop fades in or out, and the longest that a kicked particle lives.
pub(super) const FADE: f32 = 1.5;
pub(super) const FLIGHT: f32 = 2.5;
/// Slots are held this many seconds longer, so that none is given up with a particle still in it.
const GRACE: f32 = 0.1;
/// The snowfall or rain, in metres a second, that fills its pool.
const HEAVIEST: f32 = 0.01;

/// A run of slots, used from its start.
#[derive(Default)]
pub(super) struct Pool {
    pub slots: u32,
    /// How many of them, from the first, are stepped and drawn.
    pub used: u32,
    /// For weather, how many should be falling. For kicks, the next slot to fill.
    pub mark: u32,
    /// Seconds until the slots from `mark` on, or all those of kicks, are empty.
    left: f32,
}

impl Pool {
    pub fn new(slots: u32) -> Pool {
        Pool { slots, ..Pool::default() }
    }

    /// Begins a frame of weather. The root keeps real rates in sight beside a game's, which are far higher.
    pub fn fall(&mut self, rate: f32, seconds: f32) {
        let wanted = ((rate / HEAVIEST).sqrt().min(1.0) * self.slots as f32).ceil() as u32;
        // When the weather eases, what is no longer wanted keeps its slots until it has faded.
        if wanted < self.mark {
            self.left = FADE + GRACE;
        }
        self.used = if self.left > 0.0 { self.used.max(wanted) } else { wanted };
        self.mark = wanted;
        self.left = (self.left - seconds).max(0.0);
    }

    /// Begins a frame in which `births` are kicked up, and gives the first one's slot.
    pub fn throw(&mut self, births: u32, seconds: f32) -> u32 {
        // The slots are a ring. Once all are empty it starts again, so that a few kicks use only a few.
        if self.left <= 0.0 {
            (self.mark, self.used) = (0, 0);
        }
        let head = self.mark;
        self.used = self.used.max(head + births).min(self.slots);
        self.mark = (head + births) % self.slots;
        self.left = if births > 0 { FLIGHT + GRACE } else { (self.left - seconds).max(0.0) };
        head
    }
}
