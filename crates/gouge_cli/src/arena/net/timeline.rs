//! Does what ggrs asks of the game: save it, load it and step it.

use std::mem::{Discriminant, discriminant};
use std::net::SocketAddr;

use ggrs::{Frame, GgrsRequest};
use gouge::PixelTerrain;

use crate::arena::game::{Event, Game, Input};

/// The most frames that are played on a guess, and so the deepest rollback.
pub const PREDICTION: usize = 8;
/// The frame whose hash two peers tell each other, and at which bots with no window stop.
pub const CHECKPOINT: Frame = 600;

pub struct Rules;

impl ggrs::Config for Rules {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = SocketAddr;
}

/// An event that was handed out to be shown.
struct Shown {
    frame: Frame,
    kind: Discriminant<Event>,
    /// A rollback took it back. The next event of its kind is taken for it, though a corrected
    /// input may have moved it by a few pixels or frames.
    undone: bool,
}

pub struct Timeline {
    level: PixelTerrain,
    frame: Frame,
    shown: Vec<Shown>,
    unshown: Vec<Event>,
    pub rollbacks: u32,
    /// The hash at the checkpoint, which a rollback may still change.
    pub checkpoint: Option<u64>,
}

impl Timeline {
    pub fn new(level: &PixelTerrain) -> Timeline {
        let level = level.clone();
        Timeline { level, frame: 0, shown: Vec::new(), unshown: Vec::new(), rollbacks: 0, checkpoint: None }
    }

    /// If the game got to a new frame, the events that no earlier call returned.
    pub fn obey(&mut self, game: &mut Game, requests: Vec<GgrsRequest<Rules>>) -> Option<Vec<Event>> {
        let newest = self.frame;
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let hash = game.hash();
                    self.checkpoint = (frame == CHECKPOINT).then_some(hash).or(self.checkpoint);
                    cell.save(frame, Some(game.snapshot()), Some(hash.into()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    game.restore(&cell.data().expect("ggrs loads only what it had saved"));
                    self.shown.iter_mut().for_each(|shown| shown.undone |= shown.frame >= frame);
                    (self.frame, self.rollbacks) = (frame, self.rollbacks + 1);
                }
                GgrsRequest::AdvanceFrame { inputs } => self.step(game, [inputs[0].0, inputs[1].0]),
            }
        }
        self.shown.retain(|shown| self.frame - shown.frame <= 2 * PREDICTION as Frame);
        (self.frame > newest).then(|| std::mem::take(&mut self.unshown))
    }

    fn step(&mut self, game: &mut Game, inputs: [Input; 2]) {
        if game.is_over() {
            game.rematch(&self.level);
        }
        for event in game.step(inputs) {
            let now = Shown { frame: self.frame, kind: discriminant(&event), undone: false };
            match self.shown.iter_mut().find(|shown| shown.undone && shown.kind == now.kind) {
                Some(earlier) => *earlier = now,
                None => {
                    self.shown.push(now);
                    self.unshown.push(event);
                }
            }
        }
        self.frame += 1;
    }
}
