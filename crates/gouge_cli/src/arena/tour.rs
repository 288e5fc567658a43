//! What the 2D demo does with no display: two bots fight, and the best of it is filmed.

use anyhow::Result;
use glam::Vec2;
use gouge::{Camera, PixelTerrain};
use gouge_harness::Gpu;

use super::effects::Effects;
use super::game::{Event, Game, STEP, bot};
use super::painter::{self, Painter, backed};
use super::{cameras, sprites_of};
use crate::output::Album;
use crate::progress;

/// In steps: the fight, the film, and the run-up in which the film's first particles are thrown.
const FIGHT: usize = 2400;
const FILM: usize = 300;
const RUN_UP: usize = 60;
const FILM_SIZE: [u32; 2] = [640, 360];
const ZOOM: f32 = 1.4;

/// What one step offers the camera.
struct Moment {
    worms: [Vec2; 2],
    /// Where things happened, and how much each is worth seeing.
    sights: Vec<(Vec2, f32)>,
    /// How much is in the air, while both worms live to be seen.
    liveliness: f32,
}

fn step(game: &mut Game) -> Vec<Event> {
    game.step([0, 1].map(|player| bot::input(game, player)))
}

fn watch(game: &mut Game) -> Vec<Moment> {
    // Two lags in series peak a fifth of a second after a blast, when its debris has spread.
    let (mut heat, mut spread) = (0.0, 0.0);
    let sight = |event: &Event| match *event {
        Event::Blast { at, radius, ref report } => Some((at, radius / 4.0 + report.removed() as f32 / 100.0)),
        Event::Dug { at, ref report, .. } => Some((at, report.removed() as f32 / 200.0)),
        Event::Died { at, .. } => Some((at, 40.0)),
        _ => None,
    };
    let mut moment = |game: &mut Game| {
        let sights: Vec<_> = step(game).iter().filter_map(sight).collect();
        heat = 0.92 * heat + sights.iter().map(|(_, worth)| worth).sum::<f32>();
        spread = 0.92 * spread + heat;
        let alive = game.worms.iter().all(|worm| worm.is_alive());
        Moment { worms: game.worms.map(|worm| worm.at), sights, liveliness: if alive { spread } else { 0.0 } }
    };
    (0..FIGHT).map(|_| moment(game)).collect()
}

/// A fixed camera for these moments, and how good its film is. A moving one would make every pixel
/// of every frame new, and the file many times larger.
fn frame(moments: &[Moment], level: &PixelTerrain) -> (Camera, f32) {
    let worms = || moments.iter().flat_map(|moment| moment.worms);
    let (low, high) = worms().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let view = Vec2::from(FILM_SIZE.map(|side| side as f32)) / ZOOM;
    let centre = cameras::inside(level, low.midpoint(high) + Vec2::Y * 20.0, view);
    let seen = |at: Vec2| (at - centre).abs().cmplt(view / 2.0 - 20.0).all();
    let sights = moments.iter().flat_map(|moment| &moment.sights);
    let worth: f32 = sights.filter(|(at, _)| seen(*at)).map(|(_, worth)| worth).sum();
    (Camera::new(FILM_SIZE).with_zoom(ZOOM).with_centre(centre), worth - worms().filter(|&at| !seen(at)).count() as f32)
}

pub fn play(level: PixelTerrain, gpu: Option<&Gpu>, album: &Album) -> Result<()> {
    let mut replay = Game::new(level, 1);
    let mut fought = replay.clone();
    let moments = watch(&mut fought);
    // The later the film, the deeper the craters and the less sky.
    let takes =
        (RUN_UP..FIGHT - FILM).step_by(20).map(|first| (first, frame(&moments[first..][..FILM], &replay.terrain)));
    let merit = |&(first, (_, worth)): &(usize, (Camera, f32))| worth - 0.1 * first as f32;
    let (first, (camera, _)) = takes.max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("the fight outlasts the film");
    let close = camera.with_size(FILM_SIZE.map(|side| 2 * side)).with_zoom(2.0 * ZOOM);

    let size = fought.terrain.size().map(|side| side as f32);
    let zoom = (1024.0 / size[0].max(size[1])).min(1.0);
    let whole = Camera::new(size.map(|side| (side * zoom).ceil() as u32));
    let whole = whole.with_centre(size.map(|side| side / 2.0)).with_zoom(zoom);
    let Some(gpu) = gpu else {
        album.picture("arena.png", close.size(), &painter::picture_on_cpu(&fought.terrain, &close))?;
        return album.picture("arena-level.png", whole.size(), &painter::picture_on_cpu(&fought.terrain, &whole));
    };

    // Drawing and encoding take most of the time, so a software adapter films half as many frames.
    let steps_a_frame = if gpu.is_software() { 6 } else { 3 };
    let mut painter = Painter::new(gpu);
    album.picture("arena-level.png", whole.size(), &painter.picture(&fought.terrain, &whole)?)?;
    let mut effects = Effects::new(painter.particles().ok())?;
    let shown = (first..first + FILM).step_by(steps_a_frame);
    let liveliest = shown.max_by(|&a, &b| moments[a].liveliness.total_cmp(&moments[b].liveliness));
    (0..first - RUN_UP).for_each(|_| drop(step(&mut replay)));
    let mut frames = Vec::new();
    let bar = progress::bar("Filming the arena", RUN_UP + FILM);
    for index in bar.wrap_iter(first - RUN_UP..first + FILM) {
        let events = step(&mut replay);
        effects.step(&replay, &events, painter.particles().ok())?;
        if !index.abs_diff(first).is_multiple_of(steps_a_frame) {
            continue;
        }
        painter.advance(&replay.terrain, &camera, steps_a_frame as f32 * STEP)?;
        painter.set_sprites(sprites_of(&replay, &effects));
        if index >= first {
            frames.push(backed(painter.picture(&replay.terrain, &camera)?));
        }
        if Some(index) == liveliest {
            let picture = backed(painter.picture(&replay.terrain, &close)?);
            bar.suspend(|| album.picture("arena.png", close.size(), &picture))?;
        }
    }
    drop(bar);
    album.animation("arena.gif", FILM_SIZE, &frames, 1.0 / (steps_a_frame as f32 * STEP))
}
