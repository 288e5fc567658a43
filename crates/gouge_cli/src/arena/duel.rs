//! The game in the window: keys in, and the score and controls on screen.

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, FontId, Key, Rect, Vec2, pos2, vec2};
use gouge::{Camera, PixelTerrain};
use gouge_wgpu::PixelParticles;

use super::cameras::Cameras;
use super::effects::Effects;
use super::figures::TEAMS;
use super::game::{Button, FULL_HEALTH, Game, Input, STEP, WINNING_SCORE, bot};
use super::net::Role;
use super::online::Online;
use crate::window::Screen;

const NAMES: [&str; 2] = ["Pink", "Blue"];
const KEYS: [(Button, [Key; 2]); 9] = [
    (Button::Left, [Key::A, Key::ArrowLeft]),
    (Button::Right, [Key::D, Key::ArrowRight]),
    (Button::Up, [Key::W, Key::ArrowUp]),
    (Button::Down, [Key::S, Key::ArrowDown]),
    (Button::Jump, [Key::Space, Key::K]),
    (Button::Fire, [Key::F, Key::L]),
    (Button::Dig, [Key::G, Key::J]),
    (Button::Previous, [Key::Q, Key::I]),
    (Button::Next, [Key::E, Key::O]),
];
const LEGEND: [[&str; 3]; 7] = [
    ["", NAMES[0], NAMES[1]],
    ["Walk", "A  D", "Left  Right"],
    ["Aim", "W  S", "Up  Down"],
    ["Jump, jet", "Space", "K"],
    ["Fire", "F", "L"],
    ["Dig", "G", "J"],
    ["Weapon", "Q  E", "I  O"],
];
/// A player's card at full size, and the space round it, in points.
const CARD: Vec2 = vec2(240.0, 64.0);
const MARGIN: f32 = 12.0;
const SHADE: Color32 = Color32::from_black_alpha(170);
/// The most that one frame plays, in seconds. A slower machine plays in slow motion.
pub const LONGEST_FRAME: f32 = 8.0 * STEP;

pub struct Duel {
    pub game: Game,
    cameras: Cameras,
    bots: [bool; 2],
    /// Buttons pressed since the last step, so that a tap between two steps counts.
    tapped: [Input; 2],
    /// The game waits for a person's first key.
    started: bool,
    /// Seconds not yet played.
    owed: f32,
    pub online: Option<Online>,
}

impl Duel {
    pub fn new(level: &PixelTerrain, role: Option<Role>) -> Duel {
        Duel {
            game: Game::new(level.clone(), 0),
            cameras: Cameras::new(),
            bots: [false, role.is_none()],
            tapped: Default::default(),
            started: role.is_some(),
            owed: 0.0,
            online: role.map(|role| Online::new(role, level)),
        }
    }

    pub fn panel(&mut self, ui: &mut egui::Ui) {
        if let Some(online) = &self.online {
            online.panel(ui);
            ui.colored_label(team(online.player), format!("You are {}, with either set of keys", NAMES[online.player]));
        }
        for player in (0..2).filter(|&player| self.online.as_ref().is_none_or(|online| online.player == player)) {
            ui.checkbox(&mut self.bots[player], format!("A bot plays {}", NAMES[player]));
        }
        ui.separator();
        egui::Grid::new("keys").striped(true).show(ui, |ui| {
            for [action, first, second] in LEGEND {
                ui.label(action);
                ui.colored_label(team(0), first);
                ui.colored_label(team(1), second);
                ui.end_row();
            }
        });
        ui.label(format!("First to {WINNING_SCORE} wins. Press a worm's keys to take over from its bot."));
    }

    /// Plays `dt` seconds, and returns the views to draw.
    pub fn update(
        &mut self,
        screen: &Screen,
        dt: f32,
        effects: &mut Effects,
        mut particles: Option<&mut PixelParticles>,
    ) -> Result<Vec<Camera>> {
        let either_set = self.online.is_some();
        let read = |player: usize, test: fn(&egui::InputState, Key) -> bool| {
            let add = |input: Input, (button, keys): &(Button, [Key; 2])| {
                let keys = if either_set { &keys[..] } else { &keys[player..=player] };
                input.with(*button, screen.ui.input(|state| keys.iter().any(|&key| test(state, key))))
            };
            KEYS.iter().fold(Input::default(), add)
        };
        for player in 0..2 {
            self.tapped[player].0 |= read(player, egui::InputState::key_pressed).0;
            self.bots[player] &= self.tapped[player] == Input::default();
        }
        self.started |= self.bots == [true; 2] || self.tapped != [Input::default(); 2];
        self.owed += if self.started { dt } else { 0.0 };
        while self.owed >= STEP {
            self.owed -= STEP;
            let tapped = std::mem::take(&mut self.tapped);
            let inputs = [0, 1].map(|player| match self.bots[player] {
                true => bot::input(&self.game, player),
                false => Input(tapped[player].0 | read(player, egui::InputState::key_down).0),
            });
            let events = match &mut self.online {
                Some(online) => online.step(&mut self.game, inputs[online.player]),
                None => Some(self.game.step(inputs)),
            };
            if let Some(events) = events {
                effects.step(&self.game, &events, particles.as_deref_mut())?;
            }
        }
        let views = self.cameras.follow(&self.game, screen.size, effects.shake(), dt);
        self.overlay(&screen.ui.painter_at(screen.response.rect), screen.response.rect, views.len() > 1);
        Ok(views)
    }

