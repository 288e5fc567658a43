//! What a game lends to one step: threads, a budget, and the bodies in the way.

use crate::pixel::{Brush, Position};

/// Threads that a host lends to a step. Gouge starts none, and the result is the same with any number.
///
/// With the `rayon` feature, a `rayon::ThreadPool` is one.
pub trait Threads {
    /// Calls `job` once with each number below `count`, in any order and on any threads, and returns when all are done.
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}

#[cfg(feature = "rayon")]
impl Threads for rayon::ThreadPool {
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        use rayon::prelude::*;
        self.install(|| (0..count).into_par_iter().with_max_len(1).for_each(job));
    }
}

/// A body in the way of the flow.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub shape: &'a Brush,
    pub at: [i32; 2],
    pub stops_fluids: bool,
}

/// The options of one [`step_with`](crate::PixelTerrain::step_with). Peers that must agree give the same budget and bodies.
///
/// ```
/// use gouge::{Brush, PixelTerrain, Stepping};
///
/// # let mut terrain = PixelTerrain::blank([640, 480])?;
/// let door = Brush::rectangle([8, 60]);
/// terrain.step_with(&Stepping::new().budget(200).body(&door, [300, 400]));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Stepping<'a> {
    pub(super) threads: Option<&'a dyn Threads>,
    pub(super) budget: Option<usize>,
    pub(super) bodies: Vec<Body<'a>>,
}

impl<'a> Stepping<'a> {
    /// One thread, no budget and no bodies.
    pub fn new() -> Stepping<'a> {
        Stepping::default()
    }

    /// Spreads the work over these threads, when there is enough of it.
    pub fn threads(self, threads: &'a dyn Threads) -> Stepping<'a> {
        Stepping { threads: Some(threads), ..self }
    }

    /// Caps the work at this many squares of 64x64 pixels in which matter is moving, and at least one. When there are
    /// more, strips of the level take turns, so all flows more slowly. A square counts from the step after it starts to move.
    pub fn budget(self, squares: usize) -> Stepping<'a> {
        Stepping { budget: Some(squares.max(1)), ..self }
    }

    /// A body that nothing flows into during this step, placed as an edit's brush is. What is in it already stays there.
    pub fn body(mut self, shape: &'a Brush, at: impl Into<Position>) -> Stepping<'a> {
        self.bodies.push(Body { shape, at: at.into().pixel, stops_fluids: true });
        self
    }

    /// A body that only powder stops at. Liquid fills its place, so a query can tell how deep it floats.
    pub fn porous_body(mut self, shape: &'a Brush, at: impl Into<Position>) -> Stepping<'a> {
        self.bodies.push(Body { shape, at: at.into().pixel, stops_fluids: false });
        self
    }
}

impl std::fmt::Debug for Stepping<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stepping").field("budget", &self.budget).finish_non_exhaustive()
    }
}
