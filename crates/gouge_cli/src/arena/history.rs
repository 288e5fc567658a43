//! The sandbox's undo and redo.

use std::collections::VecDeque;

use gouge::{EditQueue, Outcome, PixelTerrain};

/// The most strokes that can be undone. Each holds only the tiles that it changed.
const DEPTH: usize = 64;

#[derive(Default)]
pub struct History {
    past: VecDeque<PixelTerrain>,
    future: Vec<PixelTerrain>,
    /// The stroke in progress has its step in `past`.
    recorded: bool,
}

impl History {
    /// Applies the queue as part of the stroke in progress. A stroke that changes nothing is no step.
    pub fn apply(&mut self, terrain: &mut PixelTerrain, queue: &EditQueue) -> Vec<Outcome> {
        let before = (!self.recorded && !queue.is_empty()).then(|| terrain.snapshot());
        let outcomes = terrain.update(queue);
        let changed = |outcome: &Outcome| outcome.result.as_ref().is_ok_and(|report| !report.is_empty());
        if let Some(before) = before.filter(|_| outcomes.iter().any(changed)) {
            if self.past.len() == DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.future.clear();
            self.recorded = true;
        }
        outcomes
    }

    pub fn end_stroke(&mut self) {
        self.recorded = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, terrain: &mut PixelTerrain) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(terrain.snapshot());
            terrain.restore(&earlier);
            self.end_stroke();
        }
    }

    pub fn redo(&mut self, terrain: &mut PixelTerrain) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(terrain.snapshot());
            terrain.restore(&later);
        }
    }
}

#[cfg(test)]
mod tests {
    use gouge::Brush;

    use super::*;

    const EARTH: [u8; 4] = [120, 80, 40, 255];

    fn level() -> (PixelTerrain, History) {
        (PixelTerrain::builder().size([400, 100]).solid(EARTH).build().unwrap(), History::default())
    }

    /// Digs at each x, a frame apart.
    fn stroke(history: &mut History, terrain: &mut PixelTerrain, xs: &[i32]) {
        let queue = EditQueue::new();
        for &x in xs {
            queue.carve(Brush::circle(1), [x, 50]);
            history.apply(terrain, &queue);
        }
        history.end_stroke();
    }

    #[test]
    fn a_stroke_is_one_step_and_a_new_one_ends_redo() {
        let (mut terrain, mut history) = level();
        let dug = |terrain: &PixelTerrain| [10, 100, 200, 300].map(|x| !terrain.is_solid([x, 50]));
        stroke(&mut history, &mut terrain, &[10, 100]);
        stroke(&mut history, &mut terrain, &[10, 200]);
        stroke(&mut history, &mut terrain, &[200]);
        history.undo(&mut terrain);
        assert_eq!(dug(&terrain), [true, true, false, false]);
        history.undo(&mut terrain);
        assert_eq!((dug(&terrain), history.can_undo()), ([false; 4], false));
        history.redo(&mut terrain);
        assert_eq!((dug(&terrain), history.can_redo()), ([true, true, false, false], true));
        stroke(&mut history, &mut terrain, &[300]);
        history.redo(&mut terrain);
        assert_eq!(dug(&terrain), [true, true, false, true]);
    }

    #[test]
    fn paint_is_undone() {
        let ((mut terrain, mut history), queue) = (level(), EditQueue::new());
        queue.paint(Brush::circle(5), [50, 50], [200, 0, 0]);
        history.apply(&mut terrain, &queue);
        assert_ne!(terrain.colour([50, 50]), EARTH);
        history.undo(&mut terrain);
        assert_eq!(terrain.colour([50, 50]), EARTH);
    }

    #[test]
    fn the_oldest_strokes_are_forgotten() {
        let (mut terrain, mut history) = level();
        let xs = || (0..DEPTH as i32 + 3).map(|index| 5 * index);
        xs().for_each(|x| stroke(&mut history, &mut terrain, &[x]));
        xs().for_each(|_| history.undo(&mut terrain));
        assert_eq!(xs().filter(|&x| !terrain.is_solid([x, 50])).collect::<Vec<_>>(), [0, 5, 10]);
    }
}