    fn overlay(&self, painter: &egui::Painter, screen: Rect, split: bool) {
        if split {
            painter.vline(screen.center().x, screen.y_range(), (4.0, Color32::from_gray(16)));
        }
        let cards = card_places(screen);
        cards.into_iter().enumerate().for_each(|(player, card)| self.card(painter, player, card));
        // The news shrinks with the cards, and stays clear of them.
        let scale = cards[0].height() / CARD.y;
        let notice = self.online.as_ref().and_then(Online::notice).map(|words| (words, 26.0, Color32::WHITE));
        let news = self.game.won.map(|(winner, _)| (format!("{} wins", NAMES[winner]), 64.0, team(winner)));
        let prompt = || ("A, D: walk    W, S: aim    F: fire".to_owned(), 26.0, Color32::WHITE);
        if let Some((words, size, colour)) = notice.or(news).or((!self.started).then(prompt)) {
            let lines = painter.layout(words, FontId::proportional(size * scale), colour, 0.8 * screen.width());
            let padding = vec2(28.0, 14.0) * scale;
            let highest = cards[0].bottom() + MARGIN * scale + padding.y + lines.size().y / 2.0;
            let middle = pos2(screen.center().x, highest.max(screen.top() + 0.23 * screen.height()));
            let place = Rect::from_center_size(middle, lines.size());
            painter.rect_filled(place.expand2(padding), 12.0 * scale, SHADE);
            painter.galley(place.min, lines, colour);
        }
    }

    /// A worm's health, weapon and score. Its parts are measured on a card of full size.
    fn card(&self, painter: &egui::Painter, player: usize, card: Rect) {
        let (worm, scale) = (&self.game.worms[player], card.height() / CARD.y);
        let at = |x: f32, y: f32| card.min + vec2(x, y) * scale;
        let bar = |top: f32, height: f32, part: f32, colour| {
            let track = |part: f32| Rect::from_min_max(at(12.0, top), at(12.0 + 170.0 * part, top + height));
            painter.rect_filled(track(1.0), 3.0 * scale, Color32::from_white_alpha(30));
            painter.rect_filled(track(part), 3.0 * scale, colour);
        };
        painter.rect_filled(card, 8.0 * scale, SHADE);
        bar(10.0, 12.0, worm.health as f32 / FULL_HEALTH as f32, team(player));
        let waiting = f32::from(worm.reloads[worm.weapon as usize]) / f32::from(worm.weapon.reload());
        bar(51.0, 4.0, 1.0 - waiting, Color32::LIGHT_GRAY);
        let font = |size: f32| FontId::proportional(size * scale);
        painter.text(at(12.0, 37.0), Align2::LEFT_CENTER, worm.weapon.name(), font(17.0), Color32::WHITE);
        painter.text(at(211.0, 32.0), Align2::CENTER_CENTER, self.game.scores[player], font(42.0), team(player));
    }
}

/// The two cards side by side at the top of the screen, shrunk where it is too small for them.
fn card_places(screen: Rect) -> [Rect; 2] {
    // They may take all of the width, and a third of the height.
    let needed = vec2(2.0 * CARD.x + 3.0 * MARGIN, 3.0 * (CARD.y + MARGIN));
    let scale = (screen.size() / needed).min_elem().clamp(0.1, 1.0);
    [-1.0, 1.0].map(|side| {
        let middle = vec2(side * (CARD.x + MARGIN) / 2.0, MARGIN + CARD.y / 2.0);
        Rect::from_center_size(screen.center_top() + middle * scale, CARD * scale)
    })
}

fn team(player: usize) -> Color32 {
    let [r, g, b] = TEAMS[player];
    Color32::from_rgb(r, g, b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_cards_fit_any_screen_and_do_not_overlap() {
        for size in [vec2(420.0, 400.0), vec2(100.0, 240.0), vec2(900.0, 60.0), vec2(1280.0, 800.0)] {
            let screen = Rect::from_min_size(pos2(220.0, 0.0), size);
            let [pink, blue] = card_places(screen);
            assert!(screen.contains_rect(pink) && screen.contains_rect(blue) && !pink.intersects(blue), "{size}");
        }
    }
}
