//! A computer player. It keeps no state, so a snapshot of the game is all that a replay needs.

use fastrand::Rng;
use glam::Vec2;

use super::worm::AIM_RATE;
use super::{Button, Game, Input, Weapon};

/// Steps for which it keeps to one weapon, range and error of aim.
const WHIM: u32 = 70;

pub fn input(game: &Game, player: usize) -> Input {
    use Weapon::{Cluster, Dirt, Drill, Fire, Grenade, Rocket};

    let (me, rival) = (&game.worms[player], &game.worms[1 - player]);
    let clock = game.tick + player as u32 * WHIM / 2;
    let whim = Rng::with_seed(2 * u64::from(clock / WHIM) + player as u64).u32(..);
    let (gap, land) = (rival.at - me.at, game.terrain.query());
    let in_sight = land.line_of_sight(me.at, rival.at);
    let choices = match in_sight {
        true => [Rocket, Rocket, Rocket, Grenade, Grenade, Cluster, Fire, Dirt],
        false => [Drill, Drill, Drill, Rocket, Grenade, Grenade, Cluster, Cluster],
    };
    let mut weapon = choices[whim as usize % choices.len()];
    let lob = launch(gap, weapon);
    let has_room = |way: Vec2| land.line_of_sight(me.at, me.at + way * gap.length().min(60.0));
    if !has_room(lob) {
        weapon = Drill;
    }
    let way = launch(gap, weapon);
    let error = ((whim >> 8 & 255) as f32 / 255.0 - 0.5) * 0.14;
    let turn = (way.y / (1.0 + way.x.abs()) + error).clamp(-1.0, 1.0) - me.aim;

    let range = 130.0 + (whim >> 16 & 127) as f32;
    let toward = if gap.x < 0.0 { -1.0 } else { 1.0 };
    let retreats = gap.length() < 110.0 && in_sight && clock % WHIM < WHIM / 2;
    let advances = !retreats && (gap.length() > range || me.facing != toward || !in_sight && gap.x.abs() > 90.0);
    let walk = toward * (f32::from(advances) - f32::from(retreats));
    let climbs = me.blocked || gap.y < -50.0 && !in_sight;
    let jumps = (climbs || whim >> 24 & 3 == 0) && clock % WHIM < 36;
    let aimed = turn.abs() < 0.05 && me.facing == toward && !retreats;
    Input::default()
        .with(Button::Left, walk < 0.0)
        .with(Button::Right, walk > 0.0)
        .with(Button::Up, turn < -AIM_RATE)
        .with(Button::Down, turn > AIM_RATE)
        .with(Button::Jump, jumps)
        .with(Button::Dig, !in_sight && (me.blocked || !has_room(way)))
        .with(Button::Next, me.weapon != weapon && game.tick.is_multiple_of(2))
        .with(Button::Fire, me.weapon == weapon && aimed && rival.is_alive() && gap.length() < 420.0)
}

/// The direction of the lower arc through a point, or half way up if the point is out of range.
fn launch(gap: Vec2, weapon: Weapon) -> Vec2 {
    let (gravity, square) = (weapon.shot().gravity(), weapon.speed() * weapon.speed());
    let spare = square * square - gravity * (gravity * gap.x * gap.x - 2.0 * gap.y * square);
    let way = if gravity == 0.0 {
        gap
    } else if spare < 0.0 {
        Vec2::new(gap.x, -gap.x.abs())
    } else {
        Vec2::new(gravity * gap.x, spare.sqrt() - square)
    };
    way.normalize_or(Vec2::NEG_Y)
}
