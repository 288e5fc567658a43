//! Which of a layer's pages get a slot when there are too few for all.
//!
//! Each level is wanted within a range of the foci, and a page's priority is its distance as a share
//! of that range. The lowest priorities win, so every level's range shrinks by the same share, and
//! the shaders are told how far each can still be relied on.

use std::cmp::Ordering;

use super::key::Key;
use crate::ground::foci::Foci;

/// Far trails are given up last: the top level's distances count for this much.
pub(in crate::ground) const TOP_WEIGHT: f64 = 0.125;

/// A page near enough to be resident, and its slot if it is. The lowest priority comes first.
#[derive(Clone, Copy)]
pub(in crate::ground) struct Candidate {
    pub priority: f64,
    pub key: Key,
    pub slot: Option<usize>,
}

impl Candidate {
    /// Ties go to the coarser page, and then by place, so that the choice never depends on a hash map's order.
    pub(super) fn order(&self, other: &Candidate) -> Ordering {
        let place = |key: Key| (key.level, key.page);
        self.priority.total_cmp(&other.priority).then_with(|| place(other.key).cmp(&place(self.key)))
    }
}

pub(in crate::ground) struct Residency {
    /// Within how many texels of a focus level 0 is wanted, and the top level.
    fine_range: f64,
    pub far_range: f64,
    /// The foci that pages were last chosen for, or `None` if they must be again.
    pub chosen_for: Option<Foci>,
    /// The priority from which pages did not fit, or 1 if all did.
    cut: f64,
}

impl Residency {
    pub fn new(fine_range: f64, far_range: f64) -> Residency {
        Residency { fine_range, far_range, chosen_for: None, cut: 1.0 }
    }

    /// Lets the last choice stand only while each focus is within `margin` texels of where it was.
    pub fn follow(&mut self, foci: &Foci, margin: f64) {
        self.chosen_for.take_if(|chosen_for| !chosen_for.is_near(foci, margin));
    }

    /// Keeps the most urgent candidates that there is room for, in no order.
    pub fn choose(&mut self, foci: &Foci, candidates: &mut Vec<Candidate>, room: usize) {
        self.cut = 1.0;
        if candidates.len() > room {
            let (_, first_left_out, _) = candidates.select_nth_unstable_by(room, Candidate::order);
            self.cut = first_left_out.priority.min(1.0);
            candidates.truncate(room);
        }
        self.chosen_for = Some(foci.clone());
    }

    /// Whether a page in range was left out.
    pub fn is_crowded(&self) -> bool {
        self.cut < 1.0
    }

    /// How many texels out the finest and the top level can be relied on.
    pub fn ranges(&self) -> [f32; 2] {
        let ranges = [self.fine_range * self.cut, self.far_range * (self.cut / TOP_WEIGHT).min(1.0)];
        ranges.map(|range| range.max(1.0) as f32)
    }
}
