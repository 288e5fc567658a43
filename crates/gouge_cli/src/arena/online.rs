//! A game between two processes, as the window shows it. A failure stops the game and stays on screen.

use eframe::egui;
use gouge::PixelTerrain;

use super::game::{Event, Game, Input};
use super::net::{Peer, Role};

pub struct Online {
    pub player: usize,
    peer: Result<Peer, String>,
}

impl Online {
    pub fn new(role: Role, level: &PixelTerrain) -> Online {
        Online { player: role.player(), peer: Peer::new(role, level).map_err(|error| format!("{error:#}")) }
    }

    /// As [`Peer::step`].
    pub fn step(&mut self, game: &mut Game, input: Input) -> Option<Vec<Event>> {
        self.peer.as_mut().ok()?.step(game, input).unwrap_or_else(|error| {
            self.peer = Err(format!("{error:#}"));
            None
        })
    }

    pub fn failure(&self) -> Option<&str> {
        self.peer.as_ref().err().map(String::as_str)
    }

    /// Why the game is not running, if it is not.
    pub fn notice(&self) -> Option<String> {
        let waiting = self.peer.as_ref().ok().filter(|peer| !peer.is_playing());
        self.failure().or(waiting.map(Peer::status)).map(sentence)
    }

    pub fn panel(&self, ui: &mut egui::Ui) {
        match &self.peer {
            Ok(peer) => ui.label(format!("{}\n{} rollbacks", sentence(peer.status()), peer.rollbacks())),
            Err(failure) => ui.colored_label(ui.visuals().error_fg_color, sentence(failure)),
        };
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
